"""The script on each chart of the gallery."""

from pathlib import Path

import pytest
from browser import opened

from glass import render_folder

pytestmark = pytest.mark.slow

GALLERY = Path(__file__).parents[2] / "notes" / "Gallery"
SURVEY = Path(__file__).with_name("survey.js").read_text("utf-8")


def test_every_kind_answers_the_pointer_and_the_keys(browser, tmp_path):
    render_folder(GALLERY, tmp_path / "site", cache=False)
    faults, count = {}, 0
    with opened(browser, "about:blank", reduced_motion="reduce") as page:
        page.on("pageerror", lambda error: faults.setdefault(page.url, error.stack))
        for path in sorted((tmp_path / "site").rglob("*.html")):
            page.goto(path.as_uri())
            for figure in page.locator("figure:has(.glass-frame)").all():
                count += 1
                if found := figure.evaluate(SURVEY):
                    faults[figure.locator("svg").get_attribute("aria-label")[:60]] = found
    assert count > 50 and faults == {}
