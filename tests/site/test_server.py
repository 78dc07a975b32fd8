from http.client import HTTPConnection

import pytest
from sites import bar, gives_away

from glass.site.server import Server
from glass.vault import Vault


def get(server, path):
    connection = HTTPConnection("127.0.0.1", server.server_port, timeout=10)
    connection.request("GET", path)
    with connection.getresponse() as reply:
        return reply.status, reply.read().decode()


@pytest.mark.parametrize(
    "path",
    [
        "/out/",
        "/out/index.html",
        "/old/",
        "/hidden/",
        "/%00",
        "/a%00.html",
        "/" + "a" * 300,
        f"/{'a' * 300}/",
        "/%ff",
    ],
)
@pytest.mark.slow
def test_a_path_that_leads_to_no_file_of_the_site_is_not_found(build, tmp_path, capfd, path):
    site = build({"note.md": "Seen"}).folder
    (tmp_path / "outside.txt").write_text("SECRET", "utf-8")
    (site / ".secret").write_text("SECRET", "utf-8")
    links = {"out/index.html": "../../outside.txt", "old/index.htm": "../../outside.txt"}
    for name, target in (links | {"hidden/index.html": "../.secret"}).items():
        (site / name).parent.mkdir()
        (site / name).symlink_to(target)
    with Server(site, 0) as server:
        status, text = get(server, path)
        assert (status, "SECRET" in text) == (404, False)
        assert "Seen" in get(server, "/note.html")[1]
    assert "Traceback" not in capfd.readouterr().err


def test_the_file_that_is_sent_is_the_one_that_was_checked(build):
    with Server(build({"note.md": "x"}).folder, 0) as server:
        assert get(server, "/.glass/files#/../../glass-assets/icon.svg")[1].startswith("<svg")


def test_a_page_is_found_without_its_ending_and_a_missing_one_has_the_sites_404_page(build):
    with Server(build({"a/note.md": "x"}).folder, 0) as server:
        assert [get(server, path)[0] for path in ("/a/note", "/a", "/a/")] == [302, 302, 200]
        status, text = get(server, "/a/b/c.html")
        assert (status, "Page not found" in text) == (404, True)


def test_a_broken_index_or_a_note_with_several_pages_says_what_is_wrong(build, write):
    site = build({"a/index.md": "---\n[\n---\n", "a/b.md": "x", "Review.md": "---\neach: [\n---\n"})
    with Server(site.folder, 0) as server, Vault(write({}), cache=False) as vault:
        server.show(vault, site.report.diagnostics)
        for path in ("/a/", "/Review/North.html"):
            assert "its front matter does not parse" in get(server, path)[1]


def test_the_preview_shows_the_whole_message_and_the_files_do_not(build, write):
    files = {"note.md": "![[b]]", "a/b.md": "\n" + bar(), "data.csv": "k,v\na,1\nb,<SECRET>\nc,3\n"}
    site = build(files)
    with Server(site.folder, 0) as server, Vault(write({}), cache=False) as vault:
        server.show(vault, site.report.diagnostics)
        for page in ("/note.html", "/a/b.html"):
            assert "&lt;SECRET&gt;" in get(server, page)[1]
        # The written page is the same for another message, and open pages must still reload.
        version = server.preview.reply("note.html").version
        again = build({"data.csv": "k,v\na,1\nb,OTHER\nc,3\n"}).report
        server.show(vault, again.diagnostics)
        assert again.changed == set()
        assert server.preview.reply("note.html").version != version
        assert "OTHER" in get(server, "/note.html")[1]
    assert gives_away(site.folder, "SECRET") == gives_away(site.folder, "OTHER") == []
