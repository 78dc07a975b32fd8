"""Fields, tasks and the names of daily notes. All notes here are made up."""

import json
from pathlib import Path

import pytest

from glass.errors import BlockError
from glass.syntax.fences import is_block
from glass.syntax.parser import PARSER


@pytest.fixture
def records(rows):
    """The rows as objects, without their missing cells."""

    def records(data, files, steps=""):
        header, *body = rows(f"{{id: t, data: {{{data}}}, transformations: [{steps}]}}", files)
        return [{k: v for k, v in zip(header, row, strict=True) if v is not None} for row in body]

    return records


@pytest.fixture
def fields(records):
    def fields(text, files=None):
        [record] = records("notes: D, fields: true", {"D/a.md": text} | (files or {}))
        return {key: value for key, value in record.items() if key not in ("note", "folder", "words", "tags")}

    return fields


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("steps:: 9000\r\nmood::good\r\n", {"steps": 9000, "mood": "good"}),
        ("**Routine**\n**wake-up**:: 06:22\n__Sit ups::__ 6", {"wake-up": "06:22", "Sit ups": 6}),
        ("> [!note] Log\n> - 🏃 km:: 5\n\n1. 体重:: 70\n\n🎅:: 1", {"km": 5, "体重": 70, "🎅": 1}),
        ("sets:: 3*10, 3*12 *hard*", {"sets": "3*10, 3*12 hard"}),
        ("Weight (kg):: 72", {"Weight (kg)": 72}),
        ("I ate [buns:: 2] and (paid:: 7.99$).", {"buns": 2, "paid": 7.99}),
        ("[a:: $7.50] [b:: $2]", {"a": 7.5, "b": 2}),
        ("Met [who:: [[Ann Lee|Ann]]] (at:: the inn (upstairs))", {"who": "Ann", "at": "the inn (upstairs)"}),
        ("[site:: https://example.org/a] [n:: 1]", {"site": "https://example.org/a", "n": 1}),
        ("remark:: see [a:: 1]", {"a": 1}),
        ('title:: "Dune"\nread:: true ^id', {"title": "Dune", "read": True}),
        ("| a |\n|---|\n| [km:: 3] |\n\n# Day [n:: 1]", {"km": 3, "n": 1}),
        ("- [x] Lunch [paid:: 5] [date:: 2026-01-01]", {"paid": 5}),
        (
            "#weight:72.5kg, #bank/one:-2.7USD. #bp:120/80",
            {"weight": "72.5kg", "bank/one": -2.7, "bp": "120/80"},
        ),
        ("#idea:sell #run: 5 x#no:1 It ended. See a::b\n[open:: 1", {}),
        ("a:: 1\na::\na:: 2\n\n[A:: 3]", {"a": "1, 2, 3"}),
        ("---\nkm: 1\nmood:\n---\nkm:: 2\nmood:: 4", {"km": "1, 2", "mood": 4}),
        ("note:: tired\ndate:: [[2026-03-01]]", {"note_property": "tired", "date": "2026-03-01"}),
        ("sum:: `= this.a + this.b`", {}),
    ],
)
def test_fields(fields, text, expected):
    assert fields(text) == expected


@pytest.mark.parametrize("settings", ["", "sanitize = false"])
@pytest.mark.parametrize(
    "wrapping",
    [
        "%%\n{}\n%%",
        "<!--\n{}\n-->",
        "```\n{}\n```",
        "    {}",
        "`{}`",
        "x <code>{}</code>",
        "<div hidden>\n\n{}\n\n</div>",
    ],
)
def test_nothing_is_read_from_comments_code_or_hidden_html(fields, records, wrapping, settings):
    text = "\n\n".join(wrapping.format(each) for each in ("a:: 1", "[b:: 1] #c:1", "- [ ] secret"))
    assert fields(f"seen:: 1\n\n{text}\n\n* [ ] seen", {"glass.toml": settings}) == {"seen": 1}
    assert [task["text"] for task in records("tasks: D", {})] == ["seen"]


