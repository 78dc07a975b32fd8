"""Whether a column is booleans."""

import numpy as np

from glass.table.arrays import distinct_texts
from glass.table.cells import is_missing
from glass.table.column import Column
from glass.table.rules.draft import Draft

_CERTAIN = {"true": True, "false": False}
# `NO` may be Norway, so these count only where `types` asks for booleans.
_ON_REQUEST = (
    _CERTAIN
    | dict.fromkeys(["yes", "y", "on", "t", "1", "x", "[x]", "✓", "✔", "✅"], True)
    | dict.fromkeys(["no", "n", "off", "f", "0", "[ ]", "✗", "✘", "❌"], False)
)


def read_truths(draft: Draft) -> Column | None:
    if draft.declared is None:
        words = _CERTAIN
        if draft.given or not all(text.strip().lower() in words for text in draft.sample):
            return None
    elif draft.declared == "boolean":
        words = _ON_REQUEST
    else:
        return None
    distinct, places = distinct_texts(draft.texts)
    truths = [words.get(text.strip().lower()) for text in distinct]
    is_stray = [truth is None and not is_missing(text) for truth, text in zip(truths, distinct, strict=True)]
    if draft.declared and any(is_stray):
        raise draft.misfit(int(np.argmax(np.array(is_stray)[places])), "write true or false, or yes or no")
    if not draft.declared and (any(is_stray) or all(truth is None for truth in truths)):
        return None
    return Column.of(truths, "boolean").take(places.astype(np.intp))
