"""The SVG of a spec that a block gives itself, made safe to stand in a page."""

import re
from xml.etree.ElementTree import Element, ParseError, SubElement

from xxhash import xxh3_64_hexdigest

from glass.charts import engine
from glass.charts.context import ChartContext, Spec
from glass.charts.output import svg
from glass.errors import BlockError

_TAGS = {"g", "path", "rect", "line", "text", "tspan", "defs", "clipPath", "pattern", "stop"}
_TAGS |= {"linearGradient", "radialGradient"}
_COLOR = r"#\w+|[\w-]+|(rgb|hsl)a?\([\d\s.,%/]*\)"
_PAINT = re.compile(rf"\s*({_COLOR}|url\(#[\w-]+\)|var\(--glass-[\w-]+,#\w+\))\s*")
_PAINTS = ("fill", "stroke", "stop-color", "clip-path")
_STYLE = re.compile(r"mix-blend-mode: [a-z-]+;?")
_LEAST_SCALE = 10 / 13


def drawn(context: ChartContext, spec: Spec, description: str) -> Element:
    try:
        root = svg.parse(engine.whole_to_svg(spec, context.limits.spec_seconds))
    except TimeoutError:
        line = context.block.line_of("spec")
        raise context.limits.refusal(
            "spec_seconds", "the spec takes too many seconds to draw", line
        ) from None
    except (ValueError, ParseError) as error:
        cause = next(
            (line for line in str(error).splitlines() if "Error" in line), "a value that it cannot write"
        )
        raise BlockError(
            f"Vega-Lite cannot draw the spec: {cause[:200]}", context.block.line_of("spec")
        ) from None
    elements = list(root.iter())
    context.limit_marks(sum(len(each) for each in elements if "role-mark" in each.get("class", "")))
    for element in elements:
        element[:] = [child for child in element if child.tag in _TAGS]
        _make_safe(element)
    _rename_ids(root)
    root.attrib = {key: root.attrib[key] for key in ("width", "height", "viewBox")}
    root.attrib |= {"role": "img", "aria-label": description}
    return root


def in_page(root: Element) -> str:
    """Its text cannot grow as it shrinks, so on a phone it scrolls sideways."""
    width = float(root.attrib["width"])
    root.attrib |= {"class": "glass-spec", "style": "display:block;width:100%;height:auto"}
    style = f"max-width:{width * 1.11:.0f}px;--glass-least:{width * _LEAST_SCALE:.0f}px"
    return f'<div class="glass-frame" style="{style}" tabindex="0"><div>{svg.serialized(root)}</div></div>'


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
        digest = xxh3_64_hexdigest(svg.serialized(root).encode())
        rename({f"glass-{number}": f"glass-{digest}-{number}" for number in range(len(ids))})
