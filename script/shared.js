// Small tools. In every module, `words` and `locale` come from figure_script.py.

export const all = (parent, selector) => [...parent.querySelectorAll(selector)];
export const on = (target, handlers) => Object.entries(handlers).forEach((each) => target.addEventListener(...each));

export function element(tag, attributes, ...children) {
  const made = ["g", "circle", "path"].includes(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  for (const name in attributes) made.setAttribute(name, attributes[name]);
  made.append(...children);
  return made;
}

function spelled(count) {
  try {
    return count.toLocaleString(locale, { numberingSystem: "latn" });
  } catch {
    return count; // The vault's `language` is not a valid language tag.
  }
}

export function fill(phrase, counts) {
  return phrase.replace(/\{(\w+)\}/g, (_, name) => spelled(counts[name]));
}

// The item with the least score. One that scores Infinity is never chosen.
export function least(items, score) {
  let best,
    lowest = Infinity;
  for (const item of items) {
    const value = score(item, lowest);
    if (value < lowest) [best, lowest] = [item, value];
  }
  return best;
}

export const moved = ({ x, y }, matrix) => new DOMPoint(x, y).matrixTransform(matrix);
export const gap = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
export const clamp = (value, low, high) => Math.max(low, Math.min(value, high));
export const isIn = ({ x, y }, [left, top, right, bottom]) => x >= left && x <= right && y >= top && y <= bottom;

// Lays an absolute element over a rectangle of the screen.
export function cover(overlay, { left, top, width, height }) {
  const origin = overlay.offsetParent?.getBoundingClientRect();
  if (origin) {
    overlay.style.cssText = `left:${left - origin.x}px;top:${top - origin.y}px;width:${width}px;height:${height}px`;
  }
}
