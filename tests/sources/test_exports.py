"""Files in the shapes that banks, brokers, watches, statistics offices and shops export."""

from pathlib import Path

import pandas as pd
import pytest
import yaml

from glass.errors import BlockError

EXPORTS = yaml.safe_load((Path(__file__).parent / "exports.yaml").read_text(encoding="utf-8"))


def cells(column):
    values = column.texts() if column.kind == "date" else column.values
    return [None if pd.isna(value) else value for value in values]


@pytest.mark.parametrize("name", EXPORTS)
@pytest.mark.slow
def test_export(run, name):
    export = EXPORTS[name]
    files = {"d.csv": export["text"].encode(export.get("saved_as", "utf-8"))}
    if "refusal" in export:
        with pytest.raises(BlockError, match=export["refusal"]):
            run("{id: t, data: {file: d.csv}}", files)
    table = run(f"{{id: t, data: {{file: d.csv, {export.get('options', '')}}}}}", files).table
    assert {key: cells(table.column(key)) for key in export["columns"]} == export["columns"]
    assert ([] if table.is_total is None else table.is_total.nonzero()[0].tolist()) == export.get(
        "totals", []
    )
