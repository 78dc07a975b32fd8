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
from glass.charts.output.forms import Arrangement
from glass.charts.output.multiples import Multiple
from glass.resumable import Resumable, after_the_others

_DRAW = "glass.charts.output.multiples:to_svgs"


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


def to_svg(arrangement: Arrangement, values: Spec, finish: Finish) -> Resumable[str]:
    chart = Multiple(to_json(values), finish)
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
