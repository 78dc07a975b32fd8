"""`dg:` spans in the site, the Markdown copy and the API."""

import json
import random
import string

import pytest
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt
from sites import block, faults_in_links, gives_away, labels, soup

from glass import render_block, render_folder, render_note

SALES = """day,shop,net,margin,year,Order #,sold as new,wait,open,weight
2026-03-02,Quay,$1200.50,40%,2025,7,1,9:30,true,70 kg
2026-03-09,Hill,$300,20%,2026,8,2,0:30,false,72 kg
2026-03-16,Quay,$499.50,,2026,9,3,2:00,true,71 kg
"""
DATASETS = block("{id: sales, data: {file: sales.csv}}") + block(
    "{id: last, data: {from: sales}, transformations: [{limit: {offset: 2}}]}"
)


def note(text, **files):
    return {"note.md": f"{text}\n\n{DATASETS}", "sales.csv": SALES} | files


READINGS = {
    "sum(sales.net)": "$2,000",
    "SUM(sales.Net) as $,.2f": "$2,000.00",
    "avg(sales.margin)": "30%",
    "avg(sales.margin) as .1%": "30.0%",
    "avg(sales.margin) as '.1%'": "30.0%",
    "median(sales.net)": "$499.50",
    "p50(sales.net)": "$499.50",
    "std(sales.weight)": "1 kg",
    "count(sales)": "3",
    "count(sales.margin)": "2",
    "countDistinct(sales.shop)": "2",
    "min(sales.shop)": "Hill",
    "first(sales.shop)": "Quay",
    "max(sales.year)": "2026",
    "max(sales.day)": "Mar 16, 2026",
    "max(sales.day) as %-d %B": "16 March",
    "max(sales.day) as %d (%b)": "16 (Mar)",
    "sum(sales.wait)": "12:00",
    "last.wait": "2:00",
    "last.open": "true",
    "last.year": "2026",
    "last.weight": "71 kg",
    "last.Order #": "9",
    "last.sold as new": "3",
    "last.sold as new as .1f": "3.0",
    'last."sold as new"': "3",
    "note#last.net": "$499.50",
    "sum([[note#sales]].net)": "$2,000",
    "${COLUMN}": "net",
    "${GOAL} as ,d": "12,000",
    "sum(sales.${COLUMN})": "$2,000",
}


def test_what_each_form_reads(build):
    text = "\n".join(f"- `dg: {expression}`" for expression in READINGS)
    site = build(note(text), variables={"COLUMN": "net", "GOAL": "12000"})
    assert site.said == []
    read = [item.text.replace("\xa0", " ") for item in site.article.select("li")]
    assert dict(zip(READINGS, read, strict=True)) == READINGS


def test_a_value_follows_the_locale_and_leaves_totals_out(build):
    files = {"sales.csv": "shop,net\nQuay,1200.5\nHill,300\nTotal,1500.5\n", "glass.toml": 'locale = "de-DE"'}
    assert build(note("`dg: sum(sales.net)` / `dg: count(sales)`") | files).article.p.text == "1.500,5 / 2"


def test_a_code_keeps_its_spelling_and_an_amount_does_not(build):
    text = "`dg: last(sales.net)` `dg: last(sales.version)` `dg: last(sales.order id)`"
    site = build(note(text) | {"sales.csv": "net,version,order_id\n5,3.9,1\n1234.50,3.10,20260001\n"})
    assert site.article.p.text == "1,234.5 3.10 20260001"


@pytest.mark.parametrize("name", ["orderId", "invoice no", "ref", "release", "postcode", "ticket#", "paid"])
def test_a_span_and_a_table_write_a_computed_code_alike(build, name):
    steps = f"[derive: {{columns: {{'{name}': n + 1}}}}]"
    table = block(f"{{id: t, type: table, data: {{source: [n: 20260000]}}, transformations: {steps}}}")
    article = build({"note.md": f"`dg: t.{name}`\n\n{table}"}).article
    expected = "20,260,001" if name == "paid" else "20260001"
    assert (article.p.text, article.select("td")[-1].text) == (expected, expected)


