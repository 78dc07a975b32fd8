"""The keys of every chart of a tree."""

from dataclasses import dataclass, field
from typing import Annotated

from glass.block import Text
from glass.block.chart import Faceted
from glass.block.section import Section
from glass.errors import BlockError


@dataclass(frozen=True, kw_only=True)
class Hierarchy(Section):
    has_short_form = True

    path: Annotated[list[Text], "A column for each level, from the top"] = field(default_factory=list)
    id: Annotated[Text | None, "The column that tells the nodes apart"] = None
    parent: Annotated[Text | None, "The column with the id of each node's parent"] = None
    value: Annotated[Text | None, "The column of sizes"] = None
    totals: Annotated[bool | None, "Whether a parent's value includes its children's"] = None

    def __post_init__(self) -> None:
        for key in ("id", "parent", "totals"):
            if self.path and key in self.lines:
                raise BlockError(f"`hierarchy` has both `path` and `{key}`; keep one", self.lines[key])


@dataclass(frozen=True, kw_only=True)
class Settings(Faceted):
    hierarchy: Hierarchy = field(default_factory=Hierarchy)
    x: Annotated[Text | None, "The names, for a tree of one level"] = None
    y: Annotated[list[Text], "The sizes"] = field(default_factory=list)
    name: Annotated[Text | None, "A column that names each node, where `id` is a code"] = None
    labels: Annotated[bool | None, "Write the values beside the names"] = None

    def __post_init__(self) -> None:
        given = self.hierarchy.lines
        for key, rival in (("x", "path"), ("x", "id"), ("x", "parent"), ("y", "value"), ("name", "path")):
            if key in self.lines and rival in given:
                problem = f"`{key}` and `{rival}` under `hierarchy` do the same job; keep one"
                raise BlockError(problem, self.lines[key])
        if self.x and self.name:
            raise BlockError("`x` names the nodes already; remove `name`", self.name.line)
