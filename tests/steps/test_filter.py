import pytest

CSV = """n,tree,v,zip,time,ok,share,mixed
1,ash,1,02134,2026-01-31T00:00,true,5%,1.0
2,elm,2,10115,2026-01-31T18:30,false,10%,twelve
3,Oak,3,02139,2026-02-01T00:00,true,15%,30
4,,,,,,,
5,yew,-4,2134,2027-01-01T09:00,false,20%,4
"""


@pytest.mark.parametrize(
    ("where", "kept"),
    [
        ("{tree: ash}", [1]),
        ("{Tree: [ash, yew, oak]}", [1, 5]),
        ("{tree: {notIn: [ash, null]}}", [2, 3, 5]),
        ("{tree: {ne: ash}}", [2, 3, 4, 5]),
        ("{tree: {ne: ''}}", [1, 2, 3, 5]),
        ("{tree: {in: []}}", []),
        ("{tree: {gte: b, lt: z}}", [2, 5]),
        ("{tree: {contains: a}}", [1, 3]),
        ("{tree: {contains: .}}", []),
        ("{tree: {endsWith: w}}", [5]),
        ("{v: null}", [4]),
        ("{v: {isNull: false}}", [1, 2, 3, 5]),
        ("{v: {lt: 2}}", [1, 5]),
        ("{v: {between: [2, 3]}}", [2, 3]),
        ("{v: ['3', 1.0]}", [1, 3]),
        ("{v: {ne: unknown, gt: 2}}", [3]),
        ("{v: {startsWith: '-'}}", [5]),
        ("{share: {gte: 15%}}", [3, 5]),
        ("{zip: 02134}", [1]),
        ("{zip: 2134}", [5]),
        ("{zip: {between: [02000, 02999]}}", [1, 3]),
        ("{time: {lte: 2026-01-31}}", [1, 2]),
        ("{time: {gt: 2026-01-31}}", [3, 5]),
        ("{time: 2026-01-31}", [1, 2]),
        ("{time: {lt: 2026-01-31 18:30}}", [1]),
        ("{time: 2026}", [1, 2, 3]),
        ("{time: [2026, 2026-01-31, 2027-01]}", [1, 2, 3, 5]),
        ("{time: {between: [Feb 1 2026, 2027-01]}}", [3, 5]),
        ("{time: {startsWith: 2026-02}}", [3]),
        ("{ok: true}", [1, 3]),
        ("{ok: {ne: no}}", [1, 3, 4]),
        ("{mixed: 1}", [1]),
        ("{mixed: {ne: twelve, gt: 3}}", [3, 5]),
        ("{or: [{mixed: twelve}, {mixed: {gt: 5}}]}", [2, 3]),
        ("{or: [{v: {between: [2, 3]}, tree: {ne: Oak}}, {tree: {startsWith: y}}, {v: null}]}", [2, 4, 5]),
        ("{not: {v: {gt: 1}, ok: true}}", [1, 2, 4, 5]),
        ("[{mixed: {ne: twelve}}, mixed + 1 > 4]", [3, 5]),
        ("ok and not (tree = 'ash')", [3]),
        ("v", [1, 2, 3, 5]),
    ],
)
def test_rows_kept(after, where, kept):
    assert after(CSV, f"filter:\n    where: {where}", "select: n")[1:] == [[n] for n in kept]


@pytest.mark.parametrize(
    ("where", "message"),
    [
        ("{mixed: {gt: 5}}", "'twelve' in row 3 of data.csv"),
        ("mixed > 5", "'twelve' in row 3 of data.csv"),
        ("{tree: {gt: 5}}", "'ash' in row 2 of data.csv"),
        ("{tree: {gt: 2026-01-01}}", "compared with a date, but has 'ash' in row 2"),
        ("{v: {gt: many}}", "takes a number, not 'many'"),
        ("{v: {gt: null}}", "isNull"),
        ("{time: 01/02/2026}", "takes a date such as 2026-03-01"),
        ("{v: {gt: 99}, tre: ash}", "did you mean 'tree'"),
    ],
)
def test_mistake_names_its_line(refusal, where, message):
    said = refusal(CSV, f"filter:\n    where: {where}")
    assert said.startswith("5: step 1 (filter)") and message in said


def test_a_test_that_no_row_reaches_cannot_fail(after):
    assert after("v\nnone\n", "filter: [v != 'none', v > 5]") == [["v"]]
