"""The keys that the kinds of network share."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from glass.block import Text
from glass.block.chart import Faceted
from glass.block.data import Data
from glass.block.section import Between, Section
from glass.errors import BlockError

BlendMode = Literal[
    "normal",
    "multiply",
    "screen",
    "overlay",
    "darken",
    "lighten",
    "color-dodge",
    "color-burn",
    "hard-light",
    "soft-light",
    "difference",
    "exclusion",
    "hue",
    "saturation",
    "color",
    "luminosity",
]


@dataclass(frozen=True, kw_only=True)
class LinkColumns(Section):
    source: Annotated[Text | None, "The column of the nodes that links leave"] = None
    target: Annotated[Text | None, "The column of the nodes that links reach"] = None
    value: Annotated[Text | None, "The column of the links' amounts; without one, rows are counted"] = None


@dataclass(frozen=True, kw_only=True)
class NodeStyle(Section):
    label_padding: Annotated[float, Between(0, 100), "Pixels between a node and its name"] = 6


@dataclass(frozen=True, kw_only=True)
class NodeSettings(NodeStyle):
    group: Annotated[list[Text], "A column with the source's group, and maybe one with the target's"] = field(
        default_factory=list
    )
    data: Annotated[Data | None, "A row for each node"] = None
    id: Annotated[Text | None, "The column of `data` that the links refer to"] = None
    name: Annotated[Text | None, "The column of `data` with the names to show"] = None

    def __post_init__(self) -> None:
        if len(self.group) > 2:
            problem = "`group` takes a column for the source's group, and at most one more for the target's"
            raise BlockError(problem, self.line_of("group"))


@dataclass(frozen=True, kw_only=True)
class LinkSettings(Section):
    opacity: Annotated[float | None, Between(0, 1)] = None
    blend_mode: Annotated[BlendMode, "How links mix where they cross, as in CSS"] = "normal"


@dataclass(frozen=True, kw_only=True)
class NodeLinkSettings(Faceted):
    """A chart of nodes and links."""

    node: NodeStyle = field(default_factory=NodeStyle)
    link: LinkSettings = field(default_factory=LinkSettings)
    labels: Annotated[bool | None, "Whether to write each node's total with its name"] = None


@dataclass(frozen=True, kw_only=True)
class Settings(NodeLinkSettings):
    node: NodeSettings = field(default_factory=NodeSettings)
    network: Annotated[LinkColumns, "By default, the columns `source`, `target` and `value`"] = field(
        default_factory=LinkColumns
    )


@dataclass(frozen=True, kw_only=True)
class FlowSettings(NodeLinkSettings):
    """A chart whose nodes are bars in columns."""

    node_width: Annotated[float, Between(1, 200), "Pixels"] = 12
    node_padding: Annotated[float, Between(0, 200), "Pixels between the nodes of a column"] = 12
