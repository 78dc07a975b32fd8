import pytest

BLOCK = "{id: t, data: {file: d.csv}}"
CZECH = "Typ;Částka\nPlatba;1\n"


def test_unmarked_bytes_are_windows_1252_with_a_warning(run):
    result = run(BLOCK, {"d.csv": "k\nKöln €\n".encode("cp1252")})
    assert result.table["k"].cells[0] == "Köln €"
    assert "`encoding`" in result.warnings[0][1]


def test_no_detector_is_asked(run, monkeypatch):
    monkeypatch.setattr("bs4.dammit._chardet_dammit", lambda data: "cp1251")
    assert run(BLOCK, {"d.csv": b"k\n\xe4\x81\n"}).table["k"].cells[0] == "ä\x81"


@pytest.mark.parametrize("saved_as", ["cp1250", "utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(("option", "setting"), [("encoding: Windows-1250", "gbk"), ("", "cp1250")])
def test_encoding_settles_what_is_neither_utf8_nor_marked(run, saved_as, option, setting):
    files = {"d.csv": CZECH.encode(saved_as), "glass.toml": f'encoding = "{setting}"'}
    result = run(f"{{id: t, data: {{file: d.csv, {option}}}}}", files)
    assert (list(result.table.columns), result.warnings) == (["Typ", "Částka"], [])


@pytest.mark.parametrize("encoding", ["utf-16-le", "iso2022_jp"])
def test_encodings_that_would_pass_for_utf8(rows, encoding):
    block = f"{{id: t, data: {{file: d.csv, encoding: {encoding}}}}}"
    assert rows(block, {"d.csv": "k\nあ\n".encode(encoding)}) == [["k"], ["あ"]]


def test_an_unknown_encoding_in_the_settings(write, glass):
    result = glass("check", write({"glass.toml": '\nencoding = "klingon"', "a.md": ""}))
    assert "glass.toml:2: error: unknown encoding 'klingon'" in result.output


def test_each_block_that_shares_a_file_is_warned_even_if_it_fails(write, glass):
    blocks = [f"{{type: bar, x: Typ, y: {y}, data: {{file: d.csv}}}}" for y in ("Částka", "Èástka")]
    note = "".join(f"```data-glass\n{block}\n```\n" for block in blocks)
    output = glass("check", write({"a.md": note, "d.csv": CZECH.encode("cp1250")})).output
    assert "a.md:2: warning: d.csv is not UTF-8" in output
    assert "a.md:5: warning: d.csv is not UTF-8" in output
