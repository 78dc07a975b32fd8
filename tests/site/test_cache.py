import random
import shutil
import subprocess
import sys

import pytest
from sites import bar, block, contents, labels

from glass import render_folder
from glass.site.build import build as build_again
from glass.vault import Vault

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


@pytest.mark.parametrize("seed", range(4))
def test_after_random_edits_a_rebuilt_site_equals_a_cold_one(write, tmp_path, seed):
    chance, folder = random.Random(seed), write({})
    for _ in range(14):
        edit_at_random(folder, write, chance)
    watched = Vault(folder, cache=False)
    for _ in range(20):
        edit_at_random(folder, write, chance)
        shutil.rmtree("cold", ignore_errors=True)
        cold = render_folder(folder, "cold", cache=False)
        watched.refresh()
        reports = {
            "cached": render_folder(folder, "cached"),
            "watched": build_again(watched, tmp_path / "watched"),
        }
        for name, report in reports.items():
            assert contents(tmp_path / name) == contents(tmp_path / "cold")
            assert report.diagnostics == cold.diagnostics
