import gc
import os
import random
import shutil
import subprocess
import sys
import tracemalloc

import pytest
from sites import bar, block, contents, gives_away, labels

from glass import render_folder
from glass.memo import Memo, Store
from glass.site.build import build as build_again
from glass.vault import Vault
from glass.vault.files import content, stamp

TABLE = "# T\n| k | v |\n|---|---|\n| {} | 1 |\n"
VAULT = {
    "note.md": bar() + bar("{file: 'in/*.csv'}") + bar("{file: 'Table.md#T'}") + bar("{from: 'Base#rows'}"),
    "sub/more.md": bar("{file: data.csv}", "title: ${NAME}") + bar("{notes: Daily}"),
    "Base.md": block("id: rows\ndata: {source: [{k: a, v: 1}]}"),
    "Table.md": TABLE.format("a"),
    "Daily/1.md": "---\nk: a\nv: 1\n---\n",
    "data.csv": "k,v\na,1\n",
    "in/1.csv": "k,v\na,1\n",
    "glass.toml": '[vars]\nNAME = "a"',
}


@pytest.mark.parametrize(
    ("edit", "redrawn"),
    [
        ({}, 0),
        ({"data.csv": VAULT["data.csv"]}, 0),
        ({"note.md": "Prose moves the blocks.\n\n" + VAULT["note.md"]}, 0),
        ({"Base.md": "Prose\n" + VAULT["Base.md"], "Table.md": VAULT["Table.md"] + "\nProse"}, 0),
        ({"Daily/1.md": VAULT["Daily/1.md"] + "Prose", "other.csv": "", "other.md": ""}, 0),
        ({"glass.toml": 'title = "New"\n[vars]\nNAME = "a"\nUNUSED = 1'}, 0),
        ({"data.csv": "k,v\nb,1\n"}, 2),
        ({"sub/data.csv": "k,v\nb,1\n"}, 1),
        ({"in/2.csv": "k,v\nb,1\n"}, 1),
        ({"Table.md": TABLE.format("b")}, 1),
        ({"Base.md": VAULT["Base.md"].replace("k: a", "k: b")}, 2),
        ({"Daily/2.md": "---\nk: b\nv: 1\n---\n"}, 1),
        ({"glass.toml": '[vars]\nNAME = "b"'}, 1),
        ({"glass.toml": 'theme = "print"\n' + VAULT["glass.toml"]}, 6),
    ],
)
@pytest.mark.slow
def test_a_block_runs_again_only_when_what_it_used_has_changed(build, tmp_path, edit, redrawn):
    assert build(VAULT).report.redrawn == 7
    site = build(edit)
    assert (site.report.redrawn, site.said) == (redrawn, [])
    render_folder("vault", "cold", cache=False)
    assert contents(site.folder) == contents(tmp_path / "cold")


def test_faults_are_repeated_from_the_cache_at_their_present_lines(build):
    assert build({"note.md": bar()}).said[0].startswith("note.md:5: error")
    again = build({"note.md": "\n\n" + bar()})
    assert (again.said[0][:16], again.report.redrawn) == ("note.md:7: error", 0)
    assert build().said == again.said
    assert "found" in labels(str(build({"data.csv": "k,v\nfound,1\n"}).article))


def test_a_build_with_nothing_to_do_imports_nothing_heavy(build):
    build(VAULT)
    script = "import sys, glass; glass.render_folder('vault', 'site'); print(*sys.modules)"
    for _ in range(2):
        loaded = subprocess.run(
            [sys.executable, "-c", script], capture_output=True, text=True, check=True
        ).stdout
    assert {"pandas", "altair", "vl_convert", "markdown_it", "jinja2", "glass"} & set(loaded.split()) == {
        "glass"
    }


def test_a_shared_file_is_read_once(build):
    build({"data.csv": "k,v\na,1\n"} | {f"n{n}.md": bar(more=f"title: T{n}") for n in range(6)})
    with Vault("vault", cache=False) as vault:
        build_again(vault, None)
        assert sum(key[0].startswith("sources.") for key in vault.memo.worked_out) == 1


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.slow
def test_a_damaged_cache_changes_nothing(build, tmp_path, seed):
    site, chance = build(VAULT), random.Random(seed)
    whole = contents(site.folder)
    [path] = (tmp_path / "cache/glass").iterdir()
    damaged = bytearray(path.read_bytes())
    for _ in range(3**seed):
        damaged[chance.randrange(len(damaged))] ^= 1 << chance.randrange(8)
    path.write_bytes([damaged, damaged[:5000], b"rubbish"][seed % 3] if seed < 3 else damaged)
    shutil.rmtree(site.folder)
    assert build().said == []
    assert contents(site.folder) == whole


