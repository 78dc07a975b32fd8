"""Which of some candidate rows add up other rows."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

Mask = NDArray[np.bool_]
Numbers = NDArray[np.float64]

_MOST_OPEN_RUNS = 200
_COLUMNS_PER_MATCH = 6
_MOST_ROUNDING = 0.011
"""As a share of the sum. Whole percentages may add up to 99."""


class Sums:
    def __init__(self, numbers: Numbers, is_exact: bool = False) -> None:
        """`numbers` has a row for each row. Unless `is_exact`, a total may be off by its terms' rounding."""
        self.numbers = numbers
        self.is_exact = is_exact

    def run_totals(self, is_candidate: Mask, is_sure: Mask) -> Mask:
        """Those that add up the run of rows above them or below them, not counting the totals in it."""
        # A total of all at one end would otherwise be counted in the first run from that end.
        is_grand = np.zeros_like(is_candidate)
        sums, counts = _sums_and_counts(self.numbers[~(is_candidate | is_sure)])
        is_grand[[0, -1]] = (self._agree(self.numbers[[0, -1]], sums, counts) & (counts > 1)).any(axis=1)
        is_grand &= is_candidate
        is_candidate, is_sure = is_candidate & ~is_grand, is_sure | is_grand
        below = self._closing_runs(self.numbers, is_candidate, is_sure)
        is_known = is_sure | (below > 1)
        above = self._closing_runs(self.numbers[::-1], (is_candidate & ~is_known)[::-1], is_known[::-1])[::-1]
        terms = np.maximum(below, above)
        # A row may well equal its neighbour. That counts only in a table that is laid out with totals.
        is_total: Mask = is_grand | (terms > 1)
        is_laid_out = is_total.any() or (terms[is_candidate].all() and (below[-1] or above[0]))
        return is_total | (terms > 0) if is_laid_out else is_total

    def category_totals(self, is_candidate: Mask, groups: NDArray[np.intp]) -> Mask:
        """All the candidates, if most of them add up the other rows of their group."""
        terms = pd.DataFrame(np.where(is_candidate[:, np.newaxis], np.nan, self.numbers)).groupby(groups)
        sums, counts = (terms.transform(how).to_numpy()[is_candidate] for how in ("sum", "count"))
        own = self.numbers[is_candidate]
        adds_up = (self._agree(own, sums, counts) & (counts > 1)).any(axis=1)
        has_numbers = np.nan_to_num(own).any(axis=1)
        return is_candidate if 2 * adds_up.sum() > has_numbers.sum() else np.zeros_like(is_candidate)

    def _closing_runs(self, numbers: Numbers, is_candidate: Mask, is_sure: Mask) -> NDArray[np.intp]:
        """For each candidate, how many of the rows just above it add up to it. 0 if none do."""
        terms = np.zeros(len(numbers), np.intp)
        # The sums and counts of the rows before each place where a run may start. Runs nest.
        so_far = np.zeros((2, numbers.shape[1]))
        starts, done = [so_far], 0
        for row in np.flatnonzero(is_candidate | is_sure).tolist():
            so_far, done = so_far + _sums_and_counts(numbers[done:row]), row + 1
            del starts[1:-_MOST_OPEN_RUNS]
            sums, counts = (so_far - np.array(starts)).transpose(1, 0, 2)
            matched = np.where(self._agree(numbers[row], sums, counts), counts, 0).max(axis=1, initial=0)
            if is_candidate[row] and matched.any():
                start = np.flatnonzero(matched)[-1]
                terms[row] = matched[start]
                del starts[start + 1 :]
            elif not is_sure[row]:
                so_far = so_far + _sums_and_counts(numbers[row:done])
                continue
            starts.append(so_far)
        return terms

    def _agree(self, totals: Numbers, sums: Numbers, counts: Numbers) -> Mask:
        slack = 1e-9 * np.abs(sums)
        if not self.is_exact:
            rounding = np.where(counts > 1, _last_place(totals) * (counts + 1) / 2, 0)
            slack = slack + np.minimum(rounding, _MOST_ROUNDING * np.abs(sums))
        agree: Mask = (np.abs(totals - sums) <= slack) & (totals != 0)
        # Rates and means do not add up, but one column among dozens may by chance.
        filled = np.count_nonzero(np.nan_to_num(totals), axis=-1, keepdims=True)
        agree &= _COLUMNS_PER_MATCH * agree.sum(axis=-1, keepdims=True) >= filled
        return agree


def _sums_and_counts(numbers: Numbers) -> Numbers:
    terms = np.nan_to_num(numbers)
    return np.array([terms.sum(axis=0), np.count_nonzero(terms, axis=0)])


def _last_place(numbers: Numbers) -> Numbers:
    """1 for 350, and 0.01 for 3.75."""
    places = np.zeros_like(numbers)
    for digits in range(4, -1, -1):
        places[np.isclose(numbers, numbers.round(digits), rtol=1e-12, atol=0)] = 10.0**-digits
    return places
