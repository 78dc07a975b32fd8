"""Sankeys, chords and diagrams of links, read back from their pictures."""

import json
import math
import random
import re
import subprocess
import sys
from itertools import combinations, pairwise

import pytest
from browser import opened
from charts.reading import SVG, Drawing, draw_block, export_block, numbers

from glass import render_folder
from glass.errors import BlockError
from glass.limits import Limits

DOTTED = ["arc-diagram", "force-directed", "edge-bundling"]
KINDS = ["sankey", "chord", "directed-chord", *DOTTED]
HEADER = "source,target,value\n"
TRIANGLE = HEADER + "Quay,Hill,40\nQuay,Abbey,25\nHill,Abbey,35\n"
TEAMS = "source,target,team,theirs\nAnn,Bob,Red,Blue\nCy,Ann,Red,Red\nBob,Di,Blue,Blue\nCy,Di,Red,Blue\n"
YEARS = "source,target,value,year\nQuay,Hill,10,2024\nQuay,Hill,30,2025\nHill,Abbey,5,2025\n"
FIRST_PIXEL = """async (png) => {
  const pen = new OffscreenCanvas(1, 1).getContext("2d");
  pen.drawImage(await createImageBitmap(new Blob([new Uint8Array(png)])), 0, 0);
  return [...pen.getImageData(0, 0, 1, 1).data];
}"""


def random_links(seed, count=14):
    """Without cycles, by source and target."""
    chance = random.Random(seed)
    pairs = [sorted(chance.sample(range(count), 2)) for _ in range(2 * count)]
    return {(f"n{one}", f"n{other}"): chance.randint(20, 90) for one, other in pairs}


def as_csv(links):
    return HEADER + "".join(f"{source},{target},{value}\n" for (source, target), value in links.items())


def totals_of(links, ends=(0, 1)):
    totals = dict.fromkeys((name for pair in links for name in pair), 0)
    for pair, value in links.items():
        for end in ends:
            totals[pair[end]] += value
    return totals


def elements(drawn, readout):
    """The links (0) or the nodes (1), each with what its tooltip says."""
    groups = [group for group in drawn.root.iter(f"{SVG}g") if group.get("data-readout") == str(readout)]
    return [
        (dict(line.split(": ") for line in each.findtext(f"{SVG}title").split("\n")), each)
        for group in groups
        for each in group
    ]


def links_of(drawn):
    return {(tip["source"], tip["target"]): each for tip, each in elements(drawn, 0)}


def nodes_of(drawn):
    return {tip["Node"]: each for tip, each in elements(drawn, 1)}


def points_of(path):
    """Where each part of a path ends."""
    return [tuple(numbers(part)[-2:]) for part in re.findall("[MLCQA][^A-Z]*", path.get("d"))]


def bars_of(drawn):
    return {re.search("Node: (.*)", box.tip)[1]: box for box in drawn.boxes()}


def places_of(drawn):
    return {name: tuple(numbers(each.get("transform"))) for name, each in nodes_of(drawn).items()}


def ends_of(ribbon):
    """A sankey's ribbon at its source and at its target: x, top and bottom."""
    points = points_of(ribbon)
    half = len(points) // 2
    return (*points[0], points[-1][1]), (*points[half - 1], points[half][1])


def in_proportion(lengths, values, within=0.01):
    unit = sum(lengths.values()) / sum(values.values())
    return lengths == pytest.approx({key: value * unit for key, value in values.items()}, rel=within)


