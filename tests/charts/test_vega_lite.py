"""Specs going out, to be edited, and coming in, as `type: vega-lite`."""

import json
import os
import re
import subprocess
import sys

import altair as alt
import pytest
import vl_convert
from bs4 import BeautifulSoup
from charts.reading import Drawing, export_block
from pytest import approx

from glass import render_block, render_folder
from glass.errors import BlockError
from glass.limits import Limits
from glass.picture import Picture

SALES = "shop,kind,net.sales,mail\nQuay,Tools,10,heron\nAbbey,Paint,40,heron\nQuay,Paint,20,heron\n"
BAR = "type: bar\nx: shop\ny: net.sales\ncolor: kind\n"
OWN = """type: vega-lite
spec:
  mark: bar
  encoding:
    x: {field: shop}
    y: {field: net.sales, aggregate: sum}
"""


@pytest.fixture
def exported(run):
    return lambda text, csv=SALES: json.loads(
        export_block(run(f"{text}\ndata: data.csv", {"data.csv": csv}), "vega-lite")
    )


def redrawn(spec):
    return Drawing(Picture("", svg=vl_convert.vegalite_to_svg(spec)), [])


def test_an_export_has_the_columns_names_and_follows_its_rows(exported):
    spec = exported(BAR)
    fields = {name: spec["encoding"][name]["field"] for name in ("x", "y", "color")}
    assert fields == {"x": "shop", "y": "net\\.sales", "color": "kind"}
    rows = spec["data"]["values"]
    assert [(row["shop"], row["kind"], row["net.sales"]) for row in rows] == [
        ("Quay", "Tools", 10),
        ("Quay", "Paint", 20),
        ("Abbey", "Paint", 40),
    ]
    rows[0]["net.sales"] = 80
    tools, paint, abbey = redrawn(spec).boxes()
    assert (tools.height, paint.bottom, tools.fill) == (
        approx(2 * abbey.height),
        approx(tools.top),
        "#0072b2",
    )


def test_an_export_has_dates_groups_and_facets_of_vega_lites_own(exported):
    assert exported(f"{BAR}layout: group")["encoding"]["xOffset"]["field"] == "kind"
    spec = exported(
        "type: line\nx: day\ny: v\nfacet: s",
        "day,s,v\n2026-03-01,a,1\n2026-03-02,a,2\n2026-03-01,b,3\n2026-03-02,b,3\n",
    )
    assert (spec["facet"]["field"], spec["spec"]["encoding"]["x"]["type"]) == ("s", "temporal")
    assert spec["data"]["values"][2] == {"s": "b", "day": "2026-03-01", "v": 3}


def test_to_altair_gives_a_chart_that_can_be_edited_and_combined(write):
    chart = render_block(f"{BAR}data: data.csv", write({"data.csv": SALES})).to_altair()
    both = alt.vconcat(chart, chart.mark_point())
    drawn = redrawn(both.to_dict())
    assert (len(drawn.boxes()), len(drawn.dots())) == (3, 3)


def test_a_spec_is_drawn_over_the_rows_in_the_theme(chart):
    drawn = chart(f"title: Sales\n{OWN}", SALES)
    quay, abbey = drawn.boxes()
    assert quay.height / abbey.height == approx(30 / 40)
    assert (quay.fill, quay.tip) == (
        "var(--glass-series-1,#0072b2)",
        "shop: Quay\nSum of net.sales: 30",
    )
    assert {"Sales", "Quay"} <= set(drawn.texts)


def tables_of(drawn):
    tables = BeautifulSoup(drawn.html, "html.parser").select(".glass-values table")
    return [[[cell.text for cell in row] for row in table("tr")] for table in tables]


