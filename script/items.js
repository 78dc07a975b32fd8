// An item is one drawn value: a mark, which has an element, or a point of a trail, which has none.
// Its texts are those of its row in the table of values. Positions are in the SVG's own units.
import { all, moved } from "./shared.js";

export const DOT = 17;

// Removes a mark's tooltip and returns its text. Otherwise the browser would show it beside the read-out.
export function takeTip(mark) {
  const title = mark.querySelector(":scope>title");
  title?.remove();
  return (mark.tip ??= title?.textContent);
}

// Two lists of [name, text]: the keys that identify the item, and its amounts.
export function fieldsOf({ table, row, trail, mark }) {
  if (!table)
    return {
      keys: [],
      amounts: takeTip(mark)
        .split("\n")
        .map((line) => line.split(/: (.*)/, 2)),
    };
  const keys = [],
    amounts = [];
  [...table.rows[row].cells].forEach((cell, index) => {
    (cell.localName == "th" ? keys : amounts).push([table.names[index], cell.textContent]);
  });
  const filled = (fields) => fields.filter(([, text]) => text);
  return { keys: filled(keys), amounts: trail?.column ? [amounts[trail.column]] : filled(amounts) };
}

export function measure(items, matrix) {
  for (const item of items) {
    const box = item.mark.getBoundingClientRect(),
      start = moved(box, matrix);
    const [rx, ry] = [(box.width * matrix.a) / 2, (box.height * matrix.d) / 2];
    const isRect = item.mark.parentNode.matches(".mark-rect");
    // A symbol at the origin is a path, such as a small region of a map.
    const isDot = item.mark.matches(".mark-symbol>:not([transform='translate(0,0)'])") && rx + ry < DOT;
    Object.assign(item, { x: start.x + rx, y: start.y + ry, rx, ry, isRect, isDot });
  }
}

export function readItems(figure, svg, matrix) {
  const tables = all(figure, ".glass-values table").map((table, index) => ({
    isFirst: !index,
    caption: table.caption?.textContent,
    names: all(table, "thead th").map((cell) => cell.textContent),
    rows: all(table, "tbody tr"),
  }));
  const trails = all(svg, ".glass-trail").map((group) => {
    const trail = { ...group.dataset },
      table = tables[trail.readout];
    trail.box = trail.panel.split(" ").map(Number);
    let row = -1;
    trail.points = trail.points.split(" ").map((point) => {
      const [x, y, jump] = point.split(",").map(Number);
      row = jump ?? row + 1;
      return { table, row, x, y, trail, series: trail.series };
    });
    return trail;
  });
  // A lane is what the left and right arrow keys walk along: a trail, or the marks of one table.
  const lanes = trails.map((trail) => trail.points),
    marks = new Map();
  const add = (mark, more) => marks.set(mark, { mark, series: mark.dataset.series, ...more });
  tables.forEach((table, index) => {
    if (trails.some((trail) => trail.readout == index)) return;
    for (const mark of all(svg, `[data-readout="${index}"]>[data-row]`)) add(mark, { table, row: +mark.dataset.row });
  });
  // A `vega-lite` block has tooltips, but no table of values.
  if (!tables.length) for (const title of all(svg, "g title")) add(title.parentNode);
  measure(marks.values(), matrix);
  for (const table of tables.length ? tables : [undefined]) {
    const own = [...marks.values()].filter((item) => item.table == table);
    const lane = table ? [...new Map(own.map((item) => [item.row, item])).values()] : own;
    lane.sort(lane.every((item) => item.isDot) ? (a, b) => a.x - b.x : (a, b) => a.row - b.row);
    if (lane.length) lanes.push(lane);
    // Weight the distance across bars, so that pointing above a short bar selects it and not its tall neighbour.
    for (const [radius, weight] of [
      ["rx", "wx"],
      ["ry", "wy"],
    ]) {
      const isEven = own.every((item) => item.isRect && Math.abs(item[radius] - own[0][radius]) < 1);
      for (const item of own) item[weight] = isEven ? 50 : 1;
    }
  }
  return { trails, marks, lanes };
}
