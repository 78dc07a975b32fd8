"""A plain DataFrame, for the Python API."""

import pandas as pd
import pyarrow as pa

from glass.exports.parquet import narrowed
from glass.exports.readable import listed
from glass.table import Table


def to_frame(table: Table) -> pd.DataFrame:
    """With the types of the Parquet export."""
    columns = pa.table({name: narrowed(column) for name, column in listed(table).items()})
    frame: pd.DataFrame = columns.to_pandas(date_as_object=False)
    return frame
