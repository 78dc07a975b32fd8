"""Whether a column's numbers are spelt otherwise than JavaScript would write them."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

# Up to 15 digits come back from a float as they were written.
_USUAL = r"^(0|-?([1-9][0-9]{0,14}|(0|[1-9][0-9]*)\.[0-9]*[1-9]))$"


def unusual_spelling(texts: pa.ChunkedArray, values: NDArray[np.float64]) -> pa.ChunkedArray | None:
    """The text of each number, if some cell is written like `3.10`, `12E3` or `$1,200`."""
    is_missing = np.isnan(values)
    if np.count_nonzero(is_missing) > texts.null_count:
        texts = pc.if_else(is_missing, None, texts)
    return None if pc.all(pc.match_substring_regex(texts, _USUAL), min_count=0).as_py() else texts
