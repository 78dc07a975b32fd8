"""Frames played by CSS alone. figure.css has the keyframes, and an element's style has its values."""

from dataclasses import dataclass

from glass.charts.channels.runs import run_starts
from glass.charts.context import Floats

_REST = 4
"""Seconds spent on the last frame. A page opens during them, so it first shows what an export shows."""
_STILL = 0.5
"""The share of a frame's time before it starts to move to the next."""
_UNMOVED = {"right": 0, "down": 0, "stretch": 1, "shown": 1}


@dataclass(frozen=True)
class Timeline:
    frames: int

    @property
    def _frame_seconds(self) -> float:
        return min(1.6, 36 / self.frames)

    @property
    def _seconds(self) -> float:
        return (self.frames - 1) * self._frame_seconds + _REST

    def _percent(self, frame: float) -> str:
        return f"{min(max(frame * self._frame_seconds / self._seconds, 0), 1) * 100:.4g}%"

    def style(self, only_in: int | None = None, **tracks: Floats) -> str:
        """`tracks` are `right`, `down`, `stretch` and `shown`, with a value for each frame.

        With `only_in`, the element is seen only while that frame is the nearest.
        """
        easings = {
            name: self._easing(values.round(3 if name == "stretch" else 1))
            for name, values in tracks.items()
            if (values != _UNMOVED[name]).any()
        }
        if only_in is not None:
            start, end = (self._percent(only_in + _STILL / 2 + half) for half in (-0.5, 0.5))
            before = [f"0 0% {start}"] if only_in else []
            stops = (
                [f"1 {start} 100%"] if only_in == self.frames - 1 else [f"1 {start} {end}", f"0 {end} 100%"]
            )
            easings["shown"] = ",".join(before + stops)
        parts = [f"--glass-{name}:linear({stops})" for name, stops in easings.items()]
        return ";".join([f"--glass-timing:{self._seconds:.4g}s {_REST / 2 - self._seconds:.4g}s", *parts])

    def _easing(self, values: Floats) -> str:
        """A stop for each run of frames with one value, from when it is reached until it is left."""
        firsts = run_starts(values).tolist()
        ends = [self._percent(first - 1 + _STILL) for first in firsts[1:]] + ["100%"]
        stops = [
            f"{values[first]:g} {self._percent(first)} {end}" for first, end in zip(firsts, ends, strict=True)
        ]
        return ",".join(stops if len(stops) > 1 else [f"{values[0]:g}"] * 2)  # CSS wants two at least.
