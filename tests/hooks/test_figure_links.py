import pytest
from hooks.hosts import run, soup

CAPTION = "[[Other#Part two|one]] [two](../other.md) [[Diary|three]] [four](https://example.org)"
BLOCK = f"type: table\ncaption: '{CAPTION}'\ndata: {{source: [note: other]}}"
PAGES = {
    "docs/index.md": "# Home\n",
    "docs/a/report.md": f"# Report\n\n```dg\n{BLOCK}\n```\n",
    "docs/other.md": "# Other\n\n## Part two\n",
    "docs/Diary.md": "---\npublish: false\n---\n# Words\n",
    "docs/conf.py": 'extensions = ["glass.hooks.sphinx"]\n',
    "mkdocs.yml": "site_name: Shops\nplugins: [glass]\n",
}


@pytest.mark.parametrize(
    ("command", "page", "other"),
    [
        ("mkdocs build", "a/report/index.html", "../../other/"),
        ("sphinx -q docs site", "a/report.html", "../other.html"),
    ],
)
@pytest.mark.slow
def test_captions_and_note_cells_link_to_the_hosts_pages(write, command, page, other):
    project = write(PAGES)
    result = run(*command.split(), cwd=project)
    assert result.returncode == 0, result.stdout
    assert [(link.text, link["href"]) for link in soup(project / "site" / page).select(".glass a")] == [
        ("other", other),
        ("one", f"{other}#part-two"),
        ("two", other),
        ("four", "https://example.org"),
    ]
