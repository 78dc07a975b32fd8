"""Finds the features that each of a column's values names."""

import re
import unicodedata
from collections import defaultdict

import numpy as np

from glass.block import Text
from glass.charts.channels import columns
from glass.charts.channels.categories import Categories
from glass.charts.channels.gathering import facets
from glass.charts.channels.points import groups
from glass.charts.context import ChartContext
from glass.charts.geo.settings import Settings
from glass.errors import BlockError, nearest, quoted, unknown
from glass.labels import clean
from glass.sources.formats.geojson import Feature
from glass.table.lookup import loose

Matches = list[list[int]]
"""For each value, the indices of its features."""

_LEADING_ZEROS = re.compile(r"^0+(?=\d+$)")
_MOST_LISTED = 8


def matched(
    context: ChartContext, settings: Settings, key: Text, objects: list[list[Feature]]
) -> tuple[Categories, list[Feature], Matches]:
    """Each row's region, the features of the best-matching object, and the features of each region."""
    spelt = columns.names(context, key)
    firsts: dict[str, str] = {}
    spellings = [
        firsts.setdefault(_comparable(label), label or context.words.blank) for label in spelt.labels
    ]
    values = list(firsts.values())
    context.limit_marks(len(values))
    index = {value: code for code, value in enumerate(values)}
    regions = Categories.of(spelt.name, np.array([index[each] for each in spellings])[spelt.codes], values)
    match = _best_match(values, key, objects, settings.property)
    counts = np.array([len(found) for found in match.found])
    if not counts.all():
        rows = (int(np.argmax(regions.codes == code)) for code in np.flatnonzero(counts == 0)[:_MOST_LISTED])
        problem = match.failure([context.table.place(row) for row in rows])
        if not match.count:
            raise BlockError(problem, key.line)
        context.warn(problem, key.line)
    grouped, _ = groups(facets(context, settings).values, regions.values)
    is_shared = (grouped.sizes()[grouped.codes] > 1) & (counts[regions.codes] > 1)
    if is_shared.any():
        problem = f"several regions and several rows are called {quoted(regions.texts()[is_shared.argmax()])}"
        hint = "match them by a code, or if they are one place, combine the rows with an `aggregate` step"
        raise BlockError(f"{problem}; {hint}", key.line)
    if problem := match.namesakes():
        context.warn(problem, key.line)
    return regions, match.features, match.found


class _Match:
    """How well the values of a column match one property of one set of features."""

    def __init__(self, values: list[str], features: list[Feature], name: str) -> None:
        self.values, self.features, self.name = values, features, name
        by_key = defaultdict(list)
        for number, feature in enumerate(features):
            if key := _comparable(feature.properties.get(name, "")):
                by_key[key].append(number)
        self.found: Matches = [by_key.get(_comparable(value), []) for value in values]
        self.count = sum(map(bool, self.found))
        self._names_single_features = 2 * len(by_key) > len(features)

    def namesakes(self) -> str:
        """A message if a name is that of several regions with their own ids, as a county's may be."""
        for value, found in zip(self.values, self.found, strict=True):
            ids = {self.features[number].properties.get("id") for number in found}
            if len(ids) > 1 and self._names_single_features:
                problem = f"{len(ids)} regions are called {quoted(value)}, and all take its colour"
                return f"{problem}; if only one is meant, match them by their `id`"
        return ""

    def failure(self, places: list[str]) -> str:
        """A message that lists the unmatched values. `places` has the file and row of the first few."""
        taken = {number for found in self.found for number in found}
        free = [each.properties.get(self.name, "") for n, each in enumerate(self.features) if n not in taken]
        unmatched = [value for value, found in zip(self.values, self.found, strict=True) if not found]
        named = []
        for value, place in zip(unmatched[:_MOST_LISTED], places, strict=False):
            guess = None if value.isdigit() else _likely_meant(value, free)
            hint = f"; did you mean {quoted(guess)}?" if guess else ""
            named.append(f"{quoted(value)} ({place}{hint})")
        more = f" and {len(unmatched) - len(named):,} more" if len(unmatched) > len(named) else ""
        problem = f"no region on the map has the {quoted(self.name)} {', '.join(named)}{more}"
        if self.count:
            return f"{problem}; mend those rows, or drop them with a `filter` step"
        examples = ", ".join(
            f"{quoted(name)} ({quoted(text, 20)})" for name, text in _examples(self.features)
        )
        return f"{problem}; `property` can name another of the regions' properties: {examples}"


def _likely_meant(value: str, names: list[str]) -> str | None:
    """Stricter than for other names, since Grenada is no misspelling of Greenland."""
    longer = min((name for name in names if name.startswith(f"{value} ")), key=len, default=None)
    as_long = (name for name in names if len(name) == len(value))
    return longer or nearest(value, names, likeness=0.8) or nearest(value, as_long, likeness=0.7)


def _comparable(text: str) -> str:
    """Without letter case or leading zeros, which spreadsheets drop. Accents stay: Habo is not Håbo."""
    return _LEADING_ZEROS.sub("", unicodedata.normalize("NFC", clean(text)).casefold().replace("’", "'"))


def _best_match(values: list[str], column: Text, objects: list[list[Feature]], chosen: Text | None) -> _Match:
    """Match by the `chosen` property, else by one with the column's name, else by whichever fits best."""
    pairs = [(features, name) for features in objects for name in _property_names(features)]
    if not pairs:
        raise BlockError("the regions have no `id` or properties for `key` to match; add some", column.line)
    alike = [(features, name) for features, name in pairs if loose(name) == loose(chosen or column)]
    if chosen and not alike:
        raise BlockError(unknown("property", chosen, dict.fromkeys(name for _, name in pairs)), chosen.line)
    matches = [_Match(values, *pair) for pair in alike]
    if not chosen and not any(match.count for match in matches):
        matches += (_Match(values, *pair) for pair in pairs)
    best = max(matches, key=lambda match: (match.count, -len(match.features)))
    for other in matches:
        is_rival = other.features is best.features and other.count == best.count
        if is_rival and any(
            one and two and one != two for one, two in zip(best.found, other.found, strict=True)
        ):
            problem = (
                f"{quoted(column)} matches the regions' {quoted(best.name)} and {quoted(other.name)} alike"
            )
            raise BlockError(f"{problem}; say which with `property`", column.line)
    return best


def _property_names(features: list[Feature]) -> list[str]:
    return list(dict.fromkeys(name for feature in features for name in feature.properties))


def _examples(features: list[Feature]) -> list[tuple[str, str]]:
    return list(max((feature.properties for feature in features), key=len).items())[:20]
