"""Draws the small pictures of docs/kinds.md from the gallery: `python docs/pictures/draw.py [TYPE...]`.

Each is the gallery's first block of its type that makes a small enough file, without its words.
"""

import re
import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from xml.etree.ElementTree import Element

from glass.charts import drawing
from glass.charts.kinds import KINDS
from glass.charts.output import elements
from glass.pipeline import Run
from glass.vault import Vault
from glass.vault.blocks import block_in

HERE = Path(__file__).parent
GALLERY = HERE.parents[1] / "notes" / "Gallery"
WIDTH, HEIGHT, SHOWN_WIDTH = 480, 300, 150
MOST_BYTES = 15_000
_GEOMETRY = ("d", "transform", "x2", "y2")
_FLAT_CORNER = re.compile(r"(?<=,(\d{3}))L\d+,\1(?=L\d+,\1L)")
_CIRCLE = re.compile(r"M([\d.]+),0A\1,\1,0,1,1,-\1,0A\1,\1,0,1,1,\1,0")


def main(kinds: list[str]) -> None:
    for kind in kinds or KINDS:
        if not (pictures := [_small(each) for each in _exports(kind)]):
            sys.exit(f"the gallery has no block of type {kind}")
        picture = next((each for each in pictures if len(each) <= MOST_BYTES), min(pictures, key=len))
        (HERE / f"{kind}.svg").write_text(picture + "\n", "utf-8")
        print(f"{kind}.svg: {len(picture):,} bytes")


def _exports(kind: str) -> Iterator[str]:
    for note in sorted(GALLERY.glob("*.md")):
        for text in re.findall("```data-glass\n(.*?)```", note.read_text("utf-8"), re.DOTALL):
            if f"type: {kind}" in text.splitlines():
                with Vault(note, cache=False) as vault:
                    run = Run(vault, vault.target, block_in(vault, text))
                    context = run.chart_context(run.rows(), in_page=False)
                    bare = replace(
                        context.block, title=None, subtitle=None, caption=None, width=WIDTH, height=HEIGHT
                    )
                    yield drawing.export(replace(context, block=bare), "svg").decode()


def _small(picture: str) -> str:
    root = elements.parse(picture)
    _prune(root, keeps_words=not re.search("mark-(rect|arc|area|line|symbol|shape|path) role-mark", picture))
    height = SHOWN_WIDTH * float(root.attrib["height"]) / float(root.attrib["width"])
    root.attrib = {"width": str(SHOWN_WIDTH), "height": f"{height:.0f}", "viewBox": root.attrib["viewBox"]}
    return elements.serialized(root).replace(" />", "/>")


def _prune(group: Element, keeps_words: bool) -> None:
    """Drops what cannot be seen at this size, and says once what all of a group's elements share."""
    unseen = ("title", "desc") if keeps_words else ("title", "desc", "text")
    group[:] = [each for each in group if each.tag not in unseen and "legend" not in each.get("class", "")]
    for element in group:
        _prune(element, keeps_words)
        _shorten(element)
    group[:] = [each for each in group if each.tag != "g" or len(each)]
    if group.tag == "g" and len(group) > 1:
        for name, value in list(group[0].attrib.items()):
            is_inherited = name.startswith(("fill", "stroke", "font"))
            if is_inherited and all(each.get(name) == value for each in group):
                group.set(name, value)
                for each in group:
                    del each.attrib[name]


def _shorten(element: Element) -> None:
    attributes = {
        name: re.sub(r"\d+\.\d+(e-\d+)?", lambda number: f"{float(number[0]):.0f}", value)
        if name in _GEOMETRY and "scale" not in value
        else value
        for name, value in element.items()
        if name not in ("class", "pointer-events") and not name.startswith("aria-")
    }
    if "d" in attributes:
        attributes["d"] = _FLAT_CORNER.sub("", attributes["d"])
    if circle := _CIRCLE.fullmatch(element.get("d", "")):
        x, y = re.findall(r"-?\d+", attributes.pop("transform"))[:2]
        del attributes["d"]
        element.tag = "circle"
        attributes |= {"cx": x, "cy": y, "r": f"{float(circle[1]):.2g}"}
    element.attrib = attributes


if __name__ == "__main__":
    main(sys.argv[1:])
