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
