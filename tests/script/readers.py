"""One way to point, tap, type and print, in Chromium and in Firefox."""

import base64
import io
import itertools
import json
import os
import re
import shutil
import subprocess
import threading
import time
from contextlib import contextmanager

import pytest
from browser import chromium
from pypdf import PdfReader
from websockets.sync.client import connect

_CODES = {"Tab": 4, "Enter": 7, "Backspace": 3, "Escape": 12, "End": 16, "Home": 17}
_CODES |= {"ArrowLeft": 18, "ArrowUp": 19, "ArrowRight": 20, "ArrowDown": 21}
_QUIET = {"network.dns.disabled": True, "network.proxy.type": 0, "network.trr.mode": 5}
_TWO_FRAMES = "requestAnimationFrame(() => requestAnimationFrame(() => window.hasPainted = true))"


class Reader:
    def open(self, url, width=1280):
        self.load(url, width)
        self.run(_TWO_FRAMES)
        # Now and then, headless Firefox answers no promise that waits for a new page's frames or timers.
        for _ in range(100):
            if self.run("window.hasPainted"):
                break
            time.sleep(0.02)

    def each(self, selector, expression):
        """`expression` is about `it`."""
        return self.run(f"[...document.querySelectorAll({json.dumps(selector)})].map(it => {expression})")

    def shown_texts(self, selector):
        texts = self.each(selector, "it.checkVisibility() ? it.textContent : null")
        return [text for text in texts if text is not None]

    def boxes(self, selector):
        return self.each(selector, "it.getBoundingClientRect().toJSON()")

    def middle(self, selector, index=0):
        self.each(selector, "it.closest('figure')?.scrollIntoView({block: 'center', behavior: 'instant'})")
        box = self.boxes(selector)[index]
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def click(self, selector, index=0):
        place = self.middle(selector, index)
        self.drag(place, place)

    def readout(self):
        lines = self.each(
            ".glass-readout div", "[it.firstChild.textContent, it.querySelector('b').textContent]"
        )
        return dict(lines)

    def printed(self):
        """The words that are on paper."""
        pages = PdfReader(io.BytesIO(self.pdf())).pages
        return " ".join(" ".join(page.extract_text() for page in pages).split())


class Chromium(Reader):
    def __init__(self, browser):
        self.page = browser.new_page(has_touch=True)

    def load(self, url, width):
        self.page.set_viewport_size({"width": width, "height": 900})
        self.page.goto(url)

    def run(self, expression):
        return self.page.evaluate(expression)

    def point(self, x, y):
        self.page.mouse.move(x, y)

    def tap(self, x, y):
        self.page.touchscreen.tap(x, y)

    def drag(self, start, end):
        self.point(*start)
        self.page.mouse.down()
        self.point(*end)
        self.page.mouse.up()

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def pdf(self):
        return self.page.pdf()


class Firefox(Reader):
    """Speaks WebDriver BiDi, since Playwright drives only its own build of Firefox."""

    def __init__(self, socket):
        self.socket, self.target, self.ids = socket, {}, itertools.count()
        self.ask("session.new", capabilities={})
        # In the first tab, the address bar has the focus.
        self.target = {"context": self.ask("browsingContext.create", type="tab")["context"]}

    def ask(self, method, **params):
        request, answer = {"id": next(self.ids), "method": method, "params": self.target | params}, {}
        self.socket.send(json.dumps(request))
        while answer.get("id") != request["id"]:
            answer = json.loads(self.socket.recv(timeout=60))
        assert answer["type"] == "success", answer
        return answer["result"]

    def load(self, url, width):
        self.ask("browsingContext.setViewport", viewport={"width": width, "height": 900})
        self.ask("browsingContext.navigate", url=url, wait="complete")

    def run(self, expression):
        expression = f"Promise.resolve({expression}).then(value => JSON.stringify(value ?? null))"
        answer = self.ask("script.evaluate", expression=expression, target=self.target, awaitPromise=True)
        assert answer["type"] == "success", answer
        return json.loads(answer["result"]["value"])

    def _pointer(self, kind, *steps):
        """A step is a place, or `Down` or `Up`."""
        actions = [
            {"type": f"pointer{step}", "button": 0}
            if isinstance(step, str)
            else {"type": "pointerMove", "x": step[0], "y": step[1]}
            for step in steps
        ]
        source = {"type": "pointer", "id": kind, "parameters": {"pointerType": kind}, "actions": actions}
        self.ask("input.performActions", actions=[source])

    def point(self, x, y):
        self._pointer("mouse", (x, y))

    def tap(self, x, y):
        self._pointer("touch", (x, y), "Down", "Up")

    def drag(self, start, end):
        self._pointer("mouse", start, "Down", end, "Up")

    def press(self, *keys):
        values = [chr(0xE000 + _CODES[key]) if key in _CODES else key for key in keys]
        actions = [{"type": move, "value": value} for value in values for move in ("keyDown", "keyUp")]
        self.ask("input.performActions", actions=[{"type": "key", "id": "keys", "actions": actions}])

    def pdf(self):
        return base64.b64decode(self.ask("browsingContext.print", shrinkToFit=False)["data"])


@contextmanager
def in_chromium():
    with chromium() as browser:
        yield Chromium(browser)


@contextmanager
def in_firefox(profile):
    """The Firefox on PATH, which can look up no host."""
    if not (path := shutil.which("firefox-esr") or shutil.which("firefox")):
        stop = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        stop("Firefox is not on PATH")
    settings = (f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in _QUIET.items())
    (profile / "user.js").write_text("".join(settings), "utf-8")
    command = [path, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as process:
        try:
            address = next(found[0] for line in process.stdout if (found := re.search(r"ws://\S+", line)))
            # A full pipe would stop it.
            threading.Thread(target=process.stdout.read, daemon=True).start()
            with connect(f"{address}/session", proxy=None, max_size=None) as socket:
                yield Firefox(socket)
        finally:
            process.terminate()
