import pytest
from sites import bar


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ('title = "a"\nexlude = ["x"]', "2: error: unknown setting 'exlude'; did you mean 'exclude'?"),
        ("title = a", "1: error: not valid TOML"),
        ("\nsanitize = 'no'", "2: error: `sanitize` takes true or false, without quotes"),
        ('exclude = ["!"]', "1: error: `exclude` has an empty pattern"),
        ("exclude = [1]", "1: error: `exclude` takes text in quotes"),
        ('[vars]\nA = 1\nexclude = "x"', "3: error: `exclude` is a setting, and goes above `[vars]`"),
        ('[vars]\nallow_hosts = ["x"]', "2: error: `allow_hosts` is a setting, and goes above `[vars]`"),
        ("[limits]\nsanitize = true", "2: error: `sanitize` is a setting, and goes above `[limits]`"),
        ('[connections]\nurl = "a://b"', "2: error: write `[connections.NAME]` on a line of its own"),
        ("\nrows = 5", "2: error: `rows` belongs under [limits]"),
        ("\nlimits = 5", "2: error: `limits` is a table"),
        ("\nlimits.rows = 1.5", "2: error: `rows` takes a whole number"),
        ("\nlimits = {rows = true}", "2: error: `rows` takes a whole number"),
        ('title = """\nhome = 1\n[words]"""\nhome = 1', "4: error: `home` takes text in quotes"),
        ('[vars]\n"a.b" = 1 # "\n[colors]\n"a.b" = "red"', "4: error: 'a.b' takes a colour"),
        ('title = "a"\nexclude = [\n"x",', "3: error: not valid TOML"),
        ("[limits]\nrow = 1", "2: error: unknown limit 'row'; did you mean 'rows'?"),
        ("[limits]\nrows = 0", "2: error: `rows` must be at least 1, not 0"),
    ],
)
def test_a_mistake_in_the_settings_stops_the_build(glass, write, tmp_path, settings, message):
    result = glass("render", write({"glass.toml": settings, "note.md": "x"}))
    assert (result.exit_code, f"glass.toml:{message}" in result.stderr) == (2, True), result.stderr
    assert not (tmp_path / "site").exists()


def test_title_language_and_output(glass, write):
    vault = write(
        {"glass.toml": '\ufefftitle = "Köln"\nlanguage = "de"\noutput = "../public"', "a/note.md": "x"}
    )
    assert glass("render", vault / "a").exit_code == 0
    page = (vault.parent / "public/note.html").read_text("utf-8")
    assert '<html lang="de">' in page and "<title>note · Köln</title>" in page


@pytest.mark.parametrize(
    ("marker", "options", "status"),
    [("none", [], 1), ("glass.toml", [], 0), (".obsidian/app.json", [], 0), ("none", ["--root", "vault"], 0)],
)
def test_data_may_come_from_anywhere_in_the_root(glass, write, marker, options, status):
    vault = write({marker: "", "data.csv": "k,v\na,1\n", "a/note.md": bar("{file: ../data.csv}")})
    assert glass("check", vault / "a/note.md", *options).exit_code == status


def test_a_variable_comes_from_the_command_then_the_settings_and_never_the_environment(
    glass, write, monkeypatch
):
    monkeypatch.setenv("NAME", "a")
    vault = write({"a.csv": "k,v\na,1\n", "b.csv": "k,v\nb,1\n", "note.md": bar("{file: ${NAME}.csv}")})
    assert "note.md:5: error: unknown variable 'NAME'" in glass("check", vault).stderr
    write({"glass.toml": '[vars]\nNAME = "a"'})
    assert "a,1" in glass("export", vault / "note.md").stdout
    assert "b,1" in glass("export", vault / "note.md", "--var", "NAME=b").stdout
