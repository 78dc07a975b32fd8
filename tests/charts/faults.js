// Every label in the page that is clipped, overlaps another, or is too small to read.
() => {
  // The corners of a line of text on the screen, turned as the text is, without the air above and below it.
  const corners = (line, text) => {
    const { x, y, width, height } = line.getBBox();
    const size = parseFloat(getComputedStyle(text).fontSize);
    const [top, bottom] = [y + height / 2 - size / 2, y + height / 2 + size / 2];
    const points = [[x, top], [x + width, top], [x + width, bottom], [x, bottom]];
    return points.map(([x, y]) => new DOMPoint(x, y).matrixTransform(text.getScreenCTM()));
  };
  const areApart = (one, other) =>
    [one, other].some((box) =>
      [0, 1].some((side) => {
        const [dx, dy] = [box[side + 1].x - box[side].x, box[side + 1].y - box[side].y];
        const along = (points) => points.map((point) => (point.x * dx + point.y * dy) / Math.hypot(dx, dy));
        const [a, b] = [along(one), along(other)];
        return Math.max(...a) <= Math.min(...b) || Math.max(...b) <= Math.min(...a);
      }),
    );

  for (const animation of document.getAnimations()) animation.cancel();
  const faults = [];
  for (const svg of document.querySelectorAll("svg.glass-chart")) {
    const name = svg.getAttribute("aria-label").slice(0, 70);
    const frame = svg.getBoundingClientRect();
    const seen = [];
    for (const text of svg.querySelectorAll("text")) {
      if (!text.textContent || getComputedStyle(text).display === "none" || getComputedStyle(text).opacity === "0") continue;
      const { a, b } = text.getScreenCTM();
      const size = parseFloat(getComputedStyle(text).fontSize) * Math.hypot(a, b);
      if (size < 10) faults.push(`${name}: "${text.textContent}" is ${size.toFixed(1)}px`);
      const lines = text.children.length ? [...text.children].filter((line) => line.textContent.trim()) : [text];
      for (const box of lines.map((line) => corners(line, text))) {
        const isOut = ({ x, y }) => x < frame.left - 0.5 || x > frame.right + 0.5 || y < frame.top - 0.5 || y > frame.bottom + 0.5;
        if (box.some(isOut)) faults.push(`${name}: "${text.textContent}" is clipped`);
        const covered = seen.find((other) => !areApart(box, other.box));
        if (covered) faults.push(`${name}: "${text.textContent}" overlaps "${covered.text.textContent}"`);
        seen.push({ box, text });
      }
    }
  }
  return faults;
}
