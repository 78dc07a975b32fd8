"""A block of every kind from the gallery, through each way out of glass."""

import json
import re
import struct
from xml.etree import ElementTree

import pytest
import vl_convert
from bs4 import BeautifulSoup
from charts import gallery
from charts.reading import SVG, export_block
from markdown import markdown
from markdown_it import MarkdownIt

from glass import render_folder
from glass.charts.kinds import KINDS
from glass.hooks import glass_plugin

pytestmark = pytest.mark.slow

TEXT_KINDS = ("table", "value")


def titled(kind):
    return f"title: A {kind}\n" + re.sub(r"(?m)^(title|alt):.*\n?", "", gallery.BY_KIND[kind])


def texts_of(svg):
    return ["".join(text.itertext()) for text in ElementTree.fromstring(svg).iter(f"{SVG}text")]


@pytest.mark.parametrize("kind", KINDS)
def test_as_a_file_of_each_format(run, kind, caplog):
    made = run(titled(kind), gallery.DATA)
    svg, png, pdf, spec = (export_block(made, format) for format in ("svg", "png", "pdf", "vega-lite"))
    size = [float(ElementTree.fromstring(svg).get(side)) for side in ("width", "height")]
    assert struct.unpack(">II", png[16:24]) == pytest.approx([2 * side for side in size], abs=2)
    assert list(map(float, re.search(rb"/MediaBox \[0 0 (\S+) (\S+)\]", pdf).groups())) == pytest.approx(size)
    for picture in (svg.decode(), vl_convert.vegalite_to_svg(json.loads(spec))):
        assert f"A {kind}" in texts_of(picture)
        assert len(texts_of(picture)) > 1
        assert not re.search("NaN|undefined", picture)
    assert "ERROR" not in caplog.text


def test_in_the_markdown_copy_and_through_both_libraries(write, tmp_path, caplog):
    note = gallery.note(map(titled, KINDS))
    folder = write(gallery.DATA | {"all.md": note})

    assert list(render_folder(folder, tmp_path / "copy", format="markdown").diagnostics) == []
    copy = BeautifulSoup(MarkdownIt().render((tmp_path / "copy/all.md").read_text("utf-8")), "html.parser")
    for kind, image in zip([kind for kind in KINDS if kind not in TEXT_KINDS], copy("img"), strict=True):
        assert image["alt"].startswith(f"A {kind}")
        assert f"A {kind}" in texts_of((tmp_path / "copy" / image["src"]).read_bytes())
    assert {f"A {kind}" for kind in TEXT_KINDS} <= {each.text for each in copy("strong")}

    options = {"path": str(folder / "all.md"), "root": str(folder)}
    pages = (
        markdown(note, extensions=["glass", "extra"], extension_configs={"glass": options}),
        MarkdownIt().use(glass_plugin, **options).render(note),
    )
    first, second = (BeautifulSoup(page, "html.parser").select("figure.glass") for page in pages)
    assert first == second
    for kind, figure in zip(KINDS, first, strict=True):
        assert figure.select_one("[aria-label]")["aria-label"].startswith(f"A {kind}")
    assert caplog.text == ""
