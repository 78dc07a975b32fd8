"""What quantities and categories share."""

from dataclasses import dataclass, field, replace
from typing import Self

from glass.charts.context import Floats, RowIndices


@dataclass(frozen=True)
class BaseChannel:
    name: str
    """Empty for a channel that the chart does not use."""
    values: Floats
    is_titled: bool = field(default=True, kw_only=True)

    @property
    def title(self) -> str:
        """For its axis or legend."""
        return self.name if self.is_titled else ""

    def take(self, rows: RowIndices) -> Self:
        return self.with_values(self.values[rows])

    def with_values(self, values: Floats) -> Self:
        return replace(self, values=values)

    def named(self, name: str) -> Self:
        return replace(self, name=name)
