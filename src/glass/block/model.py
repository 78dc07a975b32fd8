"""A whole block: its data, its steps, and the keys of its chart."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal, NamedTuple

from glass.block.data import Data
from glass.block.section import NO_KEY, Between, Markdown, Section, Text
from glass.block.steps import Check, Step
from glass.errors import BlockError
from glass.yamltree import Node


class ChartKeys(NamedTuple):
    """A block's other keys. Which ones it takes depends on its kind of chart, so they are read later."""

    nodes: Mapping[str, Node]
    read: Callable[[type], Any]
    """Given a settings class, reads the keys that it declares and returns an instance."""


@dataclass(frozen=True, kw_only=True)
class Block(Section):
    id: Annotated[Text | None, "A name for `from` and --block"] = None
    type: Annotated[Text | None, "The kind of chart. Without it the block is a dataset"] = None
    engine: Annotated[Literal["plot", "d3"] | None, "Accepted for DataGlass; changes nothing"] = None

    locale: Annotated[Text | None, "How numbers and dates are written, such as de-DE"] = None

    data: Annotated[Data, "Where the rows come from"]
    transformations: Annotated[list[Step], "Steps, run in order"] = field(default_factory=list)
    checks: Annotated[list[Check], "What must hold for the final rows"] = field(default_factory=list)

    title: Text | None = None
    subtitle: Text | None = None
    caption: Annotated[Markdown | None, "Words under the figure, which may hold emphasis and links"] = None
    alt: Annotated[Text | None, "A description for readers who cannot see the chart"] = None
    width: Annotated[int | None, Between(50, 10_000)] = None
    height: Annotated[int | None, Between(50, 10_000)] = None
    span: Annotated[Literal["half", "third", "quarter"] | None, "Its share of a row of blocks"] = None
    download: Annotated[list[Literal["csv", "xlsx", "parquet"]], "Publish the final rows"] = field(
        default_factory=list
    )

    chart: ChartKeys = field(compare=False, repr=False, metadata=NO_KEY)

    def __post_init__(self) -> None:
        if self.type is None and self.id is None:
            raise BlockError("the block needs a `type`, such as `type: bar`, or an `id` to be a dataset", 0)
