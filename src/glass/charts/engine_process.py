"""The processes that Altair and vl-convert run in. V8 ends its process when it fails, and cannot fork."""

import sys
from collections.abc import Collection
from concurrent.futures import Future, wait
from threading import Lock
from typing import Any
lazy import resource

from glass import processes
from glass.processes import Process, ProcessEnded
from glass.threads import out_of_turn

_RESERVED_GB = 36
_BLANK = {"data": {"values": [{"x": 1}]}, "mark": "bar", "encoding": {"x": {"field": "x"}}}
_ATTEMPTS = 8
_BACKLOG = 3
"""How many batches each engine must have waiting before another is worth its start."""

_engines: list[Process] = []
_lock = Lock()
_most_engines = 1


def warm_up(most_engines: int) -> None:
    """Start the first engine in the background."""
    global _most_engines
    _most_engines = most_engines
    if not processes.parent:
        _least_busy()


def submit(function: str, *arguments: object, **options: object) -> Future[Any]:
    """Like `call`, without the wait. The future may hold a crash that another call caused."""
    if processes.parent:
        # Workers share the main process's engines, since V8 takes hundreds of charts to reach its full speed.
        return processes.parent.call(f"{__name__}:call", function, *arguments, **options)
    return _least_busy().call(function, *arguments, **options)


def call(function: str, *arguments: object, seconds: float | None = None, **options: object) -> Any:
    """Calls `module:function` in an engine. After `seconds` the engine is stopped, with a `TimeoutError`."""
    if processes.parent:
        return awaited(submit(function, *arguments, seconds=seconds, **options))
    # The engine may crash on another chart while this one waits.
    for _ in range(_ATTEMPTS):
        engine = _least_busy()
        earlier = list(engine.waiting.values())
        answer = engine.call(function, *arguments, **options)
        try:
            return awaited(answer, earlier, seconds)
        except TimeoutError:
            engine.stop()
            raise
        except ProcessEnded as end:
            if end.had_begun:
                break
    _check_room()
    hint = "draw fewer marks, or report it as a fault in glass"
    raise MemoryError(f"the drawing engine crashed on this chart; {hint}")


def awaited[Result](
    answer: Future[Result], earlier: Collection[Future[Any]] = (), seconds: float | None = None
) -> Result:
    if answer.done():
        return answer.result()
    with out_of_turn():
        wait(earlier)  # Their time is not this call's.
        return answer.result(seconds)


def _least_busy() -> Process:
    with _lock:
        _engines[:] = [engine for engine in _engines if engine.is_usable]
        if len(_engines) < _most_engines and all(map(_is_overloaded, _engines)):
            _engines.append(_started())
        return min(_engines, key=lambda engine: len(engine.waiting))


def _is_overloaded(engine: Process) -> bool:
    return engine.has_answered and len(engine.waiting) >= _BACKLOG


def _started() -> Process:
    engine = Process("glass.charts.output.arrangement")
    engine.call("vl_convert:configure", num_workers=1, base_url=False, allowed_base_urls=[])
    # vl-convert loads Vega-Lite on its first chart.
    engine.call("vl_convert:vegalite_to_svg", _BLANK)
    return engine


def _check_room() -> None:
    """V8 reserves addresses that it never uses, and crashes if it cannot."""
    if sys.platform == "win32":
        return
    limit = resource.getrlimit(resource.RLIMIT_AS)[0]
    if limit != resource.RLIM_INFINITY and limit < _RESERVED_GB << 30:
        hint = f"raise `ulimit -v` to {_RESERVED_GB} GB, or cap memory another way"
        raise MemoryError(f"the drawing engine cannot start in so small an address space; {hint}")
