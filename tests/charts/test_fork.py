import multiprocessing
import subprocess
import sys

import pytest

SCRIPT = """
import multiprocessing, glass

def draw(number):
    block = "{type: bar, x: k, y: v, data: {source: [{k: a, v: %d}]}}" % number
    return glass.render_block(block, cache=False).html

alone = [draw(number) for number in range(4)]
with multiprocessing.get_context("fork").Pool(2) as pool:
    forked = pool.map_async(draw, range(4)).get(100)
print(forked == alone, all("<svg" in html for html in forked))
"""


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="there is no fork here")
def test_a_forked_pool_draws_after_its_parent_has():
    assert subprocess.check_output([sys.executable, "-c", SCRIPT], text=True).split() == ["True", "True"]
