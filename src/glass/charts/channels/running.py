"""Running totals of a list of changes, among which some rows are totals themselves."""

import math
import re
from dataclasses import replace

import numpy as np

from glass.block import Text
from glass.charts.channels.categories import Categories
from glass.charts.channels.columns import Channel
from glass.charts.channels.points import Points, groups, summed
from glass.charts.channels.quantity import ISO_DATE, Quantity
from glass.charts.channels.runs import run_ends, split_runs
from glass.charts.context import ChartContext, Floats, Mask, NoData
from glass.errors import BlockError, quoted, unknown
from glass.table.periods import places_in_time
from glass.table.total_labels import BARE_LABEL, is_total_label

_LONGEST_STATEMENT = 100
_OPENING = re.compile(r"(?i)\b(open(ing)?|start(ing)?|begin(ning)?|initial|balance|brought forward)\b")
_CLOSING = re.compile(r"(?i)(closing|ending|end|final) (balance|cash|total)")
_YEAR = re.compile(r"(?i)(19|20)\d\d|fy ?\d+")
_SUBTOTALS = "write `subtotals: [{}]` if it is their total, or `subtotals: []`"
_TOP_LINE = re.compile(r"(?i)\b(revenues?|turnover)\b")
_RESULT = re.compile(
    r"(?i)\b(net|gross|profit|loss|income|margin|result|surplus|earnings|ebit(da?|a)?|ebt|balance"
    r"|clos(e|ing)|end(ing)?|final|remaining|left|carried forward|(19|20)\d\d|fy ?\d+)\b"
)


def running_totals(
    context: ChartContext, rows: Points[Quantity], named: list[Text] | None
) -> tuple[Points[Quantity], Floats, Mask]:
    """The steps of each facet, ending in a total; the level after each; and which are totals.

    `named` lists the totals. Without it, they are told by their names and by what the others add up to.
    """
    _refuse_repeated_totals(context, rows)
    steps = summed(context, rows)
    is_dated = _are_times(steps.x)
    if named is None:
        _refuse_names_across_totals(context, rows)
        steps = _without_group_totals(steps)
    x, amounts = steps.x, steps.y.values.copy()
    assert isinstance(x, Categories)
    for name in named or []:
        if x.find(name) is None:
            raise BlockError(unknown("step", name, x.labels), name.line)
    is_total, levels, names = x.among(list(named or [])), np.zeros(len(steps)), x.texts()
    for part in split_runs(steps.facet.values):
        level = 0.0
        for index, row in enumerate(part.tolist()):
            earlier = amounts[part[:index]]
            # A year among other steps names a total. Among years, only the last may be one, after a fall.
            is_last_year = row == part[-1] and _YEAR.fullmatch(names[row])
            if named is None and is_dated and is_last_year and not (earlier < 0).any():
                _warn_if_total(context, names[row], amounts[row], level, earlier)
            elif named is None and (is_last_year or not is_dated):
                is_total[row] = _is_total(context, names[row], amounts[row], level, earlier, row == part[-1])
            if is_total[row] and math.isnan(amounts[row]):
                amounts[row] = level
            elif is_total[row] and index and not _agree(amounts[row], level, earlier):
                given, found = steps.y.format.exact(np.array([amounts[row], level]))
                problem = (
                    f"the total {quoted(names[row])} is {given}, but the steps before it come to {found}"
                )
                context.warn(f"{problem}; a step may be missing", context.block.line_of("y"))
            level = levels[row] = amounts[row] if is_total[row] else level + np.nan_to_num(amounts[row])
    if (is_missing := np.isnan(amounts)).all():
        raise NoData
    context.warn_of_missing(amounts, steps.y.name, context.block.line_of("y"))
    return _closed(
        context, steps.with_y(amounts).where(~is_missing), levels[~is_missing], is_total[~is_missing]
    )


def _are_times(x: Channel) -> bool:
    assert isinstance(x, Categories)
    return bool(places_in_time(x.labels)) or all(map(ISO_DATE.fullmatch, x.keys))


def _is_total(
    context: ChartContext, name: str, amount: float, level: float, earlier: Floats, is_last: bool
) -> bool:
    if not len(earlier):
        return bool(_OPENING.search(name)) and not math.isnan(amount)
    is_result = is_total_label(name) or bool(_RESULT.search(name))
    if re.search(BARE_LABEL, name) or _CLOSING.fullmatch(name) or (is_result and math.isnan(amount)):
        return True
    if len(earlier) < 2 or not level:
        return False
    if not _agree(amount, level, earlier):
        if is_result and is_last and (earlier < 0).any() and math.isclose(amount, level, rel_tol=0.1):
            problem = f"{quoted(name)} nearly equals the steps before it, but is drawn as one more change"
            context.warn(f"{problem}; {_SUBTOTALS.format(name)}", context.block.line_of("x"))
        return False
    # Where all steps are rises, one may equal the running total by chance, as 3 does after 1 and 2.
    if not is_result and (earlier < 0).any():
        _warn_if_total(context, name, amount, level, earlier)
    return is_result or bool(_TOP_LINE.search(name) and (earlier >= 0).all())


