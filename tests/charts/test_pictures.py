"""What every kind of picture has in common, in a page and as a file."""

import json
import re
import struct
from concurrent.futures import ThreadPoolExecutor
from random import Random

import altair as alt
import jsonschema
import orjson
import pytest
import vl_convert
from charts.hard_cases import HARD_CASES
from charts.reading import Drawing, context_of, draw_block, export_block

from glass.block.section import keys_of
from glass.charts import batches, engine_process
from glass.charts.drawing import draw
from glass.charts.kinds import KINDS
from glass.charts.output.spec import CanvasSpec
from glass.picture import Picture
from glass.resumable import run_in_step

CSV = "k,s,v,email\nwren,x,1,someone@example.org\n"
GEO = '{"type": "Polygon", "id": "wren", "coordinates": [[[0, 0], [1, 0], [1, 1]]]}'
NETWORKS = [kind for kind in KINDS if "network" in keys_of(KINDS[kind].settings)]
BLOCKS = {kind: f"type: {kind}\nx: k\ny: v" for kind in KINDS} | {
    **{kind: f"type: {kind}\nnetwork: {{source: k, target: s}}" for kind in NETWORKS},
    **{kind: f"type: {kind}\ndimensions: [k, v]" for kind in ("parallel-sets", "parallel-coords")},
    "contour": "type: contour\nx: v\ny: v",
    "bar-race": "type: bar-race\nx: k\ny: v\ntime: s",
    "candlestick": "type: candlestick\nx: k\nopen: v\nhigh: v\nlow: v\nclose: v",
    "range": "type: range\nx: [v, v]\ny: k",
    "calendar": "type: calendar\nx: d\ntransformations: [derive: {columns: {d: \"'2026-03-02'\"}}]",
    "map": "type: map\ngeo: map.json\nkey: k\ncolor: v",
    "histogram": "type: histogram\nx: v",
    "heatmap": "type: heatmap\nx: k\ny: s\ncolor: v",
    "value": "type: value\ny: v",
    "table": "type: table\ntransformations: [select: [k, v]]",
    "vega-lite": "type: vega-lite\nspec: {mark: tick, encoding: {x: {field: v}, y: {field: k}}}",
}
SCHEMA = jsonschema.Draft7Validator(alt.vegalite.v6.schema.core.load_schema())


@pytest.fixture
def outcome(run):
    return lambda text, csv=CSV: run(f"{text}\ndata: {{file: data.csv}}", {"data.csv": csv, "map.json": GEO})


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.slow
def test_exports_are_valid_stand_alone_and_hold_only_what_is_drawn(outcome, kind):
    made = outcome(f"{BLOCKS[kind]}\ntitle: Birds\ncaption: Made up")
    spec, svg = (export_block(made, format).decode() for format in ("vega-lite", "svg"))
    SCHEMA.validate(json.loads(spec))
    texts = Drawing(Picture("", svg=svg), []).texts
    assert {"Birds", "Made up"} <= set(texts)
    redrawn = Drawing(Picture("", svg=vl_convert.vegalite_to_svg(spec)), []).texts
    assert {"Birds", "Made up", "wren"} & set(texts) <= set(redrawn)
    assert not re.search("var\\(|currentColor", spec + svg)
    assert not re.search("someone|email", spec + svg + draw_block(made)[0].html)


@pytest.mark.parametrize("name", HARD_CASES)
@pytest.mark.slow
def test_what_is_drawn_and_what_is_exported_are_valid_vega_lite(run, name, monkeypatch, caplog):
    specs, in_parts = [], CanvasSpec.in_parts
    monkeypatch.setattr(CanvasSpec, "in_parts", lambda spec: specs.append(spec.to_dict()) or in_parts(spec))
    made = run(HARD_CASES[name])
    draw_block(made, "print")
    exported = export_block(made, "vega-lite", "print").decode()
    for spec in (
        orjson.loads(orjson.dumps(specs[0] | {"datasets": {}}, option=orjson.OPT_SERIALIZE_NUMPY)),
        json.loads(exported),
    ):
        SCHEMA.validate(spec)
    assert "NaN" not in vl_convert.vegalite_to_svg(exported)
    assert caplog.text == ""