@pytest.mark.parametrize(
    ("spec", "rows"),
    [
        (
            "{mark: bar, encoding: {x: {field: shop}, y: {field: v, aggregate: sum}}}",
            [["shop", "Sum of v"], ["Quay", "30"], ["Abbey", "40"]],
        ),
        (
            "{mark: {type: line, point: true}, encoding: {x: {field: kind}, y: {field: v, aggregate: max}}}",
            [["kind", "Max of v"], ["Paint", "40"], ["Tools", "10"]],
        ),
        (
            "{mark: tick, transform: [filter: datum.v > 10], encoding: {x: {field: v}, row: {field: shop}}}",
            [["shop", "v"], ["Abbey", "40"], ["Quay", "20"]],
        ),
        (
            "{facet: {field: kind}, spec: {mark: bar, encoding: {x: {aggregate: count}}}}",
            [["kind", "Count of Records"], ["Paint", "2"], ["Tools", "1"]],
        ),
        (
            "{mark: {type: bar, description: '<b>'}, encoding: {x: {aggregate: count}}}",
            [["Value"], ["<b>"]],
        ),
    ],
)
def test_a_spec_has_one_table_of_just_the_values_that_it_draws(chart, spec, rows):
    [(head, *body)] = tables_of(chart(f"type: vega-lite\nspec: {spec}", SALES.replace("net.sales", "v")))
    assert (head, sorted(body)) == (rows[0], sorted(rows[1:]))


def test_a_cell_that_reads_like_a_field_is_not_split_in_the_table(chart):
    drawn = chart(OWN, "shop,net.sales\na; b: c,1\nQuay,2\n")
    assert ["shop: a; b: c; Sum of net.sales: 1"] in tables_of(drawn)[0]


def test_only_what_a_spec_names_is_published(chart, exported):
    text = OWN.replace("mark: bar", "mark: {type: bar, tooltip: {content: data}}")
    assert not re.search("heron|Tools", chart(text, SALES).html + json.dumps(exported(text)))


@pytest.mark.parametrize(
    "part",
    [
        "mark: {type: bar, fill: 'url(https://example.org/a)'}",
        "mark: {type: bar, blend: {expr: \"'normal; background: url(//example.org)'\"}}",
        "mark: {type: bar, fill: {expr: \"'ur' + 'l(https://example.org/a)'\"}}",
        "mark: {type: bar, href: 'javascript:example.org'}",
    ],
)
def test_a_spec_puts_no_address_in_the_page(chart, part):
    drawn = chart(OWN.replace("mark: bar", part), SALES)
    assert len(drawn.boxes()) == 2 and "example.org" not in drawn.html


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ("mark: bar", "mark: bra", 4, "did you mean 'bar'"),
        ("field: shop", "field: shpo", 6, "did you mean 'shop'"),
        ("aggregate: sum", "agregate: sum", 7, "did you mean 'aggregate'"),
        ("mark: bar", "mark: {type: bar, opacity: much}", 4, "`mark.opacity`"),
        ("mark: bar", "title: Sales", 3, "'mark' is a required"),
        ("mark: bar", "mark: image", 4, "load nothing"),
        ("mark: bar", "layer: [{mark: bar, data: {url: data.csv}}]", 4, "load nothing"),
        ("mark: bar", "layer: [{mark: bar, data: {sequence: {start: 0, stop: 1000000000}}}]", 4, "`marks`"),
        ("mark: bar", "data: {values: []}", 4, "remove its `data`"),
        ("mark: bar", "mark: bar\n  transform: [{calculate: '1 +', as: z}]", 3, "cannot draw"),
    ],
)
def test_a_mistake_in_a_spec_is_located(chart, old, new, line, words):
    with pytest.raises(BlockError, match=re.escape(words)) as caught:
        chart(OWN.replace(old, new), SALES)
    assert caught.value.line == line


def test_the_ids_of_a_spec_depend_only_on_its_picture(chart):
    text = OWN + "    color: {field: net.sales, type: quantitative}\n"
    first, other, again = (chart(text, csv).html for csv in (SALES, SALES.replace("40", "41"), SALES))
    ids = set(re.findall(r' id="(.*?)"', first))
    assert first == again and ids == set(re.findall(r"url\(#(.*?)\)", first)) != set()
    assert not any(each in other for each in ids)


@pytest.mark.parametrize("zone", ["America/Los_Angeles", "Asia/Tokyo"])
@pytest.mark.slow
def test_the_dates_of_a_spec_are_as_written_in_any_time_zone(write, zone):
    spec = "{mark: tick, encoding: {x: {field: day, timeUnit: yearmonthdate, type: ordinal}}}"
    note = (
        write(
            {
                "a.csv": "day\n2026-03-01\n",
                "a.md": f"```dg\n{{type: vega-lite, data: a.csv, spec: {spec}}}\n```\n",
            }
        )
        / "a.md"
    )
    command = [sys.executable, "-m", "glass", "export", note, "--format", "svg"]
    assert ">Mar 01, 2026<" in subprocess.check_output(command, env=os.environ | {"TZ": zone}, text=True)


