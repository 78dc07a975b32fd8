import pytest

from glass.errors import BlockError

TABLE = "| k | v |\n|---|---|\n| a | 1 |\n"
ONE_ROW = [["k", "v"], ["a", 1]]
PRIVATE = "---\npublish: false\n---\n"


@pytest.fixture
def read(rows):
    return lambda data, files: rows(f"id: t\ndata:\n  {data}", files)


@pytest.mark.parametrize(
    ("reference", "path"),
    [
        ("[[sales.csv]]", "deep/down/sales.csv"),
        ("'[[Sales.csv|the sales]]'", "deep/sales.csv"),
        ("sales [old].csv", "sales [old].csv"),
        ("sales#1.csv", "sales#1.csv"),
    ],
)
def test_finding_a_file(read, reference, path):
    assert read(f"file: {reference}", {path: "k,v\na,1\n"}) == ONE_ROW


@pytest.mark.parametrize(
    ("reference", "message"),
    [
        ("sale.csv", "no file 'sale.csv'; did you mean 'data/sales.csv'"),
        ("data/*.json", "no file matches"),
        ("Gone.md#Trips", "no note 'Gone.md'"),
        ("https://example.org/d.csv", "use `url`"),
        ("../outside.csv", "outside the root"),
    ],
)
def test_a_file_that_is_not_there(read, reference, message):
    with pytest.raises(BlockError, match=message) as caught:
        read(f"file: {reference}", {"data/sales.csv": "k\n"})
    assert caught.value.line == 3


def test_a_glob_stacks_in_name_order_and_matches_columns_by_name(read):
    files = {
        "in/2.csv": "Net Sales;K;extra\n2;b;x\n",
        "in/1.csv": "k,net_sales\na,1\n",
        "in/3.json": '[{"k": "c", "net sales": 3.5}]',
        "in/4.csv": "",
        "in/~$3.xlsx": b"\x05\x00\x00\x00",
        "in/About.md": TABLE,
    }
    assert read("file: in/*", files) == [
        ["k", "net_sales", "extra"],
        ["a", 1, None],
        ["b", 2, "x"],
        ["c", 3.5, None],
    ]


def test_the_files_of_a_glob_settle_each_other(read):
    files = {"1.csv": "day;v;zip\n01/02/2026;1.200;10115\n", "2.csv": "day;v;zip\n25/02/2026;7,25;02134\n"}
    assert read("file: '*.csv'", files)[1:] == [["2026-02-01", 1200, "10115"], ["2026-02-25", 7.25, "02134"]]


def test_a_cell_of_a_glob_is_placed_in_its_own_file(run):
    files = {"1.csv": "v\n1\n2\n3\n", "2.csv": "v\n4\nfive\n", "3.csv": "v\n6\n"}
    with pytest.raises(BlockError, match=r"'five' in row 3 of 2\.csv"):
        run(
            "{id: t, data: {file: '*.csv'}, transformations: [{limit: {offset: 1, count: 9}}]}", files
        ).table.numbers("v")


def test_a_table_under_a_heading(read):
    note = "## Trips\n\n| Where | Cost |\n|---|--:|\n"
    note += "| [[Oslo trip\\|Oslo]] | **1,200** |\n| | |\n| Bern | 450 |\n^trips\n"
    expected = [["Where", "Cost"], ["Oslo", 1200], ["Bern", 450]]
    assert read("file: '#Trips'", {"note.md": PRIVATE + note}) == expected
    assert read("file: '#^trips'", {"note.md": note.replace("\n", "\r\n")}) == expected


@pytest.mark.parametrize("reference", ["'[[budget#^q1]]'", "Budget.md#Costs", "[[Budget]]", "'B*.md#Costs'"])
def test_a_table_in_another_note(read, reference):
    assert read(f"file: {reference}", {"Budget.md": f"# Costs\n\n{TABLE}\n^q1\n"}) == ONE_ROW


def test_a_cell_of_a_table_is_placed_on_its_line(run):
    table = run("{id: t, data: {file: B.md}}", {"B.md": f"Text.\n\n{TABLE}| b | two |\n"}).table
    with pytest.raises(BlockError, match=r"'two' in line 6 of B\.md"):
        table.numbers("v")


