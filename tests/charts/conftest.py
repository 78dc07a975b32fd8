import pytest
from charts.reading import Drawing, draw_block


@pytest.fixture
def chart(run):
    """Draws a block over the rows of `csv`. The block's first key is on line 2, after `data`."""

    def chart(text, csv, **options):
        return Drawing(*draw_block(run(f"data: {{file: data.csv}}\n{text}", {"data.csv": csv}), **options))

    return chart
