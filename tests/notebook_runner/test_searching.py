"""The search for a repair, with the code in a worker and the verdicts outside it."""

from autograde.notebook_runner import search_timing
from tests.notebook_runner.notebooks import failure, grade, statuses, submission
from tests.notebook_runner.test_callers import STUCK, results

SHORT = """def centre(X):
    out = X * 1.0
    for j in range(X.shape[1] - 1):
        out[:, j] -= X[:, j].mean()
    return out"""
# The checks never take this branch, but an edit to the test does.
FRAGILE = """def centre(X):
    if len(X) < 0:
        import random
        random._os._exit(1)
    return X * 0.5"""
LLOYD = """def lloyd(X, centroids, max_iter=300, tol=0.0):
    labels = assign(X, centroids)
    for _ in range(max_iter):
        history = [inertia(X, centroids, labels)]
        old, before, centroids = centroids, labels, update(X, labels, centroids)
        labels = assign(X, centroids)
        history.append(inertia(X, centroids, labels))
        if (before == labels).all() or np.linalg.norm(centroids - old, axis=1).max() <= tol:
            break
    return centroids, labels, history"""


def test_the_line_is_named(runner):
    said = failure(grade(runner, submission(SHORT)))
    assert said.mistake == "slip:off-by-one" and "line 3: `X.shape[1] - 1`" in said.witness


def test_a_caller_is_mended_with_the_working_helper(runner):
    found = results(runner, "kmeans", update=STUCK, lloyd=LLOYD)
    assert "line 4: `history = " in found["lloyd"].explanation


def test_an_edit_that_crashes_the_worker_costs_nothing(runner, monkeypatch):
    crashes, outcome = [], search_timing.Searches.outcome

    def watched(searches, kernel, request):
        reply = outcome(searches, kernel, request)
        crashes.append(kernel.worker.is_closed)
        return reply

    monkeypatch.setattr(search_timing.Searches, "outcome", watched)
    searched = grade(runner, submission(FRAGILE))
    assert any(crashes)
    monkeypatch.setattr(search_timing, "SEARCH_SECONDS", 0)
    plain = grade(runner, submission(FRAGILE))
    assert statuses(searched) == ["failed", "passed"] and not searched.notes
    assert searched.results == plain.results
