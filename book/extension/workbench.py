"""The directives of an exercise's page. The scripts in static/exercise/ bring them to life."""

import json
from html import escape

from docutils import nodes
from sphinx.application import Sphinx

from autograde.checks.catalogue import find
from book.extension.blocks import Block
from book.extension.elements import Tag, data_script, raw, tag
from book.extension.exercise_links import button, chapter_of, facts, link, notices, progress

KEYS = "Shift+Enter checks. Esc, then Tab, leaves the editor."
IN_THE_PAGE = (
    "Here, Check runs a function's cell and its check. Your code runs on your own device, and this "
    "browser keeps it as you type. [Save all your work](/book/exercises) to take it elsewhere."
)
NOTEBOOK_ONLY = (
    "This exercise uses pandas and scikit-learn, so it needs Jupyter. "
    "`course start` opens it with everything installed."
)


def _editor(label: str, code: str = "") -> Tag:
    box = (
        f'<textarea aria-label="{label}" spellcheck="false" autocomplete="off" autocorrect="off" '
        f'autocapitalize="off" wrap="off">{escape(code)}</textarea>'
    )
    return tag("div", "editor", raw(box))


def _stop() -> Tag:
    return button("stop", "Stop", disabled="disabled")


def _result() -> Tag:
    return tag("div", "result tex2jax_ignore mathjax_ignore", role="status")


def _scratch_cell() -> Tag:
    buttons = [
        button("run", "Run"),
        _stop(),
        button("insert", "Add a cell below", "quiet"),
        button("remove", "Remove", "quiet"),
    ]
    parts = [tag("p", "label"), _editor(""), tag("div", "buttons", *buttons), _result()]
    return tag("template", "scratch", tag("div", "runnable scratch tex2jax_ignore", *parts))


class ExerciseBar(Block):
    """Its content is the stub, as a line of JSON."""

    required_arguments = 1

    def run(self) -> list[nodes.Node]:
        exercise = find(self.arguments[0])
        back = link(f"book/{chapter_of(exercise).stem}", f"Chapter {exercise.chapter}")
        about = tag("p", "aside", back, f" · {facts(exercise)} ", progress(exercise))
        note = self.inline(IN_THE_PAGE if exercise.from_scratch else NOTEBOOK_ONLY)
        buttons = [button("download", "Download notebook", "primary" * (not exercise.from_scratch))]
        if exercise.from_scratch:
            buttons += [button("open", "Open notebook"), button("check-all", "Check all")]
        parts = [
            about,
            tag("p", "aside", *note),
            tag("div", "buttons", *buttons),
            *notices(),
            data_script(self.content[0]),
            _scratch_cell(),
        ]
        return [tag("div", "block exercise-bar", *parts, data_exercise=exercise.name)]


class Workbench(Block):
    """One function's editor, buttons, hints and solution. Its content is a line of JSON."""

    required_arguments = 1

    def run(self) -> list[nodes.Node]:
        function, given = self.arguments[0], json.loads(self.content[0])
        taught = ["Taught in ", tag("a", "", given["section"], href=given["section_url"])]
        buttons = [
            button("check", "Check", "primary"),
            button("run", "Run"),
            _stop(),
            button("hint", "Hint"),
            button("reset", "Start again", "quiet"),
        ]
        parts = [
            _editor(f"Your code for {function}", given["code"]),
            tag("div", "buttons", *buttons),
            tag("p", "aside notes", tag("span", "", *taught), tag("span", "keys", KEYS)),
            _result(),
            tag(
                "div", "hints", *(self._hint(*hint) for hint in given["hints"]), aria_live="polite"
            ),
        ]
        if given["solution"]:
            code = nodes.literal_block(given["solution"], given["solution"], language="python")
            parts.append(tag("details", "fold solution", tag("summary", "", "Our solution"), code))
        return [tag("div", "runnable workbench", *parts, data_function=function)]

    def _hint(self, title: str, text: str) -> Tag:
        label = tag("p", "label", *self.inline(title))
        return tag("div", "next-hint", label, *self.parse_text_to_nodes(text), hidden="hidden")


class Slot(Block):
    """Where one of the stub's cells ends, and the reader's may follow. It shows a cell's code.

    Its content is a line of JSON.
    """

    def run(self) -> list[nodes.Node]:
        given = json.loads(self.content[0])
        cell, parts = given["id"], []
        if code := given["code"]:
            shown = nodes.literal_block(code, code, language="python")
            is_picture = cell.startswith("picture")
            parts.append(self._picture(cell, shown) if is_picture else tag("div", "given", shown))
        parts.append(tag("div", "own"))
        if given["can_add"]:
            parts.append(tag("div", "adding", button("add", "+ Scratch cell", "quiet")))
        return [tag("div", "slot", *parts, data_cell=cell)]

    def _picture(self, cell: str, code: nodes.Node) -> Tag:
        parts = [
            tag("details", "fold", tag("summary", "", "The code that draws it"), code),
            tag("div", "buttons", button("run", "Draw with my code", "primary"), _stop()),
            _result(),
        ]
        return tag("div", "runnable drawing", *parts, data_cell=cell)


def setup(app: Sphinx) -> None:
    app.add_directive("exercise-bar", ExerciseBar)
    app.add_directive("slot", Slot)
    app.add_directive("workbench", Workbench)
