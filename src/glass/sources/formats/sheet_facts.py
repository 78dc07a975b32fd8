"""What calamine does not tell of a sheet: hidden rows and columns, units, and formulas without a result."""

import posixpath
import re
import zlib
from collections.abc import Callable
from dataclasses import dataclass, field
from io import BytesIO, StringIO
from typing import NamedTuple
from xml.etree import ElementTree
from xml.parsers import expat
from zipfile import BadZipFile, ZipFile

from xlsxwriter.utility import xl_cell_to_rowcol
lazy import xlrd

from glass.limits import Limits
from glass.sources.formats.merged import CellRange
from glass.sources.formats.number_formats import BUILT_IN, unit_shown_by
from glass.table.arrays import has_match

UNREADABLE = (
    BadZipFile,
    ElementTree.ParseError,
    expat.ExpatError,
    LookupError,
    ValueError,
    StopIteration,
    zlib.error,
)
"""What finding the facts raises for a damaged file."""

_LAST_COLUMN = 16_384
_MAY_HIDE = r"""hidden=["'][1t]| (?:ht|width)=["']0["']"""
_FORMULA_WITHOUT_RESULT = re.compile(rb"<(?:\w+:)?f\b(?:[^>]*/>|[^>]*>[^<]*<[^>]*>)\s*+(?!<(?:\w+:)?v>[^<])")
_MERGED_RANGE = re.compile(rb"""mergeCell\s+ref=["'](\$?[A-Z]{1,3}\$?\d+):(\$?[A-Z]{1,3}\$?\d+)["']""")


@dataclass
class SheetFacts:
    """Rows and columns count from 0."""

    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)
    uncalculated: list[tuple[int, int]] = field(default_factory=list)
    units: dict[int, dict[str, list[int]]] = field(default_factory=dict)
    """For each column, the rows whose number format shows each unit."""
    merged: list[CellRange] = field(default_factory=list)
    """Only in xlsx, which calamine would parse a second time to find them."""
    is_known: bool = True
    """False for a kind of file in which hidden cells cannot be told apart."""


class FactFinder(NamedTuple):
    find: Callable[[], SheetFacts]
    finds_merged: bool = False


def fact_finder(content: bytes, name: str, source: str, limits: Limits) -> FactFinder:
    """Refuses a sheet that is too large, and leaves the slow work to `find`."""
    if not content.startswith(b"PK"):
        return FactFinder(lambda: _xls_facts(content, name))
    archive = ZipFile(BytesIO(content))
    if "xl/workbook.xml" not in archive.namelist():
        return FactFinder(lambda: SheetFacts(is_known=False))

    def within_limit(path: str) -> str:
        limits.enforce("text_bytes", archive.getinfo(path).file_size, f"{source} unpacks to {{}} bytes")
        return path

    def tree(path: str) -> ElementTree.Element:
        return ElementTree.fromstring(archive.read(within_limit(path)))

    book = tree("xl/workbook.xml")
    sheet = next(each for each in book.iterfind(".//{*}sheet") if each.get("name") == name)
    link = next(value for key, value in sheet.items() if key.endswith("}id"))
    target = next(
        each.attrib["Target"] for each in tree("xl/_rels/workbook.xml.rels") if each.get("Id") == link
    )
    path = within_limit(posixpath.normpath(posixpath.join("/xl", target)).lstrip("/"))
    # XlsxWriter saves 0 for every result, and asks whoever opens the file to calculate.
    is_stale = any(_is_true(each.get("fullCalcOnLoad")) for each in book.iterfind("{*}calcPr"))
    units = _units_by_style(tree("xl/styles.xml")) if "xl/styles.xml" in archive.namelist() else {}
    return FactFinder(lambda: _xlsx_facts(archive.read(path), is_stale, units), finds_merged=True)


def _xlsx_facts(xml: bytes, is_stale: bool, units_by_style: dict[bytes, str]) -> SheetFacts:
    # Parsing every cell in Python is slow, and most sheets need only the columns' widths above the rows.
    rows_start = max(xml.find(b"sheetData"), 0)
    may_lack_results = b"f>" in xml and (is_stale or _FORMULA_WITHOUT_RESULT.search(xml))
    needs_rows = may_lack_results or has_match(memoryview(xml)[rows_start:], _MAY_HIDE)
    facts = _SheetReader().read(xml if needs_rows else xml[:rows_start], is_stale)
    for first, last in _MERGED_RANGE.findall(xml, max(xml.rfind(b"sheetData"), 0)):
        facts.merged.append((xl_cell_to_rowcol(first.decode()), xl_cell_to_rowcol(last.decode())))
    if units_by_style:
        facts.units = _units(xml, units_by_style)
    return facts