def _warn_if_total(context: ChartContext, name: str, amount: float, level: float, earlier: Floats) -> None:
    if len(earlier) > 1 and _agree(amount, level, earlier):
        problem = f"{quoted(name)} equals the steps before it, but is drawn as one more change"
        context.warn(f"{problem}; {_SUBTOTALS.format(name)}", context.block.line_of("x"))


def _agree(amount: float, level: float, earlier: Floats) -> bool:
    return abs(amount - level) <= _tolerance(earlier)


def _tolerance(earlier: Floats) -> float:
    """Published figures are rounded, so they may miss their total by a little."""
    return 0.002 * float(np.nanmax(np.abs(earlier), initial=0))


def _refuse_repeated_totals(context: ChartContext, rows: Points[Quantity]) -> None:
    """Rows that share a name are summed, which totals cannot be."""
    repeats = groups(rows.facet.values, rows.x.values)[0].repeats()
    for name in dict.fromkeys(rows.x.take(repeats).texts()):
        if re.search(BARE_LABEL, name):
            hint = "give each its own name, or filter them out"
            raise BlockError(f"several rows are called {quoted(name)}; {hint}", context.block.line_of("x"))


def _refuse_names_across_totals(context: ChartContext, rows: Points[Quantity]) -> None:
    """Summing the `Other` above a subtotal with the one below it would put that subtotal out."""
    if rows.facet.name or len(rows) > _LONGEST_STATEMENT:
        return
    names, amounts = rows.x.texts(), rows.y.values
    for row in range(2, len(rows)):
        is_total = _RESULT.search(names[row]) and _agree(
            amounts[row], np.nansum(amounts[:row]), amounts[:row]
        )
        if is_total and (shared := set(names[:row]) & set(names[row + 1 :])):
            problem = f"rows above and below {quoted(names[row])} are called {quoted(min(shared))}"
            raise BlockError(
                f"{problem}; give each its own name, or write `subtotals: []`", context.block.line_of("x")
            )


def _without_group_totals(steps: Points[Quantity]) -> Points[Quantity]:
    """Without steps such as `Total costs`, which add up only the last few steps and so change nothing."""
    is_kept, names, amounts = np.ones(len(steps), bool), steps.x.texts(), steps.y.values
    for part in split_runs(steps.facet.values):
        for index, row in enumerate(part.tolist()):
            if index > 2 and is_total_label(names[row]):
                earlier = np.nan_to_num(amounts[part[:index]][is_kept[part[:index]]])
                agrees = np.abs(np.cumsum(earlier[::-1]) - amounts[row]) <= _tolerance(earlier)
                is_kept[row] = agrees[-1] or not agrees[1:].any()
    if is_kept.all():
        return steps
    steps = steps.where(is_kept)
    _, firsts, codes = np.unique(steps.x.values, return_index=True, return_inverse=True)
    x = Categories.of(steps.x.name, codes, steps.x.take(firsts).texts(), steps.x.scale)
    return replace(steps, x=replace(x, is_titled=steps.x.is_titled))


def _closed(
    context: ChartContext, steps: Points[Quantity], levels: Floats, is_total: Mask
) -> tuple[Points[Quantity], Floats, Mask]:
    """With one more step, a total, in each facet that does not end in one."""
    lasts = run_ends(steps.facet.values)
    if not len(lasts := lasts[~is_total[lasts]]):
        return steps, levels, is_total
    rows = np.insert(np.arange(len(steps)), lasts + 1, lasts)
    is_added = np.diff(rows, prepend=-1) == 0
    steps, levels, words = steps.take(rows), levels[rows], context.words
    x = steps.x
    assert isinstance(x, Categories)
    name, place = words.running_total if words.total in x.labels else words.total, x.places[-1] + 1
    x = replace(
        x,
        values=np.where(is_added, place, x.values),
        labels=[*x.labels, name],
        places=np.append(x.places, place),
        spellings=(*x.keys, name),
        is_ordered=x.is_ordered and len(x.labels) > 24,  # The labels of ordered steps may be thinned.
    )
    return (
        replace(steps, x=x).with_y(np.where(is_added, levels, steps.y.values)),
        levels,
        is_total[rows] | is_added,
    )
