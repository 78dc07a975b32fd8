"""Keeps a note's markup and drops whatever could run."""

import re

import nh3

from glass.syntax.hidden_html import without_hidden_elements

SLOT = "glass-slot"
"""Stands in for HTML of glass's own making while the rest is cleaned."""
# The quotes matter: inside an attribute's value the sanitiser would have escaped them.
SLOT_TAG = re.compile(rf'<{SLOT} id="(\d+)"></{SLOT}>')

_MATH = """math menclose merror mfrac mi mmultiscripts mn mo mover mpadded mphantom mprescripts mroot mrow
    mspace msqrt mstyle msub msubsup msup mtable mtd mtext mtr munder munderover"""
_SVG = "svg g circle ellipse line path polygon polyline rect text tspan"
_HTML = "address audio big font input label main meter progress section source tfoot track video"
_ATTRIBUTES = """class id title lang dir style role tabindex align width height name open value min max
    color size type checked disabled controls loop muted preload poster src loading label kind srclang
    display displaystyle scriptlevel mathvariant mathcolor mathsize stretchy fence form accent accentunder
    largeop movablelimits linethickness linebreak lspace rspace minsize maxsize columnalign columnlines
    columnspacing rowlines rowspacing notation depth voffset separator viewBox d fill stroke stroke-width
    stroke-linecap stroke-linejoin opacity transform points text-anchor font-size x y x1 x2 y1 y2 cx cy r rx
    ry"""
_STYLES = """color background-color font-family font-size font-style font-variant font-weight letter-spacing
    line-height text-align text-decoration text-indent text-transform vertical-align white-space width
    height max-width min-width margin margin-top margin-right margin-bottom margin-left padding border
    border-color border-left border-top border-radius border-collapse display float clear gap flex flex-wrap
    justify-content align-items columns opacity"""
_NEVER_SHOWN = "script style title desc metadata noembed noframes"
_BACKGROUND = re.compile(r"(?<![\w-])background\s*:", re.IGNORECASE)
_SCHEMES = {"data", "obsidian", "zotero", "vscode", "slack", "things", "x-devonthink-item"}


def _cleaned_attribute(tag: str, attribute: str, value: str) -> str | None:
    if attribute == "style":
        # Highlighting plugins write `background`. As a colour it can load no image.
        return _BACKGROUND.sub("background-color:", value)
    return _keep_data_for_images(tag, attribute, value)


def _keep_data_for_images(tag: str, attribute: str, value: str) -> str | None:
    """Drops a `data:` URL anywhere but in an image, since it could hold a page with scripts."""
    if tag == "img" or attribute not in ("href", "src", "cite"):
        return value
    # Browsers ignore blanks in a scheme. If the start is all blanks, the scheme may come after it.
    start = re.sub(r"[\0- ]", "", value[:200]).lower()
    return None if not start or start.startswith("data:") else value


_CLEANER = nh3.Cleaner(
    tags=nh3.ALLOWED_TAGS | {SLOT, *_MATH.split(), *_SVG.split(), *_HTML.split()},
    clean_content_tags=set(_NEVER_SHOWN.split()),
    attributes=nh3.ALLOWED_ATTRIBUTES | {"*": set(_ATTRIBUTES.split())},
    generic_attribute_prefixes={"data-", "aria-"},
    filter_style_properties=set(_STYLES.split()),
    url_schemes=nh3.ALLOWED_URL_SCHEMES | _SCHEMES,
    attribute_filter=_cleaned_attribute,
    link_rel=None,
)
_FRAME = re.compile(r"""<iframe\s[^<>]*?\bsrc=["']([^"'<>\s]+)["'][^<>]*>(?:\s*</iframe>)?""", re.I)


def sanitize(html: str) -> str:
    """An <iframe> becomes a link, since it could run another site's scripts."""
    return _CLEANER.clean(_FRAME.sub(r'<a href="\1">\1</a>', without_hidden_elements(html)))
