"""A long file is read in pieces and its repeated cells are kept as codes. Neither may show."""

import json
import random
import re

import pandas as pd
import pytest

from glass.errors import BlockError
from glass.sources.formats.wide import WideText

STEPS = [
    "",
    "filter: price > 5 && shop != 'Quay'",
    "filter: {where: {shop: {gt: Mill}, day: {lt: 2026-03-09}}}",
    "filter: {where: {shop: [Quay, null]}}",
    "derive: {columns: {month: 'day.slice(0, 7)', who: shop + note, twice: price * 2}}",
    "aggregate: {groupBy: [shop, {day: week}, version], sum: price, max: note, countDistinct: note}",
    "sort: [shop, {column: price, direction: desc}]",
    "top: {column: shop, count: 1, by: price}",
    "unpivot: [shop, note]",
    "explode: note",
    "window: {column: price, op: share, groupBy: shop}",
    "join: {data: {source: [{shop: Mill, town: Ayr}]}, on: shop, how: full}",
]


def made_up(seed, rows=3000):
    choose = random.Random(seed).choice
    prices = choose([["1.5", "20", "7.25", ""], ["$1.50", '"$1,200"', "n/a", "0"], ['"1,5"', '"20,75"', ""]])
    days = choose([["2026-03-01", "2026-03-20", ""], ["01/03/2026", "20/03/2026", "-"]])
    notes = ["plain", '"a, b"', '"two\nlines"', '"say ""hi"""', "café", ""]
    cells = [days, ["Mill", "Quay", "Dock", ""], prices, ["3.1", "3.10", "4"], notes]
    lines = [",".join([str(row), *map(choose, cells)]) for row in range(rows)]
    lines[choose(range(rows))] = "7,2026-03-02,Mill" if "2026" in days[0][:4] else "7,02/03/2026,Mill"
    return "\n".join(["Sales", "", "id,day,shop,price,version,note", *lines, "", "Source: made up"])


def shown(table):
    return {
        name: (column.kind, column.unit, column.as_spelt().to_arrow().to_pylist())
        for name, column in table.columns.items()
    }


@pytest.fixture
def in_small_pieces(monkeypatch):
    monkeypatch.setattr("glass.sources.formats.content.CHUNK_BYTES", 30_000)
    monkeypatch.setattr("glass.sources.formats.delimited._SAMPLE_BYTES", 10_000)
    monkeypatch.setattr("glass.table.dictionaries.LEAST_ROWS", 100)


@pytest.mark.parametrize("seed", range(len(STEPS)))
@pytest.mark.slow
def test_pieces_and_codes_give_the_same_rows(run, monkeypatch, in_small_pieces, seed):
    block = f"id: t\ndata: {{file: NAME.csv}}\ntransformations: [{STEPS[seed] and '{' + STEPS[seed] + '}'}]"
    files = dict.fromkeys(["coded.csv", "plain.csv"], made_up(seed))
    coded = run(block.replace("NAME", "coded"), files)
    loaded = next(coded.run.stages()).table
    assert all(isinstance(loaded.frame[name].dtype, pd.CategoricalDtype) for name in ("day", "shop", "price"))
    monkeypatch.undo()
    monkeypatch.setattr("glass.table.dictionaries.LEAST_ROWS", 10**9)
    plain = run(block.replace("NAME", "plain"), files)
    assert len(plain.table) and shown(coded.table) == shown(plain.table)


def test_a_stray_cell_in_a_late_piece_is_named_with_its_row(run, in_small_pieces):
    text = "shop,price\n" + "Mill,2\n" * 20_000 + "Mill,soon\n" + "Quay,3\n" * 10
    with pytest.raises(BlockError, match=r"'soon' in row 20002 of d\.csv"):
        run("{id: t, data: {file: d.csv}, transformations: [aggregate: {sum: price}]}", {"d.csv": text})


