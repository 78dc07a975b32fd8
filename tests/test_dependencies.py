"""What the source imports, what the package declares and what the cache is keyed by all agree."""

import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest

from glass.memo.versions import LIBRARIES

TOP = Path(__file__).parent.parent
PROJECT = tomllib.loads((TOP / "pyproject.toml").read_text("utf-8"))["project"]
# A hook runs inside its host, which brings these.
HOSTS = {"docutils", "markdown", "mkdocs", "myst_parser", "pelican", "sphinx", "zensical"}
# Their versions make no difference to a stored answer.
PLUMBING = {
    "cachetools",
    "click",
    "filelock",
    "idna",
    "platformdirs",
    "rich",
    "urllib3",
    "watchdog",
    "xxhash",
}


def names(requirements):
    return {re.match(r"[\w.-]+", each)[0].lower().replace("-", "_") for each in requirements}


def imported_packages(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module.partition(".")[0]


@pytest.mark.slow
def test_whatever_is_imported_is_declared():
    extras = [
        each for name, extra in PROJECT["optional-dependencies"].items() if name != "dev" for each in extra
    ]
    declared, distributions = names(PROJECT["dependencies"] + extras), packages_distributions()
    undeclared = {
        (path.name, package)
        for path in (TOP / "src").rglob("*.py")
        for package in imported_packages(path)
        if package not in {"glass", *sys.stdlib_module_names, *(HOSTS if "hooks" in path.parts else ())}
        and not declared & names(distributions.get(package, [package]))
    }
    assert undeclared == set()


def test_the_cache_is_keyed_by_each_library_that_shapes_an_answer():
    assert names(PROJECT["dependencies"]) - PLUMBING - set(LIBRARIES.split()) == set()