@pytest.mark.parametrize("seed", range(5))
def test_a_sankey_is_in_proportion_and_its_ribbons_fill_their_nodes(chart, seed):
    links = random_links(seed)
    drawn = chart("type: sankey", as_csv(links))
    bars, ribbons = bars_of(drawn), {pair: ends_of(each) for pair, each in links_of(drawn).items()}
    leaving, entering = totals_of(links, [0]), totals_of(links, [1])
    sizes = {name: max(leaving[name], entering[name]) for name in leaving}
    for end in (0, 1):
        widths = {pair: ends[end][2] - ends[end][1] for pair, ends in ribbons.items()}
        assert in_proportion({name: bar.height for name, bar in bars.items()} | widths, sizes | links)
        for name, bar in bars.items():
            here = sorted(ends[end] for pair, ends in ribbons.items() if pair[end] == name)
            edge = bar.left if end else bar.left + bar.width
            assert all(abs(x - edge) < 0.1 and bar.top - 0.1 < y < y2 < bar.bottom + 0.1 for x, y, y2 in here)
            assert all(abs(upper[2] - lower[1]) < 0.1 for upper, lower in pairwise(here))
    assert all(bars[source].left < bars[target].left for source, target in links)
    for one, other in combinations(bars.values(), 2):
        assert one.left != other.left or one.bottom < other.top or other.bottom < one.top
    assert {text.split()[0] for text in drawn.texts} == set(sizes)


def test_a_link_that_skips_a_column_runs_clear_of_its_nodes(chart):
    drawn = chart("type: sankey", TRIANGLE)
    hill = bars_of(drawn)["Hill"]
    heights = [y for x, y in points_of(links_of(drawn)["Quay", "Abbey"]) if abs(x - hill.left) < 0.1]
    assert min(heights) > hill.bottom or max(heights) < hill.top


@pytest.mark.parametrize(
    ("keys", "order"),
    [
        ("", "yx"),
        ("scales: {x: {domain: [x, y]}}", "xy"),
        ("transformations: [sort: [{column: value, direction: desc}]]", "xy"),
    ],
)
def test_a_sankey_uncrosses_its_links_unless_the_order_is_given(chart, keys, order):
    bars = bars_of(chart(f"type: sankey\n{keys}", HEADER + "a,z,9\nb,x,8\na,y,7\n"))
    assert bars["a"].top < bars["b"].top
    assert "".join(sorted("xy", key=lambda name: bars[name].top)) == order


def test_the_sankey_keys_of_dataglass(chart):
    keys = "nodeWidth: 18\nnodePadding: 60\nnode: {group: depth, labelPadding: 20}\n"
    keys += "link: {opacity: 0.3, blendMode: multiply}"
    drawn = chart(f"type: sankey\n{keys}", HEADER + "Wind,Grid,30\nSun,Grid,30\nGrid,Homes,60\n")
    wind, sun, _, homes = bars = [bars_of(drawn)[name] for name in ("Wind", "Sun", "Grid", "Homes")]
    assert [bar.width for bar in bars] == pytest.approx([18] * 4)
    assert sun.top - wind.bottom == pytest.approx(60, abs=0.5)
    assert (wind.fill == sun.fill, len({bar.fill for bar in bars})) == (True, 3)
    [label] = [text for text in drawn.root.iter(f"{SVG}text") if "Homes" in "".join(text.itertext())]
    assert numbers(label.get("transform"))[0] == pytest.approx(homes.left + 18 + 20, abs=0.1)
    styles = {(each.get("opacity"), each.get("style")) for each in links_of(drawn).values()}
    assert styles == {("0.3", "mix-blend-mode: multiply;")}
    assert drawn.warnings == []


def test_a_node_that_loses_some_says_so(chart):
    tips = {tip["Node"]: tip for tip, _ in elements(chart("type: sankey", TRIANGLE), 1)}
    assert tips["Hill"] == {"Node": "Hill", "value": "40", "In": "40", "Out": "35"}


def test_facets_share_their_scale_unless_told(chart):
    for keys, ratio in (("", 3), ("scales: {y: {shared: false}}", 1)):
        boxes = chart(f"type: sankey\nfacet: year\n{keys}", YEARS).boxes()
        first, second = (box.height for box in boxes if "Quay" in box.tip)
        assert second / first == pytest.approx(ratio, rel=0.01)