@pytest.mark.parametrize("data", ["notes: D, fields: true", "tasks: D"])
def test_private_notes_and_templates_give_no_rows(records, data):
    task = "- [ ] a [n:: 1]\n"
    files = {f"D/2026-03-0{day}.md": task for day in (1, 2, 3)} | {
        "D/2026-03-04.md": f"publish:: false\n\n{task}",
        "D/Blank.md": f"day:: {{{{date}}}}\n\n{task}",
        "D/Forms/2026-01-01.md": task,
        ".obsidian/templates.json": '{"folder": "D/Forms"}',
    }
    assert [row["note"][-1] for row in records(data, files)] == ["1", "2", "3"]
    assert [row["note"][-1] for row in records(f"{data}, private: true", {})] == ["1", "2", "3", "4"]


def test_repeated_fields_explode_into_whole_amounts(records):
    files = {"D/a.md": "paid:: $1,200", "D/b.md": "paid:: $1,000.50\npaid:: $3", "D/c.md": "Nothing."}
    found = records("notes: D, fields: true", files, "explode: paid")
    assert [row.get("paid") for row in found] == [1200, 1000.5, 3, None]


def test_a_list_is_not_summed_as_a_number(records):
    files = {f"D/{name}.md": "km:: 5" for name in "abc"} | {"D/d.md": "km:: 1\nkm:: 200"}
    with pytest.raises(BlockError, match=r"'1, 200' in D/d\.md.*`- explode: km`"):
        records("notes: D, fields: true", files, "aggregate: {sum: km}")


def test_folder_and_words(records):
    files = {"D/x/a.md": "# It's two\n\n- `code` 東京 — 5 %%not these%%"}
    assert records("notes: D, fields: true", files) == [{"note": "a", "folder": "D/x", "words": 5}]
    assert records("notes: D", {}) == [{"note": "a"}]
    assert records("notes: D, fields: true", {"D/x/a.md": "Words:: 500"})[0]["Words"] == 500


@pytest.mark.parametrize(
    ("written", "cell"),
    [
        ("[Jazz, 1980, true]", "Jazz, 1980, true"),
        ("\n  - Soul\n  -\n", "Soul"),
        ("[]", None),
        ("[1.234]", 1.234),
        ("['[[A|b]]', [[C]]]", "b, C"),
        ("['Lee, Ann', Bo]", '"Lee, Ann", Bo'),
        ("[{a: 1}]", '[{"a": 1}]'),
    ],
)
def test_a_list_is_its_items(records, written, cell):
    assert records("notes: D", {"D/a.md": f"---\nk: {written}\n---\n"})[0].get("k") == cell


def test_tags_of_both_kinds_in_one_spelling(records):
    files = {"D/a.md": "---\nTags: '#Run 2026'\n---\n#run #a/b `#no`", "D/b.md": "tags:: swim\n\n#RUN"}
    found = records("notes: D, fields: true", files)
    assert [row["tags"] for row in found] == ["Run, 2026, a/b", "Run, swim"]


@pytest.mark.parametrize(
    ("name", "moment_format"),
    [
        *((name, None) for name in ("2026-03-01 Sunday", "2026-03-01-So", "Daily 2026_03_01", "20260301")),
        *((name, None) for name in ("202603010930 Idea", "2026/03/01", "2026/03-March/01 Sun", "2026-03/01")),
        *((name, None) for name in ("2026/March/1", "March 1st, 2026", "2026/04/2026-03-01")),
        ("01-03-2026", "DD-MM-YYYY"),
        ("03.01.26", "MM.DD.YY"),
        ("260301", "YYMMDD"),
        ("2026/Q1/W09/Sun 1st Mar", "YYYY/[Q]Q/[W]ww/ddd Do MMM"),
        ("Old/01032026", "YYYY/MM/DDMMYYYY"),
        ("Day 1 of March (2026)", "[Day] D [of] MMMM (YYYY)"),
        ("2026-03-01", "gggg-[W]ww ["),
    ],
)
def test_names_of_daily_notes(records, name, moment_format):
    settings = {".obsidian/daily-notes.json": json.dumps({"format": moment_format})}
    assert records("notes: D", {f"D/{name}.md": "a"} | settings)[0]["date"] == "2026-03-01"


