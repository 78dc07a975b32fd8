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
from glass.block.data import Data
from glass.block.model import Block
from glass.block.section import keys_of
from glass.block.steps import STEPS, Check
from glass.charts.kinds import KINDS
from glass.cli import commands
from glass.limits import Limits
from glass.syntax.fences import is_block, language_of
from glass.syntax.parser import PARSER
from glass.vault.settings import Settings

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


@pytest.mark.parametrize(
    ("page", "names"),
    [
        (
            "steps",
            [*STEPS, *OPERATORS, *keys_of(Check), *(key for step in STEPS.values() for key in keys_of(step))],
        ),
        ("data", list(keys_of(Data))),
        (
            "charts",
            [
                *(keys_of(Block).keys() - {"id", "engine", "data", "transformations", "checks"}),
                *keys_of(XY),
                *keys_of(Scale),
                *keys_of(MarkSettings),
                *get_args(MarkType),
            ],
        ),
        (
            "kinds",
            [
                *KINDS,
                *({key for kind in KINDS.values() for key in keys_of(kind.settings)} - set(keys_of(XY))),
            ],
        ),
        ("commands", [*(f"glass {name}" for name in commands.commands), *OPTIONS, *Settings._fields]),
        ("limits", list(Limits._fields)),
    ],
)
def test_everything_is_documented(page, names):
    text = (TOP / "docs" / f"{page}.md").read_text("utf-8")
    code = " ".join(re.findall(r"```.*?```|`[^`]+`|^#+ [^\n]*", text, re.DOTALL | re.MULTILINE))
    assert [name for name in names if not re.search(rf"(?<![\w-]){re.escape(name)}(?![\w-])", code)] == []


def test_each_kind_has_a_small_picture():
    text = (TOP / "docs" / "kinds.md").read_text("utf-8")
    assert [kind for kind in KINDS if f"(pictures/{kind}.svg)" not in text] == []
    sizes = {kind: (TOP / "docs" / "pictures" / f"{kind}.svg").stat().st_size for kind in KINDS}
    assert {kind: size for kind, size in sizes.items() if size > 20_000} == {}


def test_the_readme_lists_every_page_and_no_link_is_dead(glass):
    readme = PAGES[0].read_text("utf-8")
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []
    for path in (PAGES[0], TOP / "docs"):
        said = glass("check", path, "--root", TOP).stderr
        assert "broken link" not in said, said