def test_the_cache_is_bounded_and_optional(build, write, tmp_path, monkeypatch):
    build(VAULT, cache=False)
    assert not (tmp_path / "cache").exists()
    monkeypatch.setattr("glass.memo.store.CACHE_BYTES", 100_000)
    for number in range(8):
        render_folder(write({f"v{number}/a.md": "x"}) / f"v{number}", f"site{number}")
    assert 0 < sum(path.stat().st_size for path in (tmp_path / "cache/glass").iterdir()) <= 100_000
    shutil.rmtree(tmp_path / "cache")
    (tmp_path / "cache").write_bytes(b"a file is in the way")
    assert build().said == []


def before_question(monkeypatch, is_due, action):
    """Calls `action` in the middle of a build, just before each question that `is_due` picks."""
    work_out = Memo._work_out

    def interrupted(memo, key):
        if is_due(key):
            action()
        return work_out(memo, key)

    monkeypatch.setattr(Memo, "_work_out", interrupted)


def is_page(key):
    return key[0] == "site.jobs.bundle_of" and key[1][1:2] == ("note.md",)


@pytest.mark.parametrize("format", ["html", "markdown"])
@pytest.mark.parametrize("name", ["note.md", "Table.md", "data.csv"])
@pytest.mark.slow
def test_what_a_file_held_for_a_moment_is_not_kept(build, write, monkeypatch, format, name):
    build(VAULT, format=format)
    edited = VAULT | {name: VAULT[name].replace("1", "2") + "\n"}
    # New blocks read the files some time after their digests were taken.
    edited["note.md"] += bar(more="title: New") + bar("{file: Table.md}")
    passing = edited[name].replace("a,", "SECRET,").replace("| a", "| SECRET").replace("New", "SECRET")
    with monkeypatch.context() as patch:
        before_question(patch, is_page, lambda: write({name: passing}))
        assert build(edited, format=format, jobs=1).said == []
    site = build(edited, format=format)
    assert (site.said, gives_away(site.folder, "SECRET")) == ([], [])


def test_a_note_made_private_during_a_build_is_not_published(build, write, monkeypatch):
    before_question(monkeypatch, is_page, lambda: write({"note.md": "---\npublish: false\n---\nSECRET"}))
    site = build({"note.md": "Open", "other.md": ""})
    assert (site.said, gives_away(site.folder, "SECRET"), site.article) == ([], [], None)


def test_an_attachment_is_not_copied_in_mid_edit(build, write, monkeypatch):
    files = {"note.md": "![[a.png]] ![[b.png]]", "a.png": "whole", "b.png": "whole"}
    with monkeypatch.context() as patch, Vault(write(files)) as vault:
        content(vault, "b.png")
        before_question(patch, is_page, lambda: write({"b.png": "half"}))
        build_again(vault, vault.root.parent / "site")
    site = build(files)
    assert (site.said, (site.folder / "b.png").read_bytes()) == ([], b"whole")


def test_a_folder_that_was_swapped_for_a_moment_leaves_nothing(build, write, tmp_path, monkeypatch):
    """Moving a folder changes no stamp of the files in it."""
    folder = write({"sub/a.md": "Open"}) / "sub"
    monkeypatch.setattr("glass.vault.files._COARSEST_CLOCK_NS", 0)
    with Vault(folder.parent) as vault:
        stamp(vault, "sub/a.md")
        folder.rename(tmp_path / "aside")
        write({"sub/a.md": "SECRET"})
        build_again(vault, None)
    shutil.rmtree(folder)
    (tmp_path / "aside").rename(folder)
    assert gives_away(build().folder, "SECRET") == []


def test_a_file_that_never_rests_is_an_error_and_a_growing_log_is_none(build, write, monkeypatch):
    numbers = iter(range(100))

    def change():
        write({"note.md": f"Save {next(numbers)}"})
        with open("vault/data.csv", "a", encoding="utf-8") as log:
            log.write("b,1\n")

    before_question(monkeypatch, lambda key: is_page(key) or key[0] == "sources.file._table", change)
    site = build({"note.md": "Save -", "log.md": bar(), "data.csv": "k,v\na,1\n"}, jobs=1)
    assert site.said == [
        "note.md:1: error: cannot read 'note.md': it changed while it was being read; build again"
    ]
    assert site.report.charts == 1


def chain(length):
    blocks = ["id: d0\ndata: {source: [{v: 1}]}"]
    return "".join(map(block, blocks + [f"id: d{n}\ndata: {{from: '#d{n - 1}'}}" for n in range(1, length)]))


