// The box that shows the values under the pointer, at a tap, or where the arrow keys have led.
import { find, step, together } from "./finding.js";
import { fieldsOf, measure, readItems, takeTip } from "./items.js";
import { clamp, element, fill, gap, moved, on } from "./shared.js";

const MOST_SERIES = 12;

function line(name, text, isLead, color) {
  const swatch = element("i");
  swatch.style.background = color;
  const label = element("span", {}, color ? swatch : "", name);
  return element("div", { class: isLead ? "glass-lead" : "" }, label, " ", element("b", {}, text ?? ""), "\n");
}

// The read-out's lines. Keys that all items share are written once, and the rest label each item's line.
function linesOf(items, lead) {
  const { keys, amounts } = fieldsOf(lead),
    fields = items.map(fieldsOf);
  if (!items[1]) return [...keys.map((each) => line(...each)), ...amounts.map((each) => line(...each, true))];
  const has = (list, key) => list.some((each) => String(each) == key);
  const isShared = (key, index) =>
    (lead.trail && index == keys.length - 1) || fields.every((each) => has(each.keys, key));
  const shared = keys.filter(isShared),
    isLayered = items.some((item) => !item.table?.isFirst);
  const lines = items.flatMap((item, index) => {
    const { keys, amounts } = fields[index],
      own = keys.filter((key) => !has(shared, key)).map(([, text]) => text);
    return amounts.map(([name, text]) => {
      const needsName = !own[0] || amounts[1] || isLayered || item.trail?.column;
      const color = item.trail ? item.trail.fill : item.mark.getAttribute("fill");
      // In a table with a column for each series, the caption names the amount.
      const amount = isLayered && item.table?.caption ? [item.table.caption] : [];
      return line([...amount, ...(needsName ? [name] : []), ...own].join(" · "), text, item == lead, color);
    });
  });
  return [...shared.map((each) => line(...each)), ...lines];
}

function markersOf(items, { trail, x, y }) {
  const [left, top, right, bottom] = trail?.box ?? [];
  const d = { x: `M${x},${top}V${bottom}`, y: `M${left},${y}H${right}` }[trail?.along];
  const dots = items
    .filter((item) => item.trail)
    .map((item) => element("circle", { cx: item.x, cy: item.y, r: 4.5, fill: item.trail.fill ?? "currentColor" }));
  return d ? [element("path", { d }), ...dots] : dots;
}

// Beside the point, or above it where neither side has room. It stays within the figure and the window.
function placeBeside(box, figure, { x, y }) {
  const room = figure.getBoundingClientRect(),
    { width, height } = box.getBoundingClientRect();
  const side = [x + 16, x - 16 - width].find((left) => left >= room.left && left + width <= room.right);
  const top = side ? y - height / 2 : y - height > 24 ? y - height - 24 : y + 24;
  box.style.left = `${clamp(side ?? x - width / 2, room.left, room.right - width) - room.left}px`;
  box.style.top = `${clamp(top, 0, innerHeight - height) - room.top}px`;
}

export function addReadout(figure, frame, svg) {
  const box = element("div", { class: "glass-readout", role: "status" }),
    markers = element("g", { class: "glass-markers" });
  const toChart = () => markers.getScreenCTM().inverse();
  let read, current;
  const chart = () => (read ??= { ...readItems(figure, svg, toChart()), toChart });

  function hide() {
    current?.mark?.classList.remove("glass-current");
    box.replaceChildren();
    markers.replaceChildren();
    current = undefined;
  }

  // `note` is a mark that has a tooltip but no row of values, such as a rule.
  function show(item, at, note) {
    hide();
    if (item) {
      const found = together(chart(), item),
        near = [...found].sort((a, b) => gap(a, item) - gap(b, item));
      const items = found.filter((each) => each == item || near.indexOf(each) < MOST_SERIES),
        count = found.length - items.length;
      box.append(...linesOf(items, item), count ? line(fill(words.more_series, { count })) : "");
      markers.append(...markersOf(items, item));
      item.mark?.classList.add("glass-current");
      current = item;
    }
    if (note) box.append(...linesOf([], { mark: note }));
    placeBeside(box, figure, at);
    document.addEventListener("pointerdown", hide, { capture: true, once: true });
  }

  function point(event) {
    const { target } = event,
      isPlaying = svg.querySelector(".glass-moving");
    if (!svg.contains(target) || target.matches(".glass-header") || svg.matches(".glass-brushing")) return hide();
    const { marks, trails } = chart(),
      hasTip = takeTip(target);
    if (isPlaying) measure(marks.values(), toChart());
    const note = hasTip && !target.matches("[data-row], :is(.mark-line, .mark-area)>*") && !marks.has(target) && target;
    const item = (!note || trails[0]) && find(chart(), moved(event, toChart()), target, figure.dataset.chosen);
    show(item, event, note);
  }

  function reach(item) {
    const onScreen = () => moved(item, markers.getScreenCTM()),
      { left, right } = frame.getBoundingClientRect();
    frame.scrollLeft += onScreen().x - clamp(onScreen().x, left + 20, right - 20);
    show(item, onScreen());
  }

  svg.append(markers);
  figure.append(box);
  frame.classList.add("glass-readable");
  // The Tab key skips a sparkline, and stops at its table of values instead.
  if (!frame.ariaHidden) Object.assign(frame, { tabIndex: 0, role: "group", ariaLabel: words.arrow_keys });
  on(frame, {
    pointerdown: point,
    pointermove: point,
    pointercancel: hide,
    // A finger's read-out stays until the next tap.
    pointerleave: (event) => event.pointerType == "touch" || hide(),
    pointerup: (event) => svg.contains(event.target) && frame.focus({ preventScroll: true }),
    blur: hide,
    focus: () => !current && frame.matches(":focus-visible") && chart().lanes[0] && reach(chart().lanes[0][0]),
    keydown(event) {
      if (event.key == "Escape") hide();
      if (event.target != frame || event.altKey || event.ctrlKey || event.metaKey) return;
      const item = chart().lanes[0] && step(chart(), current, event.key);
      if (item) {
        event.preventDefault();
        reach(item);
      }
    },
  });
}
