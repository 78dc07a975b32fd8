"""The keys that kinds of chart share. A kind's own settings class extends one of these."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from glass.block.data import Data
from glass.block.section import Between, Section, Text
from glass.errors import BlockError
from glass.yamltree import Scalar


@dataclass(frozen=True, kw_only=True)
class Scale(Section):
    type: Text | None = None
    domain: Annotated[list[Scalar] | None, "The least and greatest value, or the categories in order"] = None
    range: Annotated[list[Scalar] | None, "Colours, or positions in pixels"] = None
    nice: bool | None = None
    zero: bool | None = None
    reverse: bool = False
    padding: Annotated[float | None, Between(0)] = None
    scheme: Annotated[Text | None, "A named colour scheme"] = None
    shared: Annotated[bool, "Whether all facets have the same scale"] = True
    label: Annotated[Text | None, "The title of the axis or legend"] = None
    format: Annotated[Text | None, "A d3-format such as '$,.0f'"] = None
    prefix: Annotated[Text | None, "Text before each number"] = None
    suffix: Annotated[Text | None, "Text after each number"] = None


@dataclass(frozen=True, kw_only=True)
class Scales(Section):
    x: Scale = field(default_factory=Scale)
    y: Scale = field(default_factory=Scale)
    y2: Annotated[Scale, "The axis on the right"] = field(default_factory=Scale)
    color: Scale = field(default_factory=Scale)


MarkType = Literal["line", "bar", "area", "dot", "band", "errorbar", "text", "rule", "trend"]


@dataclass(frozen=True, kw_only=True)
class MarkSettings(Section):
    """One entry of `marks`."""

    has_short_form = True

    type: MarkType
    x: Annotated[list[Scalar], "A column or a value; two for a band or an error bar"] = field(
        default_factory=list
    )
    y: Annotated[list[Scalar], "A column or a value; two for a band or an error bar"] = field(
        default_factory=list
    )
    color: Annotated[Text | None, "A column, or a colour"] = None
    label: Annotated[Text | None, "Words, or a column of them"] = None
    axis: Annotated[Literal["left", "right"], "`right` gives it the scale y2"] = "left"
    data: Annotated[Data | None, "Rows of its own"] = None

    def __post_init__(self) -> None:
        counts = len(self.x), len(self.y)
        if self.type == "rule" and not any(counts):
            raise BlockError("a rule needs the `y` or `x` value to stand at, such as `y: 100`", self.line)
        if self.type == "text" and not self.label:
            raise BlockError("a text mark needs a `label`: its words, or a column of them", self.line)
        if self.type in ("band", "errorbar") and (
            max(counts) != 2 or (self.type, *counts) == ("errorbar", 2, 2)
        ):
            raise BlockError(f"the {self.type} mark needs its two ends, such as `y: [low, high]`", self.line)
        if self.type == "trend":
            for key, line in self.lines.items():
                if key not in ("type", "label"):
                    raise BlockError(f"a trend mark takes no `{key}`; remove it", line)


@dataclass(frozen=True, kw_only=True)
class Colored(Section):
    """A chart with series."""

    color: Annotated[Text | None, "A column with a colour for each value"] = None
    scales: Scales = field(default_factory=Scales)
    highlight: Annotated[list[Text], "Series, bars or named dots to keep in colour"] = field(
        default_factory=list
    )
    legend: bool = True


@dataclass(frozen=True, kw_only=True)
class Faceted(Colored):
    facet: Annotated[Text | None, "A column with one small chart for each value"] = None


@dataclass(frozen=True, kw_only=True)
class Layered(Faceted):
    """A chart with axes, on which more marks can be drawn."""

    marks: Annotated[list[MarkSettings], "Extra layers"] = field(default_factory=list)


@dataclass(frozen=True, kw_only=True)
class Named(Layered):
    """A chart whose rows can have names."""

    name: Annotated[Text | None, "A column that names each row in its read-out"] = None
    labels: Annotated[bool | Text, "Write the values on the marks, or the names in this column"] = False


@dataclass(frozen=True, kw_only=True)
class XY(Named):
    x: Text
    y: Annotated[list[Text], "One column or several"]
