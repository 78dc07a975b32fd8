// Finds the item that the pointer or an arrow key selects, and the others that are shown with it.
import { DOT, fieldsOf } from "./items.js";
import { clamp, gap, isIn, least, moved } from "./shared.js";

const THINNED_REACH = 5;

function distanceTo(item, point, lowest, chart) {
  if (item.isDot) return gap(item, point);
  const dx = Math.max(Math.abs(item.x - point.x) - item.rx, 0),
    dy = Math.max(Math.abs(item.y - point.y) - item.ry, 0);
  const toBox = Math.hypot(dx * item.wx, dy * item.wy);
  if (item.isRect || toBox >= lowest) return toBox;
  // A curve's bounding box is too coarse, so sample its outline, less finely when there are many marks.
  if (!item.outline) {
    const length = item.mark.getTotalLength(),
      matrix = chart.toChart().multiply(item.mark.getScreenCTM());
    const count = Math.ceil(clamp(length / 4, 1, Math.min(5000 / chart.marks.size, 200)));
    item.outline = Array.from({ length: count + 1 }, (_, i) =>
      moved(item.mark.getPointAtLength((length * i) / count), matrix),
    );
  }
  return Math.min(...item.outline.map((each) => gap(each, point)));
}

// A route or a speck on a map, which is hard to point at.
function isNearAndThin(item, point, chart) {
  const isThin = item.rx + item.ry < DOT / 3 || item.mark.getAttribute("fill") == "none";
  return isThin && distanceTo(item, point, DOT / 2, chart) < DOT / 2;
}

function nearestOn({ points, along }, point) {
  return least(points, (each) => (along ? Math.abs(each[along] - point[along]) : gap(each, point)));
}

// The trails of the panel that a point is in, or is nearest to.
function trailsAt(chart, point) {
  const nearest = least(chart.trails, ({ box }) =>
    gap(point, { x: clamp(point.x, box[0], box[2]), y: clamp(point.y, box[1], box[3]) }),
  );
  return chart.trails.filter((trail) => trail.panel == nearest.panel);
}

export function find(chart, point, target, chosen) {
  const under = chart.marks.get(target),
    isWanted = (each) => !chosen || !each.series || each.series == chosen;
  // Among overlapping dots, choose the nearest, even if another covers it.
  if (under && !under.isDot) return under;
  // A region without a value must not seem to have its neighbour's.
  const isOnGround = target.matches(".role-ground>*");
  const isInReach = (item) => item.isDot || (!under && (!isOnGround || isNearAndThin(item, point, chart)));
  const marks = [...chart.marks.values()].filter((item) => isWanted(item) && isInReach(item));
  const mark = least(marks, (item, lowest) => distanceTo(item, point, lowest, chart));
  const trails = trailsAt(chart, point).filter(isWanted);
  const band =
    target.matches(".mark-area>[data-series]") && trails.find((each) => each.series == target.dataset.series);
  const offset = (item) => {
    const along = item.trail.along,
      step = along ? Math.abs(item[along] - point[along]) : 0;
    return gap(item, point) * (item.trail == band ? 0.001 : 1) + 8 * step;
  };
  const onTrail = least(
    trails.map((trail) => nearestOn(trail, point)),
    offset,
  );
  return (mark?.isDot && gap(mark, point) < DOT / 2 ? mark : onTrail) ?? mark;
}

// The item and, if its panel has lines, every other item at its x. A line's point has its x as its last key.
export function together(chart, item) {
  const trails = trailsAt(chart, item);
  if (!trails.length || !item.table) return [item];
  const placesOf = (each) =>
    (each.places ??= fieldsOf(each)
      .keys.map(String)
      .slice(each.trail ? -1 : 0));
  const nearest = trails.map((trail) => (trail == item.trail ? item : nearestOn(trail, item)));
  const place = (item.trail ? [item] : nearest).flatMap(placesOf).find((each) => placesOf(item).includes(each));
  if (!place) return [item];
  const isThere = (each) => placesOf(each).includes(place);
  const points = nearest.flatMap((near) => {
    const { along, thinned, points } = near.trail;
    if (!along) return points.filter(isThere);
    // Thinned lines keep different points. Each is then shown with its own x.
    return isThere(near) || (thinned && Math.abs(near[along] - item[along]) < THINNED_REACH) ? [near] : [];
  });
  const marks = [...chart.marks.values()].filter((each) => isIn(each, trails[0].box) && isThere(each));
  return [...new Set([...marks, ...points, item])];
}

// The item that a key moves to. Left and right pass through every item; up and down change the series or the row.
export function step(chart, item, key) {
  const { lanes } = chart,
    lane = lanes.find((each) => each.includes(item)) ?? lanes[0],
    order = lanes.flat();
  const way = { ArrowUp: -1, ArrowDown: 1 }[key];
  if (way && lanes[1] && item) {
    const other = lanes.at((lanes.indexOf(lane) + way) % lanes.length),
      trail = other[0].trail;
    const beside = together(chart, item).find((each) => other.includes(each));
    if (beside) return beside;
    // In another facet, the same x is at another pixel.
    const shift = trail && item.trail ? trail.box[0] - item.trail.box[0] : 0;
    return trail ? nearestOn(trail, { x: item.x + shift, y: item.y }) : least(other, (each) => gap(each, item));
  }
  const isInLine = (each) => Math.abs(each.x - item.x) < 1 && (each.y - item.y) * way > 0;
  const inColumn = way && item?.isRect && least(lane.filter(isInLine), (each) => gap(each, item));
  const by = way ?? { ArrowLeft: -1, ArrowRight: 1, PageUp: -10, PageDown: 10 }[key];
  const next = by && order[clamp(order.indexOf(item) + by, 0, order.length - 1)];
  return inColumn || next || { Home: lane[0], End: lane.at(-1) }[key];
}
