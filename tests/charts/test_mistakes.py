import random
import re

import pytest
from charts.random_blocks import random_block
from charts.reading import Drawing, draw_block

from glass.charts.kinds import KINDS
from glass.errors import BlockError
from glass.limits import Limits

CSV = "k,v,stray\na,1,1\nb,2,2\nc,3,3\nd,4,oops\n"
BAR = "type: bar\nx: k\ny: v\n"


@pytest.mark.parametrize(
    ("block", "line", "words"),
    [
        ("type: word-cloud\nx: k\ny: v", 2, "does not draw the type 'word-cloud'"),
        ("type: heatmap\nx: k\ny: k\nvalue: v", 5, "`color` names the amounts"),
        ("type: calendar\nx: k\ny: v", 4, "`color` names the amounts"),
        ("type: sankey\nsource: k", 3, "write `network: {source"),
        ("type: bar\nx: {field: k}\ny: v", 3, "write just 'k'"),
        ("type: table\ncolumns: [k, v]", 3, "a `select` step"),
        ("type: table\ncolumns: {v: {format: ,.0f}}", 3, 'as in ",.0f"'),
        (f"{BAR}transformations:\n  - filter: v != None", 6, "did you mean `null`"),
        ("type: scater", 2, "did you mean 'scatter'"),
        ("type: bar\nx: k", 2, "needs `y`; the columns are 'k', 'v'"),
        ("type: bar\nx: k\ny: vv", 4, "did you mean 'v'"),
        ("type: bar\nx: k\ny: stray", 4, "'oops' in row 5"),
        ("type: bar\nx: v\ny: stray", 4, "'oops' in row 5"),
        ("type: bar\nx: stray\ny: k", 3, "'oops' in row 5"),
        ("type: line\nx: stray\ny: v", 3, "'oops' in row 5"),
        ("type: scatter\nx: v\ny: stray", 4, "'oops' in row 5"),
        ("type: histogram\nx: stray", 3, "'oops' in row 5"),
        ("type: heatmap\nx: k\ny: v\ncolor: stray", 5, "'oops' in row 5"),
        ("type: pie\nx: k\ny: [v, v]", 4, "one `y` column"),
        (f'{BAR}scales:\n  y: {{format: "\');alert(1)"}}', 6, "not a d3 format"),
        (f"{BAR}scales:\n  y: {{format: 999999999d}}", 6, "not a d3 format"),
        (f"{BAR}scales:\n  y: {{type: logg}}", 6, "did you mean 'log'"),
        (f"{BAR}scales:\n  y: {{type: band}}", 6, "gives the amounts"),
        (f"{BAR}scales:\n  y: {{domain: [1]}}", 6, "two different values"),
        (f"{BAR}scales:\n  y: {{domain: [0, lots]}}", 6, "needs a number here, not 'lots'"),
        (f"{BAR}scales:\n  y: {{type: log, domain: [0, 9]}}", 6, "above 0"),
        (f"{BAR}scales:\n  x: {{range: [red, blue]}}", 6, "in pixels"),
        (f"{BAR}scales:\n  color: {{scheme: viridus}}", 6, "did you mean 'viridis'"),
        (f"{BAR}scales:\n  color: {{range: ['url(x)']}}", 6, "'url(x)' is not a colour"),
        (f"{BAR}marks:\n  - rule", 6, "a rule needs"),
        (f"{BAR}marks:\n  - {{type: rule, x: z}}", 6, "unknown 'k' category 'z'"),
        (f"{BAR}marks:\n  - {{type: trend, y: 1}}", 6, "takes no `y`"),
    ],
)
@pytest.mark.slow
def test_a_mistake_is_located_and_explained(chart, block, line, words, caplog):
    with pytest.raises(BlockError) as caught:
        chart(block, CSV)
    assert words in caught.value.message
    assert caught.value.line == line
    assert caplog.text == ""


@pytest.mark.parametrize(
    ("kind", "key"),
    [
        ("line", "layout: percent"),
        ("bar", "bins: 3"),
        ("bar", "size: v"),
        ("pie", "facet: k"),
        ("pie", "color: v"),
        ("boxplot", "marks: [trend]"),
        ("bar", "scales: {y: {scheme: set2}}"),
        ("bar", "scales: {x: {format: d}}"),
    ],
)
@pytest.mark.slow
def test_a_key_that_does_nothing_is_a_warning(chart, kind, key):
    [(message, line)] = chart(f"type: {kind}\nx: k\ny: v\n{key}", CSV).warnings
    assert ("does nothing" in message, line) == (True, 5)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("source", ["'[]'", "'k,v'"])
@pytest.mark.slow
def test_no_rows_is_a_warning_and_a_figure(run, kind, source):
    keys = "x: k\ny: v\ncolor: v\ntime: k\ngeo: g\nspec: {}\ndimensions: [k, v]\ntitle: T"
    drawn = Drawing(*draw_block(run(f"type: {kind}\n{keys}\ndata: {{source: {source}}}")))
    assert drawn.texts == ["No data", "T"]
    assert drawn.warnings[-1][0].startswith("no rows")


@pytest.mark.parametrize("kind", ["bar", "line", "area", "pie", "boxplot"])
def test_no_values_is_a_warning_and_a_figure(chart, kind):
    drawn = chart(f"type: {kind}\nx: k\ny: v", "k,v\na,\nb,\n")
    assert (drawn.texts, len(drawn.warnings)) == (["No data"], 1)


@pytest.mark.parametrize(
    ("block", "limit"),
    [
        (BAR, "categories"),
        (f"{BAR}color: k", "series"),
        (f"{BAR}facet: k", "series"),
        (BAR, "marks"),
        ("type: table", "marks"),
    ],
)
def test_limits_refuse_just_past_them(chart, block, limit):
    assert chart(block, CSV, limits=Limits(**{limit: 4})).html
    with pytest.raises(BlockError, match=f"past the limit of 3 .*`{limit}`"):
        chart(block, CSV, limits=Limits(**{limit: 3}))


@pytest.mark.filterwarnings("error")
@pytest.mark.slow
def test_any_block_gives_a_picture_or_a_located_error(run, caplog):
    drawn = 0
    for seed in range(200):
        try:
            picture, _ = draw_block(run(random_block(random.Random(seed))))
        except BlockError as error:
            assert error.line == 1, seed
        else:
            assert not re.search(r"NaN|undefined|Infinity|\bnan\b|\n", Drawing(picture, []).html), seed
            drawn += 1
    assert drawn > 100
    assert caplog.text == ""


@pytest.mark.parametrize(
    ("block", "words"),
    [
        (f"{BAR}title: Our #1 product", "YAML reads '#1 product' as a comment"),
        (f"{BAR}scales: {{y: {{range: [0, 100]}}}}", "use `domain`"),
        ("id: sales\nx: k\ny: v", "this is a dataset and draws nothing"),
    ],
)
def test_what_is_likely_not_meant_is_a_warning(glass, write, block, words):
    vault = write({"note.md": f"```data-glass\n{block}\ndata: {{file: data.csv}}\n```", "data.csv": CSV})
    assert words in glass("check", vault).stderr


@pytest.mark.parametrize(
    ("data", "words"),
    [
        ("source: |\n    k,v\n    a,1\n    transformations:\n      - limit: 1", "move it left"),
        ("source: '[[Budget]]'", "use `file`, `from` or `url`"),
        ("- {k: a, v: 1}", "put the rows under `source:`"),
    ],
)
def test_misplaced_rows_are_refused(glass, write, data, words):
    assert words in glass("check", write({"note.md": f"```data-glass\n{BAR}data:\n  {data}\n```"})).stderr
