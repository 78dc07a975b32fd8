"""The whole picture: its header, the words and strokes placed by the pixel, and its Vega-Lite spec."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import altair as alt
import numpy as np
from numpy.typing import NDArray

from glass.charts import layers, legend
from glass.charts.axes.axis import LABEL_PADDING
from glass.charts.request import HEIGHT, Request, Spec
from glass.charts.text import BOLD, LINE, SIZE, clean, width, wrap

EDGE = 1
_CELL = 2

Box = tuple[float, float, float, float]
"""Left, top, right and bottom."""


class Note(NamedTuple):
    lines: list[str]
    x: float
    y: float
    """The middle of the first line."""
    fill: str
    align: str = "left"
    role: str = ""
    """Its classes in figure.css, without `glass-`."""
    size: float = SIZE
    weight: int = 400


class Canvas:
    def __init__(self, request: Request, entries: Sequence[legend.Entry] = (), axis_title: str = "") -> None:
        """Starts with the header: title, subtitle, legend, and the title of the upright axis."""
        self.request = request
        self.width = request.width - 2 * request.margin
        self.height: float = (request.block.height or HEIGHT) - 2 * request.margin
        self.layers: list[Spec] = []
        self.datasets: dict[str, list[Spec]] = {}
        self.params: list[Spec] = []
        self.strokes: list[Spec] = []
        self.notes: list[Note] = []
        self.swatches: list[Spec] = []
        self.header: list[Note] = []
        self.top = 0.0
        self.stagger = 0.0
        """How far every other label of the level axis drops on a phone."""
        self.spill = 0.0
        """How much further than here the level axis's labels reach on a phone."""
        self.foot = 0.0
        """The height of the level axis's title."""
        self._heading(request.block.title, "text", size=17, weight=700, role="header title", gap=2)
        self._heading(request.block.subtitle, "muted", size=13.5, gap=2)
        self.top += 8 * bool(self.top)
        self._legend(list(entries))
        self._heading(axis_title, "muted")

    def _heading(
        self,
        text: str | None,
        color: str,
        size: float = SIZE,
        weight: int = 400,
        role: str = "header",
        gap: int = 0,
    ) -> None:
        if text := clean(text or ""):
            room = (self.width - 2 * EDGE) / self.request.zoom * SIZE / size / (BOLD if weight > 400 else 1)
            lines = wrap(text, room, 8)
            y = self.top + size * 0.7
            self.header.append(Note(lines, EDGE, y, self.request.color(color), "left", role, size, weight))
            self.top += len(lines) * size * LINE / SIZE + 3 + gap

    def _legend(self, entries: list[legend.Entry]) -> None:
        placed, height = legend.flow(entries, (self.width - 2 * EDGE) / self.request.zoom)
        for entry, x, y, text_x, lines in placed:
            if entry.fill:
                self.swatches.append(entry.swatch(EDGE + x, self.top + 1 + y))
            if entry.label:
                fill = self.request.color("text" if entry.fill else "muted")
                self.header.append(Note(lines, EDGE + text_x, self.top + 1 + y, fill, role="header"))
        self.top += height + 5 * bool(placed)

    def filled(self, layer: Spec, rows: list[Spec], name: str = "") -> Spec:
        """The layer, reading these rows."""
        name = name or f"data{len(self.datasets)}"
        self.datasets[f"{name}_rows"] = rows
        return layer | {"name": name, "data": {"name": f"{name}_rows"}}

    def stroke(
        self,
        start: tuple[float, float],
        end: tuple[float, float],
        color: str,
        weight: float,
        dash: Sequence[int] = (),
        tip: str = "",
    ) -> None:
        ends = dict(zip(("x", "y", "x2", "y2"), (round(each, 2) for each in (*start, *end)), strict=True))
        self.strokes.append(ends | {"stroke": color, "weight": weight, "dash": dash, "tip": tip})

    @cached_property
    def _taken(self) -> NDArray[np.bool_]:
        """Which cells of the picture labels cover: on a wide screen, and on a phone."""
        return np.zeros((2, int(self.height) // _CELL + 1, self.width // _CELL + 1), bool)

    def label(
        self,
        note: Note,
        room: tuple[float, float] = (np.inf, np.inf),
        box: Box | None = None,
        always: bool = False,
    ) -> bool:
        """Write a label unless it would cover another, leave the `box` or outgrow the `room` of its mark.

        One that fits only at the smaller size is hidden on a phone, unless it must `always` show.
        """
        left_edge, top_edge, right_edge, bottom_edge = box or (0, self.top, self.width, self.height)
        right_edge = min(right_edge, self.width)
        covered = []
        for taken, zoom in zip(self._taken, (1, self.request.zoom), strict=True):
            across = max(map(width, note.lines)) * zoom * (BOLD if note.weight > 400 else 1)
            left = note.x - across * {"left": 0, "center": 0.5, "right": 1}[note.align]
            top, down = note.y - LINE * zoom / 2, LINE * zoom * len(note.lines)
            is_inside = left_edge <= left <= right_edge - across and top_edge <= top <= bottom_edge - down
            if not is_inside or across + 3 > room[0] or down - 2 > room[1]:
                break
            rows = slice(int(top + 1) // _CELL, int(top + down + 1) // _CELL)
            cells = taken[rows, max(int(left - 1), 0) // _CELL : int(left + across + 3) // _CELL]
            if cells.any():
                break
            covered.append(cells)
        if always and len(covered) < 2:
            return False
        for cells in covered:
            cells[:] = True
        if covered:
            self.notes.append(note if len(covered) == 2 else note._replace(role=f"{note.role} roomy"))
        return bool(covered)

    def add_caption(self) -> None:
        if caption := clean(self.request.block.caption or ""):
            lines = wrap(caption, self.width - 2 * EDGE, 20)
            self.notes.append(Note(lines, EDGE, self.height + LINE, self.request.color("muted")))
            self.height += LINE * len(lines) + 10

    def texts(self) -> list[Note]:
        return self.notes + self.header

    def spec(self, description: str) -> Spec:
        request, fonts = self.request, self.request.theme.fonts
        notes = [
            {
                "lines": note.lines if len(note.lines) > 1 else note.lines[0],
                "x": round(note.x, 1),
                "y": round(note.y, 1),
                "fill": note.fill,
                "align": note.align,
                "font": fonts["chart_title" if "title" in note.role else "chart"],
                "size": note.size,
                "weight": note.weight,
                "leading": round(note.size * LINE / SIZE, 1),
            }
            for note in self.texts()
        ]
        placed = [(layers.STROKES, self.strokes, "strokes"), (layers.SWATCHES, self.swatches, "legend")]
        placed.append((layers.NOTES, notes, "notes"))
        return {
            "$schema": alt.SCHEMA_URL,
            "description": description,
            "width": self.width,
            "height": self.height,
            "autosize": "none",
            "padding": request.margin,
            "background": "transparent" if request.in_page else request.color("background"),
            "layer": self.layers + [self.filled(layer, rows, name) for layer, rows, name in placed if rows],
            "resolve": {"scale": {"x": "independent", "y": "independent"}},
            "config": _config(request),
            "params": self.params,
            "datasets": self.datasets,
        }


def _config(request: Request) -> Spec:
    style = request.theme.chart
    seam = {"stroke": request.color("background"), "strokeWidth": 0.75}
    return {
        "view": {"stroke": None},
        "mark": {"invalid": None},
        "bar": {"cornerRadius": style.corner_radius, "binSpacing": 0, "minBandSize": 0},
        "rect": {"minBandSize": 0},
        "arc": seam | {"strokeWidth": 1.5, "strokeJoin": "round"},
        "point": seam | {"filled": True},
        "line": {"strokeCap": "round", "strokeJoin": "round"},
        "axis": {
            "aria": False,
            "title": None,
            "grid": False,
            "domain": False,
            "tickColor": request.color("text"),
            "tickRound": False,
            "translate": 0,
            "labelFont": request.theme.fonts["chart"],
            "labelFontSize": SIZE,
            "labelLineHeight": LINE,
            "labelPadding": LABEL_PADDING,
            "labelLimit": 0,
            "labelFlush": False,
            "labelOverlap": False,
        }
        | ({"tickDash": [1, 2], "tickWidth": 1.5} if style.dotted_grid else {}),
    }
