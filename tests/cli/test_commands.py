import json
import os
import re
import subprocess
import sys

import jsonschema
import pytest
import yaml
from sites import bar, block, labels

import glass as package

CSV = {"data.csv": "k,v\na,1\nb,2\nb,4\n"}
STEPS = "transformations:\n- filter: v > 1\n- aggregate: {groupBy: k, sum: v}\n"
DATASET = block(f"id: totals\ndata: {{file: data.csv}}\n{STEPS}checks: [unique: k]")


def test_version(glass):
    assert glass("--version").stdout == f"glass {package.__version__}\n"


def test_a_broken_block_gets_a_message_and_a_card_and_the_rest_is_built(glass, write, tmp_path):
    broken = bar(more="transformations:\n- limit: 1\n- sort: [vv]")
    result = glass("render", write(CSV | {"note.md": broken + bar(more="title: Survivor")}))
    message = "step 2 (sort): unknown column 'vv'; did you mean 'v'?"
    assert result.exit_code == 1
    assert result.stderr.splitlines()[0] == f"vault{os.sep}note.md:8: error: {message}"
    assert re.fullmatch(
        r"Built 1 note, 1 chart into site in .* s \(2 blocks run, .*\), 1 error",
        result.stderr.splitlines()[1],
    )
    page = (tmp_path / "site/note.html").read_text("utf-8")
    assert "could not be drawn" in page and message not in page
    assert "Survivor" in labels(page) and str(tmp_path) not in page


def test_check_says_what_render_would_and_writes_nothing(glass, write, tmp_path):
    vault = write({"note.md": "[[gone]]\n" + bar()})
    checked = glass("check", vault, "-q")
    assert not (tmp_path / "site").exists()
    assert (checked.exit_code, checked.stderr) == (1, glass("render", vault, "-q", "--no-cache").stderr)
    assert len(checked.stderr.splitlines()) == 2


def test_strict_fails_on_a_warning(glass, write):
    vault = write({"note.md": "[[gone]]"})
    assert [glass("check", vault, *flags).exit_code for flags in ([], ["--strict"])] == [0, 1]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("render nowhere", "no file or folder 'nowhere'"),
        ("render vault/data.csv", "not a Markdown note"),
        ("render vault --theme editorail", "did you mean 'editorial'?"),
        ("render vault --var X", "NAME=VALUE"),
        ("render vault --root cache", "the root must be a folder that holds"),
        ("export vault", "is a folder"),
        ("export vault/note.md", "has 2 blocks; choose with --block 1 to 2, or totals"),
        ("export vault/note.md -b 3", "choose with --block"),
        ("export vault/note.md -b total", "did you mean 'totals'?"),
        ("export vault/note.md -b 1 -o a.txt", "add --format"),
        ("export vault/note.md -b 1 --sheet A", "xlsx"),
        ("explain vault/note.md -b 1 --step 3", "--step takes 0 to 2"),
    ],
)
def test_wrong_usage(glass, write, arguments, words):
    write(CSV | {"note.md": DATASET + bar()})
    result = glass(*arguments.split())
    assert (result.exit_code, words in result.stderr) == (2, True), result.stderr


@pytest.mark.parametrize(
    ("name", "start"),
    [
        *(("a.json", b"["), ("a.parquet", b"PAR1"), ("a.XLSX", b"PK"), ("new/a.svg", b"<svg")),
        *(("a.png", b"\x89PNG"), ("a.pdf", b"%PDF"), ("a.vl.json", b"{")),
    ],
)
def test_the_format_of_an_export_follows_the_ending(glass, write, tmp_path, name, start):
    assert glass("export", write(CSV | {"note.md": bar()}) / "note.md", "-o", name).exit_code == 0
    assert (tmp_path / name).read_bytes().startswith(start)


@pytest.mark.parametrize("choice", ["2", "totals"])
def test_export_by_number_or_id(glass, write, choice):
    result = glass(
        "export", write(CSV | {"note.md": bar() + DATASET}) / "note.md", "-b", choice, "--format", "json"
    )
    assert json.loads(result.stdout) == [{"k": "b", "v_sum": 6}]


def test_a_failed_export_leaves_the_file_as_it_was(glass, write, tmp_path):
    (tmp_path / "out.csv").write_bytes(b"before")
    vault = write(CSV | {"note.md": bar(more="checks: [unique: k]")})
    result = glass("export", vault / "note.md", "-o", "out.csv")
    assert (result.exit_code, (tmp_path / "out.csv").read_bytes()) == (1, b"before")
    assert "note.md:6: error:" in result.stderr


