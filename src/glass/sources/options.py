"""The options beside a source's key."""

from typing import NamedTuple, Self

from glass.block.data import Data
from glass.block.section import Text
from glass.limits import Limits
from glass.table.rules import Overrides


class Options(NamedTuple):
    """All that decides how a file is read. Blocks that agree on it share one reading."""

    limits: Limits
    overrides: Overrides = Overrides()
    sheet: Text | None = None
    separator: Text | None = None
    encoding: Text | None = None
    skip_rows: int | None = None

    @classmethod
    def of(cls, data: Data, limits: Limits) -> Self:
        overrides = Overrides(data.decimal, data.date_format, tuple(data.types.items()))
        return cls(limits, overrides, data.sheet, data.separator, data.encoding, data.skip_rows)

    def allow_gaps(self, cells: int, source: str) -> None:
        """A small file whose rows share few columns can ask for a vast table."""
        self.limits.enforce("text_bytes", cells * 8, f"the empty cells of {source} would take {{}} bytes")
