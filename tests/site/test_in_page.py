"""The page's Run and Check, under ordinary Python. tests/book repeats them in a browser."""

import builtins
import json
from types import SimpleNamespace

import numpy as np
import pytest

from autograde.checks.captured_output import LONGEST_PRINT
from autograde.checks.catalogue import exercises, find
from autograde.site.browser_package import exercise_files, runner_files
from autograde.site.in_page import absent, session
from autograde.site.in_page.buttons import Buttons
from autograde.site.in_page.magics import as_python
from tests.notebook_runner.notebooks import CENTRE, code, position, submission

HOST = SimpleNamespace(alarm=lambda seconds: None, clear=lambda: None)


@pytest.fixture
def press(monkeypatch):
    monkeypatch.setattr(absent, "PACKAGES", ())  # here they are real, and must stay loaded
    monkeypatch.setattr(builtins, "display", None, raising=False)
    buttons = Buttons(HOST)

    def respond(button, cells, **options):
        named = [cell | {"label": f"box {n}"} for n, cell in enumerate(cells, start=1)]
        request = {"button": button, "exercise": "centre", "cells": named, **options}
        return json.loads(buttons.respond(json.dumps(request)))

    return respond


@pytest.fixture
def run(press):
    return lambda *sources, **options: press("run", map(code, sources), **options)["outputs"]


def test_run_shows_prints_pictures_and_the_last_value_in_order(run):
    drawn = "class Drawn:\n    def _repr_html_(self): return '<i>'"
    assert run(drawn, "print('hello')\ndisplay(Drawn())\n'a' * 2") == [
        ["printed", "hello"],
        ["picture", "<i>"],
        ["printed", "'aa'"],
    ]


def test_run_tries_a_bare_definition_on_the_first_example(run):
    (_, call), (_, result) = run(CENTRE, example="centre")
    assert call.endswith("centre(X)")
    assert result.startswith("Returned [[")


def test_an_error_shows_the_learners_line_only_and_what_failed_above(run):
    (kind, error), (_, note) = run("x = 1 / 0", "def f():\n    return x\nf()")
    assert kind == "error"
    assert "return x" in error
    assert "in_page" not in error
    assert note == "Further up, box 1 failed: ZeroDivisionError: division by zero"


def test_the_last_value_is_kept_as_in_ipython(run):
    assert run("1\n2", "print(end='')", "_") == [["printed", "2"]]


def test_a_flood_of_prints_is_cut_short(run):
    assert len(run("for i in range(100_000): print(i)")[0][1]) < LONGEST_PRINT + 100


@pytest.mark.parametrize("worth_keeping", [1e-9, 1e9])
def test_no_result_rests_on_deleted_code(run, monkeypatch, worth_keeping):
    monkeypatch.setattr(session, "WORTH_KEEPING_SECONDS", worth_keeping)
    assert run("a = 1", "b = 2", "a + b") == [["printed", "3"]]
    assert "NameError" in run("a = 1", "c = 2", "a + b")[0][1]


def test_a_slow_cell_above_runs_once(run, monkeypatch):
    monkeypatch.setattr(session, "WORTH_KEEPING_SECONDS", 1e-9)
    chance = "x = np.random.default_rng().random()"
    assert run(chance, "x") == run(chance, "x + 0")


def test_damage_to_numpy_ends_with_the_code_that_did_it(run, monkeypatch):
    monkeypatch.setattr(np, "tri", np.tri)
    run("np.tri = 0")
    assert run("callable(np.tri)") == [["printed", "True"]]


def test_a_pass_rests_only_on_the_cells_down_to_its_check(press):
    notebook = submission(centre_new="def centre_new(a, b)\n    pass")
    marks = press("check", notebook["cells"])
    right, wrong = marks["functions"].values()
    assert (right["score"], right["cells"]) == (5, position(notebook, "centre-check") + 1)
    assert (wrong["score"], wrong["cells"]) == (0, None)
    assert f"syntax error in box {position(notebook, 'centre_new-answer') + 1}" in wrong["report"]


def test_a_notebook_past_the_graders_limits_is_refused(press):
    assert "200,000 characters" in press("check", [code("x" * 200_001)])["refusal"]


@pytest.mark.parametrize(
    ("cell", "names"),
    [
        ("%matplotlib inline\nx = 1", {"x": 1}),
        ("if True:\n    !pip install scipy\n    %time x = 1", {"x": 1}),
        ("x = %time 2 + 3", {"x": 5}),
        ("%%time\nx = 1", {"x": 1}),
        ("%%capture\n%time x = 1", {"x": 1}),
        ("%%timeit -n 3\nx = 1", {}),
        ("%timeit -r 2 x = 1", {}),
        ("x = (7\n% 4)\n!ls", {"x": 3}),
        ("x = '''\n%time a?\n'''\nlen?", {"x": "\n%time a?\n"}),
        ("    x = 1", {"x": 1}),
        (">>> x = [1,\n... 2]", {"x": [1, 2]}),
    ],
)
def test_magics_define_what_they_would_in_ipython(cell, names):
    scope = {}
    exec(as_python(cell), scope)
    assert {name: value for name, value in scope.items() if name != "__builtins__"} == names


@pytest.mark.parametrize("name", [exercise.name for exercise in exercises()])
def test_the_browser_is_sent_only_the_learners_side(name):
    files = runner_files() | exercise_files(find(name))
    assert [file for file in files if "frozen" in file] == [
        f"autograde/checks/frozen/{name}.json.gz"
    ]
    assert not [file for file in files if "/checks/exercises/" in file or "/building/" in file]
    given = files["autograde/given.py"].decode()
    assert not [function for function in find(name).points if f"def {function}(" in given]
