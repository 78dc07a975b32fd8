"""Room for the header, the legend, the axes, the panels and the labels, on a wide screen and a phone."""

from glass.charts.layout.canvas import Canvas, Stroke
from glass.charts.layout.grid import PositionScale
from glass.charts.layout.labels import Label
from glass.charts.layout.layer import Box, Frame, Layer
from glass.charts.layout.legend import LegendEntry
from glass.charts.layout.panel import Panel

__all__ = ["Box", "Canvas", "Frame", "Label", "Layer", "LegendEntry", "Panel", "PositionScale", "Stroke"]
