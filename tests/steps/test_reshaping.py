import pytest

SALES = "shop,v\nQuay,1\n,2\nHill,3\n"
SHOPS = {"other.csv": "shop,town,v\nAbbey,Ely,5\nQuay,Leith,10\n,Nowhere,20\nQuay,Cork,30\n"}
MONTHS = "m,k,v\nJan,a,1\nJan,b,8\nFeb,a,3\nFeb,b,\nMar,a,0\nMar,b,2\nApr,a,3\n"


def join(settings):
    return f"join: {{data: {{file: other.csv}}, {settings}}}"


def test_join_keeps_the_left_order_and_matches_no_missing_key(after):
    header, matched = ["shop", "v", "town", "v_right"], [["Quay", 1, "Leith", 10], ["Quay", 1, "Cork", 30]]
    left_only = [[None, 2, None, None], ["Hill", 3, None, None]]
    right_only = [["Abbey", None, "Ely", 5], [None, None, "Nowhere", 20]]
    for how, rest in {"inner": [], "left": left_only, "full": left_only + right_only}.items():
        assert after(SALES, join(f"on: shop, how: {how}"), files=SHOPS) == [header, *matched, *rest]


def test_join_on_keys_with_other_names(after):
    other = {"other.csv": "K,when,v,v_right\na,2026-01-02,5,6\na,2026-01-01,7,8\n"}
    assert after("k,day,v\na,1 Jan 2026,1\n", join("on: {k: k, day: when}"), files=other) == [
        ["k", "day", "v", "v_right_right", "v_right"],
        ["a", "2026-01-01", 1, 7, 8],
    ]


def test_join_matches_numbers_with_the_codes_that_spell_them(after):
    other = {"other.csv": "zip,town\n02134,Allston\n10115,Berlin\nSW1,London\n"}
    assert after("zip\n10115\n2134\n", join("on: zip, how: full"), files=other)[1:] == [
        ["10115", "Berlin"],
        ["2134", "Allston"],
        ["SW1", "London"],
    ]


@pytest.mark.parametrize("key", ["2026-01-01", "Quay"])
def test_join_refuses_keys_that_cannot_match(refusal, key):
    assert "no row can match" in refusal("k\n1\n", join("on: k"), files={"other.csv": f"k,w\n{key},2\n"})


def test_join_warns_when_nothing_matches(run, block):
    [(line, warning)] = run(block(join("on: shop")), {"data.csv": "shop\nquay\n"} | SHOPS).warnings
    assert line == 4 and "'quay'" in warning and "'Abbey'" in warning


def test_a_stray_word_on_the_right_is_not_blamed_on_the_left_file(refusal):
    other = {"other.csv": "k,w\nx,1\ny,2\na,oops\n"}
    assert "'oops' in row 1;" in refusal("k\na\n", join("on: k"), "aggregate: {sum: w}", files=other)


def test_join_says_which_side_lacks_the_key(refusal):
    assert "in the joined data: unknown column 'k'" in refusal("k\n1\n", join("on: k"), files=SHOPS)


def test_pivot(after):
    assert after(MONTHS + "Apr,,9\n", "pivot: {index: m, columns: k, values: v}") == [
        ["m", "a", "b", "(blank)"],
        ["Jan", 1, 8, None],
        ["Feb", 3, None, None],
        ["Mar", 0, 2, None],
        ["Apr", 3, None, 9],
    ]


def test_pivot_names_columns_after_numbers_as_they_were_written(after):
    assert after("k,year,v\na,2026,x\n", "pivot: {index: k, columns: year, values: v}")[0] == ["k", "2026"]


def test_unpivot(after):
    assert after("k,2025,2026\na,1,\nb,3,4\n", "unpivot: {columns: [2025, 2026], as: [year, v]}") == [
        ["k", "year", "v"],
        ["a", "2025", 1],
        ["b", "2025", 3],
        ["a", "2026", None],
        ["b", "2026", 4],
    ]


def test_unpivot_still_shows_a_stray_word(after, refusal):
    csv, steps = "k;x;y\na;1,5;2,5\nb;3;soon\n", ["unpivot: [x, y]", "aggregate: {sum: value}"]
    assert "'soon' in row 3 of data.csv" in refusal(csv, *steps)
    assert after(csv, steps[0], "filter: value != 'soon'", steps[1])[1] == [7]


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ("op: cumsum", [1, 9, 12, None, 12, 14, 17]),
        ("op: cumsum, groupBy: k", [1, 8, 4, None, 4, 10, 7]),
        ("op: rollingAvg, size: 2, groupBy: k", [1, 8, 2, 8, 1.5, 2, 1.5]),
        ("op: diff, groupBy: k", [None, None, 2, None, -3, None, 3]),
        ("op: diff, size: 2, groupBy: k", [None, None, None, None, -1, -6, 0]),
        ("op: diff, size: 1e30", [None] * 7),
        ("op: pctChange, groupBy: k", [None, None, 2, None, -1, None, None]),
        ("op: rank", [5, 1, 2, None, 6, 4, 2]),
        ("op: share, groupBy: m", [1 / 9, 8 / 9, 1, None, 0, 1, 1]),
    ],
)
def test_window(after, settings, expected):
    header, *body = after(MONTHS, f"window: {{column: v, {settings}}}")
    assert header[-1] == "v_" + settings.split()[1].rstrip(",")
    assert [row[-1] for row in body] == expected


@pytest.mark.parametrize(
    ("step", "message"),
    [
        ("pivot: {index: k, columns: v, values: m}", "'k' = 'a' and 'v' = '3' (row 8 of data.csv is one)"),
        ("pivot: {index: k, columns: v, values: m}", "`aggregate`"),
        ("unpivot: {columns: v, as: [k, x]}", "already a column 'k'"),
        ("unpivot: {columns: v, as: x}", "two different names"),
        ("window: {column: v, op: rollingAvg}", "needs `size`"),
        ("window: {column: v, op: cumsum, size: 3}", "takes no `size`"),
        ("window: {column: m, op: cumsum}", "'Jan' in row 2"),
    ],
)
def test_mistake(refusal, step, message):
    assert message in refusal(MONTHS, step)


@pytest.mark.parametrize(
    ("step", "size"),
    [
        ("join: {data: {file: data.csv}, on: k}", 25),
        ("pivot: {index: m, columns: k, values: v}", 8),
        ("unpivot: [m, k]", 14),
        ("sql: SELECT a.v FROM data a, data b", 49),
    ],
)
def test_the_limit_on_rows_is_exact(after, refusal, step, size):
    assert len(after(MONTHS, step, files={"glass.toml": f"[limits]\nrows = {size}"})) > 1
    assert "`rows`" in refusal(MONTHS, step, files={"glass.toml": f"[limits]\nrows = {size - 1}"})


def test_explosions_are_counted_and_not_built(refusal):
    csv = "k,n\n" + "".join(f"a,{n}\n" for n in range(100_000))
    assert "10,000,000,000 rows" in refusal(csv, "join: {data: {file: data.csv}, on: k}")
    assert "10,000,000,000 cells" in refusal(csv, "pivot: {index: n, columns: n, values: k}")
