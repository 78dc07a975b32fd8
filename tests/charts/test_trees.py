import json
import math
import random
from itertools import combinations

import pytest
from charts.reading import SVG, Drawing, draw_block, numbers
from pytest import approx

from glass.errors import BlockError
from glass.limits import Limits

SIZED = ["treemap", "sunburst", "icicle", "circle-packing"]
KINDS = [*SIZED, "dendrogram", "tidy-tree"]
SHOPS = "region,shop,net\nNorth,Quay,30\nNorth,Hill,25\nSouth,Abbey,35\nNorth,Quay,10\n"
PATH = "hierarchy: {path: [region, shop], value: net}"
PARENTS = "hierarchy: {id: name, parent: boss, value: n}"
FAINT = "var(--glass-faint"


def named(mark):
    """What the first line of its tooltip calls it."""
    return mark.findtext(f"{SVG}title").split("\n")[0].split(": ")[1]


def shapes(drawn):
    marks = [*drawn.marks("rect"), *drawn.marks("arc"), *drawn.marks("symbol")]
    return [mark for mark in marks if mark.get("fill") != "none"]


def sizes(drawn):
    """By name, from the tooltips."""
    tips = {named(mark): mark.findtext(f"{SVG}title").split("\n") for mark in shapes(drawn)}
    return {
        name: [line for line in lines if "Share" not in line][-1].split(": ")[1]
        for name, lines in tips.items()
    }


def circles(drawn):
    return {
        named(mark): (*numbers(mark.get("transform")), numbers(mark.get("d"))[0]) for mark in shapes(drawn)
    }


def arc(mark):
    """Its first and last angle in turns, and its outer radius."""
    x, y, radius, *_, x2, y2 = numbers(mark.get("d"))[:9]
    start, end = (math.atan2(*point) / math.tau for point in ((x, -y), (x2, -y2)))
    return round(start, 3) % 1, round(end, 3) % 1 or 1, radius


def room(kind, mark):
    """The area that stands for a leaf's size."""
    path = numbers(mark.get("d"))
    if kind == "sunburst":
        start, end, radius = arc(mark)
        return (end - start) * radius**2
    return path[0] ** 2 if kind == "circle-packing" else path[2] * path[3]


def random_rows(seed, count):
    made = random.Random(seed)
    return {(f"g{made.randrange(5)}", f"s{n}"): made.randint(5, 100) for n in range(count)}


def as_csv(rows):
    return "region,shop,net\n" + "".join(f"{a},{b},{net}\n" for (a, b), net in rows.items())


@pytest.mark.parametrize("kind", SIZED)
@pytest.mark.parametrize("seed", [1, 2])
def test_leaves_have_areas_in_proportion(chart, kind, seed):
    rows = random_rows(seed, 12)
    areas = {named(mark): room(kind, mark) for mark in shapes(chart(f"type: {kind}\n{PATH}", as_csv(rows)))}
    ratios = [areas[f"{region} › {shop}"] / net for (region, shop), net in rows.items()]
    assert ratios == approx([sum(ratios) / 12] * 12, rel=0.07 if kind == "sunburst" else 0.005)


@pytest.mark.parametrize("kind", SIZED)
def test_facets_have_one_scale_unless_told_otherwise(chart, kind):
    csv = "year,shop,net\n2025,a,10\n2025,b,10\n2026,a,40\n2026,b,20\n2026,c,20\n"
    block = f"type: {kind}\nx: shop\ny: net\nfacet: year"
    shared, own = (
        [room(kind, mark) for mark in shapes(chart(block + more, csv))]
        for more in ("", "\nscales: {y: {shared: false}}")
    )
    assert [area / shared[0] for area in shared] == approx([1, 1, 4, 2, 2], rel=0.01)
    assert own[0] > 2 * shared[0]


def test_a_treemap_tiles_its_panel_and_keeps_groups_together(chart):
    boxes = chart(f"type: treemap\n{PATH}", as_csv(random_rows(3, 60))).boxes()

    def bounding_area(boxes):
        width = max(box.left + box.width for box in boxes) - min(box.left for box in boxes)
        return width * (max(box.bottom for box in boxes) - min(box.top for box in boxes))

    for group in [
        boxes,
        *([box for box in boxes if box.fill == fill] for fill in {box.fill for box in boxes}),
    ]:
        assert sum(box.width * box.height for box in group) == approx(bounding_area(group), rel=0.002)


