import subprocess
import sys

import pytest

SCRIPT = """
import sys, glass
block = "{type: bar, x: k, y: v, data: {source: [{k: a, v: 1}]}}"
assert glass.render_block(block, cache=False).ok
print(*(name for name in sys.modules if name.startswith("glass.charts.kinds.")))
"""


@pytest.mark.slow
def test_a_chart_imports_no_other_kind(tmp_path):
    result = subprocess.run([sys.executable, "-c", SCRIPT], cwd=tmp_path, capture_output=True, text=True)
    assert result.stdout.split() == ["glass.charts.kinds.bar"], result.stderr
