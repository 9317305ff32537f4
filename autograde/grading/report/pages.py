"""The templates of the feedback page and the class report. Whatever they are given is escaped."""

import re
from functools import cache
from typing import Any

from jinja2 import Environment, FileSystemBytecodeCache, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from autograde.checks.catalogue import find
from autograde.grading.report.wording import (
    choice_notes,
    late_note,
    number,
    part_title,
    pending,
    with_out,
)
from autograde.phrases import counted


def render(template: str, **context: Any) -> str:
    return _environment().get_template(template).render(**context)


def with_code(text: str) -> Markup:
    """Escape a sentence, and set what it has between backticks as code."""
    return Markup(re.sub(r"`([^`]+)`", r"<code>\1</code>", str(escape(text))))


def markdown(text: str) -> Markup:
    from autograde.grading.marking.markup import harmless_html  # most pages have no use for it

    return Markup(harmless_html(text))


def as_comment(text: str) -> Markup:
    from autograde.grading.marking.markup import comment_html

    return Markup(comment_html(text))


def exercise_title(name: str) -> str:
    return find(name).title


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        bytecode_cache=FileSystemBytecodeCache(),
    )
    helpers = (
        choice_notes,
        counted,
        late_note,
        number,
        part_title,
        pending,
        with_code,
        with_out,
        markdown,
        as_comment,
        exercise_title,
    )
    environment.filters |= {helper.__name__: helper for helper in helpers}
    return environment