@pytest.mark.parametrize(
    "target", ["vault/data.csv", "link.csv", "vault/note.md", "vault/Base.md", "vault/other.md"]
)
def test_an_export_overwrites_no_input_and_no_note(glass, write, tmp_path, target):
    vault = write(
        CSV | {"note.md": block("id: a\ndata: {from: 'Base#totals'}"), "Base.md": DATASET, "other.md": "x"}
    )
    (tmp_path / "link.csv").symlink_to(vault / "data.csv")
    before = (tmp_path / target).read_bytes()
    result = glass("export", vault / "note.md", "-o", target, "--format", "csv")
    assert (result.exit_code, (tmp_path / target).read_bytes()) == (1, before)
    assert "export to another file" in result.stderr


def words_of(output):
    return [
        re.sub(r" \d+\.\d$", "", " ".join(line.split()))
        for line in output.splitlines()
        if re.search(r"\w", line)
    ]


def test_explain(glass, write):
    note = write(CSV | {"note.md": DATASET}) / "note.md"
    said = words_of(glass("explain", note).stdout)
    assert said[1:4] == ["0 load file 3 2", "1 filter 3 2 2", "2 aggregate 2 1 2"]
    assert said[4].startswith("Check passed")
    assert said[5:] == ["After step 2 (aggregate): 1 row", "k v_sum", "text number", "b 6"]
    assert words_of(glass("explain", note, "--step", 1).stdout)[-2:] == ["b 2", "b 4"]


def test_explain_shows_the_rows_that_went_into_a_failing_step(glass, write):
    result = glass("explain", write(CSV | {"note.md": bar(more=STEPS + "- sort: v")}) / "note.md")
    assert (result.exit_code, words_of(result.stdout)[-1]) == (1, "b 6")
    assert "note.md:9: error: step 3 (sort)" in result.stderr


@pytest.mark.parametrize(
    ("more", "is_valid"),
    [
        (STEPS, True),
        ("transformations: [{type: limit, configuration: {count: 1}}, {sort: [a, {column: b}]}]", True),
        ("transformations: [{filter: {where: {or: [{a: {gt: 1}}, {b: [1, 2]}]}}}]", True),
        ("titel: x", False),
        ("width: 1", False),
        ("layout: group", True),
        ("bins: 3", False),
        ("transformations: [{limit: many}]", False),
        ("transformations: [{filter: {where: {a: {above: 1}}}}]", False),
    ],
)
@pytest.mark.slow
def test_schema(glass, more, is_valid):
    schema = json.loads(glass("schema").stdout)
    jsonschema.Draft202012Validator.check_schema(schema)
    instance = yaml.safe_load(f"type: bar\nx: k\ny: v\ndata: {{file: a.csv}}\n{more}")
    assert jsonschema.Draft202012Validator(schema).is_valid(instance) == is_valid


@pytest.mark.slow
def test_nothing_depends_on_the_locale(write, tmp_path):
    vault = write({"note.md": "# 東京\n" + bar(), "data.csv": "k,v\n東京,1\n"})
    plain = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    for command in (["render", vault], ["explain", vault / "note.md"], ["export", vault / "note.md"]):
        done = subprocess.run(
            [sys.executable, "-m", "glass", *command], env=plain, capture_output=True, check=True
        )
    assert "東京" in done.stdout.decode()
    assert "東京" in labels((tmp_path / "site/note.html").read_text("utf-8"))


@pytest.mark.skipif(os.name == "nt", reason="needs a pseudo-terminal")
def test_a_terminal_gets_a_progress_bar(write):
    ours, theirs = os.openpty()
    command = [sys.executable, "-m", "glass", "render", write({"note.md": "x"})]
    subprocess.run(command, stderr=theirs, env=os.environ | {"TERM": "xterm"}, check=True)
    assert "Rendering" in os.read(ours, 65536).decode()


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces `ulimit -v`")
@pytest.mark.slow
def test_a_cap_on_address_space_is_an_error_and_no_crash(write):
    command = ["bash", "-c", 'ulimit -v 8000000; exec "$@"', "-", sys.executable, "-m", "glass", "check"]
    done = subprocess.run(
        [*command, write(CSV | {"note.md": bar()})], capture_output=True, text=True, check=False
    )
    assert (done.returncode, "raise `ulimit -v`" in done.stderr) == (1, True)
