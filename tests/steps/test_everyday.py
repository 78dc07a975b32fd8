"""What budgets and habit logs meet: units, newest-first rows, stray rows, and tests that mislead."""

import pytest

CSV = (
    "price,fee,eur,units,off,fx_rate,in,shop,read,done\n"
    "$3,$1,€2,4,10%,0.9,,Quay,yes,true\n"
    "$5,,€4,2,20%,0.8,,Hill,no,false\n"
)


@pytest.fixture
def stepped(run):
    def stepped(*steps, csv=CSV):
        text = "id: a\ndata: {file: a.csv}\ntransformations:\n" + "".join(f"- {step}\n" for step in steps)
        return run(text, {"a.csv": csv})

    return stepped


@pytest.mark.parametrize(
    ("expression", "unit"),
    [
        ("price * units", "$"),
        ("units * price * (1 - off)", "$"),
        ("(price ?? 0) - (fee ?? 0)", "$"),
        ("(row['in'] ?? 0) - price", "$"),
        ("-price / 12 + 2", "$"),
        ("Math.round(price * 1.2 * 100) / 100", "$"),
        ("units > 3 ? Math.abs(price) : null", "$"),
        ("Math.max(eur, 0)", "€"),
        ("1 - off", "%"),
        ("off * 100", ""),
        ("off * units", ""),
        ("price / 1000", ""),
        ("price * 100", ""),
        ("price / fee", ""),
        ("units / price", ""),
        ("price * fee", ""),
        ("price + eur * 1.1", ""),
        ("price * fx_rate", ""),
        ("Math.log(price)", ""),
        ("units > 3 ? price : units", ""),
        ("price > 3 ? 1 : 0", ""),
        ("shop.length", ""),
    ],
)
def test_a_derived_column_keeps_a_unit_that_stays_true(stepped, expression, unit):
    assert stepped(f'derive: {{columns: {{x: "{expression}"}}}}').table.columns["x"].unit == unit


def test_a_result_named_after_a_currency_may_be_in_it(stepped):
    assert stepped("derive: {columns: {in_gbp: price * 0.8}}").table.columns["in_gbp"].unit == ""


def test_the_average_of_booleans_is_a_share(stepped):
    columns = stepped("aggregate: {avg: done, sum: done}").table.columns
    assert [(each.cells[0], each.unit) for each in columns.values()] == [(0.5, "%"), (1, "")]


@pytest.mark.parametrize(
    ("step", "warning"),
    [
        ("filter: read", "types: {read: boolean}"),
        ("filter: units > 0 and not read", "types: {read: boolean}"),
        ("derive: {columns: {n: 'read ? 1 : 0'}}", "types: {read: boolean}"),
        ("filter: read == true", "types: {read: boolean}"),
        ("filter: 1 < units < 3", "a < x and x < b"),
        ("filter: shop == 'Quay' || 'Hill'", "'Hill' is compared with nothing"),
        ("derive: {columns: {n: \"shop || ' ' || read\"}}", "join text with +"),
        ("derive: {columns: {n: 'units + [units]'}}", "leave out the brackets"),
        ("filter: units > 0 and 'shop' != 'Quay'", 'write row["shop"]'),
        ("filter: shop != ['Quay', 'Hill']", "includes(x)"),
        ("filter: units < new Date(2026)", "new Date('2026')"),
        ("filter: units > 1/10/2026", "write a date in quotes"),
        ("filter: shop = 'quay'", "has 'Quay', not 'quay'"),
        ("filter: shop.includes('HI')", "has 'Hill', not 'HI'"),
        ("filter: {where: {shop: [quay]}}", "has 'Quay', not 'quay'"),
    ],
)
def test_a_misleading_test_is_a_warning(stepped, step, warning):
    [(line, said)] = stepped(step).warnings
    assert line == 4 and warning in said


@pytest.mark.parametrize(
    "step",
    [
        "filter: shop",
        "filter: read == 'yes'",
        "filter: shop == 'Abbey'",
        "filter: shop == 'Quay' and units > 9",
        "derive: {columns: {a: read ?? 'no', b: shop || 'none'}}",
    ],
)
def test_a_sound_test_is_no_warning(stepped, step):
    assert not stepped(step).warnings


def test_dates_are_dates_once_a_stray_row_is_filtered_out(stepped):
    csv = "day,v\n02/04/2026,1\n25/03/2026,2\nClosing balance,3\n"
    table = stepped("filter: day != 'Closing balance'", "sort: day", csv=csv).table
    assert table.columns["day"].texts().tolist() == ["2026-03-25", "2026-04-02"]


@pytest.mark.parametrize(("cells", "expected"), [(("12.50 DR", '"1,200 CR"'), [-12.5, 1200])])
def test_the_expression_that_an_error_offers_works(stepped, cells, expected):
    csv = "k,my v\n" + "".join(f"a,{cell}\n" for cell in cells)
    with pytest.raises(Exception, match="`derive` a column from") as caught:
        stepped("aggregate: {sum: my v}", csv=csv)
    offered = str(caught.value).split("`")[-2]
    table = stepped(f'derive: {{columns: {{n: "{offered}"}}}}', csv=csv).table
    assert table.columns["n"].cells.tolist() == expected


@pytest.mark.parametrize(("name", "extra"), [("Template", ""), ("Day", 'date: "{{date}}"\n')])
def test_a_template_among_daily_notes_is_no_row(run, name, extra):
    notes = {f"Daily/2026-03-0{day}.md": "---\nsleep: 7\n---\n" for day in (1, 2)}
    outcome = run("id: a\ndata: {notes: Daily}", notes | {f"Daily/{name}.md": f"---\n{extra}sleep: 0\n---\n"})
    assert outcome.table.columns["sleep"].cells.tolist() == [7, 7]
    assert "it is a template" in outcome.warnings[0][1]
