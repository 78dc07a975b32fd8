"""One pass over Vega's SVG, which drops idle markup and adds glass's own. It runs in the engine's process.

Vega writes a layer's elements in the order of its rows, which is what ties each to its row.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement

from glass.charts.output.elements import serialized
from glass.charts.text import LINE, SIZE, SPACE_BREAK

Attributes = dict[str, str]


class LayerFinish(NamedTuple):
    role: str
    group: Attributes
    """For the groups that hold its elements."""
    tips: Sequence[str]
    """A tooltip for each element, or none at all."""
    by_element: dict[str, Sequence[str]]
    """By an attribute's name, its value for each element. An empty value is not set."""


class Finish(NamedTuple):
    layers: dict[str, LayerFinish]
    """By the names that their groups have in the SVG."""
    empty_groups: list[Attributes]
    description: str
    root: Attributes
    background: str | None
    """None in a page."""


def finished_svg(content: Element, inherited: Attributes, finish: Finish) -> str:
    """`content` is a chart's group, and `inherited` has the attributes that Vega set around it."""
    root = Element("svg", finish.root | {"role": "img", "aria-label": finish.description})
    if finish.background:
        SubElement(root, "desc").text = finish.description
        SubElement(
            root, "rect", width=finish.root["width"], height=finish.root["height"], fill=finish.background
        )
    groups = _tidy(content, in_page=not finish.background)
    for name, layer in finish.layers.items():
        _annotate(groups[name], layer)
    SubElement(root, "g", inherited).extend(content)
    root.extend([Element("g", attributes) for attributes in finish.empty_groups])
    return serialized(root)


def _tidy(root: Element, in_page: bool) -> dict[str, list[Element]]:
    """Drops the markup that has no effect, and gives each layer's groups by the layer's name."""
    groups = defaultdict(list)
    for group in list(root.iter("g")):
        classes = group.get("class", "")
        group.attrib.pop("aria-roledescription", None)
        group.attrib.pop("role", None)
        if classes.endswith("_marks"):
            groups[classes.rpartition(" ")[2].removesuffix("_marks")].append(group)
        elif not classes:
            group[:] = [child for child in group if child.get("class") not in ("background", "foreground")]
    for text in root.iter("text"):
        _tidy_text(text, in_page)
    return groups


def _tidy_text(text: Element, in_page: bool) -> None:
    if in_page:
        del text.attrib["font-family"]
    lines = []
    for line in text:
        lines.append(line)
        if in_page and line.get("dy") == str(LINE):
            line.set("dy", f"{LINE / SIZE:.2f}em")
        if line.text and line.text.endswith(SPACE_BREAK):
            # A wrapped label still reads, copies and searches as the words that it was made from.
            line.text = line.text.removesuffix(SPACE_BREAK)
            lines.append(Element("tspan", {"font-size": "0.1"}))
            lines[-1].text = " "
    text[:] = lines


def _annotate(groups: list[Element], layer: LayerFinish) -> None:
    for group in groups:
        group.attrib |= {"class": f"{group.attrib['class'].split()[0]} role-{layer.role}"} | layer.group
    elements = [element for group in groups for element in group]
    for element, tip in zip(elements, layer.tips, strict=bool(layer.tips)):
        if tip:
            SubElement(element, "title").text = tip
    for name, values in layer.by_element.items():
        for element, value in zip(elements, values, strict=False):
            if value:
                element.set(name, value)
