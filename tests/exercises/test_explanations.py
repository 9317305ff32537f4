"""No wrong answer passes or goes unexplained, and nothing is said against a right one."""

import importlib
import inspect
from functools import partial

import numpy as np
import pytest

from autograde.checks.building.solution import Solution
from autograde.checks.catalogue import public_suite
from autograde.checks.explaining.broken_properties import breaks, broken_property, suits
from autograde.checks.faults import Trial
from autograde.checks.function_call import observe
from autograde.checks.judges import values
from tests.exercises.harness import each_exercise, functions_of, right_answers, suite_for
from tests.exercises.wrong_answers import attempts


def listed(name):
    return importlib.import_module(f"autograde.checks.properties.{name}")


@each_exercise
def test_every_function_has_properties(name):
    """Unless no single result is right, in which case its own judges test them."""
    for task in public_suite(name).tasks:
        if properties := getattr(listed(name), task.function, None):
            assert "got" in inspect.signature(properties).parameters
        else:
            judges = {case.judge.__module__ for check in task.checks for case in check.cases}
            assert values.__name__ not in judges, f"Write {task.function} in properties/{name}.py."
    assert set(listed(name).SYMMETRIES) <= set(functions_of(name))


@each_exercise
def test_right_answers_break_no_property_or_symmetry(name):
    solution, said = Solution.read(name), []
    for task in public_suite(name).tasks:
        if not hasattr(listed(name), task.function):
            continue
        other = next(iter(right_answers(name)[task.function].values()))
        for namespace in (solution.run(), solution.run(**{task.function: other})):
            invoke = partial(observe, namespace=namespace)
            for case in (case for check in task.checks for case in check.cases):
                trial = Trial(case, invoke(case.call), None)
                with np.errstate(all="ignore"):
                    said.append((task.function, case.note, broken_property(name, trial)))
                said += [
                    (task.function, case.note, symmetry.broken)
                    for symmetry in listed(name).SYMMETRIES.get(task.function, ())
                    if suits(symmetry, trial) and breaks(symmetry, trial, invoke)
                ]
    assert said
    assert [each for each in said if each[2]] == []


@each_exercise
def test_every_attempt_fails_and_is_explained(name, seeds):
    own = [attempt for attempt in attempts() if attempt.exercise == name]
    assert own
    for suite in (public_suite(name), *(suite_for(name, seed) for seed in seeds[::10])):
        for attempt in own:
            result = attempt.judged(suite, searching=False)
            assert result.status == "failed", attempt.style
            assert result.explanation, attempt.style


@pytest.mark.parametrize(
    ("function", "style", "score"),
    [
        ("assign", "difference_of_squares", 0),
        ("centre", "nan_for_zero", 4),
        ("complete", "never_full_rank", 4),
        ("dbscan", "one_pass", 3),
        ("fit_em", "sorts_components", 5),
        ("kmeans", "last_labels", 4),
        ("kmedoids", "one_swap", 0),
        ("lloyd", "signed_move", 4),
    ],
)
def test_an_unlisted_slip_costs_a_class_what_it_cost_in_public(function, style, score, seeds):
    attempt = next(a for a in attempts() if (a.function, a.style) == (function, style))
    suites = [public_suite(attempt.exercise), *(suite_for(attempt.exercise, s) for s in seeds[:10])]
    assert {attempt.judged(suite, searching=False).score for suite in suites} == {score}
