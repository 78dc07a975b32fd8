"""Which rows are totals."""

import json
import random

import pytest


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("k,v\na,10\nb,20\nTotal,30\n", [4]),
        ("k,v\nTOTAL (net):,30\na,10\nb,20\n", [2]),
        ("k,v\na,10\nb,20\n,30\n", [4]),
        ("k,v\n,30\na,10\nb,20\n", [2]),
        ("k,v\na,10\nTotal,10\n", [3]),
        ("year,v\n2025,10\n2026,20\n,30\n", [4]),
        ("k,unit,v\na,EUR,10\nb,EUR,20\n,EUR,30\n", [4]),
        ("k;v\na;1.000,50\nb;2,25\nSumme;1.002,75\n", [4]),
        ("k,v\n東,10\n西,20\n売上合計,30\n", [4]),
        ("k,v\nа,10\nб,20\nИтого за март,30\n", [4]),
        ("k,v\na,33%\nb,33%\nc,33%\nTotal,100%\n", [5]),
        ("k,v,rate\na,10,0.5\nb,20,0.7\nTotal,30,0.6\n", [4]),
        ("k,v\na,10\nb,n/k\nc,20\nTotal,30\n", [5]),
        ("k,took\na,1:40\nb,0:30\nTotal,2:10\n", [4]),
        ("k,v\na,10\nb,20\nTotal,30\nAverage,15\n", [4]),
        ("k,v\na,10\nb,20\nGrand total,99\n", [4]),
        ("day,v\n2026-03-01,4\n2026-03-02,6\nTotal,7\n", [4]),
        ("id,title,v\nTotal,,99\nx,One,4\ny,Two,6\n", [2]),
        ("k,v\na,1\nb,2\nNorth total,3\nc,7\nSouth total,7\nTotal,10\n", [4, 6, 7]),
        ("k,v\nTotal,10\nNorth total,3\na,1\nb,2\nSouth total,7\nc,7\n", [2, 3, 6]),
        ("k,v\nTotal,14\na,1\nb,2\nNorth total,3\nc,7\nd,4\nSouth total,11\n", [2, 5, 8]),
        ("k,v\na,1\nb,2\n,3\nc,7\nd,1\n,8\n,11\n", [4, 7, 8]),
        ("k,v\na,1\nb,2\n,3\nc,7\nd,1\n,8\nTotal,11\n", [4, 7, 8]),
        ("k,v\nNorth,\na,1\nb,2\nTotal North,3\nSouth,\nc,7\nd,1\nTotal South,8\n", [5, 9]),
        ("sex,year,n\nTotal,2025,9\nTotal,2026,12\nf,2025,4\nf,2026,5\nm,2025,5\nm,2026,7\n", [2, 3]),
        ("k,v\na,10\nb,..\nc,20\nTotal,34\n", [5]),
        ("sex,age,n\nTotal,1,9\nTotal,2,12\nf,1,4\nf,2,5\nm,1,5\nm,2,7\n", [2, 3]),
        ("day,k,v\n2026-03-01,Pay,9\n2026-03-02,Tea,-2\n,Total in,9\n,Total out,-2\n", [4, 5]),
        ("k,v\na,5\nb,-5\nTotal,0\n", [4]),
        ("k,v\na,10\nb,20\nAll,30\n", [4]),
        ("k,v\na,10\nb,20\nc,total loss\n", []),
        ("v,k\n10,a\n20,b\n30,North total\n", [4]),
        ("day,k,v\n,Total Wine,9\n2026-03-02,Tea,2\n", []),
        ("k,v\na,10\nb,20\nc,30\n", []),
        ("region,shop,v\nN,a,1\nN,b,2\nN,,3\nS,c,4\nS,d,5\nS,,9\n", [4, 7]),
        ("region,shop,v\nN,a,1\nN,b,2\nN,,3\nS,c,4\nS,d,5\nS,,9\n,,12\n", [4, 7, 8]),
        ("region,shop,v\n,,7\nN,,3\nN,a,1\nN,b,2\nS,,4\nS,c,4\n", [2, 3, 6]),
        ("region,shop,v\nN,a,1\nN,b,2\nN,,3\nS,c,4\nS,,4\nTotal,,7\n", [4, 6, 7]),
        ("region,shop,unit,v\nN,a,EUR,1\nN,b,EUR,2\nN,,EUR,3\nW,,EUR,8\n", [4]),
        (
            "a,b,c,v\nN,x,p,1\nN,x,q,2\nN,x,,3\nN,y,p,5\nN,y,,5\nN,,,8\nS,x,p,2\nS,x,,2\nS,,,2\n",
            [4, 6, 7, 9, 10],
        ),
        ("region,shop,v\nN,a,1\nN,b,2\nN,,3\nS,c,4\nS,d,5\nS,,8\n", []),
        ("region,shop,v\nN,a,1\nN,b,2\nN,,3\nS,c,4\nS,d,5\n", []),
        ("region,shop,v\nN,a,3\nN,,3\nS,c,4\nS,,4\n", []),
        ("region,shop,v\nN,a,1\nN,b,2\nN,,3\nN,,3\n", []),
        ("k,v\nShell,10\nEsso,\nBP,20\nTotal,15\n", []),
        ("k,v\nShell,10\nBP,20\nTotal,45\n", []),
        ("k,v\nShell,40\nTotal Energies,40\nBP,3\n", []),
        ("k,v\na,10\nb,20\nTotally,30\n", []),
        ("k,v\na,10\nb,20\n,31\n", []),
        ("k,v\na,1\nb,2\n,3\nc,9\n", []),
        ("k,what,v\na,x,10\nb,y,20\n,z,30\n", []),
        ("k,v\na,0\nb,0\nTotal Recall,0\n", []),
        ("day,k,v\n2026-03-01,Tea,10\n2026-03-02,Bus,20\n2026-03-03,TOTAL 4471,30\n2026-03-04,Tea,9\n", []),
        ("k,v\nTotal users,100\nSessions,340\nTotal revenue,12\n", []),
    ],
)
def test_totals(totals, content, expected):
    assert totals(content) == expected


