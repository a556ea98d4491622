"""The docs: their examples run, and what they list is what exists."""

import doctest
import inspect
import re
from itertools import pairwise

import pytest
from lessons import PATHS, ROOT, read

import coursework
from coursework import figures
from coursework.checker.mistakes import MISTAKES

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), ROOT / "data/README.md"])


def text_of(page):
    return (ROOT / page).read_text(encoding="utf-8")


REFERENCE = text_of("docs/reference.md")


def test_the_references_examples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page = str(ROOT / "docs/reference.md")
    failed, tried = doctest.testfile(
        page, module_relative=False, optionflags=doctest.ELLIPSIS, encoding="utf-8"
    )
    assert tried > 0 and failed == 0


@pytest.mark.parametrize("module", [coursework, figures], ids=lambda module: module.__name__)
def test_the_reference_gives_each_functions_real_signature(module):
    for name in set(module.__all__) - {"DATA", "blank"}:
        parameters = inspect.signature(getattr(module, name)).parameters.values()
        plain = [str(parameter.replace(annotation=parameter.empty)) for parameter in parameters]
        assert f"`{name}({', '.join(plain)})`" in REFERENCE


def test_the_reference_shows_each_function_in_use_and_lists_each_mistake():
    assert set(re.findall(r"\bcw\.(\w+)\(", REFERENCE)) == set(coursework.__all__)
    assert [row.name for row in MISTAKES if f"| `{row.name}` |" not in REFERENCE] == []
    assert f"names {len({row.name for row in MISTAKES})} kinds" in text_of("README.md")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", text_of(page)):
        target = page.parent / file if file else page
        assert target.exists()
        if anchor:
            headings = re.findall("^#+ (.*)", text_of(target).lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings]


@pytest.mark.parametrize("path", PATHS, ids=lambda path: path.stem)
def test_the_readme_gives_each_lessons_own_title_question_and_minutes(path):
    opening = read(path).cells[0].source.replace(r"$\alpha$", "α").replace(r"<span>\$</span>", "$")
    found = re.match(r"# (.*?)\n\n\*\*(.*?)\*\*.*About (\d+) minutes", opening, re.DOTALL)
    title, question, minutes = found.groups()
    assert f"| [{title}](notebooks/{path.name}) | {question} | {minutes} |" in text_of("README.md")


def test_each_class_plan_fills_75_minutes():
    plans = text_of("docs/teaching.md").split("| Minutes |")[1:]
    assert len(plans) == 5
    for plan in plans:
        slots = re.findall(r"^\| (\d+)–(\d+) \|", plan, re.MULTILINE)
        assert slots[0][0] == "0" and slots[-1][1] == "75"
        assert all(before[1] == after[0] for before, after in pairwise(slots))