@pytest.mark.slow
def test_a_spec_that_runs_away_is_stopped_and_the_next_is_drawn(chart):
    slow = "transform: [{density: v, steps: 50000}]\n  mark: line\n  encoding: {x: {field: density}}"
    csv = "v\n" + "\n".join(map(str, range(50_000)))
    with pytest.raises(BlockError, match="`spec_seconds`"):
        chart(f"type: vega-lite\nspec:\n  {slow}", csv, limits=Limits(spec_seconds=1))
    assert len(chart(OWN, SALES).boxes()) == 2


@pytest.mark.parametrize(
    "name", ["constructor", "__proto__", "toString", "a]\\", "a\\b", 'Size 5"', "it's", "[a]", "a.b"]
)
@pytest.mark.parametrize(
    "keys",
    [
        "bar\nx: @\ny: v\ncolor: s",
        "line\nx: s\ny: v\ncolor: @",
        "bar\nx: s\ny: v\nfacet: @",
        "pie\nx: @\ny: v",
        "bar\nx: @\ny: v\ncolor: @",
        "bar\nx: s\ny: v\ncolor: @\nlayout: group",
        "sankey\nnetwork: {source: @, target: s}\nlabels: false",
    ],
)
def test_vega_draws_an_export_whatever_its_columns_and_categories_are_called(exported, name, keys, caplog):
    cell = '"' + name.replace('"', '""') + '"'
    csv = f"{cell},s,v\n{cell},x,1\n{cell},y,2\nwren,x,3\nwren,y,4\n"
    drawn = redrawn(exported("type: " + keys.replace("@", json.dumps(name)), csv))
    assert {name, "wren"} <= set(drawn.texts)
    assert not re.search("NaN|undefined", drawn.svg) and "ERROR" not in caplog.text


@pytest.mark.parametrize(
    ("csv", "kind", "label"),
    [
        ("d,n\n2025-11-01,1\n2026-01-01,2\n", "ordinal", "2025-11-01"),
        ("d,n\n2020,1\n2030,2\n", "temporal", "2024"),
    ],
)
def test_days_and_years_read_as_they_are_written(chart, csv, kind, label):
    encoding = f"{{x: {{field: d, type: {kind}}}, y: {{field: n, type: quantitative}}}}"
    assert label in chart(f"type: vega-lite\nspec: {{mark: point, encoding: {encoding}}}", csv).texts


def test_a_spec_of_its_own_shares_the_notes_colours(tmp_path):
    rows = "data: {source: [{kind: Tools, v: 1}, {kind: Paint, v: 2}, {kind: Nails, v: 3}]}"
    own = "type: vega-lite\nspec: {mark: bar, encoding: {y: {field: kind}, color: {field: kind}}}"
    blocks = (f"```data-glass\n{each}\n{rows}\n```\n" for each in ("type: pie\nx: kind\ny: v", own))
    (tmp_path / "note.md").write_text("".join(blocks), "utf-8")
    (tmp_path / "glass.toml").write_text('colors = {Nails = "#ff0000"}', "utf-8")
    render_folder(tmp_path, tmp_path / "site", cache=False)
    page = BeautifulSoup((tmp_path / "site/note.html").read_text("utf-8"), "html.parser")
    slices, bars = (
        [each["fill"] for each in page.select(f".role-mark.mark-{mark} path")] for mark in ("arc", "rect")
    )
    assert bars == slices and bars[2] == "#ff0000"


def test_an_event_among_weekly_bars_is_exported_with_its_own_date(tmp_path):
    rows = "data: {source: [{week: 2026-01-05, v: 1}, {week: 2026-01-12, v: 2}, {week: 2026-01-19, v: 3}]}"
    block = f"type: bar\nx: week\ny: v\nmarks: [{{type: rule, x: 2026-01-14}}]\n{rows}"
    rule = render_block(block, root=tmp_path).to_altair().to_dict()
    assert '"2026-01-14"' in json.dumps(rule)


def test_a_chart_that_is_exported_by_the_pixel_has_its_values_too(run):
    made = run("type: funnel\nx: shop\ny: net.sales\ndata: {file: data.csv}", {"data.csv": SALES})
    rows = [row for each in json.loads(export_block(made, "vega-lite"))["datasets"].values() for row in each]
    assert {(row["shop"], row["net.sales"]) for row in rows if "shop" in row} == {("Quay", 30), ("Abbey", 40)}
