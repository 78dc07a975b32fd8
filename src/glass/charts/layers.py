"""The Altair charts that pictures are layered from.

Each is built once and then given rows, since building a chart costs Altair more than drawing it costs Vega.
Fields have fixed names, so no column name ever reaches Vega, which would read `.` and `[` as a path.
"""

from typing import Any

import altair as alt

from glass.charts.request import Spec


def _layer(mark: Any, **channels: Any) -> Spec:
    chart = alt.Chart(mark=mark).encode(**channels)
    return chart.to_dict(validate=False, context={"top_level": False})


def _from_rows(**fields: str) -> Spec:
    """Properties of a mark that each row gives outright."""
    return {name: {"expr": f"datum.{field}"} for name, field in fields.items()}


_POINT = {"x": alt.X(field="x", type="quantitative"), "y": alt.Y(field="y", type="quantitative", stack=None)}
_SPAN = _POINT | {"x2": alt.X2(field="x2"), "y2": alt.Y2(field="y2")}
_TIP = {"description": alt.Description(field="tip", type="nominal")}
_PATH = {"detail": alt.Detail(field="path", type="nominal")}

# In the units of the data.
BARS = _layer({"type": "bar"} | _from_rows(fill="fill"), **_SPAN, **_TIP)
CELLS = _layer({"type": "rect"} | _from_rows(fill="fill"), **_SPAN, **_TIP)
WHISKERS = _layer(
    {"type": "rule", "aria": False} | _from_rows(stroke="stroke", strokeWidth="weight"), **_SPAN
)
LINES = _layer(
    {"type": "line", "order": False} | _from_rows(stroke="stroke", strokeDash="dash", strokeWidth="weight"),
    **_POINT,
    **_PATH,
    **_TIP,
)
AREAS = _layer(
    {"type": "area", "orient": "vertical"} | _from_rows(fill="fill", fillOpacity="opacity"),
    **_POINT,
    y2=alt.Y2(field="y2"),
    **_PATH,
    **_TIP,
)
DOTS = _layer(
    {"type": "point"} | _from_rows(fill="fill", shape="shape", size="size", opacity="opacity"),
    **_POINT,
    **_TIP,
)

# In pixels.
SLICES = _layer(
    {"type": "arc"}
    | _from_rows(x="x", y="y", theta="start", theta2="end", radius="outer", radius2="inner", fill="fill"),
    **_TIP,
)
STROKES = _layer(
    {"type": "rule"} | _from_rows(stroke="stroke", strokeDash="dash", strokeWidth="weight"),
    **_SPAN
    | {
        "x": alt.X(field="x", type="quantitative", scale=None, axis=None),
        "y": alt.Y(field="y", type="quantitative", scale=None, axis=None),
    },
    **_TIP,
)
SWATCHES = _layer(
    {"type": "point", "aria": False, "opacity": 1}
    | _from_rows(x="x", y="y", shape="shape", size="size", fill="fill")
    | _from_rows(stroke="stroke", strokeDash="dash", strokeWidth="weight")
)
NOTES = _layer(
    {"type": "text", "aria": False, "baseline": "middle"}
    | _from_rows(x="x", y="y", text="lines", align="align", fill="fill")
    | _from_rows(font="font", fontSize="size", fontWeight="weight", lineHeight="leading")
)


def rows_of(**columns: Any) -> list[Spec]:
    """Rows from lists and arrays. Anything else stands for a column that is the same throughout."""
    lists = {name: cells.tolist() if hasattr(cells, "tolist") else cells for name, cells in columns.items()}
    fixed = {name: lists.pop(name) for name in list(lists) if not isinstance(lists[name], list)}
    return [dict(zip(lists, cells, strict=True), **fixed) for cells in zip(*lists.values(), strict=True)]
