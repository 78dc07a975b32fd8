"""What a cell's text means: a number, a date, or nothing."""

from glass.table.cells.dates import Moment, read_date, read_moment
from glass.table.cells.missing import is_missing
from glass.table.cells.numbers import read_number

__all__ = ["Moment", "is_missing", "read_date", "read_moment", "read_number"]