def test_one_currency_among_several_is_kept(build):
    site = build(note("`dg: last.net` `dg: sum(sales.net)`") | {"sales.csv": "net\n$1\n$2\n€3000\n"})
    assert site.article.p.text == "€3,000 [?]"
    assert "cannot be taken together" in site.said[0]


def test_values_stand_wherever_prose_does_but_not_in_code(build):
    text = """> [!note] In `dg: last.shop`
> ==**`dg: count(sales)`**== [`dg: last.shop`](#sales-of)[^1]

| a | b |
|---|---|
| `dg: last.shop` | ![`dg: last.shop`](https://example.org/a.png) |

## Sales of `dg: sum(sales.net)`

## More

``dg: last.shop`` `dg:` `dog: a` %% `dg: no.such` %%

[^1]: At `dg: last.shop`"""
    other = "[[note#Sales of dg sum(sales.net)]]\n\n![[note#Sales of]]"
    site = build(note(text) | {"other.md": other})
    assert site.said == []
    assert site.article.text.count("Quay") == 4
    assert site.article.img["alt"] == "Quay"
    assert [code.text for code in site.article.select("code")] == ["dg: last.shop", "dg:", "dog: a"]
    first = soup(site.folder / "note.html").select_one(".contents a")
    assert (first.text, first["href"]) == ("Sales of $2,000", "#sales-of")
    assert "Sales of $2,000" in soup(site.folder / "other.html").select_one(".embed").text
    assert "Sales of $2,000" in "".join(path.read_text() for path in site.folder.rglob("search*.js"))
    assert faults_in_links(site.folder) == []


def test_a_heading_with_a_value_names_its_page(build):
    site = build({"index.md": f"# `dg: count(sales)` sales\n\n{DATASETS}", "sales.csv": SALES})
    assert soup(site.folder / "index.html").title.text.startswith("3 sales")
    assert gives_away(site.folder, "dg:") == []


def test_a_value_follows_its_data_through_the_cache(build):
    files = note("x") | {"other.md": "## Of `dg: sum(note#sales.net)`"}
    build(files)
    assert build().report.changed == set()
    site = build({"sales.csv": SALES.replace("$300", "$400")})
    assert soup(site.folder / "other.html").article.h2.text == "Of $2,100"


def test_a_private_note_gives_no_value_unless_a_dataset_says_so(build):
    secret = "---\npublish: false\n---\n" + block("{id: pay, data: {source: [{sum: 98765}]}}")
    site = build({"Secret.md": secret, "note.md": "`dg: Secret#pay.sum`"})
    assert "that note is private; to publish a value from there" in site.said[0]
    assert gives_away(site.folder, "98,765") == gives_away(site.folder, "Secret") == []
    taken = block("{id: pay, data: {from: 'Secret#pay', private: true}}")
    assert build({"note.md": f"`dg: pay.sum`\n\n{taken}"}).article.p.text == "98,765"


@pytest.mark.parametrize(
    ("expression", "said"),
    [
        ("sales.net", "'sales' has 3 rows, and a value needs one; take them together, as in sum(sales.net)"),
        ("sales", "name a column, as in sales.net, or count the rows with count(sales)"),
        ("sum(sales)", "name a column, as in sum(sales.net)"),
        ("summ(sales.net)", "unknown function 'summ'; did you mean 'sum'?"),
        ("mean(sales.net)", "did you mean 'avg'?"),
        ("sum(sale.net)", "unknown block id 'sale'; did you mean 'sales'?"),
        ("sum(sales.nett)", "unknown column 'nett'; did you mean 'net'?"),
        ("sum(sales.shop)", "is used as numbers, but has 'Quay'"),
        ("Nowhere#last.net", "there is no note 'Nowhere'"),
        ("last.net as money", "'money' is not a d3 format for numbers"),
        ("last.shop as .1f", "'Quay' is no number or date; remove `as .1f`"),
        ("${NOPE}", "unknown variable 'NOPE'"),
        ("sum(sales.net) / count(sales)", "does no arithmetic"),
        ("last.net * 2", "does no arithmetic"),
    ],
)
def test_a_mistake_is_told_at_its_line_and_not_in_the_page(build, expression, said):
    site = build(note(f"---\na: b\n---\nFirst\nthen `dg: {expression}`."))
    [message] = site.said
    assert message.startswith("note.md:5: error: 'dg: ")
    assert said in message
    assert site.article.p.text == "First\nthen [?]."