def _units_by_style(styles: ElementTree.Element) -> dict[bytes, str]:
    """By the number that cells give as their `s`."""
    formats = {str(number): code for number, code in BUILT_IN.items()}
    for each in styles.iterfind("{*}numFmts/{*}numFmt"):
        formats[each.get("numFmtId", "")] = each.get("formatCode", "")
    codes = (formats.get(each.get("numFmtId", ""), "") for each in styles.iterfind("{*}cellXfs/{*}xf"))
    return {b"%d" % style: unit for style, unit in enumerate(map(unit_shown_by, codes)) if unit}


def _units(xml: bytes, units_by_style: dict[bytes, str]) -> dict[int, dict[str, list[int]]]:
    rows: dict[tuple[bytes, bytes], list[int]] = {}
    pattern = rb'c r="([A-Z]{1,3}+)(\d{1,7}+)"(?: t="n")? s="(%b)"' % b"|".join(units_by_style)
    for cell in re.finditer(pattern, xml):
        rows.setdefault((cell[1], cell[3]), []).append(int(cell[2]) - 1)
    units: dict[int, dict[str, list[int]]] = {}
    for (letters, style), found in rows.items():
        _, column = xl_cell_to_rowcol(f"{letters.decode()}1")
        units.setdefault(column, {}).setdefault(units_by_style[style], []).extend(found)
    return units


def _xls_facts(content: bytes, name: str) -> SheetFacts:
    try:
        book = xlrd.open_workbook(
            file_contents=content,
            formatting_info=True,
            on_demand=True,
            logfile=StringIO(),
            ignore_workbook_corruption=True,
        )
        sheet = book.sheet_by_name(name)
    except Exception:  # xlrd is stricter than calamine, and has no one class of error.
        return SheetFacts(is_known=False)
    facts = SheetFacts(
        {row for row, info in sheet.rowinfo_map.items() if info.hidden},
        {column for column, info in sheet.colinfo_map.items() if info.hidden},
    )
    formats = BUILT_IN | {each.format_key: each.format_str for each in book.format_list}
    units = [unit_shown_by(formats.get(style.format_key, "")) for style in book.xf_list]
    for row in range(sheet.nrows if any(units) else 0):
        for column, cell in enumerate(sheet.row(row)):
            if cell.ctype == xlrd.XL_CELL_NUMBER and cell.xf_index < len(units) and units[cell.xf_index]:
                facts.units.setdefault(column, {}).setdefault(units[cell.xf_index], []).append(row)
    return facts


def _is_true(attribute: str | None) -> bool:
    return attribute in ("1", "true")


class _SheetReader:
    """Walks a sheet's XML, or the start of it."""

    def __init__(self) -> None:
        self.facts = SheetFacts()
        self.row = self.column = -1
        self.cell: dict[str, str] = {}
        self.element = ""
        self.results: dict[tuple[int, int], str | None] = {}
        """The saved result of each cell with a formula."""

    def read(self, xml: bytes, is_stale: bool) -> SheetFacts:
        parser = expat.ParserCreate()
        parser.StartElementHandler, parser.CharacterDataHandler = self._start, self._text
        parser.Parse(xml)
        are_placeholders = is_stale and set(self.results.values()) <= {None, "0"}
        self.facts.uncalculated = [
            at for at, result in self.results.items() if result is None or are_placeholders
        ]
        return self.facts

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        self.element = tag.rpartition(":")[2]
        match self.element:
            case "c":
                self.cell, self.column = attributes, self.column + 1
                if "r" in attributes:
                    self.column = xl_cell_to_rowcol(attributes["r"])[1]
            case "f" if tag != "xm:f":
                # A formula that gives text may give an empty one.
                self.results[self.row, self.column] = (
                    "" if self.cell.get("t") in ("str", "inlineStr") else None
                )
            case "row":
                self.row, self.column = int(attributes.get("r", self.row + 2)) - 1, -1
                if _is_true(attributes.get("hidden")) or attributes.get("ht") == "0":
                    self.facts.hidden_rows.add(self.row)
            case "col" if _is_true(attributes.get("hidden")) or attributes.get("width") == "0":
                last = min(int(attributes["max"]), _LAST_COLUMN)
                self.facts.hidden_columns.update(range(max(int(attributes["min"]) - 1, 0), last))

    def _text(self, text: str) -> None:
        if self.element == "v" and text.strip() and (self.row, self.column) in self.results:
            self.results[self.row, self.column] = text
