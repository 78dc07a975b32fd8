"""A comment's, a formula's or a fence's mark in an awkward place loses no text and gives none away."""

import pytest

from glass import render_folder

CHART = "```data-glass\n{type: bar, x: k, y: v, data: {source: [{k: ash, v: 1, own: heron}]}}\n```\n"


@pytest.mark.parametrize(
    "text",
    [
        "Shown 100%% sure.\n\nMore\n\n%% heron %%",
        "Shown 5%% and %%heron%%",
        "Shown 5%% today.\n\n%%heron%%\n\nand 7%% end",
        "Shown\n\n$$\na %% remark\n$$\n\n%%heron%%",
    ],
)
def test_a_stray_mark_does_not_turn_a_comment_inside_out(build, text):
    site = build({"note.md": text})
    assert "Shown" in site.article.text and "heron" not in site.article.text
    assert "never closed" in site.said[0]


@pytest.mark.parametrize("code", ["mermaid\ngraph TD\n%% layout\n%% more", "python\n%%time\nrun()"])
def test_code_in_a_comment_does_not_close_it(build, code):
    site = build({"note.md": f"Shown\n\n%%\n```{code}\n```\nheron\n%%\n\nEnd"})
    assert ([each.text for each in site.article.select("p, pre")], site.said) == (["Shown", "End"], [])


def test_a_comment_on_its_own_line_keeps_its_neighbours_apart(build):
    article = build({"note.md": "Text\n%%c%%\n---\n\n> [!note] a\n%%c%%\n> [!tip] b\n"}).article
    assert (article.p.text, len(article.select("hr")), len(article.select(".callout"))) == ("Text", 1, 2)


@pytest.mark.parametrize("after", [" ^eq1", ".", " where it holds"])
def test_a_formula_ends_at_a_closer_that_has_text_after_it(build, after):
    article = build({"note.md": f"$$\nx = 1\n$${after}\n\n## Head\n\n$$\ny = 2\n$$\n"}).article
    assert ([each.text for each in article.select("math")], article.h2.text) == (["x=1", "y=2"], "Head")


@pytest.mark.parametrize(
    "above", ["<details>\n<summary>Chart</summary>", "<br>", "<div>\n```sql\nSELECT 1\n```\n<pre>a</pre>"]
)
def test_a_block_right_under_html_is_drawn(build, tmp_path, above):
    site = build({"note.md": f"{above}\n{CHART}</details>\n"})
    assert site.report.charts == 1 and "heron" not in str(site.article)
    render_folder(tmp_path / "vault", tmp_path / "copy", format="markdown")
    assert (tmp_path / "copy/note.md").read_text().startswith(f"{above}\n\n![")


def test_a_footnote_that_a_later_one_replaces_is_reported(build):
    site = build({"note.md": "A[^1]\n\n[^1]: first\n\nB[^1]\n\n[^1]: second\n"})
    assert site.said == [
        "note.md:3: warning: a later footnote has this label too, and takes its place; rename one"
    ]


def test_a_task_in_progress_is_not_ticked(build):
    boxes = build({"note.md": "- [/] a\n- [x] b\n"}).article.select("input")
    assert [box.has_attr("checked") for box in boxes] == [False, True]


def test_a_quoted_block_right_under_html_is_not_run(build):
    site = build({"note.md": f"<details>\n````markdown\n{CHART}````\n</details>\n\n## After"})
    assert (site.report.charts, site.article.h2.text) == (0, "After")
