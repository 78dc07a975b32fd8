"""Columns that would be dates but for some stray text."""

from glass.table.meaning import stray_among_dates, with_dates_again

__all__ = ["stray_among_dates", "with_dates_again"]