def test_an_open_quote_in_a_late_piece_is_named_with_its_line(run, in_small_pieces):
    text = "shop,price\n" + '"Old\nMill",2\n' * 10_000 + '"Quay,3\n' + "Dock,4\n" * 20_000
    with pytest.raises(BlockError, match=r"line 20002 of d\.csv opens a quote"):
        run("{id: t, data: {file: d.csv}}", {"d.csv": text})


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_the_encoding_may_show_only_in_the_last_piece(run, in_small_pieces, encoding):
    text = "shop,price\n" + "Mill,2\n" * 20_000 + "Café,3\n"
    table = run("{id: t, data: {file: d.csv}}", {"d.csv": text.encode(encoding)}).table
    assert table["shop"].values.value_counts().to_dict() == {"Mill": 20_000, "Café": 1}


def test_skipped_rows_may_fill_the_first_pieces(run, in_small_pieces):
    text = "a remark\n" * 9000 + "shop,price\n" + "Mill,2\n" * 9000
    table = run("{id: t, data: {file: d.csv, skipRows: 9000}}", {"d.csv": text}).table
    assert table["price"].values.sum() == 18_000


def wide(rows, *last_rows, **changed):
    """Twenty columns with gaps. `changed` gives a column's cells by its name."""
    choose = random.Random(rows).choice
    cells = {"id": lambda row: f"A-{row}", "day": lambda _: choose(["2026-03-01", "2026-03-20"])}
    for place in range(6):
        cells[f"shop{place}"] = lambda _: choose(["Mill", "Quay", '"Dock, old"', ""])
        cells[f"price{place}"] = lambda _: choose(["1.5", "20", "7.25", ""])
        cells[f"code{place}"] = lambda row: f"B{row}"
    cells |= changed
    lines = [",".join(make(row) for make in cells.values()) for row in range(rows)]
    return "\n".join(["Sales", "", ",".join(cells), *lines, *last_rows])


