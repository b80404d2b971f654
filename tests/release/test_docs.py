import re
import runpy
import shlex
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
REFERENCE = runpy.run_path(str(ROOT / "docs" / "make_reference.py"))


def text_of(page):
    return page.read_text(encoding="utf-8")


def examples(page):
    return re.findall(r"^```python\n(.*?)^```", text_of(page), re.M | re.S)


@pytest.mark.parametrize("page", [page for page in PAGES if examples(page)], ids=lambda page: page.name)
def test_the_python_examples_run(page):
    names = {"__name__": "__main__"}
    for example in examples(page):
        exec(compile(example, str(page), "exec"), names)
    assert len(names) > 2


def test_every_command_shown_in_the_docs_exists_with_its_flags():
    flags = {
        name: {flag for param in command.params for flag in (*param.opts, *param.secondary_opts)} | {"--help"}
        for name, command in runpy.run_path(str(ROOT / "docs/generate/cli.py"))["commands"]()
    }
    shown = [
        shlex.split(line, comments=True)
        for page in PAGES
        for block in re.findall(r"^```(?:text|sh|bash|console)\n(.*?)^```", text_of(page), re.M | re.S)
        for line in re.findall(r"^(?:\$ )?(learnloop [a-z].*)", block, re.M)
    ]
    assert len(shown) > 20
    for words in shown:
        name = next(
            name for name in (" ".join(words[:3]), " ".join(words[:2]), None) if name in flags or not name
        )
        assert name, words
        assert {word.partition("=")[0] for word in words if word.startswith("--")} <= flags[name], words


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    links = re.findall(r"\]\((?!https?:|#)([^)#]+)", text_of(page))
    assert [link for link in links if not (page.parent / link).exists()] == []


@pytest.mark.parametrize("page", REFERENCE["GENERATORS"])
def test_the_references_are_up_to_date(page):
    assert text_of(ROOT / "docs" / page) == REFERENCE["generated"](page), "run python docs/make_reference.py"
