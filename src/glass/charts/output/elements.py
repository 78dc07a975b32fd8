"""SVG as a tree of elements, and back."""

from html import escape
from xml.etree.ElementTree import Element, fromstring

_NAMESPACE = "http://www.w3.org/2000/svg"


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
