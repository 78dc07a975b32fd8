// Figures may come at any time: with instant navigation, or as a notebook's output.
import { addBrush } from "./brush.js";
import { addLegend } from "./legend.js";
import { addReadout } from "./readout.js";
import { all, on } from "./shared.js";
import { addTableControls } from "./table.js";

const seen = new WeakSet();

function enhance() {
  for (const figure of all(document, "figure.glass")) {
    if (seen.has(figure)) continue;
    seen.add(figure);
    const table = figure.querySelector("th[data-order]")?.closest("table");
    if (table) addTableControls(table);
    for (const svg of all(figure, ":is(.glass-frame, .glass-sparkline) svg")) {
      if (!svg.querySelector("g title, .glass-trail")) continue;
      const frame = svg.closest(".glass-frame, .glass-sparkline");
      addReadout(figure, frame, svg);
      addLegend(figure, svg);
      addBrush(figure, frame, svg);
    }
  }
}

function start() {
  enhance();
  const isOutside = ({ target }) => !target.closest?.("figure.glass");
  new MutationObserver((changes) => changes.some(isOutside) && enhance()).observe(document, {
    childList: true,
    subtree: true,
  });
}

// A page that lists several posts has the script once for each.
if (!window.glassFigures) {
  window.glassFigures = true;
  if (document.readyState == "loading") on(document, { DOMContentLoaded: start });
  else start();
}
