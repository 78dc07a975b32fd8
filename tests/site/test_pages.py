"""The frame around a note, and how a page behaves in a browser."""

import struct
import zlib

import pytest
from browser import chromium, opened, serious_violations
from sites import serving, soup


@pytest.fixture(scope="module")
def browser():
    with chromium(back_forward_cache=True) as launched:
        yield launched


def png(width, height):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    header = struct.pack(">IIBBBBB", width, height, 8, 0, 0, 0, 0)
    pixels = zlib.compress((b"\0" + b"\x80" * width) * height)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", pixels) + chunk(b"IEND", b"")


# The start of a JPEG of 400 by 300 whose Exif orientation, 6, turns it a quarter.
TURNED = bytes.fromhex(
    "ffd8 ffe10022 457869660000 4d4d002a00000008 0001 011200030000000100060000 00000000"
    "ffc0000b08 012c 0190 01011100 ffd9"
)
IMAGES = {
    "a.png": png(400, 300),
    "turned.jpg": TURNED,
    "sized.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="20"/>',
    "fluid.svg": '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 40 20"/>',
    "broken.png": "not a picture",
}


@pytest.mark.parametrize(
    ("text", "size"),
    [
        ("![[a.png]]", ["400", "300", "lazy"]),
        ("![words|100](a.png)", ["100", "75", "lazy"]),
        ("![[a.png|50x60]]", ["50", "60", "lazy"]),
        ("![[turned.jpg]]", ["300", "400", "lazy"]),
        ("![[sized.svg]]", ["40", "20", "lazy"]),
        ("![[fluid.svg]]", [None, None, None]),
        ("![[broken.png|80]]", ["80", None, None]),
        ("![](https://example.org/a.png)", [None, None, None]),
    ],
)
def test_an_image_has_its_size_or_loads_with_the_page(build, text, size):
    image = build(IMAGES | {"note.md": text}).article.img
    assert [image.get(name) for name in ("width", "height", "loading")] == size


def test_a_replaced_image_changes_the_size_in_the_page(build):
    build({"note.md": "![[a.png]]", "a.png": png(4, 3)})
    assert build({"a.png": png(4, 9)}).article.img["height"] == "9"


@pytest.mark.parametrize("width", [390, 1280])
def test_a_link_under_photos_lands_on_its_heading_before_and_after_they_arrive(build, browser, width):
    photos = {f"{number}.png": png(1600, 1200) for number in range(3)}
    text = "".join(f"![[{name}]]\n\n" for name in photos) + "## Under\n\n" + "Words\n\n" * 60
    site = build(photos | {"note.md": text, "from.md": "[[note#Under]]"})
    with serving(site.folder) as url, opened(browser, f"{url}from.html", width) as page:
        held = []
        page.route("**/*.png", lambda route: held.append(route))
        page.click("article a", no_wait_after=True)
        page.wait_for_function("scrollY > 0 && document.getElementById('under')")
        place = "[scrollY, document.getElementById('under').getBoundingClientRect().top]"
        before = page.evaluate(place)
        assert page.evaluate("document.images[2].naturalWidth") == 0
        page.unroute("**/*.png")
        page.wait_for_function("document.images[2].naturalWidth")
        assert page.evaluate(place) == before
        assert 0 <= before[1] < 50
        box = page.locator("img").last.bounding_box()
        assert box["width"] / box["height"] == pytest.approx(4 / 3, abs=0.01)


@pytest.mark.parametrize(
    ("language", "text", "directions"),
    [
        ("ar", "مرحبا glass بكم.", ["rtl"]),
        ("he-IL", "Obsidian הוא כלי\n\nIn English.\n\n123", ["rtl", "p ltr"]),
        ("de", "Das Wort שלום heißt Frieden.", ["ltr"]),
        (
            "en",
            "## שלום\n\n- אחת\n- שתיים\n- three\n\n> مرحبا",
            ["ltr", "h2 rtl", "ul rtl", "li ltr", "blockquote rtl"],
        ),
        ("en", "| اسم | Code |\n|-|-|\n| علي | `abc def` |", ["ltr", "table rtl"]),
    ],
)
def test_text_runs_as_its_language_and_its_own_words_do(build, language, text, directions):
    site = build({"note.md": text, "glass.toml": f'language = "{language}"'})
    blocks = [f"{each.name} {each['dir']}" for each in site.article.select("[dir]:not(h1)")]
    assert [soup(site.folder / "note.html").html.get("dir", "ltr"), *blocks] == directions


def test_a_site_from_the_right_is_mirrored_and_fits_its_window(build, browser):
    site = build({"note.md": "- [ ] مهمة\n\n```\nx = 1;\n```", "glass.toml": 'language = "ar"'})
    with opened(browser, site.folder / "note.html") as page:
        assert page.locator(".folders").bounding_box()["x"] > page.locator("main").bounding_box()["x"]
        assert page.evaluate("document.documentElement.scrollWidth") == 1280
        assert page.evaluate("getComputedStyle(document.querySelector('pre')).direction") == "ltr"


def test_the_dark_switch_holds_in_other_tabs_and_after_back(build, browser):
    site = build({"note.md": "[[other]]", "other.md": "Other"})
    with serving(site.folder) as url, opened(browser, f"{url}note.html") as page:
        tab = page.context.new_page()
        tab.goto(f"{url}note.html")
        page.evaluate("addEventListener('pageshow', (event) => window.wasKept = event.persisted)")
        page.click("article a")
        page.click(".theme-switch")
        tab.wait_for_function("document.documentElement.dataset.theme === 'dark'")
        page.go_back(wait_until="commit")
        assert page.evaluate("[window.wasKept, document.documentElement.dataset.theme]") == [True, "dark"]


def test_the_sidebar_keeps_its_folders_beside_many_notes(build):
    notes = {f"note {number}.md": "x" for number in range(40)}
    site = build(notes | {"Alpha/a.md": "x", "Beta/b.md": "x"})
    labels = [link.text for link in soup(site.folder / "note 30.html").select(".folders li > a")]
    assert labels[:2] == ["Alpha", "Beta"]
    assert {"note 29", "note 30", "note 31"} < set(labels)
    assert len(labels) < 20


@pytest.mark.parametrize(("width", "shown"), [(390, ".folded-contents"), (1280, ".contents")])
def test_the_contents_are_on_the_first_screen_once(build, browser, width, shown):
    site = build({"note.md": "".join(f"## Part {n}\n\n" + "Words\n\n" * 30 for n in range(3))})
    with opened(browser, site.folder / "note.html", width) as page:
        assert page.locator(":text('On this page'):visible").count() == 1
        assert page.locator(shown).bounding_box()["y"] < 200
        page.locator(":text('On this page'):visible").click()
        assert serious_violations(page) == []
        page.click(f"{shown} a:text('Part 1')")
        assert page.locator("#part-1").bounding_box()["y"] < 50
