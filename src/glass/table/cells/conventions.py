"""What is known of how a column is written, beyond what one cell shows."""

from typing import Literal, NamedTuple

from glass.block.section import Text

Order = Literal["dmy", "mdy", "ymd"]
"""How the day, month and year of `01/02/03` follow each other."""


class Conventions(NamedTuple):
    """A column of text keeps these, so that it can be typed once its stray rows are gone."""

    decimal: str | None = None
    date_format: Text | None = None
    timezone: Text | None = None
    locale: str = ""
    """Only one that was given outright."""
    order: Order | None = None
    """The order that the source's cells show."""
    has_dates: bool = False
    """Whether most cells were found to be dates."""
