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
        ("k === 'East'", [1, 2]),
        ("\"['East', 'West'].includes(k)\"", [1, 2, 4]),
        ("(k ?? '').toLowerCase() + ' end' == 'east end'", [1, 2]),
        ("k.endsWith(' ')", [2]),
        ("\"['Café \U0001f600'].includes(k)\"", [8]),
        ("k == 'Cafe\u0301 \U0001f600'", [8]),
        ("{k: Cafe\u0301 \U0001f600}", [8]),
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


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("SELECT sum(v) OVER (PARTITION BY k) FROM data WHERE v < 4", [[3], [3]]),
        ("SELECT k || ' shop' FROM data WHERE k = 'East'", [["East shop"], ["East shop"]]),
        ("SELECT sum(v) FROM data WHERE k <> 'Café \U0001f600'", [[7]]),
        ("SELECT count(DISTINCT k) FROM data", [[3]]),
        ("SELECT v FROM data WHERE k IN ('East', 'Café \U0001f600')", [[1], [2], [8]]),
        ("SELECT v FROM data WHERE k = 'East '", [[2]]),
        ("SELECT v FROM data WHERE k <> trim(k)", [[2], [8]]),
    ],
)
def test_sql_sees_one_spelling_unless_it_looks_at_spaces(after, query, found):
    assert after(SALES, f"sql: {query}")[1:] == found


def test_a_sort_keeps_look_alikes_together(after):
    steps = "sort: [k, n]", "window: {column: v, op: cumsum, groupBy: k, as: so_far}", "select: so_far"
    assert after("n,k,v\n1,East,10\n2,East ,20\n3,East,1\n", *steps)[1:] == [[10], [30], [31]]


def test_keys_of_spaces_alone_match_nothing(after):
    files = {"t.csv": 'k,town\n"  ",Ely\n"  ",Wells\na,Hull\n'}
    joined = after('k,v\n" ",1\na,2\n', "join: {data: t.csv, on: k}", "select: town", files=files)
    assert joined[1:] == [[None], ["Hull"]]
