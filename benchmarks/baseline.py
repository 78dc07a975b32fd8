"""The script that one would write without glass: python baseline.py NOTES OUTPUT"""

import io
import re
import sys
from pathlib import Path

import altair as alt
import pandas as pd
from markdown_it import MarkdownIt


def bar(frame):
    frame = frame[frame["units"] > 0]
    frame = frame.assign(net=frame["price"] * frame["units"] * (1 - frame["discount"]))
    frame = frame.groupby(["region", "category"], sort=False, as_index=False).agg(
        net_sum=("net", "sum"),
        units_sum=("units", "sum"),
        price_avg=("price", "mean"),
        customer_count=("customer", "count"),
    )
    frame = frame.sort_values("net_sum", ascending=False)[["region", "category", "net_sum", "price_avg"]]
    frame = frame.rename(columns={"region": "Region", "category": "Category", "net_sum": "Net sales"})
    chart = alt.Chart(frame.head(24)).mark_bar()
    return chart.encode(x=alt.X("Region:N", sort=None), y="Net sales:Q", color="Category:N")


def line(frame):
    net = frame["price"] * frame["units"] * (1 - frame["discount"])
    frame = frame.assign(net=net, month=frame["day"].str.slice(0, 7))
    frame = frame.groupby(["month", "region"], sort=False, as_index=False).agg(net_sum=("net", "sum"))
    chart = alt.Chart(frame.sort_values("month")).mark_line()
    return chart.encode(x="month:T", y="net_sum:Q", color="region:N")


def main(notes, output):
    def fence(renderer, tokens, index, options, environment):
        keys = dict(re.findall(r"^ *(type|title|file): (.*)", tokens[index].content, re.MULTILINE))
        chart = {"bar": bar, "line": line}[keys["type"]](pd.read_csv(notes / keys["file"]))
        svg = io.StringIO()
        chart.properties(title=keys["title"], width=640, height=400).save(svg, format="svg")
        return svg.getvalue()

    parser = MarkdownIt()
    parser.add_render_rule("fence", fence)
    output.mkdir(parents=True, exist_ok=True)
    for note in sorted(notes.glob("*.md")):
        (output / f"{note.stem}.html").write_text(parser.render(note.read_text("utf-8")), "utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
