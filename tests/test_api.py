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
