"""Long columns of text that repeats, kept as each different text once and a small code for each cell.

A source's column may be such an Arrow dictionary. Once typed, it is a pandas Categorical.
"""

from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import Any, cast

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from pandas.api.extensions import ExtensionArray

type Codes = NDArray[np.integer[Any]]

LEAST_ROWS = 2_000
LEAST_REPEATS = 2


def is_worth_encoding(rows: int, distinct: int) -> bool:
    return rows >= max(LEAST_ROWS, distinct * LEAST_REPEATS)


def is_encoded(texts: pa.Array | pa.ChunkedArray) -> bool:
    return isinstance(texts.type, pa.DictionaryType)


def encoded(texts: pa.ChunkedArray) -> pa.DictionaryArray:
    if is_encoded(texts):
        return one_array(texts)
    array = one_array(pc.dictionary_encode(texts))
    return pa.DictionaryArray.from_arrays(_narrowed(array), array.dictionary, safe=False)


def decoded(texts: pa.ChunkedArray) -> pa.ChunkedArray:
    return texts.cast(texts.type.value_type) if is_encoded(texts) else texts


def concatenated(parts: Sequence[pa.DictionaryArray]) -> pa.ChunkedArray:
    """The parts joined, with one dictionary. Arrow's `unify_dictionaries` needs codes of one width."""
    merged = pa.concat_arrays([part.dictionary for part in parts]).dictionary_encode()
    new_codes = _narrowed(merged)
    starts = accumulate((len(part.dictionary) for part in parts), initial=0)
    codes = [new_codes[start:].take(part.indices) for start, part in zip(starts, parts, strict=False)]
    return pa.chunked_array(
        [pa.DictionaryArray.from_arrays(pa.concat_arrays(codes), merged.dictionary, safe=False)]
    )


def dictionary_and_codes(texts: pa.ChunkedArray) -> tuple[pa.ChunkedArray, Codes]:
    """A column's different texts, and each cell's code.

    A null cell's code is -1, and the dictionary ends in a null for it. An entry that no cell uses, such as
    the header's, is null too.
    """
    array = one_array(texts)
    is_used = np.zeros(len(array.dictionary) + 1, bool)
    is_used[array.indices.unique().drop_null().to_numpy()] = True
    dictionary = array.dictionary.take(pa.array(np.arange(len(is_used)), mask=~is_used))
    return pa.chunked_array([dictionary]), codes_of(array)


def codes_of(array: pa.DictionaryArray) -> Codes:
    """Each cell's code, with -1 for a null."""
    codes: Codes = (array.indices.fill_null(-1) if array.null_count else array.indices).to_numpy()
    return codes


def for_each_cell[Result: NDArray[Any] | None](
    function: Callable[[pa.ChunkedArray], Result], texts: pa.ChunkedArray
) -> Result:
    """Calls a function that gives a value for each text, or None. A dictionary's texts are passed once."""
    if not is_encoded(texts):
        return function(texts)
    dictionary, codes = dictionary_and_codes(texts)
    values: Any = function(dictionary)
    return cast(Result, None if values is None else values[codes])


def with_dictionary(texts: pa.ChunkedArray, dictionary: pa.ChunkedArray) -> pa.ChunkedArray:
    """The column with new entries for those of `dictionary_and_codes`. A null entry gives null cells."""
    codes, dictionary = one_array(texts).indices, dictionary[:-1]
    if dictionary.null_count:
        codes = pa.array(np.arange(len(dictionary)), codes.type, np.asarray(dictionary.is_null())).take(codes)
    return pa.chunked_array([pa.DictionaryArray.from_arrays(codes, one_array(dictionary), safe=False)])


def categorical(cells: ExtensionArray, codes: Codes) -> ExtensionArray:
    """The cell at each code, where -1 gives a missing one. `cells` may repeat, or be missing."""
    places, distinct = expanded(cells).factorize()
    if len(distinct) < len(places):
        codes = np.append(places, -1).astype(np.min_scalar_type(-len(places)))[codes]
    own_codes: Any = codes
    return pd.Categorical.from_codes(own_codes, pd.Index(distinct), validate=False)


def expanded(cells: ExtensionArray) -> ExtensionArray:
    if not isinstance(cells, pd.Categorical):
        return cells
    distinct: ExtensionArray = cells.categories.array
    if distinct.dtype.kind == "O":
        return distinct.take(cells.codes, allow_fill=True)
    # The code -1 takes the missing cell at the end. pandas' `take` would first widen all the codes.
    values = distinct.take(np.append(np.arange(len(distinct)), -1), allow_fill=True).to_numpy()
    spread: ExtensionArray = pd.array(values[cells.codes], values.dtype, copy=False)
    return spread


def one_array(chunks: pa.ChunkedArray) -> pa.Array:
    """Like `combine_chunks`, which would copy even a single chunk."""
    return chunks.chunk(0) if chunks.num_chunks == 1 else chunks.combine_chunks()


def _narrowed(array: pa.DictionaryArray) -> pa.Array:
    """The array's codes, in the smallest signed type that holds them."""
    return array.indices.cast(pa.from_numpy_dtype(np.min_scalar_type(-len(array.dictionary) - 1)), safe=False)
