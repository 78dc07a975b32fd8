"""The vault in notes/, built as the README builds it."""

import csv
import json
from collections import Counter
from pathlib import Path

import pytest
from browser import opened, serious_violations
from sites import faults_in_links, gives_away

from glass import render_folder

pytestmark = pytest.mark.slow

NOTES = Path(__file__).parent.parent / "notes"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sample") / "under" / "a prefix"
    render_folder(NOTES, folder, cache=False)
    return folder


def test_it_builds_without_a_warning(glass):
    result = glass("render", NOTES, "--strict")
    assert result.exit_code == 0, result.stderr


def test_no_link_is_dead_and_nothing_private_is_there(site):
    assert faults_in_links(site) == []
    assert [
        name
        for secret in ("This note is private", "never reach", "R-4101")
        for name in gives_away(site, secret)
    ] == []


def test_the_quarter_adds_up(glass):
    totals = Counter()
    with (NOTES / "Shop/transactions.csv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file):
            price, units = float(row["price"]), int(row["units"])
            if price > 0 and units > 0:
                totals[row["shop"], row["category"]] += price * units * (1 - float(row["discount"]))
    exported = json.loads(
        glass("export", NOTES / "Shop/First quarter.md", "-b", "by-shop", "--format", "json").stdout
    )
    assert [list(row.values()) for row in exported] == [
        [*key, pytest.approx(net)] for key, net in totals.most_common()
    ]
    assert round(totals.total()) == 27_964


@pytest.mark.parametrize(("name", "region"), [("Weekly review", ""), ("By region/Solway", "Solway")])
def test_the_review_is_true_and_its_summary_fits_a_laptop(site, browser, name, region):
    revenue = Counter()
    with (NOTES / "Review/data/wholesale.csv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file):
            if region in ("", row["region"]):
                revenue[row["week"]] += int(row["revenue"].removeprefix("£"))
    previous, latest = (revenue[week] for week in sorted(revenue)[-2:])
    with opened(browser, site / f"Review/{name}.html", 1366) as page:
        for selector in ("article strong", ".glass-value", "tfoot .glass-number"):
            assert page.locator(selector).first.inner_text() == f"£{latest:,}"
        change = page.locator(".glass-change").first.inner_text()[2:-1].replace("−", "-")
        assert float(change) == round(100 * (latest / previous - 1), 1)
        chart = page.locator(".glass-span .glass-frame").last.bounding_box()
        assert chart["y"] + chart["height"] < 720


def test_a_reader_navigates_searches_and_switches_theme(site, browser):
    with opened(browser, site / "index.html") as page:
        requests = []
        page.on("request", lambda request: requests.append(request.url))
        page.locator(".folders").get_by_text("Guide").click()
        page.locator("main").get_by_text("Writing notes").click()
        page.get_by_role("link", name="the storm").click()
        page.wait_for_url("**/First%20quarter.html#the-storm")

        def background():
            return page.evaluate("getComputedStyle(document.body).backgroundColor")

        light = background()
        page.get_by_label("Switch between light and dark").click()
        dark = background()
        page.get_by_label("Search the notes").fill("SLIPWAY tides")
        assert page.locator(".results mark").first.inner_text() == "slipway"
        page.keyboard.press("Enter")
        page.wait_for_url("**/Writing%20notes.html")
        assert light != dark == background()
        assert requests and all(url.startswith("file:") for url in requests)


@pytest.mark.parametrize(("width", "scheme"), [(1280, "light"), (390, "dark")])
@pytest.mark.parametrize("name", ["index", "Guide/Writing notes", "tags/index", "Review/Weekly review"])
def test_pages_fit_the_screen_and_are_accessible(site, browser, name, width, scheme):
    with opened(browser, site / f"{name}.html", width, scheme) as page:
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        assert serious_violations(page) == []


def test_without_javascript_only_search_and_the_switch_are_missing(site, browser):
    with opened(browser, site / "index.html", java_script_enabled=False) as page:
        assert page.locator("figure.glass svg").first.is_visible() and page.locator(".folders").is_visible()
        assert not page.locator(".search").is_visible()
