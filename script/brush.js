// Dragging over a brushable scatter picks dots out, in the chart and in its table of values.
import { measure } from "./items.js";
import { all, element, fill, gap, isIn, moved, on } from "./shared.js";

export function addBrush(figure, frame, svg) {
  const dots = all(svg, ".role-brushable>[data-row]");
  if (!dots.length) return;
  const outline = element("path", { class: "glass-brush" }),
    status = element("p", { class: "glass-note glass-picked", role: "status" });
  const table = all(figure, ".glass-values table")[dots[0].parentNode.dataset.readout],
    rows = all(table, "tbody tr");
  const toChart = () => svg.querySelector(".glass-markers").getScreenCTM().inverse();
  let start, items;

  // Without a box, the selection is cleared.
  function pick(box) {
    let shown = 0;
    for (const item of items ?? []) {
      const isOut = !!box && !isIn(item, box);
      item.mark.classList.toggle("glass-unpicked", isOut);
      rows[item.mark.dataset.row].classList.toggle("glass-filtered", isOut);
      if (!isOut) shown++;
    }
    outline.setAttribute("d", box ? `M${box[0]},${box[1]}H${box[2]}V${box[3]}H${box[0]}Z` : "");
    status.textContent = box ? fill(words.dots_picked, { shown, total: dots.length }) : "";
  }

  function end() {
    start = undefined;
    svg.classList.remove("glass-brushing");
  }

  svg.append(outline);
  frame.after(status);
  on(frame, { keydown: (event) => event.key == "Escape" && pick() });
  on(svg, {
    pointerdown: (event) => (start = event.button ? undefined : moved(event, toChart())),
    pointermove(event) {
      const to = start && moved(event, toChart());
      if (!to || (gap(start, to) < 5 && !svg.matches(".glass-brushing"))) return;
      if (!items) measure((items = dots.map((mark) => ({ mark }))), toChart());
      svg.setPointerCapture(event.pointerId);
      svg.classList.add("glass-brushing");
      pick([Math.min, Math.max].flatMap((edge) => [edge(start.x, to.x), edge(start.y, to.y)]));
    },
    pointerup() {
      if (!svg.matches(".glass-brushing")) pick();
      end();
    },
    pointercancel: end,
  });
}