def test_a_treemap_names_groups_and_leaves(chart):
    drawn = chart(f"type: treemap\n{PATH}", SHOPS)
    assert drawn.texts == ["North", "Quay", "40", "Hill", "25", "South", "Abbey", "35", "North", "South"]
    assert drawn.tips("rect")[0] == "region › shop: North › Quay\nnet: 40\nShare: 40%"
    assert drawn.root.get("aria-label") == (
        "Treemap of net by region › shop. Its 3 values range from 25 (North › Hill) to 40 (North › Quay)."
    )
    assert "40" not in chart(f"type: treemap\n{PATH}\nlabels: false", SHOPS).texts


def test_a_sunburst_turns_in_proportion_with_children_outside_their_parents(chart):
    arcs = {named(mark): arc(mark) for mark in shapes(chart(f"type: sunburst\n{PATH}", SHOPS))}
    assert list(arcs) == ["North", "North › Quay", "North › Hill", "South", "South › Abbey"]
    turns = [turn for each in arcs.values() for turn in each[:2]]
    assert turns == approx([0, 0.65, 0, 0.4, 0.4, 0.65, 0.65, 1, 0.65, 1])
    assert arcs["North"][2] == arcs["South"][2] < arcs["North › Quay"][2]


def test_an_icicle_sets_children_beside_their_parents(chart):
    north, quay, hill, south, _ = chart(f"type: icicle\n{PATH}", SHOPS).boxes()
    assert (quay.left, quay.top, hill.top, hill.bottom) == approx(
        (north.left + north.width, north.top, quay.bottom, south.top), abs=0.02
    )
    assert north.height / south.height == approx(65 / 35, rel=0.001)


def test_packed_circles_lie_inside_their_parents_and_apart(chart):
    placed = circles(chart(f"type: circle-packing\n{PATH}", as_csv(random_rows(4, 300))))
    for (first, (*one, radius)), (second, (*other, other_radius)) in combinations(placed.items(), 2):
        if second.startswith(f"{first} ›"):
            assert math.dist(one, other) + other_radius <= radius + 0.05
        else:
            assert math.dist(one, other) >= radius + other_radius - 0.05


@pytest.mark.parametrize("kind", ["dendrogram", "tidy-tree"])
def test_links_join_each_node_to_its_parent(chart, kind):
    bosses = {"a": "", "b": "a", "c": "a", "d": "b", "e": "b"}
    csv = "name,boss\n" + "".join(f"{name},{boss}\n" for name, boss in reversed(bosses.items()))
    drawn = chart(f"type: {kind}\nhierarchy: {{id: name, parent: boss}}", csv)
    dots = circles(drawn)
    links = {
        named(mark): numbers(mark.get("d")) for mark in drawn.marks("symbol") if mark.get("fill") == "none"
    }
    assert links.keys() == set("bcde")
    for name, path in links.items():
        assert [*path[:2], *path[-2:]] == approx([*dots[bosses[name]][:2], *dots[name][:2]], abs=0.02)
    assert dots["a"][0] < dots["b"][0] < dots["d"][0] == dots["e"][0]
    assert dots["c"][0] == dots["d" if kind == "dendrogram" else "b"][0]
    assert dots["b"][1] == approx((dots["d"][1] + dots["e"][1]) / 2, abs=0.02)
    assert sorted(drawn.texts) == list("abcde")


@pytest.mark.parametrize("kind", ["dendrogram", "tidy-tree"])
def test_a_tree_grows_to_name_every_leaf(chart, kind):
    rows = random_rows(5, 120)
    drawn = chart(f"type: {kind}\n{PATH}", as_csv(rows))
    assert set(drawn.texts) == {name for path in rows for name in path}
    assert "roomy" not in drawn.svg


def test_blanks_end_a_path_unless_the_node_has_other_children(chart):
    csv = "a,b,c,v\np,,,1\nq,r,,2\nq,,,3\ns,,t,4\n"
    assert sizes(chart("type: treemap\nhierarchy: {path: [a, b, c], value: v}", csv)) == {
        "p": "1",
        "q › r": "2",
        "q › (blank)": "3",
        "s › (blank) › t": "4",
    }


def test_without_a_value_rows_are_counted_and_a_row_of_totals_is_not(chart):
    assert sizes(chart("type: icicle\nhierarchy: [region, shop]", SHOPS))["North"] == "3"
    assert sizes(chart(f"type: tidy-tree\n{PATH}", SHOPS + "Total,,100\n"))["Total"] == "100"


