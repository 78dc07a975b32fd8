"""The options beside a source's key."""

from typing import NamedTuple, Self

from glass.block.data import Data
from glass.block.section import Text
from glass.limits import Limits
from glass.sources.context import SourceContext
from glass.table.cells.conventions import Conventions
from glass.table.rules import Overrides
from glass.vault.vault import default_encoding


class SourceOptions(NamedTuple):
    """All that decides how a file is read. Blocks that agree on it share one reading."""

    limits: Limits
    overrides: Overrides = Overrides()
    sheet: Text | None = None
    separator: Text | None = None
    encoding: Text | None = None
    default_encoding: str = ""
    """For a source without `encoding`: the setting, or a reply's charset."""
    skip_rows: int | None = None
    header: bool | None = None
    table: Text | None = None
    path: Text | None = None
    hidden: bool = False

    @classmethod
    def of(cls, data: Data, context: SourceContext) -> Self:
        conventions = Conventions(data.decimal, data.date_format, data.timezone, context.locale)
        overrides = Overrides(conventions, tuple(data.types.items()))
        return cls(
            context.limits,
            overrides,
            sheet=data.sheet,
            separator=data.separator,
            encoding=data.encoding,
            default_encoding=default_encoding(context.vault),
            skip_rows=data.skip_rows,
            header=data.header,
            table=data.table,
            path=data.path,
            hidden=data.hidden,
        )

    def allow_gaps(self, cells: int, source: str) -> None:
        """Refuses too many empty cells: a small file whose rows share few columns can make a vast table."""
        self.limits.enforce("text_bytes", cells * 8, f"the empty cells of {source} would take {{}} bytes")
