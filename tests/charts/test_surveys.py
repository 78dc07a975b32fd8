"""Answers, ratings and shares, as a survey gives them."""

import pytest


def axis(drawn, names):
    return [text for text in dict.fromkeys(drawn.texts) if text in names]


@pytest.mark.parametrize(
    "names",
    [
        ["Mon", "Tue", "Thu", "Sat"],
        ["<18", "18-24", "25-64", "65+"],
        ["Under $25,000", "$25,000 to $49,999", "$50k-99k", "Over $100k"],
        ["S", "M", "L", "XL"],
        ["Strongly disagree", "Disagree", "Agree", "Strongly agree"],
    ],
)
@pytest.mark.parametrize("rows_each", [1, 2])
def test_raw_rows_take_the_usual_order_and_typed_ones_keep_theirs(chart, names, rows_each):
    shuffled = [names[place] for place in (1, 3, 2, 0)]
    drawn = chart(
        "type: bar\nx: k\ny: v", "k,v\n" + "".join(f'"{name}",1\n' for name in shuffled) * rows_each
    )
    shown = [box.tip.split("\n")[0].removeprefix("k: ") for box in drawn.boxes()]
    assert shown == (shuffled if rows_each == 1 else names)


@pytest.mark.parametrize("names", ["Sat Sun Mon", "100-500 500-1k 1k-5k", "9-11 11-1 1-3", "18-21 21-24 0-3"])
def test_an_order_that_starts_again_is_kept(chart, names):
    drawn = chart("type: bar\nx: k\ny: v", "k,v\n" + "".join(f"{name},1\n" for name in names.split()) * 2)
    assert axis(drawn, names.split()) == names.split()


def test_a_layered_line_follows_the_order_of_the_bars(chart):
    csv = "k,s,v,t\nb,A,2,35\nd,A,4,15\na,B,11,20\nb,B,12,35\nc,B,13,40\nd,B,14,15\n"
    [line] = chart("type: bar\nx: k\ny: v\ncolor: s\nmarks: [{type: line, y: t}]", csv).paths("line")
    assert line == sorted(line)


def test_the_series_that_has_every_name_gives_their_order(chart):
    csv = "k,s,v\nmid,a,1\nlate,a,1\nearly,b,1\nmid,b,1\nlate,b,1\n"
    assert axis(chart("type: line\nx: k\ny: v\ncolor: s", csv), ["early", "mid", "late"]) == [
        "early",
        "mid",
        "late",
    ]


def test_seasons_run_forwards(chart):
    seasons = ["2022/23", "2023/24", "2024/25"]
    csv = "k,v\n" + "".join(f"{season},1\n" for season in seasons[::-1])
    assert axis(chart("type: bar\nx: k\ny: v", csv), seasons) == seasons


@pytest.mark.parametrize(("name", "is_stacked"), [("rating", False), ("orders", True)])
def test_ratings_do_not_stack(chart, name, is_stacked):
    first, second = chart(f"type: bar\nx: k\ny: {name}\ncolor: s", f"k,s,{name}\nx,a,4\nx,b,3\n").boxes()
    assert (first.bottom != pytest.approx(second.bottom)) == is_stacked


def test_rounded_shares_end_at_the_whole(chart):
    drawn = chart("type: bar\nx: k\ny: v\ncolor: s\nlabels: true", "k,s,v\nx,a,46%\nx,b,46%\nx,c,9%\n")
    assert "100%" in drawn.texts and not {"101%", "120%"} & set(drawn.texts)


def test_dots_that_would_hide_each_other_show_their_count(chart):
    drawn = chart("type: scatter\nx: a\ny: b", "a,b\n" + "1,1\n2,2\n" * 20 + "1,2\n")
    assert sorted(tip.rpartition("Count: ")[2] for tip in drawn.tips("symbol")) == ["1", "20", "20"]


def test_the_greatest_tenth_does_not_swell_the_last_bin(chart):
    drawn = chart(
        "type: histogram\nx: gpa", "gpa\n" + "".join(f"{tenths / 10}\n" for tenths in range(20, 41)) * 40
    )
    assert len({box.tip.rpartition(": ")[2] for box in drawn.boxes()}) == 1


def test_a_pie_of_plain_percentages_that_fall_short_is_a_warning(chart):
    [(message, _)] = chart("type: pie\nx: k\ny: percent", "k,percent\na,34\nb,24\n").warnings
    assert "add up to 58" in message
