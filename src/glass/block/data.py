"""The `data` key: where the rows come from."""

from dataclasses import dataclass, field
from typing import Annotated, Literal, NamedTuple

from glass.block.query import BoundSql
from glass.block.section import Between, Section, Text, Url
from glass.errors import BlockError
from glass.yamltree import Node

SOURCE_KEYS = ("source", "file", "from", "notes", "tasks", "url", "connection")
_SOURCES_OF_OPTION = {
    "tag": ("notes", "tasks"),
    "fields": ("notes",),
    "sheet": ("file", "url"),
    "encoding": ("file", "url"),
    "separator": ("file", "url", "source"),
    "skipRows": ("file", "url", "source"),
    "header": ("file", "url", "source"),
    "table": ("file", "url", "source", "connection"),
    "query": ("file", "connection"),
    "path": ("file", "url", "source"),
    "hidden": ("file", "url"),
}


class Inline(NamedTuple):
    """Rows written in the block itself. Variables are not filled in."""

    node: Node


@dataclass(frozen=True, kw_only=True)
class Data(Section):
    has_short_form = True

    file: Annotated[Text | None, "A data file, a glob, a [[wikilink]], or a table as '#Heading'"] = None
    source: Annotated[Inline | None, "Rows written here: JSON text, CSV text or a YAML list"] = None
    from_: Annotated[Text | None, "Another block's final rows: 'id' or 'Other note#id'"] = None
    notes: Annotated[Text | None, "A folder or glob of notes whose front matter gives the rows"] = None
    tasks: Annotated[Text | None, "A folder or glob of notes whose tasks give the rows"] = None
    url: Annotated[Url | None, "JSON or CSV from a host listed in allow_hosts"] = None
    connection: Annotated[Text | None, "A database that glass.toml names under [connections]"] = None

    query: Annotated[BoundSql | None, "One SELECT, run by the database, or over the files as `data`"] = None
    tag: Annotated[Text | None, "Only the notes or tasks that have this tag"] = None
    fields: Annotated[bool, "With `notes`: read inline fields and value tags too"] = False
    private: Annotated[bool, "Take data from private notes too"] = False
    sheet: Annotated[Text | None, "The sheet of a workbook"] = None
    separator: Annotated[Text | None, "The character between cells"] = None
    decimal: Annotated[Literal[".", ","] | None, "The decimal mark"] = None
    date_format: Annotated[Text | None, "How dates are spelled, such as DD/MM/YYYY, epoch or excel"] = None
    timezone: Annotated[Text | None, "The zone to convert times to, such as Europe/Berlin"] = None
    encoding: Annotated[Text | None, "The file's text encoding"] = None
    skip_rows: Annotated[int | None, Between(0), "How many rows stand above the header"] = None
    header: Annotated[bool | None, "Whether the first row names the columns"] = None
    table: Annotated[Text | None, "A database's table, or which of a file's tables, from 1"] = None
    path: Annotated[Text | None, "Where the rows are in JSON, such as data.repository.runs"] = None
    hidden: Annotated[bool, "Read a workbook's hidden rows and columns too"] = False
    types: Annotated[dict[Text, Literal["text", "number", "date", "boolean"]], "Columns' types"] = field(
        default_factory=dict
    )

    def __post_init__(self) -> None:
        given = [key for key in self.lines if key in SOURCE_KEYS]
        if not given:
            raise BlockError(f"`data` needs one of {', '.join(SOURCE_KEYS)}", self.line)
        if len(given) > 1:
            raise BlockError(f"`data` has both `{given[0]}` and `{given[1]}`; keep one", self.lines[given[1]])
        for option, sources in _SOURCES_OF_OPTION.items():
            if option in self.lines and self.key not in sources:
                wanted = " or ".join(f"`{source}`" for source in sources)
                raise BlockError(f"`{option}` goes with {wanted}, not with `{self.key}`", self.lines[option])
        if self.query is not None and self.table is not None:
            raise BlockError("`data` has both `query` and `table`; keep one", self.lines["table"])
        if self.connection is not None and self.query is None and self.table is None:
            raise BlockError("`connection` needs a `query` or a `table` beside it", self.lines["connection"])

    @property
    def key(self) -> str:
        """Which of `SOURCE_KEYS` was given."""
        return next(key for key in self.lines if key in SOURCE_KEYS)
