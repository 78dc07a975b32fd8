import pytest
from sites import bar, gives_away

DATA = "type: bar\ntitle: Pay\nx: k\ny: v\ndata: {source: [{k: a, v: 1, mail: SECRET}]}"


def card(site):
    return [each.text for each in site.article.select_one(".glass-error").children]


@pytest.mark.parametrize(
    "info",
    [
        *("dataglass", "DataGlass", "data_glass", "data glass", "data\u2011glass", "{data-glass}", "{.dg}"),
        *("data-glas", "data-galss", "dta-glass", "data-glass:", "data-glass-chart", "glass", "\ndata-glass"),
    ],
)
def test_a_misspelt_fence_is_an_error_card(build, info):
    site = build({"note.md": f"Words\n\n```{info}\n{DATA}\n```"})
    [said] = site.said
    assert said.startswith("note.md:3: error: ") and "write `data-glass`" in said
    assert card(site)[0] == "This chart could not be drawn: Pay"
    assert gives_away(site.folder, "SECRET") == []


@pytest.mark.parametrize(
    "info", ["", "yaml", "dataview", "dataviewjs", "dataclass", "database", "glsl", "data"]
)
def test_other_fences_stay_code(build, info):
    site = build({"note.md": f"```{info}\n{DATA}\n```"})
    assert (site.said, "mail" in site.article.pre.text) == ([], True)


@pytest.mark.parametrize("fault", ["color: zzz", "titel: a", "width: [", "width: ${SECRET}"])
def test_a_card_keeps_the_title_and_line_however_the_block_is_broken(build, fault):
    site = build({"note.md": "A\n\n" + bar(more=f"title: <b>&\n{fault}"), "data.csv": "k,v,SECRET\na,1,2\n"})
    assert card(site) == [
        "This chart could not be drawn: <b>&",
        "The build's messages say why. Its block starts at line 3.",
    ]
    assert gives_away(site.folder, "SECRET") == []


def test_a_card_names_a_missing_data_file_but_not_a_note_or_a_near_name(build):
    site = build({"note.md": bar("in/pay.csv") + bar("SECRET.md"), "pay-SECRET.csv": "k,v\na,1\n"})
    assert card(site)[1] == "There is no file pay.csv. Its block starts at line 1."
    assert gives_away(site.folder, "SECRET") == []


def test_cards_downloads_and_tasks_speak_the_vaults_words(build):
    words = '[words]\nchart_failed = "<Kaputt>"\nblock_line = "Zeile {line}"\n'
    words += 'download_csv = "Laden"\ndone = "Fertig"'
    note = bar("{notes: x}") + bar(more="download: csv") + "- [x] a"
    site = build({"glass.toml": words, "note.md": note, "data.csv": "k,v\na,1\n"})
    assert card(site) == ["<Kaputt>", "The build's messages say why. Zeile 1"]
    assert site.article.select_one("[download]").text == "Laden"
    assert site.article.input["aria-label"] == "Fertig"
