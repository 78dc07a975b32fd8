"""The Altair chart of an arrangement of layers and axes.

Building and compiling a chart costs more than drawing it, so that is done once for each arrangement. All
that is particular to one chart comes later, as rows and parameters: domains, ticks, labels and sizes. So no
text of a user's is ever part of an expression, and fields have fixed names, which Vega cannot misread.

This runs in the engine's process, which imports Altair while the main one imports pandas.
"""

from typing import Any

import altair as alt
from altair.utils.schemapi import debug_mode

from glass.charts.output.forms import FIELD_TYPES, AxisForm, FrameForm, LayerForm, Spec, Style

_CHANNELS = {"x": alt.X, "y": alt.Y, "x2": alt.X2, "y2": alt.Y2, "color": alt.Color, "stroke": alt.Stroke}
_CHANNELS |= {"theta2": alt.Theta2}


@debug_mode(False)  # Otherwise Altair validates each part as it is made. The tests validate the whole.
def vega_lite(frames: tuple[FrameForm, ...], style: Style) -> Spec:
    """The spec, without its rows, parameters and size."""
    # `alt.layer` would copy every layer several times, which takes four times as long as the rest.
    parts = [alt.LayerSpec([_layer(layer, frame, style) for layer in frame.layers]) for frame in frames]
    chart = alt.TopLevelLayerSpec(
        layer=parts,
        resolve={"scale": {"x": "independent", "y": "independent"}},
        autosize="none",
        padding=style.margin,
        background=style.background,
        config=_config(style),
    )
    # Below the top level, Altair adds nothing from its default theme.
    return {"$schema": alt.SCHEMA_URL} | chart.to_dict(validate=False, context={"top_level": False})


def _layer(form: LayerForm, frame: FrameForm, style: Style) -> alt.Chart:
    mark: Any = {"type": form.mark, **dict(form.constants)}
    mark |= {name: {"expr": f"datum.{name}"} for name in form.by_row}
    mark |= {name: {"expr": f"{form.name}_style.{name}"} for name in form.by_param}
    encodings = [_encoding(name, form, frame, style) for name in form.encoded]
    if form.mark == "rule":
        # Vega-Lite tells which way a rule runs from its encodings alone.
        unscaled: Spec = {"type": "quantitative", "scale": None, "axis": None}
        encodings += [_CHANNELS[name](field=name, **unscaled) for name in ("x", "y") if name in form.by_row]
        encodings += [_CHANNELS[name](field=name) for name in ("x2", "y2") if name in form.by_row]
    if form.has_paths:
        encodings.append(alt.Detail(field="path", type="nominal"))
    chart = alt.Chart({"name": f"{form.name}_rows"}, mark=mark, name=form.name)
    if form.stack:
        groupby: Any = {"x": ["y"], "y": ["x"]}.get(form.stack, [])
        chart = chart.transform_stack(as_=["start", "end"], stack=form.stack, groupby=groupby)
        encodings.append(_CHANNELS[f"{form.stack}2"](field="start"))
    return chart.encode(*encodings)


def _encoding(name: str, form: LayerForm, frame: FrameForm, style: Style) -> Any:
    field = "end" if name == form.stack else name
    if name in ("x2", "y2"):
        return _CHANNELS[name](field=field)
    if name in ("color", "stroke"):
        scale: Spec = {
            "type": "ordinal",
            "domain": list(range(len(style.palette))),
            "range": list(style.palette),
        }
        return _CHANNELS[name](field=field, type="nominal", scale=scale, legend=None)
    if name == "size":
        scale = {"type": "linear", "zero": False, "clamp": True} | _ends("sizes")
        return alt.Size(field=field, type="quantitative", scale=scale, legend=None)
    if name == "theta":
        return alt.Theta(field=field, type="quantitative", stack=None, scale={"nice": False})
    axis = frame.x if name == "x" else frame.y
    assert axis
    kind = FIELD_TYPES.get(axis.scale, "quantitative")
    more = {"stack": None} if kind == "quantitative" else {}
    scale = _scale(axis.scale) | _ends(axis.param)
    return _CHANNELS[name](field=field, type=kind, scale=scale, axis=_axis(axis, style), **more)


def _ends(param: str) -> Spec:
    ends = [{"expr": f"{param}.range[{index}]"} for index in (0, 1)]
    return {"domain": {"expr": f"{param}.domain"}, "range": ends}


def _scale(kind: str) -> Spec:
    """Ticks and margins are settled already, so Vega is to round and to add nothing."""
    if kind in ("band", "point"):
        return {"type": kind, "padding": 0 if kind == "band" else 0.1}
    own = {"log": {}, "utc": {}, "pow": {"zero": False, "exponent": 2}}.get(kind, {"zero": False})
    return {"type": kind, "nice": False, "padding": 0, "clamp": True, **own}


def _axis(form: AxisForm, style: Style) -> Spec | None:
    """The axis stands at the pixel `edge`, and ticks that reach over the panel's `breadth` are the grid."""
    if not form.orient:
        return None

    def read(part: str) -> Spec:
        return {"expr": f"{form.param}.{part}"}

    index = f"[indexof({form.param}.ticks, toNumber(datum.value))]"
    axis: Spec = {
        "orient": form.orient,
        "offset": read(
            {"bottom": "edge - height", "left": "edge * -1", "right": "edge - width"}[form.orient]
        ),
        "values": read("ticks"),
        "labels": form.has_labels,
        "labelExpr": f"{form.param}.labels{index}",
        "labelColor": form.color,
        "labelAngle": -form.angle,
        "tickOffset": 0,
        "zindex": 0,
    }
    if form.has_grid:
        axis |= {"tickSize": read("breadth * -1"), "labelPadding": read(f"breadth + {style.label_padding}")}
        axis["tickOpacity"] = 0.13 if form.scale in FIELD_TYPES else {"expr": "datum.value ? 0.13 : 0.6"}
    elif form.has_tick_marks:
        axis |= {"tickSize": 4, "tickOpacity": 0.4, "labelPadding": style.label_padding - 4}
    else:
        axis["ticks"] = False
    if form.angle:
        axis |= {"labelAlign": "right", "labelBaseline": "middle"}
    if form.has_shifts:
        axis["labelOffset"] = read(f"shifts{index}")
    return axis


def _config(style: Style) -> Spec:
    return {
        "aria": False,
        "view": {"stroke": None},
        "mark": {"invalid": None},
        "bar": {"binSpacing": 0, "minBandSize": 0},
        "rect": {"minBandSize": 0},
        "point": {"filled": True},
        "line": {"strokeCap": "round", "strokeJoin": "round"},
        "axis": {
            "title": None,
            "grid": False,
            "domain": False,
            "tickColor": style.text_color,
            "tickRound": False,
            "translate": 0,
            "labelFont": style.font,
            "labelFontSize": style.font_size,
            "labelLineHeight": style.line_height,
            "labelPadding": style.label_padding,
            "labelLimit": 0,
            "labelFlush": False,
            "labelOverlap": False,
        }
        | ({"tickDash": [1, 2], "tickWidth": 1.5} if style.dotted_grid else {}),
    }
