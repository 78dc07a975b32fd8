"""`glass watch` as a real process. The waits are deadlines for what must happen, not measurements."""

import shutil
import signal
import socket
import subprocess
import sys
import time
from http.client import HTTPConnection
from types import SimpleNamespace

import pytest
from browser import opened
from sites import bar, gives_away

pytestmark = pytest.mark.slow


def eventually(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)


@pytest.fixture
def watching(request, write, tmp_path):
    """The output is inside the vault, where it could set off rebuilds of its own."""
    vault = write({"note.md": "tall\n\n" * 80 + bar(), "data.csv": "k,v\nFirst,1\n", "glass.toml": ""})
    log, site = tmp_path / "log", vault / "site"
    command = [sys.executable, "-m", "glass", "watch", vault, "-o", site, "--port", "0"]
    command += getattr(request, "param", [])
    with log.open("wb") as stderr, subprocess.Popen(command, stderr=stderr) as process:

        def said():
            return log.read_text("utf-8")

        def shows(text, name="note.html"):
            eventually(lambda: (site / name).exists() and text in (site / name).read_text("utf-8"))

        try:
            eventually(lambda: "watching" in said())
            port = int(said().partition("127.0.0.1:")[2].partition("/")[0])
            yield SimpleNamespace(vault=vault, site=site, port=port, said=said, shows=shows, process=process)
        finally:
            process.kill()


def get(port, path, **headers):
    connection = HTTPConnection("127.0.0.1", port)
    connection.request("GET", path, headers=headers)
    with connection.getresponse() as response:
        return response.status, response.read().decode()


def test_it_follows_every_kind_of_change(watching, write):
    vault, site, shows = watching.vault, watching.site, watching.shows
    write({".data.csv.tmp": "k,v\nRenamed,1\n"})
    (vault / ".data.csv.tmp").replace(vault / "data.csv")
    shows("Renamed")

    write({"new/deep/a.md": "fresh"})
    shows("fresh", "new/deep/a.html")
    (vault / "new").rename(vault / "moved")
    shows("fresh", "moved/deep/a.html")
    write({"moved/deep/a.md": "edited"})
    shows("edited", "moved/deep/a.html")
    shutil.rmtree(vault / "moved")
    eventually(lambda: not (site / "moved").exists() and not (site / "new").exists())

    write({"note.md": bar("{file: later.csv}")})
    shows("could not be drawn")
    write({"later.csv": "k,v\nMended,1\n"})
    shows("Mended")

    write({"glass.toml": "title = "})
    eventually(lambda: "glass.toml:1: error" in watching.said())
    (vault.parent / "own.toml").write_text('[light]\naccent = "#123456"', "utf-8")
    write({"glass.toml": 'theme = "../own.toml"'})
    shows("#123456", "glass-assets/site.css")
    (vault.parent / "own.toml").write_text('[light]\naccent = "#654321"', "utf-8")
    shows("#654321", "glass-assets/site.css")

    for number in range(30):
        write({"later.csv": f"k,v\nSave{number},1\n"})
        time.sleep(0.03)
    shows("Save29")

    watching.process.send_signal(signal.SIGINT)
    assert watching.process.wait(30) == 0
    assert "Traceback" not in watching.said()


@pytest.mark.parametrize("watching", [[], ["--poll"]], indirect=True)
def test_it_outlives_its_root(watching, write):
    eventually(lambda: shutil.rmtree(watching.vault, ignore_errors=True) or not watching.vault.exists())
    for text in ("Made again", "And then edited"):
        write({"note.md": text})
        watching.shows(text)
    assert "Traceback" not in watching.said()


def test_it_serves_the_site_and_nothing_else(watching):
    status, page = get(watching.port, "/note.html")
    assert (status, "First" in page, "EventSource" in page) == (200, True, True)
    assert gives_away(watching.site, "EventSource") == []
    (watching.site / "link.csv").symlink_to(watching.vault / "data.csv")
    for path in ("/../data.csv", "/%2e%2e/data.csv", "/link.csv", "/.glass/files", "/glass-assets/", "/a%00"):
        assert get(watching.port, path)[0] == 404
    assert get(watching.port, "/", Host="other.example")[0] == 403


def test_an_edited_file_changes_the_open_page_where_it_stands(watching, write, browser):
    with opened(browser, f"http://127.0.0.1:{watching.port}/note.html") as page:
        page.evaluate("scrollTo(0, 1500)")
        write({"data.csv": "k,v\nSecond,1\n"})
        page.locator("svg text", has_text="Second").wait_for()
        page.wait_for_function("scrollY === 1500")


LONG = "> [!tip]- Folded\n> Inside\n\n" + "".join(f"## Part {n}\n\n" + "Words\n\n" * 10 for n in range(12))


@pytest.fixture
def reading(watching, write, browser):
    """A long note, with its callout unfolded, read as far as Part 6."""
    write({"a/long.md": LONG, "other.md": "Other"})
    watching.shows("Part 11", "a/long.html")
    watching.shows("Other", "other.html")
    with opened(browser, f"http://127.0.0.1:{watching.port}/a/long.html#part-1") as page:
        page.click("text=Folded")
        page.evaluate("scrollBy(0, document.getElementById('part-6').getBoundingClientRect().top - 100)")
        page.evaluate("window.isSamePage = true")
        yield page


