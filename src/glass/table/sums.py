"""Which of some candidate rows add up other rows."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from glass.table.arrays import Floats, Mask

_MOST_OPEN_RUNS = 200
_MOST_MISSES = 200
"""After so many candidates in a row that add up nothing, only the last is tried."""
_COLUMNS_PER_MATCH = 6
"""One in so many columns must add up. Rates and means do not, but one among dozens may by chance."""
MOST_ROUNDING = 0.011
"""How far off a total may be, as a share of the sum. Whole percentages may add up to 99."""


class Sums:
    def __init__(self, numbers: Floats, is_exact: bool = False) -> None:
        """`numbers` is rows by columns. Unless `is_exact`, a total may be off by its terms' rounding."""
        self.numbers = np.nan_to_num(numbers)
        self.is_filled = ~np.isnan(numbers)
        self.rounding = np.zeros_like(numbers) if is_exact else last_place(self.numbers) / 2

    def run_totals(self, is_candidate: Mask, is_sure: Mask) -> Mask:
        """The candidates that add up the run of rows above or below them, without the totals in that run."""
        # A grand total at one end is found first, or it would be counted in the run beside it.
        is_grand, ends = np.zeros_like(is_candidate), np.array([0, -1])
        others = self.numbers[~(is_candidate | is_sure)]
        is_grand[ends] = is_candidate[ends] & (
            self._terms(ends, others.sum(0), (others != 0).sum(0, dtype=float)) > 1
        )
        is_candidate, is_sure = is_candidate & ~is_grand, is_sure | is_grand

        rows = np.arange(len(is_candidate))
        below = self._closing_runs(rows, is_candidate, is_sure)
        above = self._closing_runs(rows[::-1], is_candidate & (below < 2), is_sure | (below > 1))
        terms = np.maximum(below, above)
        # A row may well equal its neighbour. That counts only in a table that is laid out with totals.
        is_total: Mask = is_grand | (terms > 1)
        is_laid_out = is_total.any() or (terms[is_candidate].all() and (below[-1] or above[0]))
        return is_total | (terms > 0) if is_laid_out else is_total

    def category_totals(self, is_candidate: Mask, groups: NDArray[np.intp]) -> Mask:
        """All the candidates, if most of them add up the other rows of their group."""
        adds_up = self.terms_in_group(is_candidate, groups) > 1
        has_numbers = self.numbers[is_candidate].any(axis=1)
        return is_candidate if 2 * adds_up.sum() > has_numbers.sum() else np.zeros_like(is_candidate)

    def terms_in_group(self, is_candidate: Mask, groups: NDArray[np.intp]) -> Floats:
        """For each candidate, how many other rows of its group add up to it. 0 if they do not."""
        is_term = (self.numbers != 0) & ~is_candidate[:, np.newaxis]
        terms = pd.DataFrame(np.where(is_term, self.numbers, np.nan)).groupby(groups)
        sums, counts = (terms.transform(how).to_numpy()[is_candidate] for how in ("sum", "count"))
        return self._terms(np.flatnonzero(is_candidate), sums, counts)

    def _closing_runs(self, order: NDArray[np.intp], is_candidate: Mask, is_sure: Mask) -> NDArray[np.intp]:
        """For each candidate, how many of the rows just before it in `order` add up to it. 0 if none do."""
        terms = np.zeros(len(order), np.intp)
        stops = np.flatnonzero((is_candidate | is_sure)[order]).tolist()
        # Each row's sums and counts, and those of all the rows up to it.
        own = np.stack([self.numbers[order], self.numbers[order] != 0], axis=1)
        up_to, in_totals = own.cumsum(axis=0), np.zeros(own.shape[1:])
        # `starts` has those running sums at each place where a run may start.
        # Runs nest, so a total may reach past the last.
        starts, misses = [in_totals], 0
        for stop in stops:
            row = order[stop]
            if misses > _MOST_MISSES and not is_sure[row] and stop != stops[-1]:
                continue
            before = up_to[stop] - own[stop] - in_totals
            if is_candidate[row]:
                start, terms[row] = self._run_start(row, before, starts)
                del starts[start + 1 :]
            misses = 0 if terms[row] else misses + 1
            if terms[row] or is_sure[row]:
                in_totals = in_totals + own[stop]
                starts.append(before)
                del starts[1:-_MOST_OPEN_RUNS]
        return terms

    def _run_start(self, row: int, before: Floats, starts: list[Floats]) -> tuple[int, int]:
        """The latest start from which the rows add up to `row`, and how many they are."""
        if count := int(self._terms(row, *(before - starts[-1]))):
            return len(starts) - 1, count
        counts = self._terms(row, *(before - np.array(starts)).transpose(1, 0, 2))
        start = int(np.flatnonzero(counts)[-1]) if counts.any() else len(starts) - 1
        return start, int(counts[start])

    def _terms(self, rows: int | NDArray[np.intp], sums: Floats, counts: Floats) -> Floats:
        """How many terms are in the `sums` that equal the numbers of `rows`. 0 if too few do."""
        totals, size = self.numbers[rows], np.abs(sums)
        rounding = np.where(counts > 1, self.rounding[rows] * (counts + 1), 0)
        slack = 1e-9 * size + np.minimum(rounding, MOST_ROUNDING * size)
        is_balanced = self.is_filled[rows] & (counts > 1) & (size < 1e-9)
        agrees = np.where(totals == 0, is_balanced, np.abs(totals - sums) <= slack)
        are_enough = _COLUMNS_PER_MATCH * agrees.sum(axis=-1) >= (totals != 0).sum(axis=-1)
        terms: Floats = np.where(are_enough, np.where(agrees, counts, 0).max(axis=-1, initial=0), 0)
        return terms


def last_place(numbers: Floats) -> Floats:
    """The value of each number's last digit: 1 for 350, and 0.01 for 3.75."""
    places = np.zeros_like(numbers)
    for digits in range(4, -1, -1):
        places[np.isclose(numbers, numbers.round(digits), rtol=1e-12, atol=0)] = 10.0**-digits
    return places
