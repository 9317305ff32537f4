"""Cards that lead to exercises: one in a chapter, or all of them on the contents page."""

import json
from pathlib import Path

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx

from autograde.checks.catalogue import exercises, find
from autograde.checks.model import Exercise
from autograde.errors import CourseError
from autograde.paths import chapter_path
from book.extension.blocks import Block
from book.extension.elements import Tag, tag

NOT_LOADED = (
    "This page's scripts have not loaded, so its buttons do nothing. Check your connection, allow "
    "JavaScript and reload the page. Your saved work is not affected."
)


def page_of(exercise: Exercise) -> str:
    return f"exercises/{exercise.name}/{exercise.name}"


def chapter_of(exercise: Exercise) -> Path:
    chapter = chapter_path(exercise.chapter)
    assert chapter, "a release demands it"
    return chapter


def link(page: str, text: str) -> nodes.Node:
    return addnodes.pending_xref(
        "",
        nodes.inline("", text),
        refdomain="std",
        reftype="doc",
        reftarget=f"/{page}",
        refexplicit=True,
        refwarn=True,
    )


def facts(exercise: Exercise) -> str:
    return f"{exercise.level.capitalize()} · about {exercise.minutes} minutes"


def progress(exercise: Exercise) -> Tag:
    """A place where static/progress/scores.js shows the score that this browser has saved."""
    return tag(
        "span",
        "score",
        f"{_points(exercise)} points" + ("" if exercise.from_scratch else ", in Jupyter"),
        data_exercise=exercise.name,
        data_version=exercise.fingerprint,
        data_points=json.dumps(exercise.points) if exercise.from_scratch else "",
    )


def _points(exercise: Exercise) -> int:
    return sum(exercise.points.values()) + sum(exercise.written_points.values())


def button(action: str, text: str, classes: str = "", **attributes: str) -> Tag:
    return tag("button", classes, text, type="button", data_action=action, **attributes)


def notices() -> list[Tag]:
    """For static/progress/notices.js and addresses.js."""
    return [
        tag("p", "notice", role="alert"),
        tag("p", "notice trouble not-loaded", NOT_LOADED),
        tag("div", "other-addresses"),
    ]


class ExerciseCard(Block):
    required_arguments = 1

    def run(self) -> list[nodes.Node]:
        try:
            exercise = find(self.arguments[0])
        except CourseError as error:
            raise self.warning(str(error)) from error
        label = tag("span", "", "Your turn")
        return [
            tag(
                "div",
                "block exercise-card",
                tag("p", "label", label, tag("span", "aside", facts(exercise))),
                tag("p", "heading", link(page_of(exercise), exercise.title), progress(exercise)),
                *self.parse_content_to_nodes(),
            )
        ]


class ExerciseList(Block):
    has_content = False

    def run(self) -> list[nodes.Node]:
        rows = [
            tag(
                "li",
                exercise.level,
                tag("span", "heading", link(page_of(exercise), exercise.title)),
                tag("span", "aside", f"Chapter {exercise.chapter} · {facts(exercise)}"),
                progress(exercise),
            )
            for exercise in exercises()
        ]
        return [self._progress(), tag("ol", "exercise-list", *rows)]

    def _progress(self) -> Tag:
        buttons = [
            button("check-all", "Check my work", "primary", hidden="hidden"),
            button("save", "Save all my work"),
            button("restore", "Restore"),
        ]
        whole = sum(map(_points, exercises()))
        elsewhere = sum(_points(each) for each in exercises() if not each.from_scratch)
        rest = f"The course has {whole} points in all, of which {elsewhere} need Jupyter."
        return tag(
            "div",
            "block course-progress",
            tag("p", "total-score"),
            tag("progress", "", value="0", aria_label="Your points"),
            *[tag("p", "aside", rest)] * bool(elsewhere),
            tag("div", "buttons", *buttons),
            *notices(),
        )


def setup(app: Sphinx) -> None:
    app.add_directive("exercise", ExerciseCard)
    app.add_directive("exercise-list", ExerciseList)
