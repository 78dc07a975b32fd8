"""The rows themselves."""

import re

import numpy as np

from glass.charts import markup
from glass.charts.canvas import EDGE, Canvas, Note
from glass.charts.drawn import Written
from glass.charts.formats import NumberFormat, are_whole, are_years
from glass.charts.readings import Field
from glass.charts.request import Request
from glass.charts.text import LINE, clean, widest, wrap

_CODE = re.compile(r"(?i:(?<![a-z])(id|no|nr|zip|code|postcode|sku|ref|#))\.?$|[a-z]I[dD]$")
_ROW = LINE + 11
_GAP = 20
_PICTURED_ROWS = 200


def draw(request: Request) -> Written:
    table = request.table
    what = "the table would have {} rows (a `limit` step gives fewer)"
    request.limits.enforce("marks", len(table), what, request.block.line_of("type"))
    fields = [_field(request, name) for name in table.columns]
    summary = f"Table of {len(table):,} rows: {', '.join(field.name for field in fields)}."
    if request.in_page:
        return Written(markup.html_table(fields), summary, lambda: _picture(request, fields))
    return Written(markup.pipe_table(fields), summary, lambda: _picture(request, fields))


def _field(request: Request, name: str) -> Field:
    column = request.table.column(name)
    if column.kind == "number":
        values = column.cells.to_numpy()
        is_name = are_years(name, values, is_measure=True) or (bool(_CODE.search(name)) and are_whole(values))
        style = NumberFormat(column.unit, is_bare=is_name and not column.unit)
        return Field(clean(name), style.exact(values), True)
    texts = column.texts().fillna("").tolist()
    return Field(
        clean(name), [text.replace("T", " ") if column.kind == "date" else clean(text) for text in texts]
    )


def _picture(request: Request, fields: list[Field]) -> Canvas:
    rows = min(len(request.table), _PICTURED_ROWS)
    if rows < len(request.table):
        request.warn(
            f"the picture shows the first {rows} rows; export CSV for all", request.block.line_of("type")
        )
    cells = [[wrap(text, 400, 1)[0] for text in (field.name, *field.texts[:rows])] for field in fields]
    widths = np.array([widest(texts) * 1.1 + _GAP for texts in cells])
    canvas = Canvas(request)
    canvas.width = max(canvas.width, round(widths.sum()))
    rights = np.cumsum(widths * (canvas.width + _GAP - 2 * EDGE) / widths.sum()).tolist()
    for row in range(rows + 1):
        y = canvas.top + (row + 0.5) * _ROW
        for field, texts, left, right in zip(fields, cells, [EDGE, *rights], rights, strict=False):
            x, align = (right - _GAP, "right") if field.is_number else (left, "left")
            canvas.notes.append(
                Note([texts[row]], x, y, request.color("text"), align, weight=400 if row else 700)
            )
        color = request.color("border" if row else "muted")
        canvas.stroke((0, y + _ROW / 2), (canvas.width, y + _ROW / 2), color, 1)
    canvas.height = round(canvas.top + (rows + 1) * _ROW + 1)
    return canvas
