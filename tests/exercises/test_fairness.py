"""Every right answer passes, every known mistake is named, and nothing else earns points."""

from functools import cache

import numpy as np
import pytest

from autograde.checks import codec
from autograde.checks.building import build_suite, mistake_sources
from autograde.checks.building.solution import Solution
from autograde.checks.catalogue import public_suite
from autograde.checks.function_call import observe
from autograde.checks.judging import judge_task
from autograde.checks.report import as_text
from autograde.checks.results import Outcome
from tests.exercises.harness import each_exercise, judged, judged_source, right_answers, suite_for


@each_exercise
def test_the_solution_passes_on_every_seed(name, seeds):
    namespace = Solution.read(name).run()
    for seed in seeds:
        suite = build_suite(name, seed, with_mistakes=False)
        assert suite.exercise == public_suite(name).exercise
        for task in suite.tasks:
            result = judged(suite, task, namespace)
            assert result.status == "passed", f"seed {seed}\n{as_text(result)}"


@each_exercise
def test_other_right_answers_pass(name, seeds):
    fresh = (build_suite(name, seed, with_mistakes=False) for seed in seeds[::4])
    for suite in (public_suite(name), *fresh):
        for task in suite.tasks:
            answers = right_answers(name)[task.function]
            assert len(answers) >= 3
            for style, source in answers.items():
                result = judged_source(suite, task, source)
                assert result.status == "passed", f"{style}\n{as_text(result)}"


@each_exercise
def test_each_mistake_is_named_and_scores_the_same_on_fresh_cases(name, seeds):
    sources, scores, problems = mistake_sources(name), {}, []
    for suite in (public_suite(name), *(suite_for(name, seed) for seed in seeds[::10])):
        for task in suite.tasks:
            assert len(sources[task.function]) >= 3
            for mistake, source in sources[task.function].items():
                result = judged_source(suite, task, source)
                named = [check.failure.mistake for check in result.checks if check.failure]
                score = scores.setdefault((task.function, mistake), result.score)
                if not named or named[0] != mistake:
                    problems.append(f"{task.function}: {mistake} was diagnosed as {named}")
                elif score != result.score:
                    problems.append(f"{task.function}: {mistake} got {score}, then {result.score}")
    assert not problems, "\n".join(problems)


def judge_suite(suite, invoke):
    return [judge_task(suite.exercise, task, invoke) for task in suite.tasks]


@cache
def public_outcomes(name):
    namespace = Solution.read(name).run()
    calls = [c.call for t in public_suite(name).tasks for check in t.checks for c in check.cases]
    return {codec.dumps(call): observe(call, namespace) for call in calls}


@each_exercise
def test_memorising_the_public_cases_earns_nothing(name):
    memory = public_outcomes(name)
    results = judge_suite(
        suite_for(name, 1), lambda call: memory.get(codec.dumps(call), Outcome("raised"))
    )
    assert [c.name for result in results for c in result.checks if c.score] == []


@each_exercise
@pytest.mark.parametrize("filler", [0, 1, np.nan, None, "text"])
def test_a_constant_in_the_right_shape_earns_nothing(name, filler):
    def fill(value):
        if isinstance(value, list):
            return [fill(part) for part in value]
        if isinstance(value, np.ndarray) and isinstance(filler, int | float):
            return np.full(value.shape, filler, dtype=value.dtype if filler in (0, 1) else float)
        return filler

    def invoke(call):
        return Outcome("returned", fill(public_outcomes(name)[codec.dumps(call)].value), cost=1)

    for result in judge_suite(public_suite(name), invoke):
        assert result.score == 0, as_text(result)