def angle_of(drawn):
    """Gives the angle of a point on a chord diagram, clockwise from the top."""
    link = next(iter(links_of(drawn).values()))
    middle_x, middle_y = numbers(re.search("Q[^A-Z]*", link.get("d"))[0])[:2]
    return lambda point: math.atan2(point[0] - middle_x, middle_y - point[1]) % math.tau


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("kind", ["chord", "directed-chord"])
def test_the_angles_of_a_chord_are_in_proportion_and_its_ribbons_fill_their_arcs(chart, kind, seed):
    links = random_links(seed, 8)
    drawn = chart(f"type: {kind}", as_csv(links))
    angle = angle_of(drawn)
    arcs = {name: [*map(angle, points_of(each)[:2])] for name, each in nodes_of(drawn).items()}
    ribbons = {pair: [*map(angle, points_of(each))] for pair, each in links_of(drawn).items()}
    spans = {name: end - start for name, (start, end) in arcs.items()}
    for first, last in ((0, 1), (2, -2)):
        widths = {pair: angles[last] - angles[first] for pair, angles in ribbons.items()}
        assert in_proportion(spans | widths, totals_of(links) | links)
    for name, (start, end) in arcs.items():
        here = [each[:2] for (source, _), each in ribbons.items() if source == name]
        here += [[each[2], each[-2]] for (_, target), each in ribbons.items() if target == name]
        edges = [start, *(edge for pair in sorted(here) for edge in pair), end]
        assert edges[::2] == pytest.approx(edges[1::2], abs=0.001)
    assert set(drawn.texts) == set(arcs)


def test_a_directed_ribbon_points_at_its_target(chart):
    drawn = chart("type: directed-chord", TRIANGLE)
    ribbon = links_of(drawn)["Quay", "Hill"]
    middle = numbers(re.search("Q[^A-Z]*", ribbon.get("d"))[0])[:2]
    start, end, base, tip, other_base, _ = (math.dist(point, middle) for point in points_of(ribbon))
    assert (end, tip, other_base) == pytest.approx((start, start, base), abs=0.05)
    assert base < 0.95 * tip


@pytest.mark.parametrize("kind", ["chord", *DOTTED])
def test_without_direction_both_ways_are_one_link(chart, kind):
    drawn = chart(f"type: {kind}", HEADER + "b,a,3\na,b,4\na,a,2\n")
    assert [list(tip.values()) for tip, _ in elements(drawn, 0)] == [
        ["b ↔ a", "7", "3", "4"],
        ["a ↔ a", "2", "2", "0"],
    ]
    assert {tip["Node"]: tip["value"] for tip, _ in elements(drawn, 1)} == {"a": "9", "b": "7"}


@pytest.mark.parametrize("kind", DOTTED)
def test_lines_join_their_dots_and_both_are_in_proportion(chart, kind):
    links = random_links(1, 7)
    drawn = chart(f"type: {kind}", as_csv(links))
    lines, places = links_of(drawn), places_of(drawn)
    areas = {name: numbers(each.get("d"))[0] ** 2 for name, each in nodes_of(drawn).items()}
    assert in_proportion(areas, totals_of(links))
    assert in_proportion({pair: float(each.get("stroke-width")) for pair, each in lines.items()}, links)
    for pair, line in lines.items():
        ends = points_of(line)[0], points_of(line)[-1]
        assert all(min(math.dist(places[name], end) for end in ends) < 0.2 for name in pair)
    assert set(places) <= set(drawn.texts)


def test_arcs_rise_with_their_span_and_long_names_stand_at_the_side(chart):
    drawn = chart("type: arc-diagram", TRIANGLE)
    rises = {pair: points_of(each)[0][1] - points_of(each)[1][1] for pair, each in links_of(drawn).items()}
    assert rises["Quay", "Abbey"] == pytest.approx(2 * rises["Quay", "Hill"], rel=0.05)
    assert len({y for _, y in places_of(drawn).values()}) == 1
    long = chart(
        "type: arc-diagram", TRIANGLE.replace("Quay", "The quay at the far end of the old harbour wall " * 2)
    )
    assert len({x for x, _ in places_of(long).values()}) == 1


@pytest.mark.parametrize(
    ("rows", "order"),
    [
        ("c,a\nb,a", "c b a"),
        ("10,9\n2,10", "2 9 10"),
        ("Mar,Jan\nFeb,Mar", "Jan Feb Mar"),
        ("1,2\n3,", "1 2 3"),
    ],
)
def test_the_order_of_nodes(chart, rows, order):
    places = places_of(chart("type: arc-diagram", f"source,target\n{rows}\n"))
    assert sorted(places, key=places.get) == order.split()


