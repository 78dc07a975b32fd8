from unicodedata import normalize

import pytest

from glass.labels import clean
from glass.table import Column
from glass.table.look_alikes import with_one_spelling


def test_every_character_that_a_label_shows_as_a_space_groups_as_one():
    """The quick search for untidy cells has its own list of characters, which must cover the labels'."""
    texts = [f"a{chr(code)}b" for code in range(0x10000) if not 0xD800 <= code < 0xE000]
    spaced = [text for text in texts if clean(text) == "a b"]
    assert len(spaced) > 70
    for text in spaced:
        assert with_one_spelling(Column.of([text, "a b"], "text")).cells.tolist() == ["a b", "a b"]


SALES = "k,v\nEast,1\nEast ,2\nWest,4\n Cafe\u0301 \U0001f600,8\n"


def test_every_letter_that_is_stored_in_parts_groups_with_the_whole():
    # Of the 11,172 Hangul syllables, a sample is enough.
    codes = [*range(0xAC00), *range(0xAC00, 0xD7A4, 97), *range(0xE000, 0x10000)]
    wholes = [chr(code) for code in codes if len(normalize("NFD", chr(code))) > 1]
    assert len(wholes) > 1000
    for whole in wholes:
        assert with_one_spelling(Column.of([normalize("NFD", whole), whole], "text")).values.nunique() == 1


@pytest.mark.parametrize(
    ("where", "kept"),
    [
        ("{k: East}", [1, 2]),
        ("{k: {ne: East}}", [4, 8]),
        ("{k: [West, Café \U0001f600]}", [4, 8]),
        ("{k: 'East '}", [2]),
        ("k == 'East'", [1, 2]),
        ("\"'East' != k\"", [4, 8]),
        ("v > 1 and k = 'East'", [2]),
        ("k == 'Café \U0001f600'", [8]),
        ("k == 'East '", [2]),
        ("k === 'East'", [1]),
        ("k != k.trim()", [2, 8]),
        ("k == 'East' and k.length == 5", [2]),
    ],
)
def test_a_filter_finds_cells_with_stray_spaces(after, where, kept):
    assert [v for _, v in after(SALES, f"filter:\n    where: {where}")[1:]] == kept


@pytest.mark.parametrize(
    ("towns", "found"),
    [
        ("East,Ely\nWest ,Wells\n", ["Ely", "Ely", "Wells"]),
        ("East ,Ely\n", ["Ely", "Ely"]),
        ("East,Ely\nEast ,Epping\n", ["Ely", "Epping"]),
    ],
)
def test_a_join_matches_keys_with_stray_spaces(after, towns, found):
    joined = after(SALES, "join: {data: t.csv, on: k, how: inner}", files={"t.csv": f"k,town\n{towns}"})
    assert [town for *_, town in joined[1:]] == found


def test_a_join_does_not_choose_between_two_spellings(refusal):
    files = {"t.csv": "k,town\nEast,Ely\nEast ,Epping\n"}
    message = refusal("k,v\nEast,1\n", "join: {data: t.csv, on: k}", files=files)
    assert message.startswith("4: ")
    assert "has both 'k' = 'East' and 'k' = 'East ', which look alike" in message


@pytest.mark.parametrize("grouping", ["k", "1", "ALL", "k ORDER BY k"])
def test_sql_groups_look_alikes_as_one(after, grouping):
    rows = after("k,v\nEast ,10\nEast,20\n", f"sql: SELECT k, avg(v) AS v FROM data GROUP BY {grouping}")
    assert rows == [["k", "v"], ["East", 15]]
