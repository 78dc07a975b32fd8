// Choosing a series' name fades the others. The SVG is one image to a screen reader, so the buttons lie over it.
import { all, cover, element, on } from "./shared.js";

export function addLegend(figure, svg) {
  const names = all(svg, "text[data-series]").filter((name) =>
    svg.querySelector(`path[data-series="${name.dataset.series}"]:not(.role-legend-symbol>*)`),
  );
  if (!names.length) return;
  const buttons = names.map((name) => {
    const button = element("button", {
      type: "button",
      class: "glass-entry",
      "aria-label": name.textContent,
      "aria-pressed": false,
    });
    button.onclick = () => choose(figure.dataset.chosen == name.dataset.series ? "" : name.dataset.series);
    return button;
  });

  function choose(series) {
    figure.dataset.chosen = series;
    for (const each of all(svg, "[data-series]"))
      each.classList.toggle("glass-faded", !!series && each.dataset.series != series);
    buttons.forEach((button, index) => (button.ariaPressed = names[index].dataset.series == series));
  }

  svg.after(...buttons);
  on(figure, { keydown: (event) => event.key == "Escape" && choose("") });
  new ResizeObserver(() =>
    names.forEach((name, index) => {
      const { left, top, right, height } = name.getBoundingClientRect();
      const swatch = svg.querySelector(`.role-legend-symbol>[data-series="${name.dataset.series}"]`);
      const start = Math.min(swatch?.getBoundingClientRect().left ?? left, left) - 3;
      cover(buttons[index], { left: start, top: top - 2, width: right - start + 3, height: height + 4 });
    }),
  ).observe(svg);
}
