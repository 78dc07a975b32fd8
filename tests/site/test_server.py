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
