import pytest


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
