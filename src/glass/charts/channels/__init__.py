"""Columns as a chart sees them: quantities and categories, and the points that they make together."""

from glass.charts.channels.categories import Categories
from glass.charts.channels.columns import Channel
from glass.charts.channels.points import Points
from glass.charts.channels.quantity import Quantity
from glass.charts.channels.readout import Readout

__all__ = ["Categories", "Channel", "Points", "Quantity", "Readout"]
