"""What is known of how a source writes its dates, beyond what a cell shows."""

from typing import NamedTuple

from glass.block.section import Text


class Conventions(NamedTuple):
    """A column of text keeps these, so that it can be read as dates once its stray rows are gone."""

    date_format: Text | None = None
    timezone: Text | None = None
    locale: str = ""
    """Only one that was given outright."""
    is_day_first: bool | None = None
    """The order that the source's cells show."""
