"""A whole block: its data, its steps and its chart."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from glass.block.data import Data
from glass.block.section import Between, Section, Text
from glass.block.steps import Check, Step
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
    label: Annotated[Text | None, "The title of the axis or legend"] = None
    format: Annotated[Text | None, "A d3-format such as '$,.0f'"] = None


@dataclass(frozen=True, kw_only=True)
class Scales(Section):
    x: Scale = field(default_factory=Scale)
    y: Scale = field(default_factory=Scale)
    color: Scale = field(default_factory=Scale)


@dataclass(frozen=True, kw_only=True)
class Mark(Section):
    has_short_form = True

    type: Literal["dot", "rule", "trend"]
    x: Scalar | None = None
    y: Scalar | None = None
    label: Text | None = None

    def __post_init__(self) -> None:
        if self.type == "rule" and self.x is None and self.y is None:
            raise BlockError("a rule needs the `y` or `x` value to stand at, such as `y: 100`", self.line)
        for key in {"rule": (), "trend": ("x", "y"), "dot": ("x", "y", "label")}[self.type]:
            if key in self.lines:
                raise BlockError(f"a {self.type} mark takes no `{key}`; remove it", self.lines[key])


@dataclass(frozen=True, kw_only=True)
class Block(Section):
    id: Annotated[Text | None, "A name for `from` and --block"] = None
    type: Annotated[Text | None, "The kind of chart. Without it the block is a dataset"] = None
    engine: Annotated[Literal["plot", "d3"] | None, "Accepted for DataGlass; changes nothing"] = None

    locale: Annotated[Text | None, "How numbers and dates are written, such as de-DE"] = None

    data: Annotated[Data, "Where the rows come from"]
    transformations: Annotated[list[Step], "Steps, run in order"] = field(default_factory=list)
    checks: Annotated[list[Check], "What must hold for the final rows"] = field(default_factory=list)

    x: Text | None = None
    y: Annotated[list[Text], "One column or several"] = field(default_factory=list)
    color: Text | None = None
    size: Text | None = None
    facet: Annotated[Text | None, "A column with one small chart for each value"] = None
    bins: Annotated[int | None, Between(1, 1000)] = None
    horizontal: bool | None = None
    layout: Literal["stack", "group", "percent"] = "stack"
    labels: Annotated[bool, "Write the values on the marks"] = False
    scales: Scales = field(default_factory=Scales)
    marks: Annotated[list[Mark], "Extra layers"] = field(default_factory=list)

    title: Text | None = None
    subtitle: Text | None = None
    caption: Text | None = None
    alt: Annotated[Text | None, "A description for readers who cannot see the chart"] = None
    width: Annotated[int | None, Between(50, 10_000)] = None
    height: Annotated[int | None, Between(50, 10_000)] = None
    download: Annotated[list[Literal["csv", "xlsx", "parquet"]], "Publish the final rows"] = field(
        default_factory=list
    )

    def __post_init__(self) -> None:
        if self.type is None and self.id is None:
            raise BlockError("the block needs a `type`, such as `type: bar`, or an `id` to be a dataset", 0)
