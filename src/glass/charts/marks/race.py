"""Ranked bars that move from frame to frame. They are drawn as in the last frame, and CSS moves them."""

from dataclasses import dataclass, replace

import numpy as np

from glass.charts.context import ChartContext, Floats, RowIndices
from glass.charts.layout import Label, Layer, LegendEntry, Panel
from glass.charts.layout.motion import Timeline
from glass.charts.marks.mark import Mark
from glass.charts.marks.shapes import rects
from glass.charts.scales import ColorScale
from glass.charts.text import BOLD, LINE, SIZE, longest_word, widest, wrap

_FOOT, _TIME_SIZE = 40, 28
_GAP = 7


@dataclass(frozen=True, kw_only=True, eq=False)
class Race(Mark):
    """Its rows are the bars. In each frame the leader fills the width."""

    amounts: Floats
    ranks: RowIndices
    """Like `amounts`, a column for each frame. 0 is the leader, and -1 is out of the picture."""
    times: list[str]

    def legend(self, colors: ColorScale) -> list[LegendEntry]:
        y = self.points.y
        return [LegendEntry(y.title), *super().legend(colors)]

    def _names(self, context: ChartContext, width: float) -> tuple[list[list[str]], float]:
        """The lines of each name, and the height that a row needs."""
        texts, whole = self.points.x.texts(), width / context.zoom
        room = min(max(whole * 0.38, *(longest_word(text) + 1 for text in texts)), whole * 0.5)
        names = [wrap(text, room, 3) for text in texts]
        return names, LINE * context.zoom * max(map(len, names)) + 2

    def height(self, context: ChartContext, width: float) -> float:
        return (int(self.ranks.max()) + 1) * max(self._names(context, width)[1], 32) + _FOOT

    def draw(self, panel: Panel) -> None:
        box, canvas, zoom = panel.box, panel.canvas, panel.context.zoom
        (names, least), count = self._names(panel.context, box.width), int(self.ranks.max()) + 1
        pitch = max((box.height - _FOOT) / count, least)
        canvas.height = round(box.top + count * pitch + _FOOT)
        is_shown = self.ranks >= 0
        texts = np.full(is_shown.shape, "", object)
        for frame, rows in enumerate(is_shown.T):
            texts[rows, frame] = self.points.y.format.short(self.amounts[rows, frame])
        left = box.left + max(map(widest, names)) * zoom + _GAP + 2
        longest = max(box.right - left - widest(texts.ravel().tolist()) * zoom - _GAP - 2, 10)
        leaders = self.amounts.max(axis=0)
        # A bar needs some length, for CSS to stretch it.
        lengths = (self.amounts / np.where(leaders > 0, leaders, 1) * longest).clip(0.1).round(2)
        ys = box.top + (np.where(is_shown, self.ranks, count - 0.5) + 0.5) * pitch
        self._draw_bars(panel, left, lengths, ys, min(pitch * 0.78, 44))
        self._write(panel, names, texts.tolist(), left, lengths, ys)

    def _draw_bars(self, panel: Panel, left: float, lengths: Floats, ys: Floats, thickness: float) -> None:
        """Browsers blur a bar that they stretch, so those that play are drawn at their longest and shrunk.

        The last frame's own bars move with them unseen, to give their read-outs.
        """
        timeline, is_shown = Timeline(len(self.times)), self.ranks >= 0

        def bars(rows: RowIndices, drawn: Floats, opacity: int, shown: Floats) -> Layer:
            part, x, y = self.take(rows), np.full(len(rows), left), ys[rows, -1]
            corners = x, y - thickness / 2, x + drawn[rows], y + thickness / 2
            styles = [
                timeline.style(
                    down=ys[row] - ys[row, -1], stretch=lengths[row] / drawn[row], shown=shown[row]
                )
                for row in rows
            ]
            return self._moving(rects(part, *corners, color=part.coloring(panel), opacity=opacity), styles)

        if len(self.times) > 1:
            playing = bars(np.arange(len(ys)), lengths.max(axis=1), 0, is_shown.astype(float))
            panel.add(replace(playing, role="motion", readout=None))
        panel.add(bars(np.flatnonzero(is_shown[:, -1]), lengths[:, -1], 1, np.zeros(is_shown.shape)))

    def _write(
        self,
        panel: Panel,
        names: list[list[str]],
        texts: list[list[str]],
        left: float,
        lengths: Floats,
        ys: Floats,
    ) -> None:
        """A name for each bar; and since CSS cannot change words, the amounts and the time of each frame."""
        context, timeline, last = panel.context, Timeline(len(self.times)), len(self.times) - 1
        text, muted = context.color("text"), context.color("muted")
        words: list[tuple[Label, bool, str]] = []
        for row, is_shown in enumerate(self.ranks >= 0):
            first = ys[row, -1] - (len(names[row]) - 1) * LINE * (1 + context.zoom) / 4
            style = timeline.style(down=ys[row] - ys[row, -1], shown=is_shown.astype(float))
            words.append((Label(names[row], left - _GAP, float(first), text, "right"), is_shown[-1], style))
            for frame in np.flatnonzero(is_shown).tolist():
                near = np.arange(last + 1).clip(frame - 1, frame + 1)
                x, y = float(lengths[row, frame]), float(ys[row, frame])
                style = timeline.style(frame, right=lengths[row, near] - x, down=ys[row, near] - y)
                words.append((Label([texts[row][frame]], left + x + _GAP, y, text), frame == last, style))
        for frame, time in enumerate(self.times):
            lines = wrap(time, (panel.box.width - 4) * SIZE / _TIME_SIZE / BOLD, 1)
            place = panel.box.right - 2, panel.canvas.height - _FOOT / 2
            label = Label(lines, *place, muted, "right", "large", _TIME_SIZE, 700)
            words.append((label, frame == last, timeline.style(frame)))
        labels, is_last, styles = map(list, zip(*words, strict=True))
        layer = panel.canvas.text_layer(labels)
        panel.add(
            self._moving(replace(layer, fields=layer.fields | {"opacity": np.array(is_last, int)}), styles)
        )

    def _moving(self, layer: Layer, styles: list[str]) -> Layer:
        if len(self.times) == 1:
            return layer
        classes = [f"{roles} moving" for roles in layer.classes or [""] * len(styles)]
        return replace(layer, classes=classes, styles=styles)
