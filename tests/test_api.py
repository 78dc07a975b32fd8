import re

import pandas as pd
import pytest
from sites import bar, labels

import glass

BLOCK = "type: bar\nx: k\ny: v\ntitle: ${NAME}\ndata: {file: data.csv}"


def test_render_block(write):
    vault = write({"data.csv": "k,v\nash,1\n", "a/note.md": "", "glass.toml": ""})
    rendered = glass.render_block(BLOCK, vault / "a", variables={"NAME": "Trees"})
    assert rendered.ok and {"ash", "Trees"} <= set(labels(rendered.html))
    assert rendered.files == {vault / "a/data.csv", vault / "data.csv"}
    assert ".glass" in rendered.css
    other = glass.render_block(BLOCK, vault / "a/note.md", variables={"NAME": "Other"})
    ids = re.findall(r' id="([^"]*)"', rendered.html + other.html)
    assert len(ids) == len(set(ids))


def test_a_broken_block_is_a_diagnostic_and_a_card():
    rendered = glass.render_block(BLOCK, variables={"NAME": ""})
    [diagnostic] = rendered.diagnostics
    assert (rendered.ok, diagnostic.line, "data.csv" in rendered.html) == (False, 5, True)


def test_render_note(write, tmp_path):
    vault = write(
        {"data.csv": "k,v\nash,1\n", "note.md": "**Bold** %%no%% [[gone]]\n" + bar(more="download: csv")}
    )
    rendered = glass.render_note(vault / "note.md")
    assert "<strong>Bold</strong>" in rendered.html and "ash" in labels(rendered.html)
    assert 'href="data:' in rendered.html
    assert [each.severity for each in rendered.diagnostics] == ["warning"]
    assert not (tmp_path / "site").exists()


def test_a_private_note_is_not_rendered(write):
    with pytest.raises(glass.GlassError, match="it is private"):
        glass.render_note(write({"note.md": "---\npublish: false\n---\n"}) / "note.md")


def test_a_dataframe_takes_the_place_of_the_source():
    frame = pd.DataFrame({"shop": ["Quay", "Hill", "Quay"], "net": [410, 120, 40]})
    text = "{type: bar, x: shop, y: net_sum, transformations: [aggregate: {groupBy: shop, sum: net}]}"
    before, chart = frame.copy(), glass.render_block(text, data=frame)
    assert chart.diagnostics == [] and "450" in chart.html
    pd.testing.assert_frame_equal(frame, before)
    frame.loc[0, "net"] = 10
    assert chart.to_pandas().to_dict("list") == {"shop": ["Quay", "Hill"], "net_sum": [450, 120]}
    assert "450" not in glass.render_block(text, data=frame).html


def test_a_dataframe_keeps_its_index_zones_and_odd_columns():
    frame = pd.DataFrame(
        {
            "at": pd.to_datetime(["2026-03-01 08:00", None]).tz_localize("Asia/Tokyo"),
            7: pd.Categorical(["a", "b"]),
            "mixed": [1.5, "--"],
            "n": pd.array([1, None], "Int64"),
        },
        index=pd.period_range("2026-01", periods=2, freq="M", name="month"),
    )
    rows = glass.render_block("id: t", data=frame).to_pandas()
    assert list(rows) == ["month", "at", "7", "mixed", "n"]
    assert rows.iloc[0].tolist() == [pd.Timestamp("2026-01-01"), frame["at"].iloc[0], "a", 1.5, 1]
    assert rows["at"][0].hour == 8 and rows.iloc[1].isna().tolist() == [False, True, False, True, True]


def test_the_rows_of_a_file_also_come_from_a_cached_chart(write):
    folder, text = write({"a.csv": "k,v\na,1\n"}), "{type: bar, x: k, y: v, data: {file: a.csv}}"
    for _ in range(2):
        assert glass.render_block(text, folder).to_pandas().to_dict("records") == [{"k": "a", "v": 1}]


def test_rows_that_cannot_be_had_raise(write):
    with pytest.raises(glass.GlassError, match="there is no file"):
        glass.render_block("{id: t, data: {file: a.csv}}").to_pandas()
    with pytest.raises(glass.GlassError, match="give one block"):
        glass.render_note(write({"a.md": "Hello"}) / "a.md").to_pandas()
    with pytest.raises(glass.GlassError, match="takes a pandas DataFrame, not a list"):
        glass.render_block("id: t", data=[1])


def rows_of(frame, *steps):
    block = f"{{type: table, transformations: [{', '.join(steps)}]}}"
    return glass.render_block(block, data=frame).to_pandas().to_numpy().tolist()


def test_ordered_categories_keep_their_order():
    sizes = pd.Categorical(["medium", "high", "low"], ["low", "medium", "high"], ordered=True)
    frame = pd.DataFrame({"size": sizes, "v": [2, 3, 1]})
    assert rows_of(frame, "aggregate: {max: size}") == [["high"]]
    assert rows_of(frame, "sort: size", "select: v") == [[1], [2], [3]]
    assert rows_of(frame, "filter: {where: {size: {gte: medium}}}", "select: v") == [[2], [3]]
    assert rows_of(frame, "filter: size >= 'medium'", "select: v") == [[2], [3]]
    assert rows_of(frame.assign(other=sizes[::-1]), "filter: size > other", "select: v") == [[2]]
    drawn = labels(glass.render_block("{type: bar, x: size, y: v}", data=frame).html)
    assert [each for each in drawn if each in sizes] == ["low", "medium", "high"]


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (pd.cut([5, 1], [0, 2, 9]), ["(2, 9]", "(0, 2]"]),
        (pd.interval_range(0, 2), ["(0, 1]", "(1, 2]"]),
        (pd.arrays.SparseArray([0, 4]), [0, 4]),
        (pd.Series(["10", "9"], dtype=object), [10, 9]),
        (
            pd.Categorical(pd.period_range("2026-01", periods=2, freq="M")),
            list(pd.to_datetime(["2026-01", "2026-02"])),
        ),
    ],
)
def test_the_rarer_types_of_pandas(cells, expected):
    assert (
        glass.render_block("type: table", data=pd.DataFrame({"k": cells})).to_pandas()["k"].tolist()
        == expected
    )


def test_a_pivot_table_with_margins_and_a_number_as_a_variable():
    frame = pd.DataFrame({"year": [2025, 2026], "net": [1, 2]})
    pivot = frame.pivot_table(index="year", values="net", aggfunc="sum", margins=True)
    assert rows_of(pivot, "aggregate: {sum: net}") == [[3]]
    assert (
        "Up to 2026"
        in glass.render_block("type: table\ntitle: Up to ${Y}", data=pivot, variables={"Y": 2026}).html
    )


def test_own_specs_can_be_concatenated():
    block = "{type: vega-lite, spec: {mark: tick, encoding: {x: {field: v}}}, data: {source: [{v: 1}]}}"
    chart = glass.render_block(block).to_altair()
    assert [each["mark"] for each in (chart | chart).to_dict()["hconcat"]] == ["tick", "tick"]
