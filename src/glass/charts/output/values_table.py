"""Every drawn value as text, folded under its chart. The figures' script reads its values from here."""

from html import escape

import numpy as np

from glass.charts.channels import Readout
from glass.charts.channels.readout import Crosstab, ReadoutColumn, shortened
from glass.charts.context import ChartContext
from glass.formats import NumberFormat
from glass.words import fill

_CELL_EMS = 8


def folded_tables(context: ChartContext, readouts: list[Readout]) -> str:
    """A table for each read-out, in the order that the SVG's `data-readout` counts them."""
    parts, integer = [], NumberFormat(context.locale).integer
    for readout in readouts:
        keys, amounts = readout.key_fields, readout.amount_fields
        parts.append(_by_series(readout, readout.crosstab) if readout.crosstab else _table(keys, amounts))
        if readout.is_selection:
            note = fill(context.words.some_values, shown=integer(len(readout)), total=integer(readout.total))
            parts.append(f'<p class="glass-note">{escape(note)}</p>')
    summary = f"<summary>{escape(context.words.show_values)}</summary>"
    return f'<details class="glass-values">{summary}{"".join(parts)}</details>' if parts else ""


def _by_series(readout: Readout, crosstab: Crosstab) -> str:
    """A second amount, such as a share, follows the first in brackets."""
    caption, texts, *_ = readout.amount_fields[0]
    for second in readout.amount_fields[1:]:
        caption = f"{caption} ({second.name})"
        texts = list(map("{} ({})".format, texts, second.texts, strict=True))
    cells = np.full((len(crosstab.names), len(crosstab.first_rows)), "", object)
    cells[crosstab.columns, crosstab.rows] = texts
    keys = [ReadoutColumn.of(key.take(crosstab.first_rows)) for key in crosstab.keys]
    amounts = [
        ReadoutColumn(shortened(name), each)
        for name, each in zip(crosstab.names, cells.tolist(), strict=True)
    ]
    return _table(keys, amounts, f"<caption>{escape(caption)}</caption>")


def _table(keys: list[ReadoutColumn], amounts: list[ReadoutColumn], caption: str = "") -> str:
    """Keys are header cells and amounts are data cells, so that no cell needs a class."""
    head = "".join(f'<th scope="col">{escape(shortened(each.name))}</th>' for each in keys)
    head += "".join(
        f'<th scope="col" class="glass-number">{escape(shortened(each.name))}</th>' for each in amounts
    )
    row = f"<tr>{'<th>{}</th>' * len(keys)}{'<td>{}</td>' * len(amounts)}</tr>"
    columns = [[escape(text, quote=False) for text in each.texts] for each in keys + amounts]
    rows = "".join(map(row.format, *columns, strict=True))
    table = f'<table class="glass-table">{caption}<thead><tr>{head}</tr></thead><tbody>{rows}</tbody></table>'
    return (
        f'<div class="glass-rows" tabindex="0" style="--glass-ems:{_CELL_EMS * len(columns)}">{table}</div>'
    )