def test_forces_keep_clusters_together_and_dots_apart(chart):
    links = {
        (f"{side}{one}", f"{side}{other}"): 1 for side in "ab" for one, other in combinations(range(6), 2)
    }
    drawn = chart("type: force-directed", as_csv(links | {("a0", "b0"): 1}))
    places, radii = (
        places_of(drawn),
        {name: numbers(each.get("d"))[0] for name, each in nodes_of(drawn).items()},
    )
    distances = {pair: math.dist(*map(places.get, pair)) for pair in combinations(places, 2)}
    within, between = (
        [length for (one, other), length in distances.items() if (one[0] == other[0]) == is_within]
        for is_within in (True, False)
    )
    assert sum(between) / len(between) > 1.7 * sum(within) / len(within)
    assert all(length > radii[one] + radii[other] for (one, other), length in distances.items())


@pytest.mark.slow
def test_forces_separate_the_clusters_of_a_large_network(chart):
    chance, size = random.Random(0), 250
    names = [(side, number) for number in range(size) for side in "abcdef"]
    links = {(f"{side}{one}", f"{side}{chance.randrange(size)}"): 1 for side, one in 3 * names}
    places = places_of(chart("type: force-directed", as_csv(links)))
    middles = {
        side: [sum(places[f"{side}{number}"][axis] for number in range(size)) / size for axis in (0, 1)]
        for side in "abcdef"
    }
    nearest = {
        name: min(middles, key=lambda side: math.dist(middles[side], at)) for name, at in places.items()
    }
    assert sum(name[0] == side for name, side in nearest.items()) > 0.95 * len(names)


@pytest.mark.slow
def test_forces_give_the_same_bytes_in_every_run(run, write):
    block = f"type: force-directed\ndata: {{source: {as_csv(random_links(0, 60))!r}}}".replace("'", '"')
    note = write({"a.md": f"```data-glass\n{block}\n```\n"}) / "a.md"
    command = [sys.executable, "-m", "glass", "export", note, "--format", "svg"]
    assert subprocess.check_output(command).strip() == export_block(run(block), "svg")


