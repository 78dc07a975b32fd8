"""A spec that a block gives itself: its SVG, made safe to stand in a page, and the values that it draws."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any
from xml.etree.ElementTree import Element, ParseError, SubElement

from xxhash import xxh3_64_hexdigest

from glass.charts import engine
from glass.charts.channels import Readout
from glass.charts.context import ChartContext, Spec
from glass.charts.output import own_values
from glass.charts.output.elements import parse, serialized
from glass.errors import BlockError

_TAGS = {"g", "path", "rect", "line", "text", "tspan", "defs", "clipPath", "pattern", "stop"}
_TAGS |= {"linearGradient", "radialGradient"}
_COLOR = r"#\w+|[\w-]+|(rgb|hsl)a?\([\d\s.,%/]*\)"
_PAINT = re.compile(rf"\s*({_COLOR}|url\(#[\w-]+\)|var\(--glass-[\w-]+,#\w+\))\s*")
_PAINTS = ("fill", "stroke", "stop-color", "clip-path")
_STYLE = re.compile(r"mix-blend-mode: [a-z-]+;?")
_LEAST_SCALE = 10 / 13


def drawn(context: ChartContext, spec: Spec, description: str) -> Element:
    with _explained(context):
        root = parse(engine.whole_to_svg(spec, context.limits.spec_seconds))
    elements = list(root.iter())
    context.limit_marks(sum(len(each) for each in elements if "role-mark" in each.get("class", "")))
    for element in elements:
        element[:] = [child for child in element if child.tag in _TAGS]
        _make_safe(element)
    _rename_ids(root)
    root.attrib = {key: root.attrib[key] for key in ("width", "height", "viewBox")}
    root.attrib |= {"role": "img", "aria-label": description}
    return root


def in_page(context: ChartContext, spec: Spec, description: str) -> str:
    """Vega lays it out with a phone's larger text, which figure.css shrinks back on a wider screen."""
    zoom, sizes = context.zoom, dict[float, float]()
    root = drawn(context, _with_larger_text(spec, zoom, sizes), description)
    for text in root.iter("text"):
        if size := sizes.get(larger := float(text.attrib["font-size"].removesuffix("px"))):
            text.set("style", f"font-size:calc({size:g}px * var(--glass-zoom,1))")
            for line in text.iterfind("tspan[@dy]"):
                with suppress(ValueError):  # A spec's expression may give any `lineHeight`.
                    line.set("dy", f"{float(line.attrib['dy']) / larger:.2f}em")
    width = float(root.attrib["width"])
    root.attrib |= {"class": "glass-spec", "style": f"--glass-most:{zoom}"}
    style = f"max-width:{width * 1.11:.0f}px;font-size:{width / 40:g}px"
    style += f";--glass-least:{width * _LEAST_SCALE / zoom:.0f}px"
    return f'<div class="glass-frame" style="{style}" tabindex="0"><div>{serialized(root)}</div></div>'


def readouts(context: ChartContext, spec: Spec) -> list[Readout]:
    with _explained(context):
        scene = engine.whole_to_scenegraph(own_values.naming_facets(spec), context.limits.spec_seconds)
    return own_values.readouts(context, scene)


@contextmanager
def _explained(context: ChartContext) -> Iterator[None]:
    line = context.block.line_of("spec")
    try:
        yield
    except TimeoutError:
        problem = "the spec takes too many seconds to draw"
        raise context.limits.refusal("spec_seconds", problem, line) from None
    except (ValueError, ParseError) as error:
        causes = (each for each in str(error).splitlines() if "Error" in each)
        cause = next(causes, "a value that it cannot write")
        raise BlockError(f"Vega-Lite cannot draw the spec: {cause[:200]}", line) from None


def _with_larger_text(part: Any, zoom: float, sizes: dict[float, float]) -> Any:
    """The spec with every font size multiplied. `sizes` is filled with each new size and its old one."""
    if isinstance(part, list):
        return [_with_larger_text(each, zoom, sizes) for each in part]
    if not isinstance(part, dict):
        return part
    larger = {}
    for key, value in part.items():
        if key.lower().endswith("fontsize") and isinstance(value, int | float):
            larger[key] = round(value * zoom, 2)
            sizes[larger[key]] = value
        elif key not in ("values", "datasets"):
            larger[key] = _with_larger_text(value, zoom, sizes)
    return part | larger


def _make_safe(element: Element) -> None:
    """A spec can work out any attribute's value, so a colour could name an address."""
    tip, is_mark = element.attrib.pop("aria-label", None), element.tag not in ("g", "svg")
    for name, value in list(element.attrib.items()):
        is_unsafe = name in _PAINTS and not _PAINT.fullmatch(value)
        is_unsafe |= name == "style" and not _STYLE.fullmatch(value)
        if is_unsafe or name in ("role", "aria-roledescription", "cursor") or "href" in name:
            del element.attrib[name]
    if tip and is_mark and element.tag != "text":
        SubElement(element, "title").text = tip.replace("; ", "\n")


def _rename_ids(root: Element) -> None:
    """Vega counts its ids on from one chart to the next. These depend on the picture alone."""
    ids = [each.attrib["id"] for each in root.iter() if "id" in each.attrib]

    def rename(names: dict[str, str]) -> None:
        references = {f"url(#{old})": f"url(#{new})" for old, new in names.items()}
        for element in root.iter():
            for key, value in element.items():
                element.set(key, (names if key == "id" else references).get(value, value))

    if ids:
        rename({old: f"glass-{number}" for number, old in enumerate(ids)})
        digest = xxh3_64_hexdigest(serialized(root).encode())
        rename({f"glass-{number}": f"glass-{digest}-{number}" for number in range(len(ids))})
