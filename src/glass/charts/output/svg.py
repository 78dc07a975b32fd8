"""Finishes Vega's SVG: tooltips that need no script, a description, and hooks for figure.css and the script.

Vega writes a layer's elements in the order of its rows, which is what ties each to its row.
"""

from collections import defaultdict
from html import escape
from xml.etree.ElementTree import Element, SubElement, fromstring

from glass.charts import engine
from glass.charts.context import ChartContext
from glass.charts.layout import Canvas, Layer
from glass.charts.output.script_data import ScriptData
from glass.charts.output.spec import CanvasSpec
from glass.charts.text import LINE, SIZE, SPACE_BREAK
from glass.resumable import Resumable

_NAMESPACE = "http://www.w3.org/2000/svg"


def drawn(canvas: Canvas, description: str) -> Resumable[str]:
    context, spec = canvas.context, CanvasSpec(canvas)
    drawing = yield from engine.to_svg(spec.to_dict())
    root = parse(drawing)
    groups, script_data = _tidy(root, context), ScriptData(canvas)
    for name, layer in spec.layers.items():
        for group in groups[name]:
            group.set("class", f"{group.attrib['class'].split()[0]} role-{layer.role}")
        elements = [element for group in groups[name] for element in group]
        _annotate(elements, layer, context)
        if context.in_page:
            script_data.add_to_layer(layer, groups[name], elements)
    for trail in canvas.trails:
        script_data.add_trail(root, trail)
    if context.in_page:
        root.attrib = _page_attributes(canvas)
    else:
        root.insert(0, Element("desc"))
        root[0].text = description
    root.attrib |= {"role": "img", "aria-label": description}
    return serialized(root)


def parse(svg: str) -> Element:
    """Without the namespace, so that tags keep their plain names."""
    return fromstring(svg.replace(f' xmlns="{_NAMESPACE}"', "", 1))


def serialized(root: Element) -> str:
    """On one line, since a blank line would end the HTML in Markdown."""
    root.attrib = {"xmlns": _NAMESPACE} | root.attrib
    return _markup(root).replace("\n", "&#10;")


def _markup(element: Element) -> str:
    """ElementTree's own writer takes as long as Vega takes to draw."""
    opening = tag = element.tag
    if attributes := element.attrib:
        values = "".join(attributes.values())
        if "&" in values or "<" in values or ">" in values or '"' in values:
            attributes = {name: escape(value) for name, value in attributes.items()}
        pairs = '" '.join(map('="'.join, attributes.items()))
        opening = f'{tag} {pairs}"'
    inner = escape(element.text, quote=False) if element.text else ""
    if len(element):
        inner += "".join(map(_markup, element))
    return f"<{opening}>{inner}</{tag}>" if inner else f"<{opening}/>"


def _tidy(root: Element, context: ChartContext) -> dict[str, list[Element]]:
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
        _tidy_text(text, context)
    return groups


def _tidy_text(text: Element, context: ChartContext) -> None:
    if context.in_page:
        del text.attrib["font-family"]
    lines = []
    for line in text:
        lines.append(line)
        if context.in_page and line.get("dy") == str(LINE):
            line.set("dy", f"{LINE / SIZE:.2f}em")
        if line.text and line.text.endswith(SPACE_BREAK):
            # A wrapped label still reads, copies and searches as the words that it was made from.
            line.text = line.text.removesuffix(SPACE_BREAK)
            lines.append(Element("tspan", {"font-size": "0.1"}))
            lines[-1].text = " "
    text[:] = lines


def _annotate(elements: list[Element], layer: Layer, context: ChartContext) -> None:
    if layer.tips is not None:
        for element, tip in zip(elements, layer.tips, strict=True):
            SubElement(element, "title").text = tip
    elif layer.readout and layer.keys is not None:
        keys = layer.keys.tolist()
        for element, key, tip in zip(elements, keys, layer.readout.tips(keys), strict=True):
            if key >= 0:
                SubElement(element, "title").text = tip
    for element, style in zip(elements, layer.styles or (), strict=False):
        element.set("style", style)
    for element, roles in zip(elements, layer.classes or (), strict=False):
        if roles:
            element.set("class", " ".join(f"glass-{role}" for role in roles.split()))
        if "halo" in roles:
            element.attrib |= {"stroke": context.color("background"), "stroke-width": "3"}
            element.attrib |= {"stroke-linejoin": "round", "paint-order": "stroke"}


def _page_attributes(canvas: Canvas) -> dict[str, str]:
    zoom = canvas.context.zoom
    lengths = {
        "most": zoom,
        "header": f"{canvas.top:.0f}px",
        "above": f"{canvas.top / canvas.width:.1%}",
        "stagger": f"{canvas.stagger:.0f}px",
        "spill": f"{canvas.spill:.0f}px",
        "below": f"{(canvas.spill + canvas.foot * (zoom - 1)) / canvas.width:.1%}",
    }
    return {
        "class": "glass-chart",
        "width": str(canvas.width),
        "height": str(canvas.height),
        "viewBox": f"0 0 {canvas.width} {canvas.height}",
        "style": ";".join(f"--glass-{name}:{length}" for name, length in lengths.items()),
    }