def test_links_between_two_groups_run_together(chart):
    rows = [f"app/{one}/{one}{n},app/{other}/{other}{n}" for one, other in ("ac", "bd") for n in range(4)]
    drawn = chart("type: edge-bundling", "\n".join(["source,target", *rows]))
    bundle = [points_of(line) for (source, _), line in links_of(drawn).items() if "/a/" in source]
    ends, middles = (
        max(math.dist(one[index], other[index]) for one, other in combinations(bundle, 2))
        for index in (0, len(bundle[0]) // 2)
    )
    assert middles < ends / 4
    assert {"a0", "d3", "a", "d"} <= set(drawn.texts)


@pytest.mark.parametrize(
    "names",
    ["a.py,b.py\nb.py,c.py", "a/main,b/main\na/test,b/test", "St. Ives,St. Neots\nSt. Ives,Ely", "v1.1,v1.2"],
)
def test_a_name_is_whole_unless_its_last_part_tells_it(chart, names):
    assert set(re.split("[,\n]", names)) <= set(chart("type: edge-bundling", f"source,target\n{names}").texts)


@pytest.mark.parametrize("kind", KINDS)
def test_groups_colour_nodes(chart, kind):
    drawn = chart(f"type: {kind}\nnode: {{group: [team, theirs]}}", TEAMS)
    fills = {name: each.get("fill") for name, each in nodes_of(drawn).items()}
    assert fills["Ann"] == fills["Cy"] != fills["Bob"] == fills["Di"]
    assert {"Red", "Blue"} <= set(drawn.texts)


@pytest.mark.parametrize("keys", ["node: {group: team}", "color: team"])
def test_a_target_is_not_given_the_group_of_its_source(chart, keys):
    fills = {
        name: each.get("fill") for name, each in nodes_of(chart(f"type: arc-diagram\n{keys}", TEAMS)).items()
    }
    assert [re.search(r"series-\d|muted", fills[name])[0] for name in ("Ann", "Cy", "Bob", "Di")] == [
        "series-1",
        "series-1",
        "series-2",
        "muted",
    ]


@pytest.mark.parametrize("end", [0, 1])
def test_links_coloured_by_an_end_match_that_node_and_need_no_legend(chart, end):
    drawn = chart(f"type: sankey\nlabels: false\ncolor: {('source', 'target')[end]}", TRIANGLE)
    nodes = nodes_of(drawn)
    assert all(link.get("fill") == nodes[pair[end]].get("fill") for pair, link in links_of(drawn).items())
    assert sorted(drawn.texts) == ["Abbey", "Hill", "Quay"]


@pytest.mark.parametrize("keys", ["", "node: {group: name}"])
def test_the_colours_of_links_have_a_legend(chart, keys):
    assert {"2024", "2025"} <= set(chart(f"type: sankey\ncolor: year\n{keys}", YEARS).texts)


@pytest.mark.parametrize("kind", ["sankey", "chord"])
def test_a_theme_of_greys_keeps_to_its_own(chart, kind):
    drawn = chart(f"type: {kind}", as_csv(random_links(0)), theme="print")
    assert all(each.get("fill").startswith("var(") for each in nodes_of(drawn).values())


def test_links_that_multiply_can_be_seen_on_a_dark_page(browser, write, tmp_path):
    block = f"type: sankey\nlink: {{blendMode: multiply}}\ndata: {{source: {json.dumps(TRIANGLE)}}}"
    render_folder(write({"a.md": f"```data-glass\n{block}\n```\n"}), tmp_path / "site")
    with opened(browser, tmp_path / "site" / "a.html", 1280, "dark") as page:
        box = page.locator('[data-readout="0"] > path').first.bounding_box()
        spot = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2, "width": 2, "height": 2}
        blended = page.evaluate(FIRST_PIXEL, list(page.screenshot(clip=spot)))
        page.add_style_tag(content="path { mix-blend-mode: normal !important; }")
        plain = page.evaluate(FIRST_PIXEL, list(page.screenshot(clip=spot)))
    assert blended == pytest.approx(plain, abs=3)


@pytest.mark.parametrize("kind", KINDS)
def test_highlight_keeps_a_node_and_its_links(chart, kind):
    drawn = chart(f"type: {kind}\nhighlight: Abbey", TRIANGLE)
    paints = {
        key: each.get("stroke") if each.get("fill", "none") == "none" else each.get("fill")
        for key, each in (links_of(drawn) | nodes_of(drawn)).items()
    }
    kept = {key for key, paint in paints.items() if paint == paints["Abbey"]}
    assert kept == {"Abbey", ("Quay", "Abbey"), ("Hill", "Abbey")}
    assert "series" in paints["Abbey"]
    assert "faint" in paints["Quay", "Hill"]


@pytest.mark.parametrize("kind", KINDS)
def test_like_rows_are_summed_or_counted(chart, kind):
    rows = "From,To,Paid\na,b,$1.10\na ,b,$2.20\nb,c,$4.00\nc,a,$0.00\n"
    drawn = chart(f"type: {kind}\nnetwork: {{source: from, target: to, value: paid}}", rows)
    assert [list(tip.values()) for tip, _ in elements(drawn, 0)] == [["a", "b", "$3.30"], ["b", "c", "$4.00"]]
    assert "Paid by From and To. Its 2 values range from $3.30 (a, b) to $4.00 (b, c)." in drawn.picture.alt
    counted = chart(f"type: {kind}", "Source,Target\na,b\na,b\nb,c\n")
    assert [tip["Count"] for tip, _ in elements(counted, 0)] == ["2", "1"]
    assert drawn.warnings + counted.warnings == []


@pytest.mark.parametrize("kind", KINDS)
def test_a_row_with_one_name(chart, kind):
    drawn = chart(f"type: {kind}", TRIANGLE + "Mill,,5\n")
    assert ("Mill" in nodes_of(drawn)) == (kind in DOTTED)
    assert ["row 5 of data.csv" in message for message, _ in drawn.warnings] == (
        [] if kind in DOTTED else [True]
    )


