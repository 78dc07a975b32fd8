"""TeX as MathML. latex2mathml converts it; this adds line breaks, and finds the unknown commands."""

import re
import unicodedata
from contextlib import suppress
from html import unescape
from itertools import chain, repeat
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement, tostring

lazy from latex2mathml.converter import Converter
lazy from latex2mathml.symbols_parser import convert_symbol

# Each environment that the library does not lay out is replaced by one that it does. The library reads the
# first `{…}` as the columns' alignment, so an empty one keeps it from taking the formula's own `[` or `{`.
_ALIGNED, _GATHERED = ("align*", "{}"), ("matrix", "{}")
_ENVIRONMENTS = {
    **dict.fromkeys(["align", "aligned", "alignat", "alignedat", "flalign", "split"], _ALIGNED),
    **dict.fromkeys(["gather", "gathered", "multline", "multlined", "equation", "displaymath"], _GATHERED),
    "eqnarray": ("array", "{rcl}"),
    "dcases": ("cases", "{}"),
    "subarray": ("smallmatrix", ""),
}
_TABLES = re.compile(r"align|[pbBvV]?matrix|smallmatrix|array|cases|eqalign(no)?|displaylines")
_BOUNDARY = re.compile(
    r"\\(begin|end)\s*\{(([A-Za-z]+)\*?)\}"
    r"(?:\[[tcb]\])?(?:(?<=at\})\{\d\}|(?<=at\*\})\{\d\})?"  # A position, and `alignat`'s count of columns.
)
# Labels are never shown, and the library would print the `[2pt]` of `\\[2pt]`.
_UNSHOWN = re.compile(r"\\(?:label|require)\s*\{[^{}]*\}|(?<=\\\\)\[\s*-?[\d.]+\s*[a-z]{2}\s*\]")
# The library sets one letter upright only without the braces.
_UPRIGHT_LETTER = re.compile(r"\\mathrm\s*\{([A-Za-z])\}")
_TEXT = re.compile(r"(\\(?:text|textrm|mbox)\s*\{)(?:[^{}$\\]|\$[^$]++\$)++\}")
_FORMULA_IN_TEXT = re.compile(r"\$([^$]*[^$\s])\$(?!\d)")
_COMMAND = re.compile(r"\\[A-Za-z]+")

Macros = dict[str, tuple[list[str], int]]


class Formula(NamedTuple):
    html: str
    unknown: list[str]
    """The commands and environments that could not be typeset."""


def typeset(tex: str, is_displayed: bool, macros: Macros) -> Formula | None:
    """None if the formula cannot be read. What it defines is added to `macros`, for the next ones."""
    tex = _BOUNDARY.sub(_known_boundary, _UNSHOWN.sub("", tex))
    tex = _TEXT.sub(_with_formulas_outside, _UPRIGHT_LETTER.sub(r"{\\mathrm \1}", tex))
    converter = Converter(display="block" if is_displayed else "inline")
    converter.macros = macros
    try:
        math = converter.convert_to_element(re.sub(r"\\newline\b", r"\\\\", tex).strip())
    except Exception:  # The library has no common base for its errors.
        return None
    unknown = _unknown_environments(tex, macros)
    for element in list(math.iter()):
        # The library's serialiser unescapes everything, so `\text{<b>}` would become markup.
        element.text = element.text and unescape(element.text)
        if element.tag in ("mi", "mo") and element.text and element.text.startswith("\\"):
            unknown += _spell_command(element, element.text)
        elif element.tag == "mrow" and any(map(_is_line_break, element)):
            _break_into_lines(element)
        elif element.tag == "mtable":
            _draw_rules(element)
        elif element.tag in ("mi", "mn") and element.text and (variant := element.get("mathvariant")):
            element.text = "".join(_styled(letter, variant) for letter in element.text)
    if is_displayed:
        _keep_display_size(math)
        math.set("tabindex", "0")  # A wide formula scrolls, also by keyboard.
    return Formula(tostring(math, encoding="unicode", short_empty_elements=False), [*dict.fromkeys(unknown)])


def _unknown_environments(tex: str, macros: Macros) -> list[str]:
    names = (match[3] for match in _BOUNDARY.finditer(tex))
    openers = (rf"\begin{{{name}}}" for name in names if not _TABLES.fullmatch(name))
    return [opener for opener in openers if opener not in macros]


def _known_boundary(match: re.Match[str]) -> str:
    if match[3] not in _ENVIRONMENTS:
        return match[0]
    name, columns = _ENVIRONMENTS[match[3]]
    # The library numbers the lines of `align`, as TeX does.
    name = "align" if match[2] == "align" else name
    return rf"\begin{{{name}}}{columns}" if match[1] == "begin" else rf"\end{{{name}}}"


def _with_formulas_outside(text: re.Match[str]) -> str:
    """The library would print the dollar signs of `\\text{if $x$ is odd}`."""
    parts = _FORMULA_IN_TEXT.sub(lambda formula: f"}}{{{formula[1]}}}{text[1]}", text[0])
    return parts if parts == text[0] else f"{{{parts}}}"


def _styled(letter: str, variant: str) -> str:
    """Chromium ignores `mathvariant`, so that ℝ needs a letter of its own."""
    name = re.sub("^(LATIN|GREEK) | LETTER", "", unicodedata.name(letter, ""))
    style = variant.upper().replace("BOLD-", "BOLD ")
    # Unicode had a few of these before it had the rest.
    for each in (f"MATHEMATICAL {style} {name}", f"{style.replace('FRAKTUR', 'BLACK-LETTER')} {name}"):
        with suppress(KeyError):
            return unicodedata.lookup(each)
    return letter


def _draw_rules(table: Element) -> None:
    """Chromium ignores `columnlines` and `rowlines` too."""
    above, before = (["none", *table.get(name, "").split()] for name in ("rowlines", "columnlines"))
    for row, top in zip(table, chain(above, repeat("none")), strict=False):
        for cell, left in zip(row, chain(before, repeat("none")), strict=False):
            sides = (("top", top), ("left", left))
            if rules := [f"border-{side}:1px {line}" for side, line in sides if line != "none"]:
                cell.set("style", ";".join(rules))


def _spell_command(element: Element, command: str) -> list[str]:
    """The library leaves the delimiter of `\\big\\langle` as it is written. Gives the command if unknown."""
    if code := convert_symbol(command):
        element.text = chr(int(code, 16))
    elif command in (r"\nonumber", r"\notag"):
        element.text = ""
    elif _COMMAND.fullmatch(command):
        element[:] = [Element("mtext")]
        element[0].text, element.text, element.tag, element.attrib = command, None, "merror", {}
        return [command]
    return []


def _is_line_break(element: Element) -> bool:
    return element.get("linebreak") == "newline"


def _break_into_lines(row: Element) -> None:
    """Browsers ignore MathML's own line breaks, so the lines become a table."""
    table, cell = Element("mtable"), None
    for child in row:
        if _is_line_break(child):
            cell = None
            continue
        if cell is None:
            cell = SubElement(SubElement(table, "mtr"), "mtd")
        cell.append(child)
    row[:] = [table]


def _keep_display_size(math: Element) -> None:
    """A table shrinks its fractions and sums. That suits a matrix, but not the lines of a formula."""
    [row] = math
    if [child.tag for child in row if child.tag != "mtext"] == ["mtable"]:
        row[0].set("displaystyle", "true")