def comes_back(page):
    page.wait_for_function(
        """document.readyState === "complete" && !window.isSamePage
        && Math.abs(document.getElementById("part-6")?.getBoundingClientRect().top - 100) < 2"""
    )
    assert page.is_visible("text=Inside")


def test_the_place_stays_when_the_text_above_it_grows(reading, write):
    write({"a/long.md": "New\n\n" * 30 + LONG})
    comes_back(reading)


@pytest.mark.parametrize(
    ("old", "new", "page"),
    [("a/long.md", "a/Longer é.md", "a/Longer%20%C3%A9.html"), ("a", "b", "b/long.html")],
)
def test_the_open_page_follows_a_rename(watching, reading, old, new, page):
    (watching.vault / old).rename(watching.vault / new)
    reading.wait_for_url(f"**/{page}#part-1")
    comes_back(reading)
    assert get(watching.port, "/a/long.html")[0] == 302


def test_the_open_page_follows_a_new_permalink(reading, write):
    write({"a/long.md": f"---\npermalink: short\n---\n{LONG}"})
    reading.wait_for_url("**/short.html#part-1")
    comes_back(reading)


def test_a_note_that_is_deleted_and_then_appears_elsewhere_is_followed(watching, reading, write):
    (watching.vault / "a/long.md").unlink()
    reading.get_by_text("long.md was deleted").wait_for()
    write({"later.md": LONG})
    reading.wait_for_url("**/later.html*")
    comes_back(reading)


@pytest.mark.parametrize(
    ("head", "reason"),
    [
        ("title: [oops", "long.md:2: not published: its front matter does not parse"),
        ("publish: false", "long.md is not published: it is marked private"),
    ],
)
def test_a_note_without_a_page_says_why_and_comes_back(reading, write, head, reason):
    write({"a/long.md": f"---\n{head}\n---\n{LONG}"})
    reading.get_by_text(reason).wait_for()
    reading.reload()
    write({"a/long.md": LONG})
    comes_back(reading)


def test_a_mistake_in_the_settings_is_shown_and_nothing_is_served(watching, reading, write):
    write({"glass.toml": 'titel = "<b>"'})
    reading.get_by_text("glass.toml:1: unknown setting 'titel'; did you mean 'title'?").wait_for()
    write({"other.md": "---\npublish: false\n---\nOther"})
    for path in ("/other.html", "/glass-assets/search.js", "/"):
        status, text = get(watching.port, path)
        assert (status, "Other" in text) == (503, False)
    write({"glass.toml": ""})
    comes_back(reading)
    assert get(watching.port, "/other.html")[0] == 404


def test_a_slow_save_keeps_the_place(watching, reading):
    with (watching.vault / "a/long.md").open("w", encoding="utf-8") as file:
        reading.wait_for_function("!document.getElementById('part-0')")
        file.write(LONG[:200])
        file.flush()
        reading.wait_for_selector("#part-0")
        file.write(LONG[200:])
    comes_back(reading)


def test_saving_another_note_leaves_the_page_alone_and_the_search_finds_it(watching, reading, write):
    reading.fill(".search input", "plover")
    reading.get_by_text("No note has these words.").wait_for()
    reading.evaluate("addEventListener('glass:rebuilt', () => window.hasHeard = true)")
    write({"other.md": "A plover"})
    watching.shows("plover", "glass-assets/search.js")
    reading.wait_for_function("window.hasHeard")
    reading.fill(".search input", "plove")
    reading.locator(".results mark").wait_for()
    assert reading.evaluate("window.isSamePage")


def test_a_new_style_sheet_or_image_reloads_the_page(watching, reading, write):
    write({"glass.toml": 'theme = "editorial"'})
    comes_back(reading)
    write({"a/long.md": f"{LONG}![[dot.svg]]", "dot.svg": '<svg xmlns="http://www.w3.org/2000/svg"/>'})
    reading.wait_for_selector("img", state="attached")
    reading.evaluate("window.isSamePage = true")
    write({"dot.svg": '<svg xmlns="http://www.w3.org/2000/svg"><g/></svg>'})
    comes_back(reading)


def test_a_busy_port(glass, write):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = glass("watch", write({"note.md": "x"}), "--port", taken.getsockname()[1])
    assert (result.exit_code, "already in use; choose another with --port" in result.stderr) == (1, True)


def test_ctrl_c_stops_it_even_while_a_finalizer_runs(write):
    script = """if True:
        import signal, glass.cli, sys
        class Interrupted:
            def __del__(self):
                signal.raise_signal(signal.SIGINT)
        sys.modules["glass.cli.watch"].warm_up_drawing = lambda vault: Interrupted()
        glass.cli.commands(["watch", "vault", "--no-serve"])
    """
    write({"note.md": "x"})
    assert (
        subprocess.run(
            [sys.executable, "-c", script], capture_output=True, timeout=60, check=False
        ).returncode
        == 0
    )
