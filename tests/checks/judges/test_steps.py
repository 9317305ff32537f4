import pytest

from autograde.checks.building.solution import Solution
from autograde.checks.catalogue import public_suite
from autograde.checks.faults import find_fault
from autograde.checks.function_call import observe

RUNS = """\
def kmeans(X, k, rng, n_init=10):
    runs = [lloyd(X * {scale}, kmeans_plus_plus(X * {scale}, k, rng)) for _ in range(n_init)]
    best = min(runs, key=lambda run: run[2][-1])
    centroids, labels, history = {chosen}
    return centroids / {scale}, labels, history[-1] / {scale}**2
"""


@pytest.mark.parametrize(
    ("chosen", "scale", "is_wrong"),
    [
        ("best", 1, False),
        ("best", 0.1, False),
        ("lloyd(X, best[0])", 1, False),
        ("runs[0]", 1, True),
        ("runs[-1]", 1, True),
        ("min(runs[1:], key=lambda run: run[2][-1])", 1, True),
    ],
)
def test_the_run_returned_must_be_the_best_that_was_made(chosen, scale, is_wrong):
    cases = public_suite("kmeans").tasks[-1].checks[-1].cases
    (case,) = (each for each in cases if each.call.watch_results)
    namespace = Solution.read("kmeans").run(kmeans=RUNS.format(chosen=chosen, scale=scale))
    lloyd = namespace["lloyd"]
    assert bool(find_fault(case, observe(case.call, namespace))) == is_wrong
    assert namespace["lloyd"] is lloyd
