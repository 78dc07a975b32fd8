import pytest

STRAY = "k,v\na,9\nb,twelve\nc,10\nd,NA\ne,100\n"


def test_all_seven_steps(after):
    csv = """day,buyer,price,units,shop,off
2026-01-04,B-901,200,2,Quay,0.1
2026-01-19,B-902,50,1,Quay,0
2026-01-20,B-903,80,-1,Hill,0
2026-02-02,B-904,30,5,Hill,0.2
2026-01-27,B-906,60,2,Abbey,0
2026-03-01,B-907,10,1,Abbey,0.5
"""
    assert after(
        csv,
        "{type: filter, configuration: {where: {units: {gt: 0}}}}",
        """derive: {columns: {net: price * units * (1 - off), margin: net * 0.25,
             month: "day.split('-').slice(0, 2).join('-')"}}""",
        "aggregate: {groupBy: [shop, month], sum: [net, margin], avg: [price], count: [buyer]}",
        "sort: {by: [{column: net_sum, direction: desc}, month]}",
        "select: [shop, month, net_sum, margin_sum, price_avg, buyer_count]",
        "rename: {mapping: {shop: Shop, net_sum: Net Sales}}",
        "limit: 3",
    ) == [
        ["Shop", "month", "Net Sales", "margin_sum", "price_avg", "buyer_count"],
        ["Quay", "2026-01", 410, 102.5, 125, 2],
        ["Abbey", "2026-01", 120, 30, 60, 1],
        ["Hill", "2026-02", 120, 30, 30, 1],
    ]


def test_derive_replaces_a_column_in_place_and_passes_arrays_on(after):
    step = """derive: {columns: {s: "s.split('-')", first: "s[0]", n: n + 1, twice: n * 2}}"""
    assert after("s,n\nab-c,1\n", step) == [["s", "n", "first", "twice"], ["ab,c", 2, "ab", 4]]


def test_a_stray_word_does_not_turn_adding_into_joining(after, refusal):
    assert "'twelve' in row 3 of data.csv" in refusal(STRAY, "derive: {columns: {w: (v ?? 0) + 1}}")
    mended = after(STRAY, """derive: {columns: {w: "v == 'twelve' ? 12 : v", x: w + 1}}""", "select: [w, x]")
    assert mended[1:] == [[9, 10], [12, 13], [10, 11], [None, None], [100, 101]]


def test_text_used_as_numbers_keeps_its_decimal_comma(after):
    steps = ["filter: k != 'c'", "derive: {columns: {v: v * 2}}"]
    assert after("k;v\na;1.200\nb;2,5\nc;none yet\n", *steps)[1:] == [["a", 2400], ["b", 5]]
    steps = ["derive: {columns: {w: v ?? 0}}", "limit: 2", "aggregate: {sum: w}"]
    assert after("k;v\na;1.200\nb;2,5\nc;none yet\n", *steps)[1] == [1202.5]


@pytest.mark.parametrize("step", ["aggregate: {sum: [v]}", "aggregate: {max: [v]}", "sort: [v]"])
def test_a_stray_word_among_numbers_is_shown(refusal, step):
    assert "'twelve' in row 3 of data.csv" in refusal(STRAY, step)


def test_numbers_work_once_the_stray_word_is_filtered_out(after):
    steps = ["filter: {where: {v: {ne: twelve}}}", "aggregate: {sum: [v], max: [v]}"]
    assert after(STRAY, *steps)[1] == [119, 100]


def test_aggregate_keeps_blank_keys_and_invents_no_zeros(after):
    step = "aggregate: {groupBy: k, max: v, sum: v, count: v, first: v, last: v, std: v, countDistinct: v}"
    assert after("k,v\nz,\nz,1\n,5\nb,\nz,3\nz,2\n", step) == [
        ["k", "v_max", "v_sum", "v_count", "v_first", "v_last", "v_std", "v_countDistinct"],
        ["z", 3, 6, 3, 1, 2, 1, 3],
        [None, 5, 5, 1, 5, 5, None, 1],
        ["b", None, None, 0, None, None, None, 0],
    ]


def test_aggregate_of_the_whole_table(after):
    csv = "k,v,day\nb,2,2026-03-01\nC,4,2025-01-01\nb,9,\n"
    step = "aggregate: {count: true, median: [v], min: [k, day], max: [k]}"
    assert after(csv, step)[1] == [3, 4, "b", "2025-01-01", "C"]
    assert after(csv, "limit: 0", step)[1] == [0, None, None, None, None]


def test_sums_do_not_drift(after):
    assert after("v\n" + "0.1\n" * 10_000, "aggregate: {sum: v, avg: v}")[1] == [1000, 0.1]


def test_sort_is_stable_ignores_case_and_puts_missing_last(after):
    csv = "k,n\napple,1\n,2\nZinc,3\nbeet,4\nBeet,5\nÉclair,6\nfig,7\nedge,8\n"
    for direction, order in {"asc": "14568732", "desc": "37864512"}.items():
        sorted_rows = after(csv, f"sort: {{by: {{column: k, direction: {direction}}}}}")[1:]
        assert "".join(str(n) for _, n in sorted_rows) == order


