"""The manual is complete, and its blocks work."""

import json
import re
from pathlib import Path
from typing import get_args

import jsonschema
import pytest
import yaml

from glass import render_block
from glass.block.chart import XY, MarkSettings, MarkType, Scale
from glass.block.conditions import OPERATORS
from glass.block.data import SOURCE_KEYS, Data
from glass.block.model import Block
from glass.block.section import keys_of
from glass.block.steps import STEPS, Check
from glass.charts.kinds import KINDS
from glass.cli import commands
from glass.limits import Limits
from glass.syntax.fences import is_block, language_of
from glass.syntax.parser import PARSER
from glass.vault.settings import VaultSettings

TOP = Path(__file__).parent.parent
PAGES = [TOP / "README.md", *sorted((TOP / "docs").glob("*.md"))]


def examples(markdown):
    """Each note that the page shows, with its blocks. The page itself is one."""
    tokens = PARSER.parse(markdown)
    if blocks := [token.content for token in tokens if is_block(token)]:
        yield markdown, blocks
    for token in tokens:
        if token.type == "fence" and language_of(token.info) in ("markdown", "md"):
            yield from examples(token.content)


EXAMPLES = [
    pytest.param(note, text, id=f"{page.stem}-{number}")
    for page in PAGES
    for note, blocks in examples(page.read_text("utf-8"))
    for number, text in enumerate(blocks)
]


@pytest.mark.parametrize(("note", "text"), EXAMPLES)
@pytest.mark.slow
def test_a_documented_block_works_and_fits_the_schema(glass, write, note, text):
    data = {path.relative_to(TOP / "docs"): path.read_bytes() for path in (TOP / "docs").glob("data/**/*.*")}
    assert render_block(text, write(data | {"note.md": note}) / "note.md").diagnostics == []
    # PyYAML's own loader would read `on` as true.
    jsonschema.validate(plain(yaml.compose(text)), json.loads(glass("schema").stdout))


def plain(node):
    if isinstance(node, yaml.MappingNode):
        return {key.value: plain(value) for key, value in node.value}
    if isinstance(node, yaml.SequenceNode):
        return [plain(item) for item in node.value]
    is_literal = not node.style and re.fullmatch(r"true|false|-?(0|[1-9]\d*)(\.\d+)?", node.value)
    return json.loads(node.value) if is_literal else node.value


OPTIONS = {
    name
    for command in commands.commands.values()
    for parameter in command.params
    for name in parameter.opts
    if "--" in name
}


def sections_of(page):
    """The text under each second-level heading, by that heading. The text above them all is under ""."""
    text = (TOP / "docs" / f"{page}.md").read_text("utf-8")
    top, *parts = re.split(r"^## (.*)\n", text, flags=re.MULTILINE)
    return {"": top} | dict(zip(parts[::2], parts[1::2], strict=True))


def words_in_code(*texts):
    code = " ".join(re.findall(r"```.*?```|`[^`]+`", "\n".join(texts), re.DOTALL))
    return set(re.findall(r"[\w-]+", code))


def row_names(*texts):
    """What the tables' rows are about: the code in each row's first cell, not counting a picture."""
    cells = re.findall(r"^\| (?:!\[[^|]*\| )?([^|]*)\|(?!.*\n\|-)", "\n".join(texts), re.MULTILINE)
    return {name.strip("[]").partition(".")[0] for cell in cells for name in re.findall("`([^`]+)`", cell)}


def test_a_mere_mention_is_not_a_row():
    text = "| `type` | Keys |\n|---|---|\n| ![a](a.svg) | `a`, `b` | Like a `band`. |\n\nSee `c`."
    assert row_names(text) == {"a", "b"}


@pytest.mark.parametrize(
    ("page", "section", "names"),
    [
        (
            "charts",
            "Keys",
            keys_of(Block).keys() - {"id", "type", "engine", "data", "transformations", "checks"},
        ),
        ("charts", "Scales", keys_of(Scale)),
        ("charts", "Marks", {*keys_of(MarkSettings), *get_args(MarkType)} - {"type"}),
        ("commands", "Settings", VaultSettings._fields),
        ("data", "", SOURCE_KEYS),
        ("limits", "", Limits._fields),
    ],
)
def test_each_name_has_a_row_in_its_table(page, section, names):
    assert set(names) - row_names(sections_of(page)[section]) == set()


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_has_a_row_and_its_keys_beside_it(kind):
    sections = sections_of("kinds")
    [own] = [text for text in sections.values() if kind in row_names(text)]
    shared = {*keys_of(XY), *row_names(sections_of("charts")["Keys"])}
    assert keys_of(KINDS[kind].settings).keys() - shared - words_in_code(own) == set()


@pytest.mark.parametrize(
    ("section", "names"),
    [
        *((name, keys_of(step)) for name, step in STEPS.items()),
        ("filter", OPERATORS),
        ("Checks", keys_of(Check)),
    ],
)
def test_each_step_has_a_section_with_its_keys(section, names):
    assert set(names) - words_in_code(sections_of("steps")[section]) == set()


@pytest.mark.parametrize(
    ("page", "names"),
    [("data", keys_of(Data)), ("charts", keys_of(XY)), ("commands", OPTIONS)],
)
def test_each_option_is_on_its_page(page, names):
    assert set(names) - words_in_code(*sections_of(page).values()) == set()


def test_each_command_is_shown():
    text = "".join(sections_of("commands").values())
    assert [name for name in commands.commands if not re.search(rf"glass {name}\b", text)] == []


def test_each_kind_has_a_small_picture():
    text = (TOP / "docs" / "kinds.md").read_text("utf-8")
    assert [kind for kind in KINDS if f"(pictures/{kind}.svg)" not in text] == []
    sizes = {kind: (TOP / "docs" / "pictures" / f"{kind}.svg").stat().st_size for kind in KINDS}
    assert {kind: size for kind, size in sizes.items() if size > 20_000} == {}


@pytest.mark.slow
def test_the_readme_lists_every_page_and_no_link_is_dead(glass):
    readme = PAGES[0].read_text("utf-8")
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []
    for path in (PAGES[0], TOP / "docs"):
        said = glass("check", path, "--root", TOP).stderr
        assert "broken link" not in said, said
