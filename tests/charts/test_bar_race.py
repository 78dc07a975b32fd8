import pytest
from browser import opened
from pytest import approx

from glass import render_folder
from glass.errors import BlockError

RACE = "type: bar-race\nx: k\ny: v\ntime: year\nbars: 2"
CSV = "year,k,v\n2025,Quay,80\n2025,Abbey,20\n2025,Hill,10\n2024,Quay,3\n2024,Abbey,30\n2024,Hill,40\n"
# What can be seen at some second, from the top down: the words, and the bars' widths.
SEEN = """second => {
  for (const animation of document.getAnimations()) {
    animation.pause();
    animation.currentTime = second * 1000;
  }
  const seen = (selector) => [...document.querySelectorAll(selector)]
    .filter((each) => getComputedStyle(each).opacity === "1")
    .map((each) => [each.getBoundingClientRect(), each.textContent])
    .sort(([one], [other]) => Math.round(one.top - other.top) || one.left - other.left);
  return [seen(".glass-chart text:not(.glass-header)").map(([, text]) => text),
    seen(".glass-chart .mark-rect path").map(([box]) => [box.left, box.width])];
}"""
FIRST, LAST = ["Hill", "40", "Abbey", "30", "2024"], ["Quay", "80", "Abbey", "20", "2025"]


def test_a_file_has_the_leaders_of_the_last_frame_alone(chart):
    drawn = chart(RACE, CSV, medium="markdown")
    first, second = drawn.boxes()
    assert second.width / first.width == approx(0.25, abs=0.001)
    assert first.top < second.top
    assert drawn.texts == [*LAST, "v"]
    assert "style=" not in drawn.svg


def test_the_table_has_what_is_shown_with_the_latest_first(chart):
    drawn = chart(RACE, CSV)
    assert drawn.tips("rect") == ["year: 2025\nk: Quay\nv: 80", "year: 2025\nk: Abbey\nv: 20"]
    assert "Its 4 values range from 20 (2025, Abbey) to 80 (2025, Quay)" in drawn.picture.alt


def test_a_long_race_keeps_its_first_and_last_frames(chart):
    drawn = chart(RACE, "year,k,v\n" + "".join(f"{year},a,7\n" for year in range(1801, 2001)))
    years = [text for text in drawn.texts if len(text) == 4]
    assert (len(years), years[0], years[-1]) == (50, "1801", "2000")


def test_a_bar_has_one_colour(chart):
    with pytest.raises(BlockError, match="'a' has several values of 's' at one time"):
        chart(f"{RACE}\ncolor: s", "year,k,s,v\n2024,a,p,1\n2024,a,q,2\n")


def test_it_plays_and_rests_in_print_and_under_reduced_motion(browser, write, tmp_path):
    note = f"```data-glass\n{RACE}\ndata: {{file: data.csv}}\n```"
    files = {"race.md": note, "data.csv": CSV}
    render_folder(write(files), tmp_path / "site")
    with opened(browser, tmp_path / "site" / "race.html") as page:
        page.emulate_media(reduced_motion="no-preference")
        for second, expected, ratio in ((0, LAST, 0.25), (2.2, FIRST, 0.75), (4, LAST, 0.25)):
            words, ((left, longer), (same_left, shorter)) = page.evaluate(SEEN, second)
            assert words == expected
            assert (same_left, shorter / longer) == approx((left, ratio), abs=0.01)
    for media in ({"reduced_motion": "reduce"}, {"reduced_motion": "no-preference", "media": "print"}):
        with opened(browser, tmp_path / "site" / "race.html") as page:
            page.emulate_media(**media)
            words, bars = page.evaluate(SEEN, 2.2)
            assert (words, len(bars)) == (LAST, 2)
