"""The mistakes of a first block, each with the words that mend it."""

import pytest

from glass.errors import BlockError

CSV = "k,v,w,read\na,1,,yes\nb,2,,no\n"
BAR = "type: bar\nx: k\ny: v\n"
STEP = f"{BAR}transformations:\n- "


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("type:bar\nx: k", 2, "a space after the colon"),
        (f"{BAR} color: k", 5, "indented too far"),
        (f"{BAR}title: Sales: by shop", 5, '"Sales: by shop"'),
        (f"{BAR}scales:\n  color: {{range: [#f00]}}\ntitle: a", 6, "starts with #"),
        (f"{BAR}scales: {{y: {{format: $,.0f}}}}", 5, "the comma ends the value '$'"),
        (f"{BAR}scales: {{y: {{min: 0}}}}", 5, "domain: [0, 100]"),
        (f"{BAR}file: a.csv", 5, "indent it under `data`"),
        (f"{BAR}fill: k", 5, "use `color`"),
        (f"{BAR}sort: v", 5, "under `transformations`"),
        (f"{BAR}color: steelblue", 5, "range: ['steelblue']"),
        ("type: dot", 2, "did you mean 'scatter'?"),
        ("type: bar\nx: k\ny: SUM(v)", 4, "sum: [v]}` makes 'v_sum'"),
        ("type: bar\nx: k\ny: v_avg", 4, "avg: [v]}` makes 'v_avg'"),
        ("type: bar\nx: k\ny: count", 4, "count: true"),
        ("type: bar\nx: k\ny: v * 2", 4, "`derive`"),
        ("type: bar\nx: k\ny: read", 4, "types: {read: boolean}"),
        (f"{STEP}rename: {{mapping: {{v: Net}}}}", 4, "step 1 renames it, so write 'Net'"),
        (f"{STEP}aggregate: {{sum: v}}", 3, "keeps only its `groupBy` columns"),
        (f"{STEP}groupBy: k", 6, "- aggregate:"),
        (f"{STEP}sort: v desc", 6, "{column: v, direction: desc}"),
        (f"{STEP}sort: {{v: desc}}", 6, "direction: desc"),
        (f"{STEP}derive: {{n: v}}", 6, "under `columns`"),
        (f"{STEP}derive: {{columns: {{n: k.slice(0, 1)}}}}", 6, "put the whole value in quotes"),
        (f"{STEP}derive: {{columns: {{n: v > 1 ? 'a' : 'b'}}}}", 6, "put quotes around an expression"),
        (f'{STEP}filter: "v" > 1', 6, "quoted whole"),
        (f"{STEP}filter: k LIKE 'a%'", 6, "x.includes"),
        (f"{STEP}filter: v > 50%", 6, "0.5"),
        (f"{STEP}filter: v > $5", 6, "without its currency sign"),
        (f"{STEP}filter: COALESCE(w, 0)", 6, "x ?? 0"),
    ],
)
def test_a_mistake_says_how_to_mend_it(chart, text, line, words):
    with pytest.raises(BlockError) as caught:
        chart(text, CSV)
    assert words in caught.value.message and caught.value.line == line


@pytest.mark.parametrize(
    ("data", "words"),
    [
        ("{source: [{k: a, v: 1,200}]}", "the comma ends the value '1'"),
        ("\n source:\n  k,v\n  a,1", "source: |"),
    ],
)
def test_inline_rows_are_not_misread(run, data, words):
    with pytest.raises(BlockError) as caught:
        run(f"id: a\ndata: {data}")
    assert words in caught.value.message


def test_an_empty_value_in_braces_is_missing(rows):
    assert rows("id: a\ndata: {source: [{é: ü, v: , w: 1}]}") == [["é", "v", "w"], ["ü", None, 1]]


def test_no_break_spaces_from_a_web_page_are_spaces(rows):
    assert rows("id: a\ndata:\n  source:\n  - {k: a, v: 1}".replace(" ", "\xa0")) == [["k", "v"], ["a", 1]]
    assert rows("id: a\ndata:\n  source:\n  - k: a\xa0b")[1] == ["a\xa0b"]


def test_an_empty_chart_names_its_empty_column(chart):
    [(said, _)] = chart(f"{STEP}derive: {{columns: {{v: v - w}}}}", CSV).warnings
    assert "'v' is missing in every row" in said and "?? 0" in said


def test_a_stray_word_among_dates_does_not_make_them_categories(chart):
    csv = "day,v\n25/03/2026,1\n29/03/2026,2\nClosing balance,3\n"
    with pytest.raises(BlockError, match="used as dates, but has 'Closing balance' in row 4"):
        chart("type: line\nx: day\ny: v", csv)


@pytest.mark.parametrize("truths", [("true", "false"), ("yes", "no")])
def test_days_done_have_one_colour_whichever_comes_first(chart, truths):
    def fills(first, second):
        boxes = chart("type: heatmap\nx: x\ny: y\ncolor: c", f"x,y,c\na,a,{first}\nb,a,{second}\n").boxes()
        return [box.fill for box in boxes]

    assert fills(*truths) == fills(*truths[::-1])[::-1]
