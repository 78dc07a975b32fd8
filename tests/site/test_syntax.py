import pytest
from sites import bar, faults_in_links, labels, soup

CSV = {"data.csv": "k,v\na,1\n"}


@pytest.mark.parametrize(
    ("markdown", "selector", "texts"),
    [
        ("==one **two**== and a == b == c", "mark", ["one two"]),
        ("[==in a link==](https://example.org)", "a mark", ["in a link"]),
        ("~~gone~~", "s", ["gone"]),
        (
            "see https://example.org/a_b, please",
            "a[href='https://example.org/a_b']",
            ["https://example.org/a_b"],
        ),
        (
            "https://example.org/a\xa0or www.example.org\u3000*too*",
            "a[href$='/a'], a[href$='.org'], em",
            ["https://example.org/a", "www.example.org", "too"],
        ),
        ("- [x] done\n- [ ] open", "li:has(input[checked])", ["done"]),
        ("| a |\n|--:|\n| 1 |\n^id", "[id='^id'] td[style*=right]", ["1"]),
        ("a[^n] b^[inline]\n\n[^n]: named", ".footnotes li", ["named ↩︎", "inline ↩︎"]),
        ("a[^Smith]\n\n[^smith]: named", ".footnotes li", ["named ↩︎"]),
        ("A List<String> for <name>, <b>dear<br>", "p", ["A List<String> for <name>, dear"]),
        ('<span style="background: #fe0">x</span>', "span[style='background-color:#fe0']", ["x"]),
        ("$$\na\n- b\n$$ ^eq\n\nProse\n\n$$\nc\n$$", "[id='^eq'] math, p:not([id])", ["a−b", "Prose"]),
        ("$$\na\n=\nb\n$$.\n\nProse", "math, p:not(:has(math))", ["a=b", "Prose"]),
        ("So.\nThen $$\na\n+ b\n$$", "math, li", ["a+b"]),
        ("Price: $$\n- soup\n\n$$\nc\n$$", "li, math", ["soup", "c"]),
        (r"$\mathbb R \mathbf{ab} \mathcal L \boldsymbol{\theta} \mathbb{1}$", "math", ["ℝ𝐚𝐛ℒ𝜽𝟙"]),
        (r"$x^\mathrm{T} \mathrm{d}x$", "[mathvariant=normal]", ["T", "d"]),
        (r"$$\text{if $x_{1}>0$}$$", "msub, mo", ["x1", ">"]),
        (r"$$\begin{array}{c|c}1&2\\3&4\end{array}$$", "mtd[style*=border-left]", ["2", "4"]),
        ("```ad-note\nShown %%SECRET%%\n```", "pre", ["Shown"]),
        ("## See [[#A|b]]\n## A\n[[#See A b|x]]", "p a[href='#see-b']", ["x"]),
        ("```ad-note\nUse `%%`, 5%% off\n```\n\nText %% SECRET %%", "pre, p", ["Use `%%`, 5", "Text"]),
        ("We have $$\nf\n= 1\n$$ and $$\ng\n$$ too", "math", ["f=1", "g"]),
        ("`[^A]` \\[^A]\n\n[^a]: note", "p", ["[^A] [^A]"]),
        (r"$$\text{from $5 to $10}$$", "mtext", ["from\xa0$5\xa0to\xa0$10"]),
        ("## C# tips\n[x](#C%23%20tips)", "p a[href='#c-tips']", ["x"]),
        ("```python\nimport os\n```", "pre .kn", ["import"]),
        ("```dataview\nLIST <b>\n```", "pre code", ["LIST <b>"]),
        ("$x^2$ costs $5 or $6", "math", ["x2"]),
        ("$$\n\\frac{a}{b}\n$$", "math[display=block] mfrac", ["ab"]),
        ("$\\text{<b>x</b>}$", "mtext", ["<b>x</b>"]),
        ("#one #a/b-c, #12 x#no `#code` #東京。", "a.tag", ["#one", "#a/b-c", "#東京"]),
        ("> [!FAQ]\n> body", "div.callout[data-callout=faq] .callout-title", ["Faq"]),
        (
            "> [!tip]+ *Open*\n> > [!bug]- Shut\n> > x",
            "details[open] > details:not([open]) summary",
            ["Shut"],
        ),
        ("> [!note] T\n> 2. two", ".callout ol[start='2']", ["two"]),
        ("> plain\n> [!note] later", "blockquote", ["plain\n[!note] later"]),
        ('??? tip "T"\n\n    === "Tab"\n        in\n\nout', "details .callout p", ["in"]),
        ("<style> is a tag\n\nand `</style>` ends it", "p", ["<style> is a tag", "and </style> ends it"]),
        ("a <script> b\n\n<title>\n\n*c* `</script>`", "em", ["c"]),
        ("Text\n$$\na\n- b\n$$", "math[display=block]", ["a−b"]),
        ("Text $$\na\n$$\n\n$$\nb\n$$", "math", ["a", "b"]),
        ("- [/] half\n- [ ]\n- [1] cited", "li:has(input)", ["half", ""]),
        ("_see #tag_", "em a.tag", ["#tag"]),
        ("![film](https://example.org/a.mp4) ![talk](https://youtu.be/a)", "video, p > a", ["film", "talk"]),
        ("!!! wow\n\ntext", "p", ["!!! wow", "text"]),
        ("one\ntwo", "p:has(br)", ["one\ntwo"]),
        ("- item ^a\n- other", "li[id='^a']", ["item"]),
        ("x^2 and text ^b", "p[id='^b']", ["x^2 and text"]),
        ("**注意：**保存。これは**「a」**と**(b)**です", "strong", ["注意：", "「a」", "(b)"]),
        ("==「印」==です ~~（旧）~~新 *강조(a)*를", "mark, s, em", ["「印」", "（旧）", "강조(a)"]),
        ("**a:**b\n\nb**😀**c\n\n漢** 字** 保_存_する", "strong, em", []),
        ("a[^n] b[^n]\n\n[^n]: c", ".footnote-ref", ["[1]", "[1]"]),
        ("- a\n\t\t- b\n\t\t- [x] c\n- d", "article > ul > li > ul > li", ["b", "c"]),
        ("> 1. a\n> more\n> \t\t\t2. b\n> \t\t\t\t\t- c", "ol ol[start='2'] ul li", ["c"]),
        ("- a\n\n\t\t- b", "li li", ["b"]),
        ("- a\n\n      - code\n- b\n\t\t-5 is text", "li pre, li li", ["- code"]),
        ("- a\n\t```\n\t\t- code\n\t```", "li pre", ["- code"]),
        ("- a\n  !!! tip\n      - b", "li .callout li", ["b"]),
        (
            "## My plan ^p1\n[[#my plan]] [[#^P1]] [[#My plan p1]] [a](#my-plan)",
            "p a[href='#my-plan']",
            ["my plan", "^P1", "My plan p1", "a"],
        ),
        ("use the <style> tag\n\nafter", "p", ["use the <style> tag", "after"]),
        ("".join(f"{'  ' * depth}- {depth}\n" for depth in range(15)), "li:not(:has(li))", ["14"]),
    ],
)
@pytest.mark.slow
def test_obsidian_syntax(build, markdown, selector, texts):
    site = build({"note.md": markdown})
    assert [element.get_text().strip() for element in site.article.select(selector)] == texts
    assert site.said == []


