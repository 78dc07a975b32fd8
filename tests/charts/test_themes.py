from itertools import combinations

import numpy as np
import pytest

from glass.color import contrast
from glass.errors import UsageError
from glass.theme import FOLDER, load_theme

THEMES = ["default", "editorial", "print"]
# Machado, Oliveira and Fernandes's matrices for full protanopia and deuteranopia, on linear RGB.
SIGHTS = [
    np.eye(3),
    np.array([[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]]),
    np.array([[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]]),
]
TO_XYZ = np.array([[0.434, 0.376, 0.190], [0.213, 0.715, 0.072], [0.018, 0.109, 0.873]])


def lab(color, sight):
    linear = (np.array(list(bytes.fromhex(color[1:]))) / 255) ** 2.2
    x, y, z = np.cbrt(TO_XYZ @ (sight @ linear).clip(0, 1))
    return np.array([116 * y - 16, 500 * (x - y), 200 * (y - z)])


@pytest.mark.parametrize("name", THEMES)
@pytest.mark.parametrize("mode", ["light", "dark"])
def test_colours_can_be_read_and_told_apart_by_colour_blind_readers(tmp_path, name, mode):
    colors = getattr(load_theme(name, tmp_path), mode)
    for ink in (colors.text, colors.muted, colors.accent, colors.error):
        assert min(contrast(ink, colors.background), contrast(ink, colors.surface)) >= 4.5
    assert all(contrast(paint.on, paint.fill) >= 4.5 for paints in colors.paints.values() for paint in paints)
    for sight in SIGHTS:
        for one, other in combinations(colors.series, 2):
            assert np.linalg.norm(lab(one, sight) - lab(other, sight)) > 10, (one, other)


def test_the_print_theme_tells_lines_apart_by_dash(chart):
    drawn = chart("type: line\nx: k\ny: [a, b, c]", "k,a,b,c\n1,1,2,3\n2,2,3,4\n", theme="print")
    assert len({line.get("stroke-dasharray") for line in drawn.marks("line")}) == 3


def test_a_users_theme_gives_only_what_differs(chart, tmp_path):
    (tmp_path / "mine.toml").write_text(
        'extends = "editorial"\ncss = "p {}"\n[light]\nseries = ["#123"]\n', "utf-8"
    )
    mine, editorial = load_theme("mine.toml", tmp_path), load_theme("editorial", tmp_path)
    assert (mine.fonts, mine.dark, mine.css) == (editorial.fonts, editorial.dark, editorial.css + "\np {}")
    assert "--glass-background:#fdf8f0;" in mine.variables(mine.light)
    [box] = chart("type: bar\nx: k\ny: v", "k,v\na,1\n", theme="mine.toml").boxes()
    assert box.fill == "var(--glass-series-1,#123)"


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ('[light]\ntext = "#000"\n[dark]\nacent = "#000"', 4, "did you mean 'accent'"),
        ('[light]\ntext = "#000"\n[dark]\ntext = "red;}"', 4, "`text` takes a colour"),
        ("\n[ligth]", 2, "did you mean 'light'"),
        ('accent = "#000"', 1, "belongs under [light]"),
        ("[light]\nseries = []", 2, "a list of colours"),
        ('[fonts]\nbody = "x; background: url(y)"', 2, "font names"),
        ('[chart]\nline_width = "2"', 2, "a number"),
        ('\nextends = "editoral"', 2, "did you mean 'editorial'"),
        ('css = "</style>"', 1, "without `</`"),
        ("\n\ntext = #000", 3, "not valid TOML"),
    ],
)
def test_a_mistake_in_a_theme_is_located(tmp_path, text, line, words):
    (tmp_path / "mine.toml").write_text(text + "\n", "utf-8")
    with pytest.raises(UsageError) as caught:
        load_theme("mine.toml", tmp_path)
    assert words in caught.value.message
    assert (caught.value.path, caught.value.line) == ("mine.toml", line)


@pytest.mark.parametrize("name", THEMES)
def test_a_copy_of_a_built_in_theme_is_a_users_theme(tmp_path, name):
    (tmp_path / "mine.toml").write_bytes((FOLDER / f"{name}.toml").read_bytes())
    mine, built_in = load_theme("mine.toml", tmp_path), load_theme(name, tmp_path)
    assert vars(mine) == vars(built_in) | {"name": "mine"}


def test_an_unknown_theme_offers_the_nearest(tmp_path):
    with pytest.raises(UsageError, match="did you mean 'print'"):
        load_theme("prnt", tmp_path)
