"""The rows themselves."""

import re
from dataclasses import dataclass

import numpy as np

from glass.block.section import Section
from glass.charts.channels.readout import Field
from glass.charts.chart import Written
from glass.charts.context import Context
from glass.charts.layout.canvas import EDGE, Canvas, Stroke
from glass.charts.layout.labels import Label
from glass.charts.output import markup
from glass.charts.text import LINE, clean, widest, wrap
from glass.formats import NumberFormat, are_whole, are_years
from glass.words import fill

_CODE = re.compile(r"(?i:(?<![a-z])(id|no|nr|zip|code|postcode|sku|ref|#))\.?$|[a-z]I[dD]$")
_ROW = LINE + 11
_GAP = 20
_PICTURED_ROWS = 200


@dataclass(frozen=True, kw_only=True)
class Settings(Section):
    pass


def make(context: Context, settings: Settings) -> Written:
    table = context.table
    what = "the table would have {} rows (a `limit` step gives fewer)"
    context.limits.enforce("marks", len(table), what, context.block.line_of("type"))
    fields = [_field(context, name) for name in table.info]
    count, names = NumberFormat(context.locale).integer(len(table)), ", ".join(field.name for field in fields)
    text = markup.html_table(fields) if context.in_page else markup.pipe_table(fields)
    return Written(
        text, fill(context.words.table_of, count=count, columns=names), lambda: _picture(context, fields)
    )


def _field(context: Context, name: str) -> Field:
    column = context.table.column(name)
    if column.kind == "number":
        values = column.floats()
        is_name = are_years(name, values, is_measure=True) or (bool(_CODE.search(name)) and are_whole(values))
        style = NumberFormat(context.locale, column.unit, is_bare=is_name and not column.unit)
        return Field(clean(name), style.cells(values), is_number=True)
    texts = column.texts().fillna("").tolist()
    if column.kind == "date":
        return Field(clean(name), [text.replace("T", " ") for text in texts], is_date=True)
    return Field(clean(name), [clean(text) for text in texts])


def _picture(context: Context, fields: list[Field]) -> Canvas:
    rows = min(len(context.table), _PICTURED_ROWS)
    if rows < len(context.table):
        context.warn(
            f"the picture shows the first {rows} rows; export CSV for all", context.block.line_of("type")
        )
    cells = [[wrap(text, 400, 1)[0] for text in (field.name, *field.texts[:rows])] for field in fields]
    widths = np.array([widest(texts) * 1.1 + _GAP for texts in cells])
    canvas = Canvas(context)
    canvas.width = max(canvas.width, round(widths.sum()))
    rights = np.cumsum(widths * (canvas.width + _GAP - 2 * EDGE) / widths.sum()).tolist()
    for row in range(rows + 1):
        y = canvas.top + (row + 0.5) * _ROW
        for field, texts, left, right in zip(fields, cells, [EDGE, *rights], rights, strict=False):
            x, align = (right - _GAP, "right") if field.is_number else (left, "left")
            canvas.labels.append(
                Label([texts[row]], x, y, context.color("text"), align, weight=400 if row else 700)
            )
        color = context.color("border" if row else "muted")
        canvas.strokes.append(Stroke(0, y + _ROW / 2, canvas.width, y + _ROW / 2, color))
    canvas.height = round(canvas.top + (rows + 1) * _ROW + 1)
    return canvas