@pytest.mark.parametrize("kind", [kind for kind in KINDS if kind not in ("table", "value", "vega-lite")])
@pytest.mark.slow
def test_a_chart_is_the_same_alone_and_in_a_batch(outcome, kind, monkeypatch):
    random = Random(kind)

    def made_up():
        rows = [
            f"{k},{s},{random.randint(1, 9)},\n" for k, s in zip(["wren", *"abcde"], "xyxyxy", strict=True)
        ]
        size = f"\nwidth: {random.randint(500, 700)}\nheight: {random.randint(350, 450)}"
        return outcome(BLOCKS[kind] + size, "k,s,v,email\n" + "".join(rows[: random.randint(4, 6)]))

    def keep(number):
        together[number] = yield from draw(context_of(blocks[number], True))

    blocks, together, sizes, submit = [made_up() for _ in range(6)], {}, [], batches.submit
    alone = [draw_block(each)[0] for each in blocks]
    monkeypatch.setattr("glass.resumable._SMALL_SECONDS", float("inf"))
    monkeypatch.setattr(batches, "submit", lambda *given: sizes.append(len(given[-1])) or submit(*given))
    monkeypatch.setattr(batches, "call", lambda *_: pytest.fail("the batch failed"))
    run_in_step([map(keep, range(6))])
    assert [together[number].html for number in range(6)] == [each.html for each in alone]
    assert max(sizes) > 1


def test_files_have_the_size_that_the_block_gives(outcome):
    made = outcome(f"{BLOCKS['bar']}\nwidth: 500\nheight: 300")
    assert b'width="500" height="300"' in export_block(made, "svg")
    assert struct.unpack(">II", export_block(made, "png")[16:24]) == (1000, 600)
    assert export_block(made, "pdf").startswith(b"%PDF")
    assert 'viewBox="0 0 640 400"' in draw_block(outcome(BLOCKS["bar"]))[0].html


def test_a_caption_in_a_file_moves_nothing_else(outcome):
    plain, captioned = (
        export_block(outcome(BLOCKS["bar"] + more), "svg").decode() for more in ("", "\ncaption: Made up")
    )
    level_axis = r'role-axis" aria-hidden="true"><g transform="[^"]*'
    assert re.search(level_axis, plain)[0] == re.search(level_axis, captioned)[0]


def test_a_chart_has_a_description_a_caption_and_its_values(chart):
    drawn = chart(f"{BLOCKS['bar']}\ntitle: Birds\ncaption: A & B", "k,v\nwren,1\ncrow,4000\n")
    assert (
        drawn.root.get("aria-label")
        == "Birds. Bar chart of v by k. Its 2 values range from 1 (wren) to 4,000 (crow)."
    )
    assert "<figcaption>A &amp; B</figcaption>" in drawn.html
    assert "<th>crow</th><td>4,000</td>" in drawn.html.partition("<details")[2]
    assert chart(f"{BLOCKS['bar']}\nalt: My own words", CSV).root.get("aria-label") == "My own words"


def test_for_markdown_the_picture_is_a_file_and_the_caption_is_text(chart):
    picture = chart(f"{BLOCKS['bar']}\ncaption: From 2 * me", CSV, medium="markdown").picture
    assert (picture.html, picture.markdown) == ("", "*From 2 &#42; me*")
    assert 'fill="#0072b2"' in picture.svg


def test_a_wrapped_title_is_one_text_with_its_words(chart):
    title = "A title of so many words that no chart is wide enough for it, " * 2 + "東京都千代田区" * 9
    assert title in chart(f"{BLOCKS['bar']}\ntitle: {title}", CSV).texts


@pytest.mark.parametrize("kind", ["bar", "line", "pie"])
@pytest.mark.parametrize(
    "text", ["a.b[0]'", "</svg><script>", '"]) + x + (["', "__proto__", "\\u0041 &amp; $1", "<text "]
)
def test_any_name_and_any_cell_stays_text(outcome, kind, text):
    cell, key = '"' + text.replace('"', '""') + '"', json.dumps(text)
    made = outcome(f"type: {kind}\nx: k\ny: {key}\ntitle: {key}", f"k,{cell}\n{cell},1\nx\vy,2\n")
    drawn = Drawing(*draw_block(made))
    assert drawn.texts.count(text.strip()) == (2 if kind == "pie" else 3)
    assert "x y" in drawn.texts
    assert "<script" not in drawn.html


@pytest.mark.slow
def test_the_bytes_do_not_depend_on_order_or_thread_and_hold_no_ids(run):
    outcomes = [run(text) for text in list(HARD_CASES.values())[::3]]
    alone = [draw_block(each)[0].html for each in outcomes]
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(lambda each: draw_block(each)[0].html, outcomes[::-1]))
    assert together[::-1] == alone
    assert not re.search(r" id=|url\(", "".join(alone))
    assert alt.utils.schemapi.DEBUG_MODE


def test_the_engine_may_reach_no_url():
    assert engine_process.call("vl_convert:get_config")["allowed_base_urls"] == []
