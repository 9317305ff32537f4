"""Rounding never decides a mark."""

import numpy as np
import pytest

from autograde.checks import codec
from autograde.checks.building import build_suite
from autograde.checks.building.plans import is_far
from autograde.checks.building.solution import Solution
from autograde.checks.building.suite import planned_exercises
from autograde.checks.catalogue import public_suite
from autograde.checks.faults import find_fault
from autograde.checks.function_call import observe
from autograde.checks.model import Rng
from tests.exercises.harness import each_exercise
from tests.exercises.rounding import SQUARED_DISTANCES, nudged

MOST_RUNS = 8
NO_ARITHMETIC = {"path_lengths"}  # it compares its data as given
MEASURING = [
    name
    for name in planned_exercises()
    if name != "distances" and {"assign", "squared_distances"} & set(Solution.read(name).run())
]


@pytest.fixture
def suites(name, seeds):
    fresh = (build_suite(name, seed, with_mistakes=False) for seed in seeds[::4])
    return [public_suite(name), *fresh]


def quick_cases(suite):
    """Long random runs are judged by their quality, and counted calls by their cost."""
    for task in suite.tasks:
        most_runs = MOST_RUNS if task.cpu_seconds <= 4 else 0
        for case in (case for check in task.checks for case in check.cases):
            runs = sum(len(a.seeds) for a in case.call.arguments.values() if isinstance(a, Rng))
            if runs <= most_runs and not case.call.count:
                yield case


def lies_far(case):
    return any(map(is_far, case.call.arguments.values()))


def fails(case, call, namespace):
    return find_fault(case, observe(call, namespace)) is not None


def label(case):
    return f"{case.call.function}{tuple(case.call.arguments.values())} ({case.note})"


def measuring_with(name, way):
    def squared_distances(A, B):
        table = way(A, B)
        # That solution finds each cluster's own entry by its 0, which the given function promises.
        return table * (1 - np.eye(len(A))) if name == "evaluate" else table

    namespace = Solution.read(name).run()
    namespace["squared_distances"] = squared_distances
    namespace["assign"] = lambda X, centroids: way(X, centroids).argmin(axis=1)
    return namespace


@pytest.mark.parametrize("name", MEASURING)
def test_every_way_of_finding_distances_passes(name, suites):
    """But for the plain expansion far from the origin, which the public cases must then reject."""
    for style, way in SQUARED_DISTANCES.items():
        namespace = measuring_with(name, way)
        public, *fresh = (
            [case for case in quick_cases(suite) if fails(case, case.call, namespace)]
            for suite in suites
        )
        rejected = {case.call.function for case in public if style.endswith("the origin")}
        for failed in (public, *fresh):
            unfair = [c for c in failed if not (lies_far(c) and c.call.function in rejected)]
            assert not unfair, f"{style}: {label(unfair[0])}"


@each_exercise
def test_a_case_that_hangs_on_its_last_digits_is_exact_and_no_accident(name, suites):
    namespace = Solution.read(name).run()
    public, fresh = ({codec.dumps(c.call) for c in quick_cases(suite)} for suite in suites[:2])
    fixed = public & fresh
    for case in (case for suite in suites for case in quick_cases(suite) if not lies_far(case)):
        if any(fails(case, nudged(case.call, phase), namespace) for phase in (1001, 2003, 3007)):
            assert case.kind == "ties" or (case.note and codec.dumps(case.call) in fixed), (
                f"An undeclared tie or threshold: {label(case)}"
            )
            for a in case.call.arguments.values():
                exact = not isinstance(a, np.ndarray) or (a % 0.25 == 0).all()
                assert exact or case.call.function in NO_ARITHMETIC, f"Inexact: {label(case)}"
