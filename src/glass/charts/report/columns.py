"""Keys such as `columns` and `totals`, which map column names to their settings."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated

from glass.block import Text
from glass.block.section import Section
from glass.charts.context import ChartContext
from glass.errors import BlockError, quoted


@dataclass(frozen=True, kw_only=True)
class ColumnSettings(Section):
    has_short_form = True

    label: Annotated[Text | None, "Shown in the place of its name"] = None
    format: Annotated[Text | None, "A d3 format for numbers or dates"] = None


def by_name[Setting](context: ChartContext, settings: Mapping[Text, Setting]) -> dict[str, Setting]:
    """The settings, keyed by the columns' exact names."""
    found = {}
    for reference, setting in settings.items():
        name = context.table.name(reference)
        if name in found:
            raise BlockError(f"the column {quoted(name)} is named twice; keep one", reference.line)
        found[name] = setting
    return found
