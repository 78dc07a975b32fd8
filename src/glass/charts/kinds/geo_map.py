"""A map: regions coloured by their rows, or a dot for each row at its longitude and latitude."""

from dataclasses import replace

import numpy as np

from glass.block import Text
from glass.charts.channels import Categories, Points, Quantity, Readout, columns
from glass.charts.channels.cells import cell_colors, combined, plain_if_single
from glass.charts.channels.gathering import colors, facets, row_names
from glass.charts.chart import Chart
from glass.charts.context import ChartContext
from glass.charts.geo.atlas import Atlas
from glass.charts.geo.matching import matched
from glass.charts.geo.settings import Settings
from glass.charts.geo.view import are_strays, check_degrees, refuse_swapped, view
from glass.charts.kinds.scatter import sizes
from glass.charts.marks.geoshape import MapDot, Shape
from glass.errors import BlockError
from glass.sources import geo


def make(context: ChartContext, settings: Settings) -> Chart:
    for key, line in settings.lines.items():
        if key in (("x", "y", "size") if settings.key else ("property",)):
            context.warn(
                f"`{key}` does nothing {'with' if settings.key else 'without'} `key`; remove it", line
            )
    if settings.key:
        return Chart(context.words.map, [_regions(context, settings, settings.key)])
    if settings.x and settings.y:
        latitude = columns.only(context, settings.y, settings.line_of("y"))
        return Chart(context.words.map, [_dots(context, settings, settings.x, latitude)])
    problem = "a map needs `key`, the column that names regions; or `x` and `y`, for longitudes and latitudes"
    raise BlockError(problem, context.block.line_of("type"))


def _regions(context: ChartContext, settings: Settings, key: Text) -> Shape:
    names, features, found = matched(context, settings, key, geo.load(settings.geo, context.source))
    color, facet = cell_colors(context, settings), facets(context, settings)
    rows = Points(
        names,
        Categories.unused(len(names.values)),
        color,
        facet,
        name=row_names(context, settings.name, settings.labels),
    )
    cells = combined(context, settings, rows, "region")
    projected = view(context, settings, features, with_values=(features[n] for each in found for n in each))
    is_found = np.array([bool(numbers) for numbers in found])
    is_shown = np.array([any(any(projected.outlines[number]) for number in numbers) for numbers in found])
    is_hidden = (is_found & ~is_shown)[cells.x.values.astype(np.intp)]
    if settings.crops():
        cells = cells.where(~is_hidden)
    else:
        context.warn_of(is_hidden, "cannot be shown in this `projection`", settings.line_of("projection"))
    # Rows that have no place on the map stay in its table of values.
    is_drawn = is_shown[cells.x.values.astype(np.intp)]
    return Shape(
        points=plain_if_single(settings, cells.where(is_drawn)),
        readout=Readout([cells.name, cells.facet, cells.x], [cells.color]),
        keys=np.flatnonzero(is_drawn),
        labels=settings.labels,
        atlas=Atlas(projected),
        features=found,
        absent=list(dict.fromkeys((cells.name or cells.x).take(np.flatnonzero(~is_drawn)).texts())),
    )


def _dots(context: ChartContext, settings: Settings, longitude: Text, latitude: Text) -> MapDot:
    x, y = (
        columns.measure(context, [reference], scale)
        for reference, scale in ((longitude, settings.scales.x), (latitude, settings.scales.y))
    )
    check_degrees(context, settings, x, y)
    context.warn_of_missing(x.values + y.values, f"{x.name} or {y.name}", settings.line_of("x"))
    size = sizes(context, settings.size) if settings.size else None
    color = colors(context, settings, [settings.size] if settings.size else [])
    rows = Points(
        x,
        y,
        color,
        facets(context, settings),
        size=size,
        name=row_names(context, settings.name, settings.labels),
    ).present()
    context.limit_marks(len(rows))
    rows = rows.take(np.argsort(-rows.size.values, kind="stable")) if rows.size else rows
    features = geo.load(settings.geo, context.source)[0]
    places = np.column_stack([rows.x.values, rows.y.values])
    refuse_swapped(settings, features, places)
    if not settings.crops():
        is_stray = are_strays(features, places, settings.projection == "identity")
        problem = "far from the map will be left out; check the coordinates, or give `x` and `y` a `domain`"
        context.warn_of(is_stray, problem, settings.line_of("x"))
        rows, places = rows.where(~is_stray), places[~is_stray]
    projected = view(context, settings, features, places)
    is_hidden = np.isnan(projected.dots[:, 0])
    context.warn_of(is_hidden, "outside the map will be left out", settings.line_of("x"))
    rows = rows.where(~is_hidden)
    atlas = Atlas(projected, margin=24 if size else 6)
    dots = MapDot.of(context, rows, labels=settings.labels, atlas=atlas, projected=projected.dots[~is_hidden])
    amounts = [each for each in (rows.size, rows.color) if isinstance(each, Quantity)]
    keys = [rows.name, rows.facet, rows.color]
    return replace(dots, readout=Readout(keys, [*amounts[:1], rows.y, rows.x]))
