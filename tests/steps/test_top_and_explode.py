import json

import pytest

from glass.errors import BlockError

CSV = "k,v\na,1\nb,9\nc,2\nd,5\nb,1\n"


def test_top_renames_the_rest_and_changes_no_number(after):
    assert after(CSV, "top: {count: 2, column: k, by: v}")[1:] == [
        ["Other", 1],
        ["b", 9],
        ["Other", 2],
        ["d", 5],
        ["b", 1],
    ]


@pytest.mark.parametrize(
    ("csv", "keys", "names"),
    [
        (CSV, "count: 1, other: Rest", ["Rest", "b", "Rest", "Rest", "b"]),
        (CSV, "count: 4, by: v", list("abcdb")),
        ("k,v\na,1\nb,1\nc,1\n", "count: 2, by: v", ["a", "b", "Other"]),
        ("k,v\nOther,9\nb,2\nc,1\n", "count: 1, by: v", ["Other", "b", "Other"]),
        ("k,v\n3.10,5\n3.1,1\n3.9,2\n", "count: 1, by: v", ["3.10", "Other", "Other"]),
        ("k,v\na,\nb,-2\n,-1\n", "count: 2, by: v", ["Other", "b", None]),
    ],
)
def test_top_names(after, csv, keys, names):
    assert [row[0] for row in after(csv, f"top: {{column: k, {keys}}}")[1:]] == names


def test_the_rest_sorts_last_by_name_and_by_its_number_otherwise(after):
    steps = "top: {count: 1, column: k, by: v}", "aggregate: {groupBy: k, sum: v}"
    csv = "k,v\na,4\nz,5\nb,3\n"
    assert after(csv, *steps, "sort: k")[1:] == [["z", 5], ["Other", 7]]
    assert after(csv, *steps, "sort: [{column: v_sum, direction: desc}]")[1:] == [["Other", 7], ["z", 5]]


@pytest.mark.parametrize(
    ("lists", "items"),
    [
        ([["run", "swim"], [], ["run"]], [[0, "run"], [0, "swim"], [1, None], [2, "run"]]),
        (["a,b , c,", None], [[0, "a"], [0, "b"], [0, "c"], [1, None]]),
        ([[1, 2.5], [3]], [[0, 1], [0, 2.5], [1, 3]]),
        ([["Leith, North", "Ely"]], [[0, "Leith, North"], [0, "Ely"]]),
        ([["2026-03-01", "2026-03-02"]], [[0, "2026-03-01"], [0, "2026-03-02"]]),
        ([[{"sku": "a", "n": 2}, {"sku": "b"}]], [[0, "a", 2], [0, "b", None]]),
        ([5, 6], [[0, 5], [1, 6]]),
        ([[], []], [[0, None], [1, None]]),
    ],
)
def test_explode(rows, lists, items):
    data = json.dumps([{"id": place, "tags": each} for place, each in enumerate(lists)])
    assert (
        rows("{id: t, data: {file: d.json}, transformations: [explode: tags]}", {"d.json": data})[1:] == items
    )


def test_an_exploded_row_keeps_its_origin(refusal):
    csv = 'k,v\nx,"1, 2, 3"\ny,"4, five"\n'
    assert "'five' in row 3 of data.csv" in refusal(csv, "explode: v", "aggregate: {sum: v}")


def test_explode_keeps_to_the_limit(refusal):
    files = {"glass.toml": "[limits]\nrows = 2"}
    assert "it would give 3 rows" in refusal('k\n"a, b, c"\n', "explode: k", files=files)


@pytest.mark.parametrize(
    ("cells", "options", "items"),
    [
        (["1.200, 300", "1.300"], ", decimal: ','", [1200, 300, 1300]),
        (["01/02/2026, 03/02/2026"], ", dateFormat: DD/MM/YYYY", ["2026-02-01", "2026-02-03"]),
        ([["2026-01-31T23:30:00Z"], []], ", timezone: Europe/Berlin", ["2026-02-01T00:30:00+01:00", None]),
        (["1,200", "soon", "5"], ", decimal: .", ["1,200", "soon", "5"]),
        (["1,200, 300", "5"], ", decimal: .", [1200, 300, 5]),
        (["2,5 km", "3,5 km"], "", ["2,5 km", "3,5 km"]),
        (["1,2", "1,2,3"], "", [1, 2, 1, 2, 3]),
    ],
)
def test_items_are_read_as_their_source_writes_them(rows, cells, options, items):
    files = {"d.json": json.dumps([{"v": cell} for cell in cells])}
    found = rows(f"id: t\ndata: {{file: d.json{options}}}\ntransformations: [explode: v]", files)
    assert [item for [item] in found[1:]] == items


@pytest.mark.parametrize("last", ["1", "none", '"3, 4"'])
def test_answers_that_could_be_decimals_are_not_guessed_at(rows, refusal, last):
    csv = f'k,v\na,"1,2"\nb,{last}\n'
    assert "'1,2' in 'v' could be one number or a list" in refusal(csv, "explode: v")
    block = "id: t\ndata: {file: d.csv, types: {v: text}}\ntransformations: [explode: v]"
    assert [str(v) for _, v in rows(block, {"d.csv": csv})[1:3]] == ["1", "2"]


@pytest.mark.parametrize("cells", [["101,102", "103, 104"], ["red,1,2"]])
def test_doubtful_commas_are_refused_in_inline_rows_too(rows, cells):
    source = json.dumps([{"v": cell} for cell in cells])
    with pytest.raises(BlockError, match="could be one number or a list"):
        rows(f"id: t\ndata: {{source: {source}}}\ntransformations: [explode: v]")


def test_a_notes_field_keeps_its_thousands(rows):
    files = {"Daily/a.md": "[paid:: 1,200]", "Daily/b.md": "[paid:: 5] [paid:: 7]"}
    steps = "transformations: [explode: paid, select: paid]"
    assert rows(f"id: t\ndata: {{notes: Daily, fields: true}}\n{steps}", files)[1:] == [[1200], [5], [7]]