@pytest.mark.parametrize("kind", KINDS)
def test_amounts_of_zero_leave_nothing_to_draw(chart, kind):
    assert chart(f"type: {kind}", HEADER + "a,b,0\n").texts == ["No data"]


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.slow
def test_a_row_of_totals_is_a_link_only_if_its_node_has_others(chart, kind):
    rows = HEADER + "Salary,Total income,60\nBonus,Total income,40\nTotal income,Spending,100\n"
    assert ("Total income", "Spending") in links_of(chart(f"type: {kind}", rows))
    for totals in ("Total,,100", "Total,Total,100", "Total,Abbey,100"):
        drawn = chart(f"type: {kind}", f"{TRIANGLE}{totals}\n")
        assert (set(nodes_of(drawn)), drawn.warnings) == ({"Quay", "Hill", "Abbey"}, [])


def listed(run, kind, nodes, links, keys=""):
    block = f"type: {kind}\ndata: {{file: a.json, path: links}}\n"
    block += f"node: {{data: {{file: a.json, path: nodes}}, {keys}}}"
    links = [{"source": source, "target": target} for source, target in links]
    return Drawing(*draw_block(run(block, {"a.json": json.dumps({"nodes": nodes, "links": links})})))


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("ids", ["xyzw", [7, 0, 1, 9], None])
def test_nodes_from_a_table_of_their_own(run, kind, ids):
    people = zip(("Ann", "Bob", "Cy", "Di"), ("Red", "Blue", "Red", None), strict=True)
    nodes = [{"name": name, "team": team, "email": "someone@example.org"} for name, team in people]
    nodes = [node | {"id": id} for node, id in zip(nodes, ids, strict=True)] if ids else nodes
    first, second, third, _ = ids or range(4)
    drawn = listed(run, kind, nodes, [(first, second), (second, third)], "group: team")
    assert set(links_of(drawn)) == {("Ann", "Bob"), ("Bob", "Cy")}
    teams = {tip["Node"]: tip.get("team") for tip, _ in elements(drawn, 1)}
    assert teams == {"Ann": "Red", "Bob": "Blue", "Cy": "Red"} | ({"Di": None} if kind in DOTTED else {})
    assert (drawn.warnings, "someone" in drawn.html) == ([], False)


def test_a_table_of_nodes_that_does_not_fit_its_links(run):
    drawn = listed(run, "sankey", [{"id": "Quay"}, {"id": "Abbey"}], [("Quay", "Abey")])
    [(message, line)] = drawn.warnings
    assert ("'Abey'" in message, "did you mean 'Abbey'" in message, line) == (True, True, 3)
    for nodes, said in (([{"id": "a"}, {"id": "a"}], "'a' is in both"), ([{"key": "a"}], "`id` beside it")):
        with pytest.raises(BlockError, match=said):
            listed(run, "sankey", nodes, [("a", "b")])


@pytest.mark.parametrize("seed", range(6))
def test_no_links_cross_in_a_flow_that_only_splits(chart, seed):
    chance = random.Random(seed)
    pairs = [(f"n{chance.randrange(number)}", f"n{number}") for number in range(1, 25)]
    chance.shuffle(pairs)
    drawn = chart("type: sankey", as_csv({pair: chance.randint(1, 99) for pair in pairs}))
    for (one, one_end), (other, other_end) in combinations(map(ends_of, links_of(drawn).values()), 2):
        assert one[0] != other[0] or (one[1] < other[1]) == (one_end[1] < other_end[1])


