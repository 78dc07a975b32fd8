"""Fits the places of added marks to the stacks and facets of the chart beneath."""

from dataclasses import replace
from typing import Any

import numpy as np

from glass.charts.channels import Categories, Points
from glass.charts.marks.interval import spanning
from glass.charts.marks.mark import Mark


def raised(lead: Mark, points: Points[Any], is_series: bool = True) -> Points[Any]:
    """In a stack, a point at its segment's value rises with it, as does a range that holds that value.

    Any other may be the total's. The points of a series rise all together or not at all.
    """
    if points.x2 or not (bases := lead.bases()).any():
        return points
    amounts = lead.points.y2.values - bases if lead.points.y2 else lead.points.y.values
    segments = dict(zip(lead.identities(), zip(bases, amounts, strict=True), strict=True))
    bases, values = np.transpose([segments.get(place, (0, 0)) for place in points.identities()])
    starts, ends = points.y.values, (points.y2 or points.y).values
    holds_value = (values - starts) * (values - ends) <= 0
    if is_series and not holds_value[bases != 0].all():
        return points
    rises = np.where(holds_value, bases, 0)
    return spanning(points, starts + rises, ends + rises) if points.y2 else points.with_y(starts + rises)


def in_own_facets(lead: Points[Any], points: Points[Any], is_single: bool) -> Points[Any]:
    """An annotation without a facet skips the facets whose own scale does not reach it.

    If it `is_single`, it goes in one facet: the one with the nearest point at its x.
    """
    if not lead.facet.name or points.facet.name or len(points) > 1:
        return points
    is_there = np.ones(len(lead), bool)
    has_own_categories = isinstance(lead.x, Categories) and not lead.x.scale.shared
    if points.x.name and not points.x2 and (is_single or has_own_categories):
        distances = np.abs(lead.x.values - points.x.values[0])
        is_there = distances == distances.min()
    facets = lead.facet.values[is_there]
    if points.x2 and has_own_categories:
        starts, ends = (lead.facet.values[lead.x.values == each.values[0]] for each in (points.x, points.x2))
        facets = np.intersect1d(starts, ends)
    if is_single and points.y.name:
        facets = facets[np.argsort(np.abs(lead.y.values[is_there] - points.y.values[0]))]
    chosen = facets[:1] if is_single else np.unique(facets)
    if len(chosen) in (0, len(lead.facet.labels)):
        return points
    return replace(points.take(np.zeros(len(chosen), np.intp)), facet=lead.facet.with_values(chosen))
