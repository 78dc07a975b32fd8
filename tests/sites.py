"""Reading a built site as a visitor would."""

import html
import re
import threading
from contextlib import contextmanager
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote, urlsplit

from bs4 import BeautifulSoup


def block(text):
    return f"```data-glass\n{text}\n```\n"


def bar(data="{file: data.csv}", more=""):
    return block(f"type: bar\nx: k\ny: v\ndata: {data}\n{more}".rstrip())


def labels(markup):
    """The texts of the charts, in order."""
    texts = re.findall(r"<text\b[^>]*>(.*?)</text>", markup, re.DOTALL)
    return [html.unescape(re.sub("<[^>]*>", "", text)) for text in texts]


def contents(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()
    }


def gives_away(folder, secret):
    return [name for name, content in contents(folder).items() if secret.encode() in name.encode() + content]


def soup(path):
    return BeautifulSoup(path.read_text("utf-8"), "html.parser")


@contextmanager
def serving(folder, prefix="/"):
    """As a static host does, with 404.html for a missing page. Gives the site's URL."""

    class Host(SimpleHTTPRequestHandler):
        def translate_path(self, path):
            path = unquote(urlsplit(path).path)
            return str(folder / path.removeprefix(prefix)) if path.startswith(prefix) else ""

        def send_error(self, code, message=None):
            self.send_response(code)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            self.wfile.write((folder / "404.html").read_bytes())

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Host) as server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}{prefix}"
        finally:
            server.shutdown()


def faults_in_links(folder):
    """Dead links and anchors, links that are not relative, repeated ids, and pages that nothing leads to."""
    pages = {path.resolve(): soup(path) for path in folder.rglob("*.html") if path.is_file()}
    ids = {path: [element["id"] for element in page.select("[id]")] for path, page in pages.items()}
    faults = [f"{path.name} repeats an id" for path, found in ids.items() if len(found) != len(set(found))]
    redirects = [path for path, page in pages.items() if page.select("meta[http-equiv=refresh]")]
    reached = [(folder / "index.html").resolve(), (folder / "404.html").resolve(), *redirects]
    for path in reached:
        for element in pages[path].select("[href]:not(base), [src], object[data]"):
            url = urlsplit(element.get("href") or element.get("src") or element["data"])
            if url.scheme:
                continue
            target = (path.parent / unquote(url.path)).resolve() if url.path else path
            if url.path.startswith("/") or not target.is_file():
                faults.append(f"{path.name} has a dead link to {url.path}")
            elif target in pages and url.fragment and unquote(url.fragment) not in ids[target]:
                faults.append(f"{path.name} has a dead anchor {url.fragment}")
            if target in pages and target not in reached:
                reached.append(target)
    return faults + [f"nothing leads to {path.name}" for path in pages if path not in reached]