@pytest.mark.parametrize(
    ("keys", "rows", "line", "said"),
    [
        (
            "",
            TRIANGLE + "Abbey,Quay,1\n",
            2,
            r"row 5 of data.csv closes one \(.*'Abbey' → 'Quay'.*directed-chord",
        ),
        ("network: {value: value}", TRIANGLE + "Hill,Hill,1\n", 3, r"row 5 .* \('Hill' → 'Hill'\)"),
        (
            "network: {value: value}",
            TRIANGLE + "a,b,-2\n",
            3,
            "'value' is −2 in row 5 of data.csv.*below zero",
        ),
        ("network: {value: value}", TRIANGLE + "a,b,lots\n", 3, "'lots' in row 5 of data.csv"),
        ("", "from,to\na,b\n", 2, "no column 'source'; .*network: {source.*'from', 'to'"),
        ("network: {source: sorce}", TRIANGLE, 3, "did you mean 'source'"),
        ("network: {sorce: source}", TRIANGLE, 3, "did you mean 'source'"),
        ("network: {target: source}", TRIANGLE, 3, "are both 'source'"),
        (
            "node: {group: theirs}",
            TEAMS + "Ann,Di,Red,Red\n",
            3,
            "'Ann' has 'Blue' in row 2 .* 'Red' in row 6",
        ),
        ("node: {group: [a, b, c]}", TEAMS, 3, "at most one more"),
        ("link: {blendMode: multipy}", TRIANGLE, 3, "did you mean 'multiply'"),
    ],
)
def test_bad_input_is_a_located_error(chart, keys, rows, line, said):
    with pytest.raises(BlockError, match=said) as raised:
        chart(f"type: sankey\n{keys}", rows)
    assert raised.value.line == line


def test_links_in_different_facets_make_no_cycle(chart):
    drawn = chart("type: sankey\nfacet: year", "source,target,year\na,b,2024\nb,a,2025\n")
    assert set(links_of(drawn)) == {("a", "b"), ("b", "a")}


@pytest.mark.parametrize("limit", ["nodes", "links"])
def test_limits(chart, limit):
    with pytest.raises(BlockError, match=f"3 {limit}.*set `{limit}`"):
        chart("type: force-directed", TRIANGLE, limits=Limits(**{limit: 2}))


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.slow
def test_two_thousand_nodes_all_lie_in_the_picture(run, kind):
    links = {(f"n{number // 7}", f"n{number}"): number % 9 + 1 for number in range(1, 2000)}
    drawn = Drawing(*draw_block(run(f"type: {kind}\ndata: {{file: a.csv}}", {"a.csv": as_csv(links)})))
    assert (len(nodes_of(drawn)), len(links_of(drawn))) == (2000, 1999)
    width, height = float(drawn.root.get("width")), float(drawn.root.get("height"))
    points = [point for each in links_of(drawn).values() for point in points_of(each)]
    assert [(x, y) for x, y in points if not (0 <= x <= width and -0.5 <= y <= height + 0.5)] == []


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(("key", "ends"), [("id", ["Ann", "Bob", "Cy"]), ("name", [0, 1, 2])])
def test_json_of_nodes_and_links_needs_only_its_name(run, kind, key, ends):
    nodes = [{key: name, "group": group} for name, group in (("Ann", 1), ("Bob", 2), ("Cy", 1))]
    links = [{"source": ends[0], "target": end, "value": 3} for end in ends[1:]]
    files = {"a.json": json.dumps({"nodes": nodes, "links": links})}
    drawn = Drawing(*draw_block(run(f"type: {kind}\ndata: {{file: a.json}}", files)))
    assert (set(links_of(drawn)), drawn.warnings) == ({("Ann", "Bob"), ("Ann", "Cy")}, [])
    in_full = "data: {file: a.json, path: links}\nnode: {data: {file: a.json, path: nodes}, group: group}"
    assert drawn.html == draw_block(run(f"type: {kind}\n{in_full}", files))[0].html


def test_the_nodes_beside_the_links_outlast_the_steps_and_take_their_keys(run):
    graph = {"nodes": [{"label": "Ann"}, {"label": "Bob"}], "edges": [{"source": 0, "target": 1, "n": 2}] * 2}
    block = "type: sankey\ndata: a.json\nnode: {name: label}\nnetwork: {value: n_sum}\n"
    block += "transformations: [aggregate: {groupBy: [source, target], sum: [n]}]"
    drawn = Drawing(*draw_block(run(block, {"a.json": json.dumps({"graph": graph})})))
    assert (set(links_of(drawn)), drawn.warnings) == ({("Ann", "Bob")}, [])
