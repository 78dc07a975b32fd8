"""Whether a column is booleans."""

import numpy as np

from glass.booleans import CELL_MARKS
from glass.table.arrays import distinct_texts
from glass.table.cells import is_missing
from glass.table.column import Column
from glass.table.rules.draft import ColumnDraft

# `NO` may be Norway, so other words count only where `types` asks for booleans.
_CERTAIN = {"true": True, "false": False}


def read_booleans(draft: ColumnDraft) -> Column | None:
    if draft.declared is None:
        words = _CERTAIN
        if draft.given or not all(text.strip().lower() in words for text in draft.sample):
            return None
    elif draft.declared == "boolean":
        words = CELL_MARKS
    else:
        return None
    distinct, places = distinct_texts(draft.texts)
    values = [words.get(text.strip().lower()) for text in distinct]
    is_invalid = [
        value is None and not is_missing(text) for value, text in zip(values, distinct, strict=True)
    ]
    if draft.declared and any(is_invalid):
        raise draft.invalid_cell(
            int(np.argmax(np.array(is_invalid)[places])), "write true or false, or yes or no"
        )
    if not draft.declared and (any(is_invalid) or all(value is None for value in values)):
        return None
    return Column.of(values, "boolean").take(places.astype(np.intp))
