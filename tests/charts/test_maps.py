import json
import math
import random

import numpy as np
import pytest
from charts.reading import SVG, Drawing, draw_block, export_block, numbers
from pytest import approx

from glass import render_folder
from glass.charts.geo.projection import ProjectionName
from glass.errors import BlockError
from glass.limits import Limits

REGIONS = "key: name\ncolor: v"
DOTS = "x: lon\ny: lat"
CSV = "name,v\nWest,1\nEast,9\n"


def box(west, south, east, north):
    return [[west, south], [east, south], [east, north], [west, north], [west, south]]


def feature(name, *rings, kind="Polygon", **properties):
    geometry = {"type": kind, "coordinates": list(rings)}
    return {"type": "Feature", "properties": {"name": name, **properties}, "geometry": geometry}


def collection(*features):
    return {"type": "FeatureCollection", "features": list(features)}


TWO = collection(feature("West", box(0, 0, 1, 1), code="01"), feature("East", box(1, 0, 3, 1), code="02"))
TOPOLOGY = {
    "type": "Topology",
    "transform": {"scale": [0.5, 0.25], "translate": [0, 0]},
    "arcs": [[[2, 0], [0, 4]], [[2, 4], [-2, 0], [0, -4], [2, 0]], [[2, 0], [4, 0], [0, 4], [-4, 0]]],
    "objects": {
        "land": {"type": "Polygon", "arcs": [[1, 2]]},
        "parts": {
            "type": "GeometryCollection",
            "geometries": [
                {"type": "Polygon", "arcs": [[0, 1]], "id": "West"},
                {"type": None, "id": "Nowhere"},
                {"type": "MultiPolygon", "arcs": [[[2, -1]]], "id": "East"},
            ],
        },
    },
}


@pytest.fixture
def made(run):
    """`geo` is on line 3 of the block, and the keys start on line 4."""

    def made(keys=REGIONS, csv=CSV, geo=TWO, name="map.json"):
        files = {"data.csv": csv, "map.json": geo if isinstance(geo, str | bytes) else json.dumps(geo)}
        return run(f"data: {{file: data.csv}}\ntype: map\ngeo: {name}\n{keys}", files)

    return made


@pytest.fixture
def draw(made):
    return lambda *given, limits=None, **more: Drawing(*draw_block(made(*given, **more), limits=limits))


def rings_of(mark):
    return [np.reshape(numbers(part), (-1, 2)) for part in mark.get("d").split("M")[1:]]


def regions(drawn):
    """By the first line of the tooltip, after its colon."""
    return {
        tip.split("\n")[0].split(": ")[1]: mark
        for tip, mark in zip(drawn.tips("symbol"), drawn.marks("symbol"), strict=True)
    }


def area(mark):
    """As it is filled: a ring that runs the other way is a hole."""
    return abs(sum(x @ np.roll(y, 1) - y @ np.roll(x, 1) for x, y in (ring.T for ring in rings_of(mark)))) / 2


def bounds(mark):
    points = np.concatenate(rings_of(mark))
    return [*points.min(axis=0), *points.max(axis=0)]


def test_regions_lie_where_their_outlines_do_and_take_their_values(draw):
    drawn = draw(csv=CSV + "west,2\n")
    west, east = regions(drawn)["West"], regions(drawn)["East"]
    assert area(east) / area(west) == approx(2, rel=0.01)
    assert bounds(west)[2] == approx(bounds(east)[0], abs=0.3)
    assert [bounds(west)[0], bounds(east)[2]] == approx([4, 636], abs=0.3)
    assert sorted(drawn.tips("symbol")) == ["name: East\nv: 9", "name: West\nv: 3"]
    assert west.get("fill") != east.get("fill")
    assert drawn.root.get("aria-label") == "Map of v by name. Its 2 values range from 3 (West) to 9 (East)."
    assert "No data" not in drawn.texts


