"""Gathers the charts of one arrangement that are drawn in step, so that the engine gets them in one call."""

import threading
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property

from glass.charts.context import Spec
from glass.charts.engine import to_json
from glass.charts.engine_process import awaited, call, submit
from glass.charts.output.finishing import Finish
from glass.charts.output.multiples import Arrangement, Multiple
from glass.resumable import Resumable, after_the_others

_DRAW = "glass.charts.output.multiples:to_svgs"
_PARTICULARS = ("datasets", "params", "width", "height")


@dataclass
class _Batch:
    arrangement: Arrangement
    charts: list[Multiple] = field(default_factory=list)

    @cached_property
    def svgs(self) -> Future[list[str]]:
        """Asking for them sends the batch, which then takes no more charts."""
        del _this_thread.open_batches[self.arrangement]
        return submit(_DRAW, self.arrangement, self.charts)


class _ThisThread(threading.local):
    def __init__(self) -> None:
        self.open_batches: dict[Arrangement, _Batch] = {}


_this_thread = _ThisThread()


def to_svg(spec: Spec, finish: Finish) -> Resumable[str]:
    """Draw a Vega-Lite spec. Charts that differ only in `datasets`, `params` and size are compiled once."""
    signals = {each["name"]: each["value"] for each in spec["params"]}
    signals |= {"width": spec["width"], "height": spec["height"]}
    shared = {key: part for key, part in spec.items() if key not in _PARTICULARS}
    arrangement = Arrangement(to_json(shared), tuple(signals), tuple(spec["datasets"]))
    chart = Multiple(to_json(signals | spec["datasets"]), finish)

    batch = _this_thread.open_batches.setdefault(arrangement, _Batch(arrangement))
    place = len(batch.charts)
    batch.charts.append(chart)
    yield after_the_others()
    yield batch.svgs
    with suppress(Exception):
        return awaited(batch.svgs)[place]
    # The fault may lie with another chart, so each goes again alone.
    alone: list[str] = call(_DRAW, arrangement, [chart])
    return alone[0]