def test_dates_among_words_are_never_sorted_as_text(after, refusal):
    csv = "day,n\nMar 1 2026,1\nTBD,2\nApr 1 2026,3\nDec 1 2025,4\n"
    assert "'TBD' in row 3" in refusal(csv, "sort: day")
    assert after(csv, "filter: day != 'TBD'", "sort: day", "select: n")[1:] == [[4], [1], [3]]
    assert after(csv, "filter: {where: {day: 2026-04-01}}", "select: n")[1:] == [[3]]


def test_select_rename_and_limit(after):
    csv = "a,b,c\n1,2,3\n4,5,6\n7,8,9\n"
    steps = ["rename: {mapping: {A: b, b: a}}", "select: {exclude: [c]}", "limit: {offset: 1, count: 1e15}"]
    assert after(csv, *steps) == [["b", "a"], [4, 5], [7, 8]]
    assert after(csv, "limit: {offset: 1e30}") == [["a", "b", "c"]]


@pytest.mark.parametrize(
    ("step", "message"),
    [
        ("rename: {mapping: {a: b}}", "two columns would be called 'b'"),
        ("rename: {mapping: {a: x, b: x}}", "two columns would be called 'x'"),
        ("rename: {mapping: {a: x, A: y}}", "renamed twice"),
        ("select: {exclude: [a, b, count]}", "no column is left"),
        ("select: {}", "`columns`"),
        ("aggregate: {}", "groupBy"),
        ("aggregate: {groupBy: count, count: true}", "name of a `groupBy` column"),
        ("sort: [cont]", "did you mean 'count'"),
    ],
)
def test_mistake(refusal, step, message):
    assert message in refusal("a,b,count\n1,2,3\n", step)


def test_units_are_kept_where_they_stay_true(run, block):
    steps = [
        "derive: {columns: {same: rate, scaled: rate * 100}}",
        "window: {column: cost, op: share, as: part}",
        "aggregate: {avg: [same, scaled, part], sum: cost, max: cost, count: cost}",
    ]
    table = run(block(*steps), {"data.csv": "rate,cost\n5%,$3\n7%,$4\n"}).table
    assert [column.unit for column in table.columns.values()] == ["%", "", "%", "$", "$", ""]


def test_dates_in_doubt_can_be_passed_along_but_not_used(after, refusal):
    csv = "day,v\n01/02/2026,1\n03/04/2026,2\n"
    steps = ["derive: {columns: {copy: day}}", "sort: [v]", "sql: SELECT * FROM data"]
    assert after(csv, *steps, "select: [v]")[1:] == [[1], [2]]
    for use in ("sort: [copy]", "filter: copy > '2026'", "sql: SELECT copy FROM data"):
        assert "dateFormat" in refusal(csv, *steps, use, "select: [v]")


EVERY_STEP = [
    "filter: {where: {k: {contains: a}, v: {gt: 1}, day: 2026}}",
    """derive: {columns: {m: "v ? day.slice(0, 7) + k : 'x'", one: 1}}""",
    "aggregate: {groupBy: [k, day], sum: v, median: v, min: k, last: day, countDistinct: k}",
    "sort: [k, day]",
    "select: [k]",
    "rename: {mapping: {k: key}}",
    "limit: 5",
    "join: {data: {file: data.csv}, on: k}",
    "pivot: {index: day, columns: k, values: v}",
    "unpivot: [v, k]",
    *(f"window: {{column: v, op: {op}, groupBy: k}}" for op in ("cumsum", "diff", "rank", "share")),
    "window: {column: v, op: rollingAvg, size: 2}",
    "sql: SELECT k, v FROM data",
]


@pytest.mark.parametrize("step", EVERY_STEP)
@pytest.mark.parametrize("data", ["{source: []}", "{file: data.csv}", "{file: header.csv}"])
@pytest.mark.slow
def test_no_rows_pass_through(run, step, data):
    files = {"data.csv": "k,v,day\na,2,2026-01-01\n", "header.csv": "k,v,day\n"}
    text = f"id: t\ndata: {data}\ntransformations:\n- limit: 0\n- {step}"
    assert len(run(text, files).table) == 0


def test_no_rows_are_counted_as_zero(rows):
    assert rows("{id: t, data: {source: []}, transformations: [aggregate: {count: true}]}")[1] == [0]


def test_a_row_of_totals_is_not_summed_with_the_rows_it_totals(after):
    csv, total = "k,v\na,1.5\nb,2\n{},3.5\n", "aggregate: {sum: v}"
    assert after(csv.format("Total:"), total) == [["v_sum"], [3.5]]
    assert after(csv.format("Total"), "filter: k != 'Total'", total) == [["v_sum"], [3.5]]
    assert after(csv.format("c"), total) == [["v_sum"], [7]]
