"""The ways to write yes and no, in lower case. Each table includes the one before it."""

WORDS = {"true": True, "false": False, "yes": True, "no": False, "on": True, "off": False}
"""Safe where the value could also be a column's name, such as `y`."""

SHORT_FORMS = WORDS | {"y": True, "n": False, "1": True, "0": False}
"""For a value that is known to be a boolean."""

CELL_MARKS = (
    SHORT_FORMS
    | dict.fromkeys(["t", "x", "[x]", "✓", "✔", "✅"], True)
    | dict.fromkeys(["f", "[ ]", "✗", "✘", "❌"], False)
)
"""For a column that is declared to hold booleans."""