def test_the_depth_of_datasets_does_not_depend_on_the_cache(build):
    cold = build({"note.md": chain(8), "glass.toml": "[limits]\nblock_depth = 5"}).said
    assert len(cold) == 1 and cold[0].startswith("note.md:31: error: datasets build on each other too deep")
    last_edited = build({"note.md": chain(8).replace("id: d7", "id: e7")})
    assert (last_edited.report.redrawn, last_edited.said) == (1, cold)


def test_a_raised_depth_limit_holds_after_an_edit_too(build):
    assert build({"note.md": chain(110), "glass.toml": "[limits]\nblock_depth = 200"}).said == []
    assert build({"note.md": chain(110).replace("id: d109", "id: last")}).said == []


@pytest.mark.parametrize(
    "text",
    [
        lambda save: f"Save {save}\n\n" + "A *few* [[note|words]].\n\n" * 100,
        lambda save: (
            block(f"id: rows\ndata: {{file: data.csv}}\ntitle: Save {save} {'long ' * 4000}")
            + block("type: table\ndata: {from: '#rows'}")
        ),
    ],
    ids=["prose", "block"],
)
@pytest.mark.slow
def test_memory_does_not_grow_with_saves(write, tmp_path, text):
    def held_after(saves):
        for save in saves:
            write({"note.md": text(save)})
            vault.refresh()
            assert build_again(vault, tmp_path / "site").diagnostics == []
        gc.collect()
        return tracemalloc.get_traced_memory()[0]

    with Vault(write({"data.csv": "k,v\na,1\n"})) as vault:
        held_after([0])
        tracemalloc.start()
        try:
            early, late = held_after(range(1, 9)), held_after(range(9, 25))
        finally:
            tracemalloc.stop()
    assert late - early < 200_000


NOTES = ["a.md", "b.md", "sub/a.md", "sub/c.md", "sub/index.md", "Daily/d.md"]
FILES = ["data.csv", "sub/data.csv", "in/1.csv", "in/2.csv", "p.png", "sub/p.png"]
PIECES = [
    *(
        "[[a]]",
        "[[c#T]]",
        "![[b]]",
        "![[a#T]]",
        "![[p.png]]",
        "[[Other name]]",
        "[s](sub/)",
        "#x",
        "#y/z",
        "%% c %%",
    ),
    *(
        TABLE.format("t"),
        TABLE.format("u"),
        block("id: rows\ndata: {file: data.csv}"),
        bar(more="download: csv"),
    ),
    *(
        bar(data)
        for data in ("{file: 'in/*.csv'}", "{file: '[[c#T]]'}", "{from: 'b#rows'}", "{notes: Daily}")
    ),
    bar("{file: '[[1.csv]]'}", "title: ${NAME}"),
]
HEADS = [
    "",
    "",
    "publish: false",
    "title: Titled",
    "aliases: [Other name]",
    "tags: [x]",
    "k: f\nv: 2",
    "a: [",
]
SETTINGS = [
    "",
    'title = "T"',
    'exclude = ["sub"]',
    'theme = "editorial"',
    '[vars]\nNAME = "n"',
    "sanitize = false",
]


def edit_at_random(vault, write, chance):
    present = sorted(path for path in vault.rglob("*.*") if path.name != "glass.toml")
    match chance.choice(["note"] * 4 + ["file"] * 2 + ["delete", "move", "settings"]):
        case "note":
            body = "\n\n".join(chance.sample(PIECES, 4))
            write({chance.choice(NOTES): f"---\n{chance.choice(HEADS)}\n---\n{body}"})
        case "file":
            write({chance.choice(FILES): f"k,v\nr{chance.randrange(9)},{chance.randrange(1, 9)}\n"})
        case "settings":
            write({"glass.toml": chance.choice(SETTINGS)})
        case "delete" if present:
            chance.choice(present).unlink()
        case "move" if present:
            path = chance.choice(present)
            target = vault / chance.choice(NOTES if path.suffix == ".md" else FILES)
            target.parent.mkdir(exist_ok=True)
            path.replace(target)


def build_during_edits(rebuild, write, chance, monkeypatch):
    """Mostly the edits are then undone, as when a branch is checked out and left again."""
    folder = write({})
    before = contents(folder)
    with monkeypatch.context() as patch:
        before_question(
            patch,
            lambda key: chance.random() < (0.4 if key[0] == "site.jobs.bundle_of" else 0.01),
            lambda: edit_at_random(folder, write, chance),
        )
        rebuild()
    if chance.random() < 0.7:
        shutil.rmtree(folder)
        write(before)


