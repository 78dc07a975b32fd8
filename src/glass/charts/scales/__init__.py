"""Positions, colours and sizes, each resolved from all the marks that use it."""

from glass.charts.scales.axis import Axis, AxisRoom, ScaleNeeds
from glass.charts.scales.band import BandScale
from glass.charts.scales.color import Coloring, ColorScale, ColorUse
from glass.charts.scales.continuous import ContinuousScale
from glass.charts.scales.size import SizeScale

__all__ = [
    "Axis",
    "AxisRoom",
    "BandScale",
    "ColorScale",
    "ColorUse",
    "Coloring",
    "ContinuousScale",
    "ScaleNeeds",
    "SizeScale",
]
