"""The manual's examples work, each page's in order and in an empty folder, and its links lead somewhere.

A toml block with `[[sides]]` is loaded. A python block is run, and so is each `navalsim` line of an sh block. A toml or
python block whose first line is a comment with a file's name is saved under that name; a rule module is then loaded.
"""

import re
import shlex
import tomllib
from pathlib import Path
from urllib.parse import unquote

import pytest

from navalsim.rulebook.modules import load_module
from navalsim.scenario.resolve import resolve

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
BLOCK = re.compile(r"^( *)```(\w*)\n(.*?)^\1```$", re.MULTILINE | re.DOTALL)
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def run_examples(text, shell):
    """Gives how many there were."""
    scope, count = {"__name__": "__main__"}, 0
    for indent, language, indented in BLOCK.findall(text):
        block = re.sub(rf"(?m)^{indent}", "", indented)
        if named := re.match(r"# ([\w-]+\.(?:toml|py))\n", block):
            shell.save(named[1], block)
        if language == "toml":
            document = tomllib.loads(block)
            count += "[[sides]]" in block and bool(resolve(document))
        elif language == "python" and "rule = Rule()" in block:
            count += bool(load_module(named[1]))
        elif language == "python":
            exec(compile(block, "the example", "exec"), scope)
            count += 1
        elif language == "sh":
            count += sum(run_line(line, shell) for line in block.replace("\\\n", " ").splitlines())
    return count


def run_line(line, shell):
    """Lines that install or run the tests are passed over."""
    words = shlex.split(line.removeprefix("uv run "), comments=True)
    if words[:1] != ["navalsim"]:
        return False
    end = next((place for place, word in enumerate(words) if word in (">", "|")), len(words))
    shell.capsys.readouterr()
    outcome = shell("", *words[1:end])
    assert outcome.status == 0, f"{line}\n{outcome.err}"
    if words[end : end + 1] == [">"]:
        shell.save(words[end + 1], outcome.out)
    return True


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", BLOCK.sub("", page.read_text(encoding="utf-8")))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def broken_links(page):
    prose = re.sub(r"`[^`\n]*`", "", BLOCK.sub("", page.read_text(encoding="utf-8")))
    for link in re.findall(r"""(?:\]\(|src=")(?!\w+:)([^)\s"]+)""", prose):
        file, _, anchor = unquote(link).partition("#")
        target = page.parent / file if file else page
        if not target.exists() or (anchor and target.suffix == ".md" and anchor not in anchors(target)):
            yield link


@each_page
def test_a_pages_examples_work(page, shell, monkeypatch):
    monkeypatch.setattr("webbrowser.open", lambda address: True)
    text = page.read_text(encoding="utf-8")
    assert run_examples(text, shell) >= text.count("```python") + bool(re.search(r"```sh\nnavalsim", text))


@each_page
def test_a_pages_links_lead_somewhere(page):
    assert list(broken_links(page)) == []


@pytest.mark.parametrize(
    "example", ["sh\nnavalsim ships \\\n  frigat", "python\nassert False", 'toml\n[[sides]]\nnmae = "Blue"']
)
def test_a_broken_example_is_caught(shell, example):
    with pytest.raises(Exception, match=r"frigat|nmae|^$"):
        run_examples(f"Words.\n\n```{example}\n```\n", shell)


def test_a_broken_link_is_caught(tmp_path):
    page = tmp_path / "page.md"
    page.write_text("# A `b`, c\n[1](#a-b-c) [2](page.md#d) ![3](gone.png) [4](https://example.com/x)")
    assert list(broken_links(page)) == ["page.md#d", "gone.png"]