@pytest.mark.parametrize(
    ("files", "heading"),
    [
        ({"note.md": "text"}, ["note"]),
        ({"note.md": "# Own\ntext"}, ["Own"]),
        ({"note.md": "---\ntitle: 1.10\n---\ntext"}, ["1.10"]),
        ({"note.md": "---\nTitle: <b>Same</b>\n---\n# \\<b>Same\\</b>"}, ["<b>Same</b>"]),
    ],
)
def test_a_page_has_its_title_once(build, files, heading):
    assert [h1.text for h1 in build(files).article.select("h1")] == heading


@pytest.mark.parametrize(
    ("items", "number"),
    [
        ("1. a\n   1. x\n   2. y\n1. b ^id", "2"),
        ("1. x\n\ntext\n\n7) a\n8) b ^id", "8"),
        ("1. a\n   1. b ^id", "1"),
    ],
)
def test_an_embedded_item_keeps_its_number(build, items, number):
    [shown] = build({"note.md": "![[List#^id]]", "List.md": items}).article.select(".embed ol")
    assert (shown["start"], shown.text.strip()) == (number, "b")


def test_an_index_is_named_for_its_folder(build):
    site = build({"index.md": "a", "Alpha/Index.md": "b", "glass.toml": 'title = "Harbour"'})
    assert [soup(site.folder / page).h1.text for page in ("index.html", "Alpha/index.html")] == [
        "Harbour",
        "Alpha",
    ]


DRAWING = "---\n\nexcalidraw-plugin: parsed\n{}\n---\n==⚠  Switch to EXCALIDRAW VIEW. ⚠== More.\n"


@pytest.mark.parametrize(
    ("drawing", "picture"),
    [("a.excalidraw.md", "a.excalidraw.svg"), ("b/a.md", "b/a.light.png"), ("a.excalidraw", "a.svg")],
)
def test_a_drawing_is_its_exported_picture(build, drawing, picture):
    site = build({"note.md": f"![[{drawing}|200]]", drawing: DRAWING.format(""), picture: "x"})
    assert (site.article.img["src"], site.article.img["width"], site.said) == (picture, "200", [])
    assert not any("EXCALIDRAW" in page.read_text("utf-8") for page in site.folder.rglob("*.html"))


