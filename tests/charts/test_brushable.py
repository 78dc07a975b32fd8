def test_a_brushable_scatter_is_a_scatter_whose_dots_the_script_can_find(chart):
    plain, brushable = (
        chart(f"type: {kind}\nx: a\ny: b", "a,b\n1,5\n2,3\n") for kind in ("scatter", "brushable-scatter")
    )
    [group] = brushable.groups("role-brushable")
    assert [dot.get("data-row") for dot in group] == ["0", "1"]
    assert brushable.html.replace(" role-brushable", "") == plain.html