@pytest.mark.parametrize(
    ("cells", "kind"), [(("03/21/2026", "03/22/2026"), "date"), (("2025", "2026"), "number")]
)
def test_a_label_does_not_make_its_column_text(run, cells, kind):
    content = "k,v\n{},1\n{},2\nTransactions Total,3\n".format(*cells)
    column = run("{id: t, data: {file: d.csv}}", {"d.csv": content}).table["k"]
    assert (column.kind, column.cells.isna().tolist()) == (kind, [False, False, True])
    assert column.as_spelt().cells[2] == "Transactions Total"


def test_a_label_among_codes_stays_a_cell(rows):
    content = "zip,v\n02134,1\n10115,2\nTotal,3\n"
    assert rows("{id: t, data: {file: d.csv}}", {"d.csv": content})[3] == ["Total", 3]


def test_each_file_of_a_glob_has_its_own(run):
    files = {"a.csv": "k,v\na,1\nb,2\nTotal,3\n", "b.csv": "k,v\nc,5\nd,6\n,11\n", "c.csv": "k,v\ne,14\n"}
    table = run("{id: t, data: {file: '*.csv'}}", files).table
    assert table.is_total.nonzero()[0].tolist() == [2, 5]


def test_in_other_formats(totals, run):
    assert totals("| k | v |\n|-|-|\n| a | 1 |\n| b | 2 |\n| **Total** | **3** |\n", name="d.md") == [5]
    assert totals(json.dumps([{"k": "a", "v": 1}, {"k": "b", "v": 2}, {"v": 3}]), name="d.json") == [3]
    table = run("{id: t, data: {source: {a: 1, b: 2, Total: 3}}}").table
    assert table.is_total.tolist() == [False, False, True]


def test_subtotals_of_any_groups_are_found(totals):
    rng = random.Random(6)
    for size in [*range(2, 30), 400]:
        lines, expected, everything = ["k,v"], [], 0
        for group in range(size):
            cents = [rng.randint(1, 10**6) for _ in range(rng.randint(1 if group else 2, 5))]
            lines += [f"item,{each / 100}" for each in cents] + [f"Group {group} total,{sum(cents) / 100}"]
            expected.append(len(lines))
            everything += sum(cents)
        lines.append(f"Total,{everything / 100}")
        assert totals("\n".join(lines)) == [*expected, len(lines)]