@pytest.mark.parametrize("name", ["20261301", "120260301", "2026-03", "2026-W09", "2026/Roof/01", "1.2.10"])
def test_names_that_are_no_day(records, name):
    assert "date" not in records("notes: D", {f"D/{name}.md": "a"})[0]


def test_months_in_the_language_of_the_vault(records):
    files = {"glass.toml": 'language = "de"', "D/2026/März/02.md": "a", "D/3. März 2026.md": "a"}
    assert [row["date"] for row in records("notes: D", files)] == ["2026-03-02", "2026-03-03"]


def test_a_date_property_gives_way_only_to_a_name_that_is_a_day(records):
    text = "---\ndate: 2026-05-05\n---\n"
    found = records("notes: D", {"D/2026-03-01 Sunday.md": text, "D/2026-03-02 Plans.md": text})
    assert [row["date"] for row in found] == ["2026-03-01", "2026-05-05"]


def test_a_date_format_in_the_block_still_reads_names(records):
    files = {
        "D/01-03-2026.md": "- [x] a\n- [x] b ✅ 2026-03-04",
        ".obsidian/daily-notes.json": '{"format": "DD-MM-YYYY"}',
    }
    found = records("tasks: D, dateFormat: DD-MM-YYYY", files)
    assert [row["date"] for row in found] == ["2026-03-01", "2026-03-04"]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        (
            "- [X] **Call** [[Ann Lee|Ann]] ✅2026-03-04 ^id",
            {"text": "Call Ann", "done": True, "date": "2026-03-04"},
        ),
        ("1. [x] a [completion:: 2026-03-04]", {"done": True, "date": "2026-03-04"}),
        ("- [ ] a (due:: [[2026-03-20]]) [Hours:: 1.5]", {"due": "2026-03-20", "Hours": 1.5}),
        ("> - [ ] a 🗓️ 2026-03-20 #time:30", {"due": "2026-03-20", "time": 30, "tags": "time"}),
        ("- [ ] a\n  due:: 2026-03-20", {"due": "2026-03-20"}),
        ("- x\n\t\t- [ ] a [date:: 2026-02-02]", {"date": "2026-02-02"}),
        (
            "- [ ] a ⏫ 🔁 every week ⏳ 2026-03-09",
            {"priority": "high", "repeat": "every week", "scheduled": "2026-03-09"},
        ),
        ("- [-] a ❌ 2026-03-02", {"status": "cancelled", "cancelled": "2026-03-02"}),
        ("- [ ] a [due:: 2026-03-20] 📅 2026-03-20", {"due": "2026-03-20"}),
        ("- [/] a\n- [ ]\n- b", {"status": "in progress"}),
        ("- [ ] Drop std::sort, `[a:: 1]` #work", {"text": "Drop std::sort, [a:: 1] #work", "tags": "work"}),
        ("- [ ] 2026 [text:: b]", {"text": "2026", "text_field": "b"}),
    ],
)
def test_a_task(records, line, expected):
    [task] = records("tasks: D", {"D/2026-03-01.md": line})
    task.pop("completion", None)
    assert task == {"note": "2026-03-01", "text": "a", "done": False, "date": "2026-03-01"} | expected


def test_choosing_tasks(records, rows):
    files = {
        "D/a.md": "- [ ] one #Work/x\n- [ ] two",
        "D/b.md": "---\ntags: work\n---\n- [ ] three",
        "E/c.md": "No.",
    }
    assert [task["text"] for task in records("tasks: D, tag: work", files)] == ["one #Work/x", "three"]
    assert [task["text"] for task in records("tasks: '[[b]]'", {})] == ["three"]
    assert rows("{id: t, data: {tasks: E}}") == [["note", "text", "done", "date", "due", "tags"]]
    with pytest.raises(BlockError, match="no task in 'D' has the tag 'play'"):
        records("tasks: D, tag: play", {})
    with pytest.raises(BlockError, match="`fields` goes with `notes`"):
        records("tasks: D, fields: true", {})


