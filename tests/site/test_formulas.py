import pytest
from browser import opened


def within(name, tex, arguments=""):
    return rf"\begin{{{name}}}{arguments} {tex} \end{{{name}}}"


TWO_COLUMNS = [["[a]", "=1"], ["b", "=2"]]
ONE_COLUMN = [["a=1"], ["b=2"]]


@pytest.mark.parametrize(
    ("tex", "cells"),
    [
        *(
            (within(name, r"[a] &= 1 \label{x} \\[4pt] b &= 2 \notag \\", arguments), TWO_COLUMNS)
            for name, arguments in [
                ("aligned", ""),
                ("aligned", "[t]"),
                ("split", ""),
                ("alignat*", "{1}"),
                ("eqnarray", ""),
                ("dcases", ""),
            ]
        ),
        *((within(name, r"a = 1 \\ b = 2"), ONE_COLUMN) for name in ("gathered", "gather*", "multline")),
        (r"a = 1 \\ b = 2 \\", ONE_COLUMN),
        (r"a = 1 \newline b = 2", ONE_COLUMN),
        (within("align", r"a &= 1 \nonumber \\ b &= 2"), [["a", "=1"], ["b", "=2", "(1)"]]),
        (within("pmatrix", r"1 & 2 \\ 3 & 4"), [["1", "2"], ["3", "4"]]),
    ],
)
def test_the_lines_of_a_formula(build, tex, cells):
    site = build({"note.md": f"$$\n{tex}\n$$"})
    assert [[cell.text for cell in row.select("mtd")] for row in site.article.select("mtr")] == cells
    assert site.said == []


def test_what_is_unknown_is_a_warning(build):
    site = build({"note.md": f"a\n\n$\\alpah + \\alpah$\n\n$${within('tikzcd', 'a')}$$"})
    assert [(each.line, each.message.split(",")[0]) for each in site.report.diagnostics] == [
        (3, r"the formula has \alpah"),
        (5, r"the formula has \begin{tikzcd}"),
    ]
    assert site.article.merror.text == r"\alpah"


def test_a_command_holds_for_the_rest_of_its_note(build):
    site = build(
        {"note.md": r"$\newcommand{\R}{\mathbb{R}}$ $\big\langle \R \text{\a}$", "other.md": r"$\R$"}
    )
    assert site.article.select("math")[1].text == "⟨ℝ\\a"
    assert [each.split(":")[0] for each in site.said] == ["other.md"]


def test_formulas_line_up_and_leave_a_phone_its_width(build, browser):
    long = " + ".join(f"a_{{{number}}}" for number in range(40))
    aligned = within("aligned", r"a &= 1000 \\ bbbb &= 2")
    site = build({"note.md": f"$x^2$ and ${long}$\n\n- $${long}$$\n\n$${aligned}$$"})
    with opened(browser, site.folder / "note.html", width=375) as page:
        assert page.evaluate("document.documentElement.scrollWidth") == 375
        scrolls = page.eval_on_selector_all("math", "all => all.map(m => m.scrollWidth > m.clientWidth)")
        assert scrolls == [False, True, True, False]
        first, second = page.eval_on_selector_all(
            "mtd mo", "all => all.map(o => o.getBoundingClientRect().x)"
        )
        assert first == pytest.approx(second, abs=1)
