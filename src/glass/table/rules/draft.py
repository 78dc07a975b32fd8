"""A column whose kind is still to be found."""

from dataclasses import replace

from glass.errors import BlockError, quoted
from glass.table.cells import is_missing
from glass.table.column import Column, Kind
from glass.table.origin import Origin
from glass.table.raw import Cells

_SAMPLE_SIZE = 4


class Draft:
    def __init__(
        self, name: str, cells: Cells, origin: Origin, declared: Kind | None = None, line: int | None = None
    ) -> None:
        self.name = name
        self.origin = origin
        self.declared = declared
        self.line = line
        """Where `types` declares the kind."""
        self.cells = cells
        self.given: Column | None = None
        """The cells that the source typed."""
        if cells.typed is not None and (cells.typed.null_count < len(cells.typed) or not self.has_text):
            self.given = Column.from_arrow(cells.typed)
        # Typed cells of an unwanted kind, and any but numbers amid text, lose nothing by being written out.
        if self.given and (
            declared not in (None, self.given.kind) or (self.has_text and self.given.kind != "number")
        ):
            self.cells, self.given = Cells(cells.as_texts()), None
        self.texts = self.cells.texts
        first = (self.texts.drop_null() if self.texts.null_count else self.texts)[:_SAMPLE_SIZE].to_pylist()
        self.sample: list[str] = [text for text in first if not is_missing(text)]
        """Enough cells to rule most kinds out."""

    @property
    def has_text(self) -> bool:
        return bool(self.cells.texts.null_count < len(self.cells.texts))

    def as_given(self) -> Column | None:
        """The column that the source typed, if it typed every cell."""
        return None if self.has_text else self.given

    def as_text(self, decimal: str = ".", doubt: str = "") -> Column:
        # Typed numbers are written out with a point, whatever the text beside them has.
        decimal = "" if self.given and decimal != "." else decimal
        column = Column.from_arrow(self.cells.as_texts())
        return replace(column, decimal=decimal, doubt=doubt, is_guessed=self.declared is None)

    def showing(self, row: int) -> str:
        """The start of a message about one cell."""
        text = self.cells.as_texts()[int(row)].as_py()
        return f"column {quoted(self.name)} has {quoted(text)} in {self.origin.place(row)}"

    def misfit(self, row: int, advice: str) -> BlockError:
        problem = f"{self.showing(row)}, which is no {self.declared} as `types` asks"
        return BlockError(f"{problem}; {advice}", self.line)
