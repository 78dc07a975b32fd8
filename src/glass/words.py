"""The words that glass itself shows to a reader. `[words]` in glass.toml replaces any of them.

All are plain text, to be escaped where they are placed. `{name}` marks a place that `fill` fills.
"""

import re
from dataclasses import dataclass, fields

from glass.errors import quoted, unknown

_PLACE = re.compile(r"\{(\w+)\}")


@dataclass(frozen=True)
class Words:
    # Figures
    show_values: str = "Show the values"
    some_values: str = "{shown} of {total} values"
    arrow_keys: str = "Use the arrow keys to read the values"
    more_series: str = "and {count} more"
    dots_picked: str = "Dots picked: {shown} of {total}"
    filter_rows: str = "Filter the rows"
    row_count: str = "{count} rows"
    some_rows: str = "{shown} of {total} rows"
    no_data: str = "No data"
    blank: str = "(blank)"
    other: str = "Other"
    value: str = "Value"
    count: str = "Count"
    series: str = "Series"
    rows: str = "Rows"
    trend: str = "Trend"
    log_scale: str = "{name} (log scale)"
    denser: str = "Stronger where there are more"
    total: str = "Total"
    share: str = "Share"
    share_of: str = "Share of {name}"
    median_of: str = "Median {name}"
    lower_quartile: str = "Lower quartile"
    upper_quartile: str = "Upper quartile"
    lower_whisker: str = "Lower whisker"
    upper_whisker: str = "Upper whisker"
    least: str = "Least"
    greatest: str = "Greatest"
    rows_inside: str = "Rows inside"
    part_of: str = "Part of"
    bin: str = "{start} to under {end}"
    last_bin: str = "{start} to {end}"
    rise: str = "Rise"
    fall: str = "Fall"
    change: str = "Change"
    running_total: str = "Running total"
    moving_average: str = "Average of the last {count}"
    two_deviations: str = "±2 standard deviations"
    lower_band: str = "Lower band"
    upper_band: str = "Upper band"
    share_of_first: str = "Share of the first stage"
    share_of_previous: str = "Share of the stage before"
    above_zero: str = "Above zero"
    below_zero: str = "Below zero"
    rank: str = "Rank"
    node: str = "Node"
    inflow: str = "In"
    outflow: str = "Out"
    group: str = "Group"
    not_on_map: str = "Not on the map: {names}"
    download_csv: str = "Download CSV"
    download_xlsx: str = "Download Excel"
    download_parquet: str = "Download Parquet"
    chart_failed: str = "This chart could not be drawn"
    see_messages: str = "The build's messages say why."
    no_file: str = "There is no file {name}."
    block_line: str = "Its block starts at line {line}."

    # Descriptions, for readers who cannot see a figure
    chart: str = "Chart"
    area_chart: str = "Area chart"
    bar_chart: str = "Bar chart"
    box_plot: str = "Box plot"
    donut_chart: str = "Donut chart"
    heatmap: str = "Heatmap"
    histogram: str = "Histogram"
    line_chart: str = "Line chart"
    pie_chart: str = "Pie chart"
    scatter_plot: str = "Scatter plot"
    bar_race: str = "Bar chart race"
    bollinger_chart: str = "Line chart with Bollinger bands"
    candlestick_chart: str = "Candlestick chart"
    dumbbell_chart: str = "Dumbbell chart"
    funnel_chart: str = "Funnel chart"
    gantt_chart: str = "Gantt chart"
    horizon_chart: str = "Horizon chart"
    radial_area_chart: str = "Radial area chart"
    radial_bar_chart: str = "Radial bar chart"
    slope_chart: str = "Slope chart"
    streamgraph: str = "Streamgraph"
    waterfall_chart: str = "Waterfall chart"
    treemap: str = "Treemap"
    sunburst: str = "Sunburst chart"
    icicle_chart: str = "Icicle chart"
    packed_circles: str = "Packed circles"
    dendrogram: str = "Dendrogram"
    tree_diagram: str = "Tree diagram"
    violin_plot: str = "Violin plot"
    ridgeline_plot: str = "Ridgeline plot"
    beeswarm: str = "Beeswarm plot"
    contour_plot: str = "Contour plot"
    sankey_diagram: str = "Sankey diagram"
    chord_diagram: str = "Chord diagram"
    arc_diagram: str = "Arc diagram"
    network_diagram: str = "Network diagram"
    parallel_sets: str = "Parallel sets"
    parallel_coordinates: str = "Parallel coordinates"
    calendar: str = "Calendar"
    map: str = "Map"
    chart_of: str = "{kind} of {name}."
    chart_of_by: str = "{kind} of {name} by {keys}."
    both: str = "{first} and {second}"
    mark_count: str = "It has {count} marks."
    one_value: str = "Its one value is {value}."
    value_range: str = "Its {count} values range from {least} to {most}."
    empty_chart: str = "A chart with no data."
    table_of: str = "Table of {count} rows: {columns}."

    # The site
    skip: str = "Skip to the text"
    search: str = "Search"
    search_notes: str = "Search the notes"
    nothing_found: str = "No note has these words."
    notes_found: str = "Notes found: {count}"
    search_loading: str = "Loading the search…"
    search_failed: str = "The search could not be loaded."
    switch_theme: str = "Switch between light and dark"
    browse: str = "Browse"
    notes: str = "Notes"
    no_notes: str = "No notes are published here."
    folders_above: str = "Folders above this page"
    in_folder: str = "In this folder"
    all_in: str = "All in {folder}…"
    on_page: str = "On this page"
    tags: str = "Tags"
    all_tags: str = "All tags"
    backlinks: str = "Backlinks"
    linked_from: str = "Linked from"
    links_to: str = "Links to {note}"
    page_of: str = "Page {number} of {count}"
    previous: str = "← Previous"
    next: str = "Next →"
    done: str = "Done"
    to_do: str = "To do"
    not_found: str = "Page not found"
    not_found_text: str = "There is no page at this address. Try the search, or browse the notes."
    yes: str = "Yes"
    no: str = "No"
    moved: str = "This page has moved."


def fill(phrase: str, **texts: object) -> str:
    """`phrase` with its places filled. Other braces, in it or in the texts, stay as they are."""
    return _PLACE.sub(lambda place: str(texts.get(place[1], place[0])), phrase)


def problem_with_word(name: str, phrase: object) -> str | None:
    """What is wrong with one line under `[words]`, if anything."""
    names = [field.name for field in fields(Words)]
    if name not in names:
        return unknown("word", name, names)
    if not isinstance(phrase, str) or not phrase.strip():
        return f"`{name}` takes text in quotes, such as {quoted(getattr(Words, name))}"
    if re.search("[\x00-\x1f\x7f-\x9f\ufffe\uffff]", phrase):
        return f"`{name}` takes one line of text, without tabs or other control characters"
    places = [place[0] for place in _PLACE.finditer(getattr(Words, name))]
    for place in _PLACE.finditer(phrase):
        if place[0] not in places:
            problem = unknown("placeholder", place[0], places)
            return f"`{name}` has an {problem}{'' if places else '; it takes none'}"
    return None
