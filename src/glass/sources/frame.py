"""A DataFrame that is handed to the Python API, in the place of a block's source."""

from typing import Any

import pandas as pd
import pyarrow as pa

from glass.block.data import Data
from glass.sources.context import SourceContext
from glass.sources.formats.header import column_names
from glass.sources.formats.parquet import read_arrow
from glass.sources.options import SourceOptions
from glass.sources.reading import LoadedTable
from glass.table import Table
from glass.table.raw import RawColumn


def load(frame: pd.DataFrame, data: Data, context: SourceContext) -> Table:
    """Reads the frame as if pandas had saved it as a Parquet file."""
    titles = (" ".join(map(str, each)) if isinstance(each, tuple) else str(each) for each in frame.columns)
    frame = frame.set_axis(column_names(list(titles)), axis="columns")
    frame = _with_plain_index(frame)
    for name in frame.columns:
        frame[name] = _plain(frame[name])
    # Arrow refuses a column that mixes types, so such cells are read as JSON's are.
    mixed = {str(name): values for name, values in frame.items() if values.dtype == object}
    table = pa.Table.from_pandas(frame.assign(**dict.fromkeys(mixed, 0)), nthreads=1)
    raw = read_arrow(table, "the DataFrame")
    cells = {
        name: RawColumn.of(values.where(values.notna(), None).tolist()) for name, values in mixed.items()
    }
    return LoadedTable.of(
        raw._replace(columns={**raw.columns, **cells}), SourceOptions.of(data, context)
    ).table


def _with_plain_index(frame: pd.DataFrame) -> pd.DataFrame:
    """A level that mixes types, as years above a margin's `All` do, becomes text."""
    if isinstance(frame.index, pd.RangeIndex):
        return frame
    levels = [_plain(frame.index.get_level_values(at).to_series()) for at in range(frame.index.nlevels)]
    is_mixed = [pd.api.types.infer_dtype(level).startswith("mixed") for level in levels]
    return frame.set_index(
        [level.astype("str") if bad else level for level, bad in zip(levels, is_mixed, strict=True)]
    )


def _plain(values: pd.Series[Any]) -> pd.Series[Any]:
    """Without the types that Arrow refuses or garbles: sparse cells, intervals, categories of periods."""
    if isinstance(values.dtype, pd.SparseDtype):
        return values.astype(values.dtype.subtype)
    if isinstance(values.dtype, pd.IntervalDtype):
        values = values.astype("category").cat.as_ordered()
    inner = values.dtype.categories.dtype if isinstance(values.dtype, pd.CategoricalDtype) else None
    if isinstance(inner, pd.IntervalDtype):
        return values.cat.rename_categories(str)
    return values.astype(inner) if isinstance(inner, pd.PeriodDtype) else values