@pytest.mark.parametrize("data", ["file: Secret.md", "file: 'S*.md'", "from: Secret#d", "notes: 'S*.md'"])
def test_a_private_note_gives_rows_only_on_request(read, data):
    secret = f"---\npublish: false\nv: 1\n---\n{TABLE}\n```dg\n{{id: d, data: {{file: Secret.md}}}}\n```\n"
    with pytest.raises(BlockError, match="`private: true`"):
        read(data, {"Secret.md": secret})
    assert read(f"{data}\n  private: true", {})[1][-1] == 1


@pytest.mark.parametrize("reference", ["d", "#d", "[[#d]]", "[[note#d|the rows]]"])
def test_a_dataset_in_the_same_note(rows, reference):
    note = "```dg\n{id: d, data: {source: [{k: 1}]}}\n```\n"
    assert rows(f"id: t\ndata: {{from: '{reference}'}}", {"note.md": note}) == [["k"], [1]]


def test_a_dataset_may_be_typed_anew(read):
    files = {
        "Base.md": "```dg\n{id: d, data: {file: d.csv}}\n```\n",
        "d.csv": "day,zip,n\n01/02/2026,10115,1.234\n",
    }
    data = "from: '[[Base#d]]'\n  dateFormat: DD/MM/YYYY\n  types: {zip: text}"
    assert read(data, files)[1] == ["2026-02-01", "10115", 1.234]
    with pytest.raises(BlockError, match="no note 'Bass'"):
        read("from: Bass#d", files)


DAILY = {
    "Daily/2026-05-02.md": "---\nSleep: '6.5'\nwith: '[[Ann Lee|Ann]]'\nnote: tired\n---\n#health/sleep\n",
    "Daily/2026-05-01.md": "---\nsleep: 8\ntags: [Health]\nrun: {km: 5}\n---\n",
    "Daily/2026-05-03.md": "---\nsleep: 3\npublish: false\n---\n",
    "Daily/Plan.md": "---\ndate: 2026-04-30\n---\n#healthy\n",
}


def test_front_matter_as_rows(read):
    assert read("notes: Daily", DAILY) == [
        ["note", "date", "sleep", "tags", "run.km", "with", "note_property"],
        ["2026-05-01", "2026-05-01", 8, "Health", 5, None, None],
        ["2026-05-02", "2026-05-02", 6.5, "health/sleep", None, "Ann", "tired"],
        ["Plan", "2026-04-30", None, "healthy", None, None, None],
    ]


def test_choosing_notes(read):
    def names(data):
        return [row[0] for row in read(data, DAILY)[1:]]

    assert names("notes: Daily\n  tag: '#health'") == ["2026-05-01", "2026-05-02"]
    assert names("notes: Daily/2026-*\n  private: true") == ["2026-05-01", "2026-05-02", "2026-05-03"]
    with pytest.raises(BlockError, match="no notes in 'Weekly'"):
        names("notes: Weekly")
    with pytest.raises(BlockError, match="has the tag 'work'"):
        names("notes: Daily\n  tag: work")


def test_a_note_that_does_not_parse_is_not_left_out_in_silence(run):
    outcome = run("{id: t, data: {notes: Daily}}", DAILY | {"Daily/2026-05-04.md": "---\nsleep: [7\n---\n"})
    assert len(outcome.table) == 3
    assert "Daily/2026-05-04.md is left out" in outcome.warnings[0][1]


def test_a_glob_does_not_sweep_up_excluded_files(rows):
    files = {"glass.toml": 'exclude = ["pay/"]', "pay/a.csv": "v\n1\n", "open/a.csv": "v\n2\n"}
    with pytest.raises(BlockError, match="`exclude` hides"):
        rows("id: t\ndata: {file: '**/*.csv'}", files)
    assert rows("id: t\ndata: {file: '**/*.csv', private: true}") == [["v"], [2], [1]]
    assert rows("id: t\ndata: {file: pay/*.csv}") == [["v"], [1]]