def test_a_drawing_without_a_picture_is_a_link(build):
    site = build({"note.md": "![[a]]", "a.md": DRAWING.format("")})
    assert site.article.p.a["href"] == "a.html"
    assert "Auto-export SVG" in site.said[0]


@pytest.mark.parametrize(("mark", "settings"), [("publish: false", ""), ("", 'exclude = ["*.svg"]')])
def test_the_picture_of_a_drawing_may_be_private(build, mark, settings):
    site = build({"note.md": "![[a]]", "a.md": DRAWING.format(mark), "a.svg": "x", "glass.toml": settings})
    assert not site.article.img
    assert not (site.folder / "a.svg").exists()


def test_fences_draw_wherever_commonmark_allows_them(build):
    def titled(title, prefix):
        return "".join(prefix + line for line in bar(more=f"title: {title}").splitlines(keepends=True))

    note = "\n".join(
        [
            titled("Quoted", "> "),
            "1. item\n" + titled("Listed", "   ").replace("```data-glass", "~~~dg").replace("```", "~~~"),
            "> [!tip]- Folded\n" + titled("Called", "> "),
            "!!! note\n\n" + titled("Indented", "    "),
            f"````markdown\n{titled('Example', '')}````",
        ]
    )
    drawn = labels(str(build({"note.md": note} | CSV).article))
    assert [label for label in drawn if label.istitle()] == ["Quoted", "Listed", "Called", "Indented"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_a_note_saved_on_windows_gives_the_same_page(build, encoding, line_end):
    note = f"---\ntitle: Köln\n---\n%%\nx\n%%\n[[gone]] café\n\n{bar()}"
    clean = build({"note.md": note} | CSV)
    saved = build({"note.md": note.replace("\n", line_end).encode(encoding)})
    assert (str(saved.article), saved.said) == (str(clean.article), clean.said)
    assert saved.said[0].startswith("note.md:7: warning")


def test_raw_html_keeps_its_markup_and_loses_its_scripts(build):
    note = (
        "<kbd>Esc</kbd> <script>run()</script>\n"
        '<span style="color:red;position:fixed" onclick="run()">r</span>\n'
        '<a href="javascript:run()">a</a> <a href=" data:text/html,run()">b</a>\n'
        "$\\href{javascript:run()}{c}$\n\n"
        '<iframe src="https://example.org/film"></iframe>'
    )
    article = build({"note.md": note}).article
    assert "run()" not in str(article)
    assert (article.kbd.text, article.span["style"]) == ("Esc", "color:red")
    assert [a["href"] for a in article.select("a[href]")] == ["https://example.org/film"]


def test_a_chart_cannot_be_pulled_into_an_attribute(build):
    article = build({"note.md": f"<div title='\n\n{bar()}\n<div a='>"} | CSV).article
    assert "<svg" not in article.select_one("div[title]")["title"]


@pytest.mark.parametrize(
    ("markdown", "words"),
    [
        ("|a|b|\n|-|-|\n|[[note|alias]]|lost|", "3: warning: the row has more cells"),
        ("\n" + ">" * 120 + " deep", "2: warning: text nested more than 100 deep"),
        ("## 🌊\n[[#🚀]]", "2: warning: broken link"),
    ],
)
def test_what_a_page_cannot_show_is_a_warning(build, markdown, words):
    assert words in build({"note.md": markdown}).said[0]


def test_wrapped_lines_can_be_joined(build):
    assert build({"note.md": "one\ntwo", "glass.toml": "line_breaks = false"}).article.br is None


def test_sanitising_can_be_turned_off(build):
    site = build({"note.md": "<script>mine()</script>", "glass.toml": "sanitize = false"})
    assert site.article.script.string == "mine()"


def test_a_bad_formula_is_a_warning_and_stays_readable(build):
    site = build({"note.md": "\n$x^$"})
    assert site.article.code.text == "x^"
    assert site.said[0].startswith("note.md:2: warning: the formula")


def test_the_same_chart_twice_in_a_page_shares_no_id(build):
    scaled = bar(more="scales: {y: {domain: [0, 5]}}")
    site = build(
        {"note.md": f"{scaled}\n{scaled}\n![[B]]\n![[B]]", "B.md": f"# H\nx[^1]\n\n[^1]: y\n\n{scaled}"} | CSV
    )
    assert len(site.article.select("figure.glass")) == 4
    assert faults_in_links(site.folder) == []
