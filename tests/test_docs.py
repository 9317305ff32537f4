"""The manual's links, commands and examples are those of the product."""

import re

import pytest

from autograde.cli import main
from autograde.paths import COURSE
from autograde.problems.catalogue import variant
from tests.problems.question import Question

PAGES = [COURSE / "README.md", *sorted(COURSE.glob("docs/*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)


def prose(page):
    return re.sub(r"(`+).*?\1", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings]


@each_page
def test_every_link_leads_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose(page)):
        target = page.parent / path if path else page
        assert target.exists()
        assert not anchor or anchor in anchors(target)


@each_page
def test_every_command_and_option_exists(page):
    text = page.read_text(encoding="utf-8")
    blocks = "\n".join(re.findall(r"```sh\n(.*?)```", text, re.DOTALL))
    shown = re.findall(r"`course (\w+)([^`]*)", text)
    shown += re.findall(r"^course (\w+)([^#\n]*)", blocks, re.MULTILINE)
    for name, rest in shown:
        options = {option for each in main.commands[name].params for option in each.opts}
        assert set(re.findall(r" (--?[a-z][\w-]*)", rest)) <= options, name


def test_the_example_of_a_problem_agrees_with_its_judge():
    text = (COURSE / "docs/authors.md").read_text(encoding="utf-8")
    problem, judge = re.findall(r"```python\n([^`]*def centred_value[^`]*)```", text)
    exec(problem, module := {})
    exec(judge, judges := {})
    drawn = variant(module["KINDS"][0], 0)
    assert judges["centred_value"](Question(drawn.question)) == pytest.approx(drawn.answer)
