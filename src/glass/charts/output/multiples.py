"""Draws charts of one arrangement as the small multiples of one Vega view. It runs in the engine's process.

Vega then parses the arrangement once for all of them, which saves a third of its time. Each has its own
signals, rows and scales, so it comes out the same in any company.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

lazy import orjson
lazy import vl_convert

from glass.charts.output.elements import parse
from glass.charts.output.finishing import Finish, finished_svg
from glass.charts.output.forms import Arrangement, Spec
lazy from glass.charts.output.arrangement import vega_lite

_OF_THE_VIEW = ("$schema", "autosize", "padding", "config")
_OF_EACH_CHART = ("scales", "projections", "axes", "marks")


class Multiple(NamedTuple):
    values: str
    """A JSON object with the value of each signal and the rows of each dataset."""
    finish: Finish


def to_svgs(arrangement: Arrangement, charts: Sequence[Multiple]) -> list[str]:
    values = [orjson.Fragment(chart.values) for chart in charts]
    spec = _view(arrangement) | {"data": [{"name": "charts", "values": values}]}
    [view] = parse(vl_convert.vega_to_svg(orjson.dumps(spec).decode()))
    contents = view.findall(".//g[@class='mark-group role-scope chart']/g/g")
    return [
        finished_svg(content, view.attrib, chart.finish)
        for content, chart in zip(contents, charts, strict=True)
    ]


@lru_cache(maxsize=128)
def _view(arrangement: Arrangement) -> Spec:
    """A Vega spec that draws the arrangement once for each row of `charts`."""
    spec = vega_lite(arrangement.frames, arrangement.style)
    # Without a size, Vega-Lite would work one out from the number of categories.
    vega: Spec = vl_convert.vegalite_to_vega(spec | {"width": 1, "height": 1})
    given = [{"name": name, "update": f"parent.{name}"} for name in arrangement.signals]
    chart = {
        "type": "group",
        "name": "chart",
        "from": {"data": "charts"},
        "encode": {"enter": {"width": {"field": "width"}, "height": {"field": "height"}}},
        "signals": given + vega.get("signals", []),
        "data": [
            each | {"values": {"signal": f"parent.{each['name']}"}}
            if each["name"] in arrangement.datasets
            else each
            for each in vega["data"]
        ],
    }
    return _picked(vega, _OF_THE_VIEW) | {"marks": [chart | _picked(vega, _OF_EACH_CHART)]}


def _picked(spec: Spec, keys: Sequence[str]) -> Spec:
    return {key: spec[key] for key in keys if key in spec}
