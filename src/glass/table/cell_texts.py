"""Numbers, dates and offsets as plain text, for expressions and exports. Readers get `formats`."""

from typing import Literal

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from glass.table.arrays import TEXT


def offset_text(minutes: float) -> str:
    hours, rest = divmod(abs(int(minutes)), 60)
    return f"{'-' if minutes < 0 else '+'}{hours:02}:{rest:02}"


def iso_texts(dates: NDArray[np.datetime64]) -> list[str]:
    """ISO text for dates with none missing, all as precise as the most precise needs."""
    units: tuple[Literal["D", "s", "ms"], ...] = ("D", "s", "ms")
    unit = next(unit for unit in units if (dates == dates.astype(f"datetime64[{unit}]")).all())
    texts: list[str] = np.datetime_as_string(dates, unit=unit).tolist()
    return texts


def number_texts(numbers: NDArray[np.float64]) -> pa.ChunkedArray:
    texts = pa.array(numbers + 0.0, from_pandas=True).cast(TEXT)
    # Arrow writes numbers as JavaScript does, but turns to an exponent sooner.
    are_large = np.abs(numbers) >= 1e10
    if are_large.any():
        large = pa.array([number_text(number) for number in numbers[are_large].tolist()], TEXT)
        texts = pc.replace_with_mask(texts, are_large, large)
    return pa.chunked_array([texts])


def number_text(number: float) -> str:
    """JavaScript's `String(number)`, for a finite number."""
    if number == 0:
        return "0"
    if 1e-4 <= abs(number) < 1e16:
        return repr(number).removesuffix(".0")
    if 1e-6 <= abs(number) < 1e21:
        return np.format_float_positional(number, trim="-")
    return np.format_float_scientific(number, trim="-", exp_digits=1)
