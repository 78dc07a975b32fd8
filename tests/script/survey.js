// Points at a figure and walks it with the keys. Gives what differs from the tooltips that the build wrote.
(figure) => {
  const faults = [];
  const frame = figure.querySelector(".glass-readable");
  const box = figure.querySelector(".glass-readout");
  const tips = new Map([...frame.querySelectorAll("[data-row]")].map((mark) => [mark, mark.textContent]));
  const shows = (tip) => tip.split("\n").every((line) => box.textContent.includes(line.split(": ").at(-1)));
  figure.scrollIntoView({ block: "center" });

  const marks = [...tips.keys()];
  for (const mark of marks.filter((_, index) => index % Math.ceil(marks.length / 8) == 0)) {
    const isCurve = mark.getAttribute("fill") == "none";
    const { x, y, width, height } = mark.getBoundingClientRect();
    const place = isCurve
      ? mark.getPointAtLength(mark.getTotalLength() / 3).matrixTransform(mark.getScreenCTM())
      : { x: x + width / 2, y: y + height / 2 };
    const target = document.elementFromPoint(place.x, place.y);
    if (target != mark && mark.getAttribute("opacity") != "0") continue;
    target.dispatchEvent(new PointerEvent("pointermove", { bubbles: true, clientX: place.x, clientY: place.y }));
    if (!shows(tips.get(mark))) faults.push(`pointing at ${tips.get(mark)} shows ${box.textContent}`);
  }

  const press = (key) => frame.dispatchEvent(new KeyboardEvent("keydown", { key }));
  const points = [...frame.querySelectorAll(".glass-trail")].flatMap((trail) => trail.dataset.points.split(" "));
  const wanted = new Set(tips.values());
  press("Escape");
  for (let step = 0; step < Math.min(marks.length + points.length, 200); step++) {
    press("ArrowRight");
    if (!box.textContent) faults.push(`step ${step} shows nothing`);
    for (const tip of wanted) if (shows(tip)) wanted.delete(tip);
  }
  if (marks.length + points.length <= 200) faults.push(...[...wanted].map((tip) => `no key reaches ${tip}`));
  return faults.slice(0, 3);
};
