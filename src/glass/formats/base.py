"""What the formats of numbers and of dates share."""

import re
from abc import ABC, abstractmethod

import numpy as np

from glass.block import Text
from glass.errors import BlockError, quoted
from glass.table.arrays import Floats as Floats

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]+")


class BaseFormat(ABC):
    """Each method gives a text for each value, and an empty text for NaN.

    The precision is chosen for the values together, so pass a whole column at once.
    """

    pattern: str | None
    """The user's d3 format."""
    prefix: str
    suffix: str

    @abstractmethod
    def exact(self, values: Floats) -> list[str]:
        """For read-outs and value tables. The user's format does not round these."""

    @abstractmethod
    def cells(self, values: Floats) -> list[str]:
        """For tables, headline numbers and sentences."""

    @abstractmethod
    def short(self, values: Floats) -> list[str]:
        """For labels on marks and in legends."""

    @abstractmethod
    def ticks(self, values: Floats) -> list[str]:
        """For an axis, on one line each."""

    def tick_lines(self, values: Floats) -> list[list[str]]:
        """For a horizontal axis, where a label may have a second line."""
        return [[text] for text in self.ticks(values)]

    def _affixed(self, texts: list[str]) -> list[str]:
        prefix, suffix = one_line(self.prefix), one_line(self.suffix)
        return [f"{prefix}{text}{suffix}" for text in texts]

    @staticmethod
    def _placed(values: Floats, texts: list[str]) -> list[str]:
        """The texts of the values that are present, with gaps for those that are not."""
        if len(texts) == len(values):
            return texts
        remaining = iter(texts)
        return [next(remaining) if is_present else "" for is_present in np.isfinite(values).tolist()]

    def _bad_pattern(self, wanted: str) -> BlockError:
        line = self.pattern.line if isinstance(self.pattern, Text) else None
        return BlockError(f"{quoted(self.pattern)} is not a d3 format for {wanted}", line)


def one_line(text: str) -> str:
    """A user's text without line breaks, or the characters that XML forbids."""
    return _CONTROL.sub(" ", text)