@pytest.mark.parametrize(("seed", "format"), [(0, "html"), (1, "html"), (2, "html"), (3, "markdown")])
@pytest.mark.slow
def test_after_random_edits_a_rebuilt_site_equals_a_cold_one(write, tmp_path, monkeypatch, seed, format):
    chance, folder = random.Random(seed), write({})
    for _ in range(14):
        edit_at_random(folder, write, chance)
    watched = Vault(folder, cache=False, jobs=1)

    def as_in_watch_mode():
        watched.refresh()
        return build_again(watched, tmp_path / "watched", format)

    rebuilds = {
        "cached": lambda: render_folder(folder, "cached", format=format, jobs=1),
        "watched": as_in_watch_mode,
    }
    for _ in range(20):
        edit_at_random(folder, write, chance)
        if chance.random() < 0.5:
            build_during_edits(rebuilds[chance.choice(list(rebuilds))], write, chance, monkeypatch)
        shutil.rmtree("cold", ignore_errors=True)
        cold = render_folder(folder, "cold", format=format, cache=False)
        for name, rebuild in rebuilds.items():
            assert rebuild().diagnostics == cold.diagnostics
            assert contents(tmp_path / name) == contents(tmp_path / "cold")


@pytest.fixture
def parts_read(monkeypatch):
    """The parts of the cache that builds load. No file counts as just saved, so a plan can stay fresh."""
    monkeypatch.setattr("glass.vault.files._COARSEST_CLOCK_NS", 0)
    entries, parts = Store.entries, []
    monkeypatch.setattr(Store, "entries", lambda store, part: parts.append(part) or entries(store, part))
    return parts


def test_a_build_with_nothing_to_do_loads_only_its_plan_and_loses_no_other_answer(build, parts_read):
    many = {f"many/{number}.md": "Words" for number in range(80)}
    first = build(VAULT | many | {"broken.md": "[[Nowhere]]"})
    parts_read.clear()
    again = build()
    assert parts_read == ["flattened"]
    assert (again.said, again.report.charts, again.report.changed) == (first.said, 6, set())
    (again.folder / "note.html").unlink()
    assert build().report.changed == {"note.html"}
    assert build({"many/0.md": "Other words"}).report.redrawn == 0


OTHER_INPUTS = [
    {".obsidian/app.json": '{"userIgnoreFilters": ["sub/"]}'},
    {".obsidian/app.json": "{}"},
    {"glass.toml": 'home = "b"'},
    {"glass.toml": "marked_only = true"},
    {"glass.toml": 'url = "https://example.org/"'},
]


def change_something(vault, site, write, chance):
    pages = sorted(path for path in site.rglob("*.*") if path.is_file() and ".glass" not in path.parts)
    match chance.choice(["vault"] * 3 + ["other input", "delete output", "empty output", "touch"]):
        case "vault":
            edit_at_random(vault, write, chance)
        case "other input":
            write(chance.choice(OTHER_INPUTS))
        case "delete output" if pages:
            chance.choice(pages).unlink()
        case "empty output" if pages := [page for page in pages if page.name != "404.html"]:
            chance.choice(pages).write_bytes(b"")
        case "touch":
            os.utime(chance.choice(sorted(vault.rglob("*.md"))))


@pytest.mark.parametrize(("seed", "format"), [(0, "html"), (1, "html"), (2, "markdown")])
@pytest.mark.slow
def test_any_change_is_noticed_after_a_build_with_nothing_to_do(write, tmp_path, parts_read, seed, format):
    chance, folder, site = random.Random(seed), write({}), tmp_path / "site"
    for _ in range(14):
        edit_at_random(folder, write, chance)
    for _ in range(25):
        change_something(folder, site, write, chance)
        options = {"format": format, "variables": {"NAME": chance.choice("aaaab")}}
        shutil.rmtree("cold", ignore_errors=True)
        cold = render_folder(folder, "cold", cache=False, **options)
        for _ in range(2):
            parts_read.clear()
            assert render_folder(folder, site, **options).diagnostics == cold.diagnostics
            assert contents(site) == contents(tmp_path / "cold")
        assert parts_read == ["flattened"]


def test_an_edit_that_keeps_a_pages_size_is_noticed(build, parts_read):
    page = build({"note.md": "Plover"}).folder / "note.html"
    assert build().said == []
    page.write_bytes(page.read_bytes().replace(b"Plover", b"Petrel"))
    assert "edited by hand" in build().said[0]
