"""The steps that reshape a table, and the checks on its final rows."""

from glass.steps.checks import CheckResult, run_check
from glass.steps.runner import run_step

__all__ = ["CheckResult", "run_check", "run_step"]
