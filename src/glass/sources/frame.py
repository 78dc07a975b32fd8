"""A DataFrame that is handed to the Python API, in the place of a block's source."""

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