@pytest.mark.parametrize(
    ("values", "more", "expected"),
    [
        (["", "", 3, 5, 4], "", ["12", "8"]),
        ([12, 8, 3, 5, 4], "", ["12", "8"]),
        ([15, 8, 3, 5, 4], "", ["15", "8"]),
        ([1, 1, 1, 1, 1], "", ["5", "3"]),
        ([20, 9, 3, 5, 4], "", ["20", "9"]),
        ([20, "", 3, 5, 4], "", ["32", "8"]),
        ([20, "", 3, 5, 4], ", totals: true", ["20", "8"]),
        ([12, 8, 3, 5, 4], ", totals: false", ["32", "16"]),
    ],
)
def test_a_parents_value_is_a_total_or_its_own(chart, values, more, expected):
    csv = "name,boss,n\nTotal,,{}\nb,Total,{}\nc,b,{}\nd,b,{}\ne,Total,{}\n".format(*values)
    found = sizes(chart(f"type: icicle\n{PARENTS[:-1]}{more}}}", csv))
    assert [found["Total"], found["b"]] == expected


def test_a_total_that_falls_short_is_told_of(chart):
    csv = "name,boss,n\na,,11\nb,a,8\nc,b,3\nd,b,5\ne,a,4\n"
    [(message, line)] = chart(f"type: icicle\n{PARENTS}", csv).warnings
    assert message.startswith("'a' is less than the sum of its children, so no parent's value is taken")
    assert line == 3
    with pytest.raises(BlockError, match="'a' is less than the sum"):
        chart(f"type: icicle\n{PARENTS[:-1]}, totals: true}}", csv)


@pytest.mark.parametrize("label", ["", "Total"])
def test_subtotals_among_paths_are_not_counted_twice(chart, label):
    rows = f"N,a,0.1\nN,b,0.2\nN,{label},0.3\nS,c,0.7\nS,d,0.1\nS,{label},0.8\n"
    found = sizes(chart(f"type: icicle\n{PATH}", f"region,shop,net\n{rows}"))
    assert (found["N"], found["S"], len(found)) == ("0.3", "0.8", 6)


@pytest.mark.parametrize("kind", ["treemap", "circle-packing"])
def test_a_parents_own_value_has_its_own_area(chart, kind):
    drawn = chart(f"type: {kind}\n{PARENTS}", "name,boss,n\na,,1\nb,a,2\nc,a,4\n")
    areas = {named(mark): room(kind, mark) for mark in shapes(drawn)}
    assert [areas[name] / areas["a"] for name in "bc"] == approx([2, 4], rel=0.005)


def test_ids_may_be_codes_with_names_beside_them(chart):
    csv = "id,parent,name\n1,,Ann\n2,1.0,Bo\n3,1.0,Bo\n"
    assert chart("type: tidy-tree", csv).texts == ["Ann", "Bo", "Bo"]
    assert chart("type: tidy-tree\nhierarchy: {id: id, parent: parent}", csv).texts == ["1", "2", "3"]


NESTED = {
    "name": "All",
    "children": [
        {
            "name": "North",
            "team": "red",
            "children": [{"name": "Quay", "value": 3}, {"name": "Hill", "value": 1.25}],
        },
        {"name": "Abbey", "team": "blue", "value": 5, "secret": "hush"},
    ],
}


@pytest.mark.parametrize("source", [json.dumps(NESTED), repr(json.dumps(NESTED)), repr(json.dumps([NESTED]))])
def test_nested_json_and_yaml_need_no_keys(run, source):
    drawn = Drawing(*draw_block(run(f"type: icicle\ndata:\n  source: {source}")))
    assert sizes(drawn) == {"All": "9.25", "North": "4.25", "Quay": "3.00", "Hill": "1.25", "Abbey": "5.00"}
    assert "hush" not in drawn.html
    assert drawn.warnings == []


def test_nested_nodes_take_their_parents_colour(run):
    boxes = Drawing(
        *draw_block(run(f"type: treemap\ncolor: team\ndata: {{source: {json.dumps(NESTED)}}}"))
    ).boxes()
    assert [box.tip.rpartition(": ")[2] for box in boxes] == ["blue", "red", "red"]


def test_a_facet_of_nested_nodes_holds_whole_branches(run):
    def drawn(tree):
        return Drawing(*draw_block(run(f"type: icicle\nfacet: team\ndata: {{source: {json.dumps(tree)}}}")))

    assert [box.tip.split("\n")[0] for box in drawn(NESTED).boxes()] == ["team: red"] * 4 + ["team: blue"] * 2
    with pytest.raises(BlockError, match="'b' has another 'team' than its parent"):
        drawn([{"name": "a", "team": "red", "children": [{"name": "b", "team": "blue"}]}])