@pytest.fixture
def split_columns(monkeypatch):
    """The places of the columns that were split off the middle of a wide file."""
    places, split = set(), WideText._split

    def noting(self, place, piece):
        split(self, place, piece)
        if piece is self._pieces[len(self._pieces) // 2]:
            places.update(piece.columns)

    monkeypatch.setattr(WideText, "_split", noting)
    return places


WIDE_STEPS = [
    "",
    "filter: price4 > 5, sort: [shop5], limit: 40",
    "filter: code3 != 'B7', rename: {mapping: {price5: cost}}, select: [cost, shop4]",
    "select: [shop3, price3, price4], unpivot: [price3, price4]",
    "derive: {columns: {price5: price2 * 2}}, window: {column: price5, op: share}",
    "join: {data: {source: [{shop4: Mill, town: Ayr}]}, on: shop4, how: full}",
]


@pytest.mark.parametrize("steps", WIDE_STEPS)
@pytest.mark.parametrize("pattern", ["NAME-1.csv", "NAME-*.csv"])
@pytest.mark.slow
def test_columns_that_are_read_late_give_the_same_rows(run, monkeypatch, in_small_pieces, steps, pattern):
    listed = re.sub(r", (?=(sort|limit|rename|select|unpivot|window):)", "}, {", steps)
    block = f"id: t\ndata: {{file: '{pattern}'}}\ntransformations: [{listed and '{' + listed + '}'}]"
    texts = [wide(1500, "", "A-x,2026-03-02,Mill", "", "Source: made up"), wide(900)]
    files = {f"{name}-{at}.csv": text for name in ("late", "all") for at, text in enumerate(texts, 1)}
    late = run(block.replace("NAME", "late"), files)
    assert next(late.run.stages()).table.unread
    monkeypatch.setattr("glass.sources.formats.wide.NARROW", 100)
    at_once = run(block.replace("NAME", "all"), files)
    assert len(at_once.table) and list(shown(late.table).items()) == list(shown(at_once.table).items())


def test_a_wide_file_is_read_only_for_the_columns_that_are_used(rows, in_small_pieces, split_columns):
    steps = "[filter: price5 > 2, sort: [shop4], aggregate: {groupBy: [shop4], max: Price5}]"
    found = rows(f"{{id: t, data: {{file: d.csv}}, transformations: {steps}}}", {"d.csv": wide(3000)})
    assert found[1:] == [["Dock, old", 20], ["Mill", 20], ["Quay", 20], [None, 20]]
    assert split_columns == {0, 1, 2, 14, 18}


@pytest.mark.parametrize("kind", ["bar", "line", "scatter", "heatmap"])
def test_a_chart_of_a_wide_file_reads_only_its_columns(write, glass, in_small_pieces, split_columns, kind):
    keys = "x: shop4, y: shop5, color: price4" if kind == "heatmap" else "x: price4, y: price5, color: shop5"
    chart = f"{{type: {kind}, {keys}, data: {{file: d.csv}}, transformations: [filter: price0 > 2]}}"
    note = f"```data-glass\n{chart}\n```\n"
    result = glass("render", write({"note.md": note, "d.csv": wide(3000)}), "-o", "site", "--no-cache")
    assert result.exit_code == 0, result.output
    assert split_columns == {0, 1, 2, 3, 15, 17, 14 if kind == "heatmap" else 18}


def test_a_wide_dataset_is_read_only_for_the_columns_of_its_charts(
    write, glass, in_small_pieces, split_columns
):
    blocks = "{id: all, data: {file: d.csv}}", "{type: bar, x: shop4, y: price5, data: {from: all}}"
    note = "".join(f"```data-glass\n{block}\n```\n" for block in blocks)
    result = glass("render", write({"note.md": note, "d.csv": wide(3000)}), "-o", "site", "--no-cache")
    assert result.exit_code == 0, result.output
    assert split_columns == {0, 1, 2, 14, 18}


def test_a_wide_file_may_start_with_empty_columns(rows, in_small_pieces):
    lines = [",".join(f"n{at}" for at in range(14)), *[",".join("2" * 14)] * 3000]
    block = "{id: t, data: {file: d.csv}, transformations: [filter: n1 > 1, aggregate: {sum: n9}]}"
    assert rows(block, {"d.csv": "".join(f",,,{line}\n" for line in lines)})[1] == [6000]


def test_messages_know_the_columns_that_were_not_read(run, in_small_pieces):
    with pytest.raises(BlockError, match="did you mean 'weight'"):
        text = wide(3000, weight=str)
        run("{id: t, data: {file: d.csv}, transformations: [select: [wieght]]}", {"d.csv": text})


@pytest.mark.parametrize(
    ("used", "evidence", "expected"),
    [("01/02/2026", "25/03/2026", "2026-02-01"), ("01/02/2026", "03/25/2026", "2026-01-02")],
)
def test_an_unused_column_settles_the_order_of_a_used_one(rows, in_small_pieces, used, evidence, expected):
    text = wide(3000, due=lambda _: used, paid=lambda row: evidence if row == 1500 else used)
    block = "{id: t, data: {file: d.csv}, transformations: [select: [due], limit: 1]}"
    assert rows(block, {"d.csv": text})[1] == [expected]


def test_an_unused_column_makes_a_decimal_mark_doubtful(run, in_small_pieces):
    text = wide(3000, **{f"price{at}": lambda _: '"1,5"' for at in range(6)}, net=lambda _: "1.200")
    with pytest.raises(BlockError, match="nothing settles which mark"):
        run("{id: t, data: {file: d.csv}, transformations: [aggregate: {sum: net}]}", {"d.csv": text})


def test_a_filter_retypes_a_column_that_is_read_later(rows, in_small_pieces):
    text = wide(3000, net=lambda row: "pending" if row == 1500 else "2")
    block = "{id: t, data: {file: d.csv}, transformations: [filter: id != 'A-1500', aggregate: {sum: net}]}"
    assert rows(block, {"d.csv": text})[1] == [5998]


@pytest.mark.parametrize("label", ["Total", ""])
def test_a_wide_file_has_its_total_found(totals, in_small_pieces, label):
    header = ",".join(["year", "a", "b", "shop", *(f"n{at}" for at in range(12))])
    lines = [f"2026,1,1,s{row}" + ",2" * 12 for row in range(3000)]
    assert totals("\n".join([header, *lines, f",3000,3000,{label}" + ",6000" * 12])) == [3002]


def test_a_wide_file_has_its_subtotals_found(totals, in_small_pieces):
    lines = [",".join([*(f"n{at}" for at in range(12)), "town", "shop"])]
    for town in range(1000):
        lines += [f"{'2,' * 12}t{town},Mill", f"{'3,' * 12}t{town},Quay", f"{'5,' * 12}t{town},"]
    assert totals("\n".join(lines)) == list(range(4, 3002, 3))


def made_up_records(seed):
    choose = random.Random(seed).choice
    values = {
        "day": ["2026-03-01", "2026-03-02T10:00:00", None],
        "price": [1, 2.5, -3, None],
        "paid": [True, False, None],
        "note": ["", "a\nb", "café", "007"],
        "shop": [{"name": "Mill", "at": {"x": 1}}, {"name": "Quay"}, {}, None],
    }
    return [{key: choose(own) for key, own in values.items() if choose(range(9))} for _ in range(1500)]


LAYOUTS = {
    "lines": lambda rows: "\n".join(map(json.dumps, rows)) + "\n",
    "spaced lines": lambda rows: "\ufeff" + "\r\n\r\n".join(map(json.dumps, rows)),
    "list": lambda rows: json.dumps(rows, separators=(",", ":")),
    "indented list": lambda rows: json.dumps(rows, indent=2, ensure_ascii=False) + "\n",
}
LAST_ROWS = [
    {},
    {"price": "soon"},
    {"price": 2**60 + 1},
    {"new": 1},
    {"note": "},{"},
    {"note": [{}, {}]},
    None,
]


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("last", LAST_ROWS, ids=str)
@pytest.mark.slow
def test_json_rows_are_those_of_the_same_list_in_a_wrapper(run, in_small_pieces, layout, last):
    rows = [*made_up_records(len(layout)), last]
    files = {"bare.json": LAYOUTS[layout](rows), "wrapped.json": json.dumps({"data": rows})}
    bare, wrapped = (run(f"{{id: t, data: {{file: {name}}}}}", files).table for name in files)
    assert list(shown(bare).items()) == list(shown(wrapped).items())
    if last == {}:
        assert isinstance(bare.frame["note"].dtype, pd.CategoricalDtype)


@pytest.mark.parametrize("end", ['{"a":1} {"a":1}]', '{"a":1}', '{"a":1},]', '{"a":1}]]'])
def test_a_mistake_at_the_end_of_a_long_json_list_is_named(run, in_small_pieces, end):
    with pytest.raises(BlockError, match="is not valid JSON at line 9001"):
        run("{id: t, data: {file: d.json}}", {"d.json": "[" + '{"a":1},\n' * 9000 + end})


@pytest.mark.parametrize("different", [2, 126, 127, 128, 300])
@pytest.mark.slow
def test_padded_files_of_a_glob_share_their_codes(run, in_small_pieces, different):
    lines = [f"s{row % different} , {row % different}.0 " for row in range(1000)]
    files = {
        "1.csv": "\n".join(["shop , price ", *lines]),
        "2.csv": "\n".join(["shop,price", *["s1,"] * 200]),
    }
    for name, rows in [("1.csv", 1000), ("'*.csv'", 1200)]:
        table = run(f"{{id: t, data: {{file: {name}}}}}", files).table
        assert isinstance(table.frame["shop"].dtype, pd.CategoricalDtype)
        assert (len(table), table["shop"].values.nunique()) == (rows, different)
        assert table["price"].values.sum() == sum(row % different for row in range(1000))
        assert table["price"].as_spelt().values[1] == "1.0"
