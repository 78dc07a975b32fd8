"""What charts of one arrangement have in common, which is all that Altair needs to build it."""

from typing import Any, NamedTuple

Spec = dict[str, Any]

FIELD_TYPES = {"band": "ordinal", "point": "ordinal", "utc": "temporal"}


class AxisForm(NamedTuple):
    param: str
    """The parameter that holds its domain, range, ticks and labels."""
    scale: str
    orient: str
    """Empty for a scale without an axis."""
    color: str
    has_grid: bool
    has_tick_marks: bool
    angle: int
    has_shifts: bool
    """Whether labels of several lines are moved up, to be centred on their ticks."""
    has_labels: bool = True


class LayerForm(NamedTuple):
    name: str
    mark: str
    encoded: tuple[str, ...]
    """The channels that go through scales."""
    by_row: tuple[str, ...]
    by_param: tuple[str, ...]
    constants: tuple[tuple[str, str | bool], ...]
    stack: str
    has_paths: bool


class FrameForm(NamedTuple):
    x: AxisForm | None
    y: AxisForm | None
    layers: tuple[LayerForm, ...]


class Style(NamedTuple):
    palette: tuple[str, ...]
    font: str
    text_color: str
    background: str
    margin: int
    dotted_grid: bool
    font_size: float
    line_height: float
    label_padding: float


class Arrangement(NamedTuple):
    frames: tuple[FrameForm, ...]
    style: Style
    signals: tuple[str, ...]
    datasets: tuple[str, ...]
