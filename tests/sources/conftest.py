import pytest


@pytest.fixture
def totals(run):
    """The numbers in its file of the rows that are totals."""

    def totals(content, options="", name="d.csv"):
        table = run(f"{{id: t, data: {{file: {name}, {options}}}}}", {name: content}).table
        return [] if table.is_total is None else table.origin.rows[table.is_total].tolist()

    return totals


@pytest.fixture
def read(rows):
    """The rows of a CSV file, with the header first."""
    return lambda content, options="": rows(
        f"{{id: t, data: {{file: d.csv, {options}}}}}", {"d.csv": content}
    )
