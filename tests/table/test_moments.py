"""Many texts are read as a column, and must mean what each would alone."""

import random
from datetime import datetime, timedelta

import numpy as np
import pytest

from glass.table.cells.dates import read_moment, read_moments

SPELLINGS = [
    *("%F", "%FT%T", "%F %H:%M", "%FT%T.%f", "%FT%TZ", "%FT%T+05:30", "%F %T -0800", "%Y%m%d", "%y/%m/%d"),
    *("%m/%d/%Y", "%d/%m/%Y %H:%M", "%d.%m.%Y", "%m/%d/%Y %I:%M %p", "%d %b %Y", "%b-%y", "%b %d", "%Y-%m"),
    *("%a %b %d %T %Y", "%d/%b/%Y:%T +0100", "%H:%M", "%Y", " %F ", "%F 25:00", "%Y年%m月%d日", "n/a", ""),
]


@pytest.mark.parametrize("seed", range(60))
def test_a_column_reads_as_its_cells_do(seed):
    draw = random.Random(seed)
    spellings = [SPELLINGS[seed % len(SPELLINGS)], *draw.sample(SPELLINGS, seed // len(SPELLINGS))]
    moments = (datetime(1990, 1, 1) + timedelta(seconds=draw.uniform(0, 1.5e9)) for _ in range(80))
    texts = [moment.strftime(draw.choice(spellings)) for moment in moments]
    alone = list(map(read_moment, texts))
    clocks, offsets = read_moments(texts)
    assert clocks.tolist() == [each and each.clock.tolist() for each in alone]
    assert [None if np.isnan(each) else each for each in offsets] == [each and each.offset for each in alone]