@pytest.mark.parametrize("projection", ["", "projection: identity"])
@pytest.mark.parametrize("ways", [(1, 1), (1, -1), (-1, 1), (-1, -1)])
def test_either_winding_order_gives_the_region_without_its_hole(draw, ways, projection):
    holed = feature("West", box(0, 0, 2, 2)[:: ways[0]], box(0.5, 0.5, 1.5, 1.5)[:: ways[1]])
    drawn = regions(draw(f"{REGIONS}\n{projection}", geo=collection(holed, feature("East", box(2, 1, 3, 2)))))
    assert area(drawn["West"]) / area(drawn["East"]) == approx(3, rel=0.01)
    assert bounds(drawn["East"])[1] == approx(bounds(drawn["West"])[1], abs=0.5)  # North is up.


@pytest.mark.parametrize("seed", range(6))
def test_areas_are_in_proportion_to_those_on_the_globe(draw, seed):
    pick, boxes = random.Random(seed).uniform, {}
    west, reach = (-175, 85) if seed % 2 else (pick(-170, 60), 25)
    for index in range(4):
        south = pick(-70, 40) if seed % 2 else pick(10, 50)
        boxes[f"r{index}"] = (
            west + index * reach,
            south,
            west + (index + pick(0.6, 1)) * reach,
            south + pick(15, 30),
        )
    geo = collection(
        *(feature(name, box(*each)[:: random.Random(name).choice([1, -1])]) for name, each in boxes.items())
    )
    drawn = regions(draw("key: name", "name\n" + "\n".join(boxes), geo))
    ratios = [
        area(drawn[name]) / ((east - west) * (math.sin(math.radians(north)) - math.sin(math.radians(south))))
        for name, (west, south, east, north) in boxes.items()
    ]
    assert max(ratios) / min(ratios) < 1.02


def test_a_place_across_the_antimeridian_stays_whole(draw):
    drawn = regions(
        draw(geo=collection(feature("West", box(177, -1, 178, 0)), feature("East", box(179, -1, -179, 0))))
    )
    assert area(drawn["East"]) / area(drawn["West"]) == approx(2, rel=0.01)
    assert [bounds(drawn["West"])[0], bounds(drawn["East"])[2]] == approx([4, 636], abs=0.5)


def test_mercator_stretches_the_north(draw):
    geo = collection(feature("West", box(0, -1, 20, 1)), feature("East", box(0, 59, 20, 61)))
    drawn = regions(draw(f"{REGIONS}\nprojection: mercator", geo=geo))
    assert area(drawn["East"]) / area(drawn["West"]) == approx(2, rel=0.02)


def test_every_projection_draws(draw):
    geo = collection(feature("West", box(-110, 35, -100, 45)), feature("East", box(-100, 35, -90, 45)))
    for name in ProjectionName.__args__:
        drawn = regions(draw(f"{REGIONS}\nprojection: {name}", geo=geo))
        assert area(drawn["West"]) == approx(area(drawn["East"]), rel=0.03), name
        assert bounds(drawn["West"])[0] < bounds(drawn["East"])[0], name


def test_outlines_are_simplified_to_the_pixel(draw):
    angles = np.linspace(0, 2 * np.pi, 20_000)
    circle = np.column_stack([np.cos(angles), np.sin(angles)]).tolist()
    [mark] = draw("key: name\nprojection: identity", "name\nA", feature("A", circle)).marks("symbol")
    [ring], (left, top, right, bottom) = rings_of(mark), bounds(mark)
    halfway = (ring + np.roll(ring, 1, axis=0)) / 2 - [(left + right) / 2, (top + bottom) / 2]
    assert len(ring) < 140
    assert np.hypot(*halfway.T) == approx((right - left) / 2, abs=0.5)


def test_a_region_too_small_to_see_can_still_be_found(draw):
    geo = collection(feature("East", box(5, 5, 5.001, 5.001)), feature("West", box(0, 0, 10, 10)))
    drawn = regions(draw(geo=geo))
    assert list(drawn) == ["West", "East"]
    assert area(drawn["East"]) > 8


@pytest.mark.parametrize("name", ["map.json", "map.json#parts", "'[[map.json#parts]]'", "[[map.json]]"])
def test_topojson_draws_as_geojson_does(draw, name):
    drawn, plain = regions(draw(geo=TOPOLOGY, name=name)), regions(draw())
    for region in ("West", "East"):
        assert [area(drawn[region]), *bounds(drawn[region])] == approx(
            [area(plain[region]), *bounds(plain[region])]
        )


