"""The manual's examples run, and its links lead somewhere.

A page's blocks are taken in order, in a folder that holds only a photo, `mia.jpg`. A YAML block that starts with
`# NAME` is saved under that name, and a CSV block as `bricks.csv`.
The commands of an `sh` block run. Those of a `console` block need a browser, a cluster or a file, and are parsed.
"""

import re
import shlex
from pathlib import Path

import pytest
import typer.main
from PIL import Image, ImageDraw

import boardgen
from boardgen.cli.app import make_app, run

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())


def _commands(block, prompt=""):
    lines = re.findall(rf"(?m)^{re.escape(prompt)}boardgen (.*)", block)
    return [shlex.split(line, comments=True) for line in lines]


def _run_example(language, block):
    if language == "yaml":
        if name := re.match(r"# (\S+\.yaml)\n", block):
            Path(name[1]).write_text(block, encoding="utf-8")
        if re.search(r"(?m)^game:", block):
            Path("example.yaml").write_text(block, encoding="utf-8")
            boardgen.load("example.yaml")
    elif language == "csv":
        Path("bricks.csv").write_text(block, encoding="utf-8")
    elif language == "python":
        exec(block, {})
    elif language == "sh":
        for arguments in _commands(block):
            assert run(arguments) == 0, arguments
    elif language == "console":
        for name, *arguments in _commands(block, "$ "):
            typer.main.get_command(make_app()).commands[name].make_context(name, arguments)


@pytest.mark.slow
@each_page
def test_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    photo = Image.new("RGB", (300, 400), "white")
    ImageDraw.Draw(photo).regular_polygon((150, 200, 120), 5, outline="black", width=6)
    photo.save("mia.jpg")
    for language, block in re.findall(r"(?ms)^```(\w+)\n(.*?)^```", page.read_text(encoding="utf-8")):
        _run_example(language, block)


@each_page
def test_links_and_benchmarks_exist(page):
    text = page.read_text(encoding="utf-8")
    targets = [page.parent / target for target in re.findall(r"\]\((?!https?:)([^)#]+)", text)]
    targets += [ROOT / folder / f"{name}.py" for folder, name in re.findall(r"-m (benchmarks|tools)\.([a-z_]+)", text)]
    assert [target for target in targets if not target.exists()] == []


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text(encoding="utf-8")
    assert [page.name for page in PAGES[1:] if f"({page.relative_to(ROOT).as_posix()})" not in readme] == []