def test_series_that_share_a_leaf_part_it(chart):
    drawn = chart("type: treemap\nx: shop\ny: net\ncolor: kind", "shop,kind,net\na,p,3\na,q,2\nb,q,1\n")
    assert [named(mark) for mark in shapes(drawn)] == ["a › p", "a › q", "b › q"]
    first, second, third = (box.fill for box in drawn.boxes())
    assert first != second == third


def test_amounts_shade_the_leaves_by_their_weighted_mean(chart):
    csv = "shop,net,change\na,30,10%\na,10,50%\nb,5,90%\n"
    a, b = chart("type: treemap\nx: shop\ny: net\ncolor: change", csv).boxes()
    assert a.tip.endswith("change: 20%")
    assert a.fill != b.fill
    assert "ramp" in a.fill


@pytest.mark.parametrize("kind", KINDS)
def test_a_highlighted_node_keeps_its_descendants_in_colour(chart, kind):
    drawn = chart(f"type: {kind}\n{PATH}\nhighlight: [North]", SHOPS)
    colored = {named(mark) for mark in shapes(drawn) if not mark.get("fill").startswith(FAINT)}
    assert colored | {"North"} == {"North", "North › Quay", "North › Hill"}
    assert drawn.warnings == []


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("a,b,1\nb,a,1", r"'a' in row 2 of data.csv is its own ancestor \('a' → 'b' → 'a'\)"),
        ("r,,1\nx,a,1\na,a,1", r"'a' in row 4 of data.csv is its own ancestor \('a' → 'a'\)"),
        ("a,,1\nb,,1", "one root, but 'a' in row 2 of data.csv and 'b' in row 3 of data.csv have no parent"),
        ("Anne,,1\nb,anne,1", "'anne', the 'boss' of 'b' in row 3 of data.csv, has no row.*mean 'Anne'"),
        ("a,,1\nb,a,1\nb,a,2", "'b' is in both row 3 of data.csv and row 4"),
        ("a,,1\n,a,7", "row 3 of data.csv has no 'name'"),
        ("a,,1\nb,a,-2", r"'b' has a 'n' of −2 \(see row 3 of data.csv\), but a size cannot be below zero"),
    ],
)
def test_what_is_no_tree_is_a_located_error(chart, rows, message):
    with pytest.raises(BlockError, match=message) as error:
        chart(f"type: tidy-tree\n{PARENTS}", f"name,boss,n\n{rows}\n")
    assert error.value.line == 3


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ("", "a treemap chart needs `hierarchy.*the columns are 'region', 'shop', 'net'"),
        ("hierarchy: {pth: [region]}", "did you mean 'path'"),
        ("hierarchy: {path: [regoin]}", "did you mean 'region'"),
        ("hierarchy: {path: [region], parent: shop}", "both `path` and `parent`"),
        ("hierarchy: {parent: shop}", "`parent` needs an `id`"),
        (f"{PATH}\nx: shop", "`x` and `path`"),
    ],
)
def test_wrong_keys_say_how_to_mend_them(chart, keys, message):
    with pytest.raises(BlockError, match=message):
        chart(f"type: treemap\n{keys}", SHOPS)


def test_a_refund_is_summed_and_a_missing_size_is_told_of(chart):
    drawn = chart(f"type: treemap\n{PATH}", SHOPS + "North,Quay,-5\nSouth,Mill,\nSouth,Ford,0\n")
    assert sizes(drawn) == {"North › Quay": "35", "North › Hill": "25", "South › Abbey": "35"}
    assert [message[:30] for message, _ in drawn.warnings] == ["1 value of 'net' missing, so c"]


@pytest.mark.parametrize(
    ("keys", "csv"),
    [
        (PATH, SHOPS),
        (PARENTS, "name,boss,n\nr,,1\n" + "".join(f"{name},r,1\n" for name in "abcde")),
        ("", 'name,children\nr,"[{},{},{},{},{}]"\n'),
    ],
)
def test_nodes_are_limited(chart, keys, csv):
    chart(f"type: tidy-tree\n{keys}", csv, limits=Limits(nodes=6))
    with pytest.raises(BlockError, match=r"6 nodes.*`nodes`"):
        chart(f"type: tidy-tree\n{keys}", csv, limits=Limits(nodes=5))


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.slow
def test_a_long_chain_is_drawn(chart, kind):
    csv = "name,boss,n\nn0,,\n" + "".join(f"n{n},n{n - 1},{1 if n == 1199 else ''}\n" for n in range(1, 1200))
    drawn = chart(f"type: {kind}\n{PARENTS}", csv)
    assert sizes(drawn)["n1199"] == "1"
    assert "NaN" not in drawn.svg
