"""What a learner sees from a test cell."""

import subprocess
import sys

import numpy as np
import pytest

from autograde.checks.building.solution import Solution
from autograde.checks.notebook import check_in, needs_answers
from autograde.checks.report import as_html, as_text


def checked(body, before="", exercise="centre"):
    source = f"{before}\ndef {exercise}(X, centroids=None):\n    {body}"
    namespace = Solution.read(exercise).run(**{exercise: source})
    return check_in(namespace, exercise, exercise)


def test_prints_and_warnings_cost_nothing_and_never_reach_nbgrader(capsys):
    result = checked("print('x' * 10**6); np.log(0); return X - X.mean(0)")
    assert result.status == "passed"
    assert tuple(capsys.readouterr()) == ("", "")


def test_an_error_points_at_the_learners_line():
    text = as_text(checked("print('so far'); return X - np.mean(X, axis=2)"))
    assert "line 3, in centre: print('so far'); return X - np.mean(X, axis=2)" in text
    assert "AxisError" in text
    assert "Printed   so far" in text
    assert ".py" not in text


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("raise NotImplementedError()", "not attempted yet"),
        ("X - X.mean(0)", "It returned `None`"),
        ("raise SystemExit", "It raised SystemExit"),
        ("return (x for x in X)", "`generator`"),
        ("X[0] = 0; return X", "It changed its argument `X`"),
    ],
)
def test_each_way_of_not_answering_has_its_own_message(body, words):
    result = checked(body)
    assert result.score == 0
    assert words in as_text(result)


def test_an_unknown_mistake_is_not_taken_for_a_known_one():
    result = checked("return X - np.median(X, axis=0) - 1")
    assert {check.failure.mistake for check in result.checks} <= {"mean-not-zero", "too-low:1"}


def test_the_call_that_is_shown_can_be_pasted_and_run():
    failure = checked("return X").checks[0].failure
    seen = []
    exec(failure.call, Solution.read("centre").run() | {"centre": seen.append})
    assert seen[0].tolist() == [[1, 2], [2, 1], [3, 4], [4, 3]]


@pytest.mark.parametrize(
    ("before", "body"),
    [
        ("from sklearn.preprocessing import scale", "return scale(X, with_std=False)"),
        ("import scipy.signal as s", "return s.detrend(X, axis=0, type='constant')"),
        ("", "import pandas; return X - pandas.DataFrame(X).mean().values"),
        ("from scipy.special import xlogy", "return xlogy(X - X.mean(0), np.e)"),
    ],
)
def test_a_library_may_be_imported_but_not_called(before, body):
    assert checked("return X - X.mean(0)", before).status == "passed"
    result = checked(body, before)
    assert result.score == 0
    assert "Write this one yourself" in as_text(result)
    assert sys.modules["scipy"].__file__


def test_a_ready_made_function_is_withheld_from_its_own_exercise():
    body = "from autograde import given; return given.assign(X, centroids)"
    assert "It calls `autograde.given.assign`" in as_text(checked(body, exercise="assign"))


def test_a_loop_is_counted_even_if_its_result_is_cached():
    loop = "[((centroids - x) ** 2).sum(1).argmin() for x in X]"
    body = f"key = X.tobytes() + centroids.tobytes(); seen[key] = seen.get(key) or {loop}; "
    result = checked(body + "return seen[key]", "seen = {}", "assign")
    assert [check.name for check in result.checks if check.failure] == ["No loop over points"]


@pytest.mark.parametrize(
    ("body", "score"),
    [
        ("return np.apply_along_axis(np.argmin, 1, ((X[:, None] - centroids) ** 2).sum(2))", 8),
        (
            "[np.mean(X) for _ in range(60)]; "
            "return ((X[:, None] - centroids) ** 2).sum(2).argmin(1)",
            10,
        ),
    ],
)
def test_numpys_hidden_loops_are_counted_but_not_the_length_of_its_functions(body, score):
    assert checked(body, exercise="assign").score == score


def test_an_import_is_not_counted(monkeypatch):
    monkeypatch.delitem(sys.modules, "calendar", raising=False)
    body = "len(X) > 500 and __import__('calendar'); "
    body += "return ((X[:, None] - centroids) ** 2).sum(2).argmin(1)"
    assert checked(body, exercise="assign").status == "passed"


def test_a_learners_text_stays_text():
    page = as_html(checked("print('<img src=x>'); raise ValueError('`<script>`')"))
    assert "<img" not in page
    assert "<script" not in page
    assert "&lt;script&gt;" in page


def test_the_learners_side_needs_only_numpy_and_loads_no_solution():
    script = """
import sys
import numpy.random
before = set(sys.modules)
from autograde.checks import catalogue, notebook
for exercise in catalogue.exercises():
    catalogue.public_suite(exercise.name)
print(*set(sys.modules) - before)
"""
    modules = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    # Python loads some private modules of its own that it does not list.
    packages = {name.split(".")[0] for name in modules if not name.startswith("_")}
    assert packages <= {"autograde", "numpy"} | sys.stdlib_module_names
    assert not [name for name in modules if ".building" in name or ".exercises" in name]


def test_memory_that_is_taken_only_once_is_not_counted():
    solution = Solution.read("distances")
    once = "\nreal, spare = squared_distances, []\ndef squared_distances(A, B):\n"
    once += "    if len(A) * len(B) > 10_000 and not spare:\n        spare.append(np.ones(10**7))\n"
    namespace = solution.run(
        squared_distances=solution.answers["squared_distances"] + once + "    return real(A, B)"
    )
    assert check_in(namespace, "distances", "squared_distances").status == "passed"
    assert namespace["spare"]


def test_a_cell_that_needs_answers_says_where_it_stopped(capsys):
    def centre(X):
        return np.mean(X, axis=3)

    with needs_answers():
        centre(np.eye(2))
    advice, place, error = capsys.readouterr().out.splitlines()
    assert advice.endswith("mend that function first.")
    assert place == "  In centre: return np.mean(X, axis=3)"
    assert "axis 3 is out of bounds" in error