def test_a_stray_in_a_task_is_placed_on_its_line(records):
    files = {
        "D/a.md": "- [ ] a [h:: 1]\n- [ ] b [h:: 2]",
        "D/b.md": "---\na: 1\n---\n%%\n%%\n- [ ] c [h:: some]",
    }
    with pytest.raises(BlockError, match=r"'some' in line 6 of D/b\.md"):
        records("tasks: D", files, "aggregate: {sum: h}")


def test_the_five_charts_of_the_manual(rows):
    docs = Path(__file__).parents[2] / "docs"
    blocks = [
        token.content for token in PARSER.parse((docs / "vault.md").read_text("utf-8")) if is_block(token)
    ]
    files = {path.relative_to(docs): path.read_bytes() for path in docs.glob("data/Daily/*.md")}
    assert max(block.count("\n") for block in blocks) <= 8
    weight, habits, tasks, spending, tags = (rows(block, files) for block in blocks)
    assert weight[-1][weight[0].index("weight")] == "72.4kg"
    assert [streak for _, habit, _, streak in habits if habit == "Read #habit"] == [1, 2, 3, 0, 1, 2, 3]
    assert tasks[1:] == [["2026-02-23", 11], ["2026-03-02", 2]]
    assert spending[1:] == [["2026-02-01", pytest.approx(133.4)], ["2026-03-01", 1160]]
    assert dict(tags[1:]) == {"weight": 6, "habit": 6, "home": 3, "run": 2, "work": 1}


@pytest.mark.parametrize(
    ("locale", "other", "expected"),
    [
        ("de", "950", [9500, 950]),
        ("de", "5.2", [9.5, 5.2]),
        ("de", "8.125", [9500, 8125]),
        ("en", "950", [9.5, 950]),
    ],
)
def test_a_property_that_may_be_thousands_follows_the_locale(records, locale, other, expected):
    files = {"D/a.md": "---\nn: 9.500\n---\n", "D/b.md": f"---\nn: {other}\n---\n"}
    found = records("notes: D", files | {"glass.toml": f"locale = '{locale}'"})
    assert [record["n"] for record in found] == expected


@pytest.mark.parametrize(
    ("name", "options", "day"),
    [
        ("04.03.2026 Mittwoch", "", "2026-03-04"),
        ("2026年03月03日 星期二", "", "2026-03-03"),
        ("26-03-02", ", dateFormat: YY-MM-DD", "2026-03-02"),
        ("2026/03/7 Saturday", "", "2026-03-07"),
        ("03-04-2026 Meeting", "", None),
    ],
)
def test_more_names_of_days(records, name, options, day):
    [record] = records(f"notes: D{options}", {f"D/{name}.md": "x"})
    assert record.get("date") == day


def test_obsidians_format_holds_before_other_words(records):
    files = {".obsidian/daily-notes.json": '{"format": "YYYY-DD-MM"}', "D/2026-02-03 Plans.md": "x"}
    assert records("notes: D", files)[0]["date"] == "2026-03-02"


def test_a_typed_list_of_amounts_joins_a_repeated_field(records):
    found = records("notes: D, fields: true", {"D/a.md": "paid:: $5, $6\npaid:: $7"}, "explode: paid")
    assert [record["paid"] for record in found] == [5, 6, 7]


def test_a_checkbox_in_a_table_is_a_boolean(records):
    table = '| run |\n|---|\n| <input type="checkbox" checked> |\n| <input type="checkbox"> |\n'
    assert records("file: log.md", {"log.md": table}) == [{"run": True}, {"run": False}]


def test_a_flag_before_other_words_is_no_sign_of_tasks(records):
    assert records("tasks: D", {"D/a.md": "- [ ] 🏁 Finish the race"})[0]["text"] == "🏁 Finish the race"


def test_a_property_with_three_decimals_is_a_fraction_but_a_field_is_a_cell(fields):
    note = "---\nprice: 1.799\n---\nsteps:: 9.543"
    assert fields(note, {"glass.toml": "locale = 'de'"}) == {"price": 1.799, "steps": 9543}
