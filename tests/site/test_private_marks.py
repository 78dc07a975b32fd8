import random

import pytest
from sites import bar, gives_away

from glass import GlassError, render_note

MARKS = [
    "publish:",
    "draft:",
    "publish: ''",
    "publish: []",
    "publish: false",
    "published: no",
    "private: true",
    "dg-publish: false",
    "dg_publish: false",
    "share: false",
    "publish:: false",
]
PLACES = [
    "---\n{}\n---\n",
    "---\ntitle: A\n{}\ntags: [a]\n---\n",
    "# Plan\n---\n{}\n---\n",
    "Some words.\n\n---\ntags:\n  - a\n{}\n---\n",
    "<%* setup() %>\n---\n{}\n---\n",
    "<%* setup() -%>---\n{}\n---\n",
    "---\ntitle: C\n---\n---\n{}\n---\n",
    "%%\n---\n{}\n---\n%%\n",
    "\u200b---\n{}\n---\n",
    "---\u00a0\r\n{}\r\n---\r\n",
    "—\n{}\n—\n",
]


def test_every_mark_withholds_in_every_place(build):
    notes = [place.format(mark) + "SECRET" for mark in MARKS for place in PLACES]
    site = build({f"{number}.md": note for number, note in enumerate(notes)} | {"note.md": "Seen"})
    assert [note for number, note in enumerate(notes) if (site.folder / f"{number}.html").exists()] == []
    assert gives_away(site.folder, "SECRET") == [] and site.report.ok


def test_an_invisible_character_anywhere_changes_nothing(build):
    chance, notes = random.Random(1), []
    for _ in range(300):
        head = chance.choice(PLACES).format(chance.choice(MARKS))
        at = chance.randrange(len(head))
        notes.append(head[:at] + chance.choice("\u200b\u200e\u2060\ufeff\u00ad") + head[at:] + "SECRET")
    site = build({f"{number}.md": note for number, note in enumerate(notes)})
    assert [note for number, note in enumerate(notes) if (site.folder / f"{number}.html").exists()] == []


@pytest.mark.parametrize(
    "note",
    [
        "Words\n\npublish:: false\n",
        "- [ ] **Private**:: yes\n",
        "A line with [publish:: false] in it. ",
        "(draft:: true) ",
        "Words %% publish:: false %%",
        "> dg-publish:: false\n",
        "publish: false\n\n",
        "# Plan\npublish\uff1a false\n\n",
        "---\ntitle: A\n---\npublish: false\n",
        "---\ntags:\n  publish: false\n---\n",
        "+++\nprivate = true\n+++\n",
    ],
)
def test_fields_and_marks_without_their_fences_withhold_too(build, note):
    site = build({"a.md": f"{note}SECRET", "note.md": "![[a]]"})
    assert gives_away(site.folder, "SECRET") == []
    with pytest.raises(GlassError, match="is not published"):
        render_note(site.folder.parent / "vault/a.md")


@pytest.mark.parametrize(
    "note",
    [
        "---\nprivate: false\nshare: 0\npublished:\ndg-publish: true\n---\n",
        "---\npublish:\n  - true\nwords:\n  draft: 300\n---\n",
        "```yaml\n---\npublish: false\n---\n```\n",
        "An example:\n\n    ---\n    draft: true\n    ---\n\n",
        "Write `publish:: false` or `[draft:: true]`, or set publish: false at the top.\n",
        "Call `a`\n\n```cpp\nprivate::thing();\n```\n",
        "---\n---\n\n---\nDraft: the second chapter\nShare: 20%\n---\n",
        "The room has a bath.\n\nPrivate: yes\n\n",
        "publish:: true\n",
        f"%%\n{bar('')}".replace("data:\n", "data:\n  private: true\n") + "%%\n",
    ],
)
def test_talk_of_marks_withholds_nothing(build, note):
    site = build({"note.md": f"{note}Seen"})
    assert (site.said, "Seen" in site.article.text) == ([], True)


def test_a_misplaced_mark_is_a_warning_at_its_line(build):
    [said] = build({"a.md": "# Plan\n%% a\nb %%\n---\nprivate: true\n---\n"}).said
    assert said.startswith("a.md:5: warning: not published") and "the very first thing" in said


@pytest.mark.parametrize(
    "content",
    ["---\npublish: false\n---\nSECRET".encode(each) for each in ("utf-16-le", "utf-16-be", "utf-32-le")]
    + [b"\0GITCRYPT\0" + random.Random(1).randbytes(500)],
    ids=["utf-16-le", "utf-16-be", "utf-32", "encrypted"],
)
def test_a_note_that_is_not_text_is_withheld(build, content):
    site = build({"SECRET.md": content, "note.md": "Seen"})
    assert site.said == [
        "SECRET.md:1: warning: not published: it is not text; if it is a note, save it as UTF-8"
    ]
    assert gives_away(site.folder, "SECRET") == []
