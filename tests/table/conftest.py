import pytest


@pytest.fixture
def table(run):
    def table(csv, options="", locale=""):
        block = f"{{id: t, {f'locale: {locale},' if locale else ''} data: {{file: d.csv, {options}}}}}"
        return run(block, {"d.csv": csv}).table

    return table


@pytest.fixture
def column_table(table):
    """A table with these cells in its second column."""

    def column_table(*cells, name="v", options="", locale=""):
        csv = f"k,{name}\n" + "".join(f'x,"{cell}"\n' for cell in cells)
        return table(csv, f"header: true, {options}", locale)

    return column_table