@pytest.mark.parametrize(
    "geo",
    [
        TWO["features"],
        "\n".join(map(json.dumps, TWO["features"])),
        json.dumps(TWO, indent=2).encode("utf-16"),
        json.dumps(TWO).encode("utf-8-sig"),
        collection(
            feature("West", [[0, 0, 12], [1, 0], [1, 1], [0, 1]]),
            {"type": "Feature", "properties": None, "geometry": None},
            feature("Town", 1, 1, kind="Point"),
            feature("East", [box(1, 0, 3, 1)], [], kind="MultiPolygon"),
        ),
    ],
)
def test_geojson_as_tools_write_it(draw, geo):
    assert draw(geo=geo).svg == draw().svg


@pytest.mark.parametrize("keys", ["key: fips", "key: fips\nproperty: Code"])
def test_the_property_that_matches_is_found_and_codes_need_no_zeros(draw, keys):
    drawn = regions(draw(keys, "fips\n2\n1\n"))
    assert area(drawn["2"]) / area(drawn["1"]) == approx(2, rel=0.01)


def test_rows_that_match_no_region_are_named_to_the_author_and_the_reader(draw):
    drawn = draw(csv="name,v\nAtlantis,500\nWest,1\nEats,9\n")
    [(message, line)] = drawn.warnings
    assert "'Atlantis' (row 2 of data.csv), 'Eats' (row 4 of data.csv; did you mean 'East'?)" in message
    assert line == 4
    assert {"Not on the map: Atlantis, Eats", "No data"} <= set(drawn.texts)
    assert "500" not in drawn.texts
    assert drawn.tips("symbol") == ["name: West\nv: 1"]
    assert "<th>Atlantis</th><td>500</td>" in drawn.html


def test_what_is_not_drawn_reaches_neither_the_page_nor_an_export(made):
    geo = collection(feature("West", box(0, 0, 1, 1), owner="Secret"), feature("Hidden", box(1, 0, 2, 1)))
    for keys in (REGIONS, DOTS):
        outcome = made(keys, "name,v,lon,lat,email\nWest,1,0.5,0.5,someone\n", geo)
        exports = [export_block(outcome, format).decode() for format in ("svg", "vega-lite")]
        whole = "".join([draw_block(outcome)[0].html, *exports])
        assert [word for word in ("Secret", "owner", "Hidden", "someone") if word in whole] == []


def test_dots_lie_at_their_places_with_areas_in_proportion(draw):
    drawn = draw(f"{DOTS}\nsize: n\nname: name", "name,lon,lat,n\nA,0,1,10\nB,3,0,40\nC,1.5,0.5,20\nD,,1,5\n")
    [[ground]] = drawn.groups("role-ground")
    left, top, right, bottom = bounds(ground)
    places = [(right, bottom), ((left + right) / 2, (top + bottom) / 2), (left, top)]
    assert np.array(drawn.dots()) == approx(np.array(places), abs=0.5)
    radii = [numbers(mark.get("d"))[0] for mark in drawn.marks("symbol")]
    assert [(radius / radii[0]) ** 2 for radius in radii] == approx([1, 0.5, 0.25], rel=0.01)
    assert drawn.tips("symbol")[0] == "name: B\nn: 40\nlat: 0.0\nlon: 3.0"
    assert [line for _, line in drawn.warnings] == [4]


def test_domains_crop_the_map(draw):
    window = "scales: {x: {domain: [0.5, 1.5]}, y: {domain: [0.25, 0.75]}}"
    drawn = regions(draw(f"{REGIONS}\n{window}"))
    assert area(drawn["West"]) == approx(area(drawn["East"]), rel=0.01)
    dots = draw(f"{DOTS}\n{window}", "lon,lat\n1,0.5\n2.5,0.5\n")
    assert [x for x, _ in dots.dots()] == approx([320], abs=0.5)
    assert dots.warnings == [("1 value outside the map will be left out", 4)]