def test_an_empty_cell_is_a_dash_and_a_warning(build):
    site = build(note("`dg: last.margin`"))
    assert site.article.p.text == "–"
    assert site.said[0].startswith("note.md:1: warning: 'dg: last.margin' has no value")


CHART = """id: own
type: bar
x: shop
y: net
data: {from: sales}
title: "`dg: sum(own.net)` for ${WHO}"
subtitle: "In `dg: ${WHO}`, not ``dg: x``"
caption: "`dg: count(sales)` rows"
"""


def test_the_words_of_a_block_have_values(build, glass):
    site = build(note(block(CHART)), variables={"WHO": "`dg: x`"})
    assert site.said == []
    shown = site.article.figure.text
    assert all(words in shown for words in ("$2,000 for `dg: x`", "In `dg: x`, not ``dg: x``", "3 rows"))
    picture = glass("export", "vault/note.md", "-b", "own", "--format", "svg", "--var", "WHO=us").stdout
    assert "$2,000 for us" in labels(picture)
    site = build({"sales.csv": SALES.replace("$300", "$400")}, variables={"WHO": "us"})
    assert "$2,100 for us" in site.article.figure.text


def test_a_value_that_fails_in_a_title_fails_its_block(build):
    site = build(note(block(CHART.replace("own.net", "own.nett"))), variables={"WHO": "us"})
    assert site.said[0].startswith("note.md:7: error: 'dg: sum(own.nett)': unknown column")
    assert site.article.select_one(".glass-error strong").text.endswith(": [?] for us")


def test_the_api(write):
    import pandas as pd

    vault = write(note("Sold `dg: sum(sales.net)`"))
    rendered = render_note(vault / "note.md")
    assert "Sold $2,000" in rendered.html
    assert vault / "sales.csv" in rendered.files
    text = "{id: t, type: table, locale: de-DE, title: 'All `dg: sum(t.n)`'}"
    assert "All 1.234,5" in render_block(text, data=pd.DataFrame({"n": [1234, 0.5]})).html


def test_the_markdown_copy_has_the_values_and_every_other_byte(write, tmp_path):
    text = (
        "Sold `dg: sum(sales.net)`, ``dg: a``.\r\n\r\n`dg: count(sales)`. In `dg:\r\nlast.shop` `dg: a.b`\r\n"
    )
    report = render_folder(write(note(text)), tmp_path / "copy", format="markdown")
    copied = (tmp_path / "copy/note.md").read_bytes().decode()
    assert copied.rstrip() == "Sold $2,000, ``dg: a``.\r\n\r\n&#51;. In Quay &#91;?&#93;"
    assert [each.line for each in report.diagnostics] == [4]


def test_any_text_stays_text_in_the_site_and_the_copy(write, tmp_path):
    chance = random.Random(2)
    pieces = [*string.punctuation, "1", "a", " ", "<b>", "&amp;", "[[x]]", "**", "http://a.org", "%%", "1. "]
    texts = [f"{''.join(chance.choices(pieces, k=4)).strip()}z" for _ in range(150)]
    rows = json.dumps([{f"c{number}": text for number, text in enumerate(texts)}])
    spans = "\n\n".join(f"`dg: t.c{number}`" for number in range(len(texts)))
    vault = write({"note.md": f"{spans}\n\n{block('{id: t, data: {file: t.json}}')}", "t.json": rows})
    render_folder(vault, tmp_path / "copy", format="markdown")
    for html in (
        render_note(vault / "note.md").html,
        MarkdownIt().render((tmp_path / "copy/note.md").read_text()),
    ):
        assert [each.text for each in BeautifulSoup(html, "html.parser").find_all()] == texts


def test_the_last_of_newest_first_rows_is_not_passed_off_as_the_latest(build):
    site = build(note("`dg: last(sales.net)`") | {"sales.csv": "day,net\n2026-03-09,5\n2026-03-02,1\n"})
    assert site.article.p.text == "[?]"
    assert "`last` is the earliest; put `- sort: ['day']` before it" in site.said[0]
