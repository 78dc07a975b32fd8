import pytest

from glass.errors import BlockError

FILES = {"data.csv": "k,n,total\na,1,1\nb,1,-2\na,2,\n"}


def checking(checks, data="{file: data.csv}"):
    return f"id: t\ndata: {data}\nchecks:\n- {checks}"


@pytest.mark.parametrize(
    "check", ["notNull: [k, n]", "unique: [k, n]", "rowCount: {min: 3, max: 3}", "n > 0", "expression: k"]
)
def test_passing(run, check):
    assert len(run(checking(check), FILES).table) == 3


@pytest.mark.parametrize(
    ("check", "problem"),
    [
        ("expression: total > 0", "2 of 3 rows broke it, the first at row 3 of data.csv"),
        ("notNull: [k, total]", "1 of 3 rows broke it, at row 4 of data.csv"),
        ("unique: [k]", "1 of 3 rows broke it, at row 4 of data.csv, which repeats 'k' = 'a'"),
        ("rowCount: {max: 2}", "there are 3 rows"),
        ("rowCount: {min: 4, max: 9}", "there are 3 rows"),
    ],
)
def test_failing(run, check, problem):
    with pytest.raises(BlockError) as raised:
        run(checking(check), FILES)
    assert (raised.value.line, raised.value.message) == (4, f"the check `{check}` failed: {problem}")


def test_no_rows_break_only_a_row_count(run):
    assert len(run(checking("{notNull: k, unique: k, expression: k > 0}", "{source: []}")).table) == 0
    with pytest.raises(BlockError, match="there are 0 rows"):
        run(checking("rowCount: {min: 1}", "{source: []}"))