def test_a_label_lies_within_a_region_whose_middle_does_not(draw):
    ring = feature("Ring", box(0, 0, 4, 2), box(0.2, 0.1, 3, 1.9))
    drawn = draw("key: name\nlabels: name", "name\nRing", ring)
    [label] = [text for text in drawn.root.iter(f"{SVG}text") if text.text == "Ring"]
    assert numbers(label.get("transform"))[0] == approx(4 + 632 * 3.5 / 4, abs=2)


def test_facets_highlight_and_lines(draw):
    drawn = draw(f"{REGIONS}\nfacet: year", "name,v,year\nWest,1,2025\nWest,2,2026\n")
    first, second = map(bounds, drawn.marks("symbol"))
    assert np.subtract(second, first) == approx([331, 0, 331, 0], abs=0.2)
    assert len(drawn.groups("role-ground")) == 2
    drawn = draw(f"{REGIONS}\nhighlight: East")
    assert "faint" in regions(drawn)["West"].get("fill")
    assert ("East" in drawn.texts, "West" in drawn.texts) == (True, False)
    route = feature("East", [0, 0], [3, 1], kind="LineString")
    line = regions(draw(geo=collection(TWO["features"][0], route)))["East"]
    assert (line.get("fill"), "ramp" in line.get("stroke")) == ("none", True)


def test_regions_coloured_by_their_own_names_have_a_legend(draw):
    assert draw("key: name\ncolor: name").texts == ["West", "East"]


def test_a_highlighted_region_too_small_for_its_name_has_it_beside(draw):
    geo = collection(feature("West", box(0, 0, 10, 5)), feature("East", box(5, 2, 5.1, 2.1)))
    drawn = draw(f"{REGIONS}\nhighlight: East", geo=geo)
    [label] = [text for text in drawn.root.iter(f"{SVG}text") if text.text == "East"]
    assert 0 < numbers(label.get("transform"))[0] - bounds(regions(drawn)["East"])[2] < 8


SWAPPED = collection(feature("1", box(0, 0, 1, 1), rank=2), feature("2", box(1, 0, 3, 1), rank=1))
NAMESAKES = collection(feature("West", box(0, 0, 1, 1)), feature("West", box(1, 0, 3, 1)))


@pytest.mark.parametrize(
    ("given", "words", "line"),
    [
        ({"keys": "color: v"}, "a map needs `key`", 2),
        ({"name": "mop.json"}, "did you mean 'map.json'", 3),
        ({"name": "note.md"}, "is a note", 3),
        ({"name": "data.csv"}, "is not GeoJSON or TopoJSON", 3),
        ({"name": "../map.json"}, "root", 3),
        ({"name": "map.json#prats", "geo": TOPOLOGY}, "did you mean 'parts'", 3),
        ({"geo": '{"type":\n"Feature",}'}, "not valid JSON at line 2", 3),
        (
            {"geo": collection(TWO["features"][0], feature("B", [[0, 0], [1, None]]))},
            "feature 2 of map.json",
            3,
        ),
        ({"geo": feature("A", 1, 1, kind="Point")}, "no polygons or lines", 3),
        ({"geo": feature("West", box(0, 0, 530000, 180000))}, "`projection: identity`", 3),
        ({"csv": "name,v\nNorth,1\n"}, "'North' .*`property` .* 'code' \\('01'\\)", 4),
        ({"keys": "key: name\nproperty: cod"}, "did you mean 'code'", 5),
        ({"keys": "key: n", "csv": "n\n1\n2\n", "geo": SWAPPED}, "'name' and 'rank' alike", 4),
        ({"csv": "name,v\nWest,1\nWest,2\n", "geo": NAMESAKES}, "several regions and several rows", 4),
        ({"csv": "name,v\nWest,a\nWest,b\n"}, "rows that share a region differ", 5),
        (
            {"keys": DOTS, "csv": "lon,lat\n1,1\n35,139\n"},
            "139 in row 3 of data.csv, which is no latitude",
            5,
        ),
        ({"keys": f"{REGIONS}\nprojection: mercater"}, "did you mean 'mercator'", 6),
        ({"keys": f"{REGIONS}\nprojection: albersUsa"}, "no part of 'map.json'", 6),
        ({"keys": f"{REGIONS}\nscales: {{y: {{domain: [0, 120]}}}}"}, "between -90 and 90", 6),
        ({"limits": Limits(map_points=9), "geo": feature("West", box(0, 0, 50, 50))}, "long edges", 3),
        ({"limits": Limits(map_points=9)}, "`map_points`", 3),
        ({"limits": Limits(map_points=9), "geo": TOPOLOGY}, "`map_points`", 3),
    ],
)
def test_mistakes(draw, given, words, line):
    with pytest.raises(BlockError, match=words) as caught:
        draw(**given)
    assert caught.value.line == line


