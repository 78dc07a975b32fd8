"""The keys of a map."""

from dataclasses import dataclass, field
from typing import Annotated

from glass.block import Text
from glass.block.chart import Faceted
from glass.charts.geo.projection import ProjectionName


@dataclass(frozen=True, kw_only=True)
class Settings(Faceted):
    geo: Annotated[Text, "A GeoJSON or TopoJSON file; `file#object` picks one of TopoJSON's objects"]
    key: Annotated[Text | None, "The column that names each row's region"] = None
    property: Annotated[Text | None, "The property of the regions that `key` matches"] = None
    x: Annotated[Text | None, "A column of longitudes, for dots"] = None
    y: Annotated[list[Text], "A column of latitudes, for dots"] = field(default_factory=list)
    size: Annotated[Text | None, "A column that sets each dot's area"] = None
    name: Annotated[Text | None, "A column that names each row in its read-out"] = None
    labels: Annotated[bool | Text, "Write the values on the marks, or the names in this column"] = False
    projection: Annotated[
        ProjectionName | None, "One of Vega's; `identity` for coordinates that are not degrees"
    ] = None

    def crops(self) -> bool:
        return bool(self.scales.x.domain or self.scales.y.domain)
