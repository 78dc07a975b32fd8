"""Parallel sets and parallel coordinates, read back from their pictures."""

import re

import pytest
from charts.reading import SVG, numbers
from charts.test_networks import elements, ends_of, in_proportion, points_of

from glass.errors import BlockError

TRIPS = """\
rider,bike,late,n
Member,Classic,no,50
Member,Electric,yes,20
Visitor,Electric,no,25
Visitor,Electric,yes,5
Member,Classic,no,10
"""
SETS = "type: parallel-sets\ndimensions: [rider, bike, late]"
CARS = "car,speed,mass,fuel\nAnt,10,500,Gas\nBee,20,300,Oil\nCow,40,400,Gas\n"
COORDS = "type: parallel-coords\nname: car\ndimensions: [speed, mass, fuel]"


def words(tip):
    return " ".join(text for name, text in tip.items() if name in ("rider", "bike", "late"))


def test_bars_and_ribbons_are_in_proportion(chart):
    drawn = chart(f"{SETS}\ny: n", TRIPS)
    bars = {box.tip.split("\n")[0]: box.height for box in drawn.boxes()}
    ribbons = {words(tip): ends_of(each)[1][2] - ends_of(each)[1][1] for tip, each in elements(drawn, 0)}
    assert in_proportion(
        bars | ribbons,
        {"rider: Member": 80, "rider: Visitor": 30, "bike: Classic": 60, "bike: Electric": 50}
        | {"late: no": 85, "late: yes": 25}
        | {"Member Classic": 60, "Member Electric": 20, "Visitor Electric": 30}
        | {"Member Classic no": 60, "Member Electric yes": 20, "Visitor Electric no": 25}
        | {"Visitor Electric yes": 5},
    )
    assert {"rider", "bike", "late", "Member 80", "yes 25"} <= set(drawn.texts)
    assert drawn.warnings == []


def test_rows_are_counted_and_a_colour_keeps_its_place_through_a_bar(chart):
    drawn = chart(SETS, TRIPS)
    assert elements(drawn, 1)[0][0] == {"rider": "Member", "Count": "3", "Share": "60%"}
    ribbons = {words(tip): each for tip, each in elements(drawn, 0)}
    before, after = ribbons["Member Electric"], ribbons["Member Electric yes"]
    assert ends_of(before)[1][1:] == pytest.approx(ends_of(after)[0][1:], abs=0.05)
    assert before.get("fill") == after.get("fill") != ribbons["Visitor Electric"].get("fill")


def test_the_same_name_in_two_columns_is_two_bars(chart):
    drawn = chart("type: parallel-sets\ndimensions: [was, is]", "was,is\nRed,Red\nRed,Blue\nBlue,\n")
    assert [box.tip.split("\n")[0] for box in drawn.boxes()] == [
        "was: Red",
        "was: Blue",
        "is: Red",
        "is: Blue",
        "is: (blank)",
    ]


def test_a_colour_that_is_no_dimension_has_a_legend(chart):
    drawn = chart("type: parallel-sets\ndimensions: [rider, bike]\ncolor: late", TRIPS)
    assert {"yes", "no"} <= set(drawn.texts)


@pytest.mark.parametrize("horizontal", [False, True])
def test_a_line_crosses_each_axis_at_its_value(chart, horizontal):
    drawn = chart(f"{COORDS}\nhorizontal: {horizontal}", CARS)
    along = 0 if horizontal else 1
    ticks = [stroke for stroke in drawn.strokes() if abs(stroke[3 - along] - stroke[1 - along]) == 6]
    labels = {
        "".join(each.itertext()): numbers(each.get("transform")) for each in drawn.root.iter(f"{SVG}text")
    }

    def tick_of(text):
        return min(ticks, key=lambda tick: abs(tick[0] - labels[text][0]) + abs(tick[1] - labels[text][1]))

    for tip, line in elements(drawn, 0):
        crossings = [numbers(part)[along] for part in re.findall("[ML][^A-Z]*", line.get("d"))]
        expected = [tick_of(tip[name])[along] for name in ("speed", "mass", "fuel")]
        assert list(dict.fromkeys(crossings)) == pytest.approx(list(dict.fromkeys(expected)), abs=0.1)


@pytest.mark.parametrize("keys", ["", "title: Cars", "horizontal: true", "facet: fuel", "color: fuel"])
def test_a_phone_shows_every_title_and_name(chart, keys):
    drawn = chart(f"{COORDS}\n{keys}", CARS.replace("Gas", "Gas from the refinery at the old harbour"))
    assert {"speed", "mass", "fuel", "Oil"} <= set(drawn.texts)
    assert any(text.startswith("Gas") for text in drawn.texts)
    assert "glass-roomy" not in drawn.svg


def test_a_missing_value_breaks_its_line(chart):
    drawn = chart(COORDS, CARS + "Doe,30,,Oil\n")
    assert [line.get("d").count("C") for _, line in elements(drawn, 0)] == [0, 0, 0, 8]  # Two rings.
    assert ["L" in line.get("d") for _, line in elements(drawn, 0)] == [True, True, True, False]
    assert elements(drawn, 0)[-1][0] == {"car": "Doe", "speed": "30", "fuel": "Oil"}


def test_a_domain_gives_all_axes_one_scale(chart):
    drawn = chart(
        "type: parallel-coords\ndimensions: [a, b]\nscales: {y: {domain: [0, 10]}}", "a,b\n2,2\n3,9\n"
    )
    level = points_of(elements(drawn, 0)[0][1])
    assert level[0][1] == level[-1][1]


@pytest.mark.parametrize(("name", "kept"), [("Bee", ["Bee"]), ("Gas", ["Ant", "Cow"])])
def test_highlighted_lines_lie_on_top(chart, name, kept):
    lines = elements(chart(f"{COORDS}\nhighlight: {name}", CARS), 0)
    assert [tip["car"] for tip, line in lines if "series" in line.get("stroke")] == kept
    assert lines[-1][0]["car"] == kept[-1]


def test_many_axes_lie_down_and_keep_their_titles(chart):
    names = [f"Measurement {letter}" for letter in "ABCDEFGHIJ"]
    rows = "\n".join([",".join(names), ",".join("1234567891"), ",".join("9876543219")])
    drawn = chart(f"type: parallel-coords\ndimensions: {names}", rows)
    assert set(names) <= set(drawn.texts)
    assert sum(y == y2 and x2 - x > 600 for x, y, x2, y2 in drawn.strokes()) == 10


@pytest.mark.parametrize("kind", ["parallel-sets", "parallel-coords"])
@pytest.mark.parametrize(
    ("dimensions", "said"),
    [("[car]", "two columns or more"), ("[car, Car]", "twice"), ("[car, sped]", "did you mean 'speed'")],
)
def test_bad_dimensions_are_a_located_error(chart, kind, dimensions, said):
    with pytest.raises(BlockError, match=said) as raised:
        chart(f"type: {kind}\ndimensions: {dimensions}", CARS)
    assert raised.value.line == 3