def test_a_changed_file_is_drawn_again_and_is_not_published(write, tmp_path_factory):
    note = "```data-glass\n{type: map, geo: map.json, key: name, data: {file: data.csv}}\n```\n"
    folder = write({"note.md": note, "data.csv": CSV, "map.json": json.dumps(TWO)})
    site = tmp_path_factory.mktemp("site")
    assert not render_folder(folder, site).diagnostics
    (folder / "map.json").write_text(json.dumps(TWO).replace("East", "Este"))
    render_folder(folder, site)
    assert "Not on the map: East" in (site / "note.html").read_text()
    assert not list(site.rglob("map.json"))


def test_without_a_legend_the_reader_is_still_told_what_is_not_on_the_map(draw):
    assert draw(f"{REGIONS}\nlegend: false", "name,v\nAtlantis,500\nWest,1\n").texts == [
        "Not on the map: Atlantis"
    ]


def test_outlines_that_are_not_utf8_give_a_warning(draw):
    geo = json.dumps(TWO).replace("East", "Évora").encode("cp1252")
    drawn = draw(csv="name,v\nÉvora,1\n", geo=geo)
    [(message, line)] = drawn.warnings
    assert message.startswith("map.json is not UTF-8, so it is read as Windows-1252")
    assert ("`encoding` in glass.toml" in message, line) == (True, 3)
    assert drawn.tips("symbol") == ["name: Évora\nv: 1"]


def test_a_stray_dot_does_not_shrink_the_map(draw):
    csv = "lon,lat\n0,1\n3,0\n1,0.5\n2,0.5\n"
    drawn = draw(DOTS, f"{csv}120,45\n")
    assert drawn.dots() == draw(DOTS, csv).dots()
    assert "1 value far from the map will be left out" in drawn.warnings[0][0]


USA = collection(
    feature("Lower", box(-120, 30, -75, 48)),
    feature("Alaska", box(-165, 58, -141, 70)),
    feature("Hawaii", box(-156, 19, -155, 20)),
    feature("Puerto Rico", box(-67, 18, -66, 18.5)),
    feature("Guam", box(144, 13, 145, 14)),
)


def test_the_fifty_states_have_their_usual_insets(draw):
    shown = regions(draw(csv="name,v\nLower,1\nAlaska,2\n", geo=USA))
    lower, alaska = (np.concatenate(rings_of(shown[name])) for name in ("Lower", "Alaska"))
    assert alaska[:, 1].mean() > lower[:, 1].mean()


def test_a_territory_with_a_row_is_drawn_and_one_without_takes_no_room(draw):
    drawn = draw(csv="name,v\nLower,1\nPuerto Rico,2\n", geo=USA)
    assert (regions(drawn).keys(), drawn.warnings) == ({"Lower", "Puerto Rico"}, [])
    assert np.ptp(np.concatenate(rings_of(regions(drawn)["Lower"]))[:, 0]) > 250


def test_swapped_coordinates_are_refused(draw):
    with pytest.raises(BlockError, match="swap them"):
        draw(
            "x: lat\ny: lon", "lat,lon\n52.5,13.4\n48.1,11.6\n", collection(feature("DE", box(6, 47, 15, 55)))
        )


def test_a_name_that_several_regions_have_is_a_warning(draw):
    names = enumerate(["King", "King", "Pierce"])
    geo = collection(*(feature(name, box(n, 0, n + 1, 1)) | {"id": n} for n, name in names))
    assert "2 regions are called 'King'" in str(draw(csv="name,v\nKing,1\n", geo=geo).warnings)
