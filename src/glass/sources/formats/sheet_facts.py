"""What calamine does not tell of a sheet: its hidden rows and columns, and its formulas without a result."""

import posixpath
import re
import zlib
from dataclasses import dataclass, field
from io import BytesIO, StringIO
from xml.etree import ElementTree
from xml.parsers import expat
from zipfile import BadZipFile, ZipFile

from xlsxwriter.utility import xl_cell_to_rowcol

from glass.limits import Limits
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
"""What `sheet_facts` raises for a damaged file."""

_LAST_COLUMN = 16_384
_MAY_HIDE = r"""hidden=["'][1t]| (?:ht|width)=["']0["']"""
_FORMULA_WITHOUT_RESULT = re.compile(rb"<(?:\w+:)?f\b(?:[^>]*/>|[^>]*>[^<]*<[^>]*>)\s*+(?!<(?:\w+:)?v>[^<])")


@dataclass
class SheetFacts:
    """Rows and columns count from 0."""

    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)
    uncalculated: list[tuple[int, int]] = field(default_factory=list)
    is_known: bool = True
    """False for a kind of file in which hidden cells cannot be told."""
    may_have_merges: bool = True


def sheet_facts(content: bytes, name: str, source: str, limits: Limits) -> SheetFacts:
    if not content.startswith(b"PK"):
        return _xls_facts(content, name)
    with ZipFile(BytesIO(content)) as archive:
        if "xl/workbook.xml" not in archive.namelist():
            return SheetFacts(is_known=False)

        def read(path: str) -> bytes:
            limits.enforce("text_bytes", archive.getinfo(path).file_size, f"{source} unpacks to {{}} bytes")
            return archive.read(path)

        book = ElementTree.fromstring(read("xl/workbook.xml"))
        sheet = next(each for each in book.iterfind(".//{*}sheet") if each.get("name") == name)
        link = next(value for key, value in sheet.items() if key.endswith("}id"))
        links = ElementTree.fromstring(read("xl/_rels/workbook.xml.rels"))
        target = next(each.attrib["Target"] for each in links if each.get("Id") == link)
        xml = read(posixpath.normpath(posixpath.join("/xl", target)).lstrip("/"))
    # XlsxWriter saves 0 for every result, and asks whoever opens the file to calculate.
    is_stale = any(_is_true(each.get("fullCalcOnLoad")) for each in book.iterfind("{*}calcPr"))
    facts = SheetFacts()
    if has_match(xml, _MAY_HIDE) or (b"f>" in xml and (is_stale or _FORMULA_WITHOUT_RESULT.search(xml))):
        facts = _SheetReader().read(xml, is_stale)
    facts.may_have_merges = b"mergeCell" in xml
    return facts


def _xls_facts(content: bytes, name: str) -> SheetFacts:
    import xlrd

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
    return SheetFacts(
        {row for row, info in sheet.rowinfo_map.items() if info.hidden},
        {column for column, info in sheet.colinfo_map.items() if info.hidden},
    )


def _is_true(attribute: str | None) -> bool:
    return attribute in ("1", "true")


class _SheetReader:
    def __init__(self) -> None:
        self.facts = SheetFacts()
        self.row = self.column = -1
        self.cell: dict[str, str] = {}
        self.element = ""
        self.results: dict[tuple[int, int], str | None] = {}
        """For each cell with a formula."""

    def read(self, xml: bytes, is_stale: bool) -> SheetFacts:
        parser = expat.ParserCreate()
        parser.StartElementHandler, parser.CharacterDataHandler = self._start, self._text
        parser.Parse(xml, True)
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
