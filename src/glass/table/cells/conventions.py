"""What is known of how a column is written, beyond what one cell shows."""

from typing import Literal, NamedTuple

from glass.block.section import Text

Order = Literal["dmy", "mdy", "ymd"]
"""How the day, month and year of `01/02/03` follow each other."""


class Conventions(NamedTuple):
    """A column of text keeps these, so that it can be typed once its invalid rows are gone."""

    decimal: str | None = None
    date_format: Text | None = None
    timezone: Text | None = None
    locale: str = ""
    """The `locale` of the block or the settings. The default from `language` does not count."""
    order: Order | None = None
    """The order that the source's cells show."""
    has_dates: bool = False
    """Whether most cells were found to be dates."""
