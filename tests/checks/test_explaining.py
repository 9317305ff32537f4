"""What is said about wrong answers that no listed mistake matches."""

import json
import re
from dataclasses import asdict, replace
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from autograde.checks import judging
from autograde.checks.building.solution import Solution
from autograde.checks.catalogue import public_suite
from autograde.checks.explaining import inputs
from autograde.checks.explaining.comparing import Pair
from autograde.checks.explaining.places import place
from autograde.checks.explaining.relations import relation
from autograde.checks.notebook import check_in
from autograde.checks.report import as_html, as_text
from autograde.checks.results import Failure
from autograde.grading.notebook_repair import RESULTS_KEY, results_in
from autograde.grading.report.findings import findings_in
from tests.exercises.harness import judged, suite_for

EXERCISES = {
    "assign": ("assign", "inertia"),
    "centre": ("centre",),
    "dbscan": ("core_points", "dbscan", "k_distances"),
    "em": ("e_step", "m_step", "fit_em"),
    "kmeans": ("update", "lloyd", "kmeans"),
    "pca": ("pca_eig", "project"),
}


@pytest.fixture(autouse=True)
def unguarded(monkeypatch):
    """An error while explaining must fail these tests, although it would not stop a grader."""

    def call(find):
        with np.errstate(all="ignore"):
            return find()

    monkeypatch.setattr(judging, "_if_possible", call)


def altered(function, expression, suite=None):
    """The result for `expression`, of the right result `r` and the arguments `a`."""
    exercise = next(name for name, functions in EXERCISES.items() if function in functions)
    namespace = Solution.read(exercise).run()
    right = namespace[function]

    def answer(*a, **k):
        return eval(expression, {"np": np, "r": right(*a, **k), "a": a, "k": k, "f": right})

    suite = suite or public_suite(exercise)
    task = next(task for task in suite.tasks if task.function == function)
    return judged(suite, task, namespace | {function: answer})


def failures(result):
    return [check.failure for check in result.checks if check.failure]


@pytest.mark.parametrize(
    ("function", "expression", "key"),
    [
        ("inertia", "2 * r", "multiplied:2"),
        ("inertia", "r / len(a[0])", "divided:`len(X)`"),
        ("inertia", "r * (len(a[0]) - 1) if len(a[0]) > 1 else r", "multiplied:`len(X) - 1`"),
        ("inertia", "r**0.5", "rooted"),
        ("k_distances", "r**2", "squared"),
        ("k_distances", "r[:-1]", "lacks-last"),
        ("k_distances", "r + 1e-4", "offset"),
        ("k_distances", "f(a[0] * (1 + 1e-4 * np.cos(a[0])), a[1])", "nearly"),
        ("centre", "-r", "negated"),
        ("centre", "r.round(1)", "rounded"),
        ("centre", "r + 1", "too-high:1"),
        ("m_step", "(r[0], r[1], r[2] / 2)", "divided:2:variances"),
        ("dbscan", "np.where(r < 0, r, 3 * r + 2)", "renumbered"),
        ("dbscan", "np.where(np.arange(len(r)) == 0, -1, r)", "border-as-noise"),
        ("lloyd", "(r[0], np.r_[r[1][-1], r[1][1:]], r[2])", "stale-labels"),
        ("pca_eig", "f(a[0] * np.abs(a[0]) ** 0.1, *a[1:], **k)", "shift"),
        ("assign", "f(*(x.astype(np.float32) for x in a))", "only:far"),
        ("update", "r.astype(a[0].dtype)", "only:integers"),
        ("assign", "f(a[0][:, :2], a[1][:, :2])", "features"),
        ("centre", "a[0] - a[0].max(axis=0) * 1.0", "like:the-maximum"),
        ("k_distances", "r.cumsum()", "cumulative"),
        ("centre", "r @ r[:1, :1] @ r", "matrix-shapes"),
        ("centre", "r if r else 0", "ambiguous-truth"),
    ],
)
def test_it_says_what_the_answer_does(function, expression, key):
    assert failures(altered(function, expression))[0].mistake == key


@pytest.mark.parametrize(
    ("function", "expression", "words"),
    [
        ("centre", "np.vstack([r[:-1], a[0][-1:]])", "right except for its last row"),
        ("dbscan", "np.where((r == r.max()) & (r > 0), -1, r)", "points of the last cluster"),
        ("core_points", "f(a[0], a[1] * (1 - 1e-9), a[2] ) & (np.cumsum(r) != 3)", "and needs 4"),
        ("dbscan", "np.where(np.arange(len(r)) == 0, -1, r)", "Point 0 is 2 from core point 2"),
    ],
)
def test_it_gives_a_witness(function, expression, words):
    assert words in failures(altered(function, expression))[0].witness


def small_pairs(change):
    rights = np.random.default_rng(0).uniform(0.1, 0.9, size=(3, 4, 3))
    return [Pair(change(right), right, {}, 1e-6, 1e-8) for right in rights]


@pytest.mark.parametrize("rounding", [0, 1e-9])
def test_a_result_of_zeros_is_called_that_and_nothing_else(rounding):
    pairs = small_pairs(lambda right: rounding * right)
    assert relation("It", pairs).key == "zeros"
    assert place("It", pairs) is None


def test_rows_of_zeros_are_not_rows_with_a_factor():
    assert place("It", small_pairs(lambda right: right * [[2], [3], [0], [1]])).key == "row-factors"
    assert place("It", small_pairs(lambda right: right * (right[:, :1] > 9))) is None


@pytest.mark.parametrize(
    ("data", "kind", "fits"),
    [
        ([[np.nan], [1], [np.nan]], inputs.DUPLICATES, False),
        ([[np.nan, 2], [np.nan, 2]], inputs.DUPLICATES, False),
        ([[np.nan], [0.0], [-0.0]], inputs.DUPLICATES, True),
        ([[np.nan, 0], [1, 2]], inputs.ZERO_ROW, False),
        ([[np.nan, 1e-9], [1, 2]], inputs.TINY_SCALE, True),
        ([[np.nan, 1e9], [1, 1e9 + 1]], inputs.FAR_AWAY, True),
        ([[0, 1e9, np.inf], [1e9, 0, 1]], inputs.HUGE_SCALE, True),
        ([[0, np.inf], [np.inf, 0]], inputs.HUGE_SCALE, False),
    ],
)
def test_gaps_and_missing_edges_are_not_taken_for_values(data, kind, fits):
    assert (kind in inputs._kinds_of_data(np.array(data))) == fits


def test_a_mistake_that_fits_one_check_but_not_the_task_is_not_named():
    rows = "a[0] - a[0].mean(axis=1, keepdims=True)"
    assert failures(altered("centre", rows))[0].mistake == "row-means"
    partly = altered("centre", f"r if len(r) == 40 else {rows}")
    assert "row-means" not in {failure.mistake for failure in failures(partly)}


@pytest.mark.parametrize(
    ("function", "expression", "keys"),
    [
        ("dbscan", "r * 1.0", ["not-integers"]),
        ("dbscan", "np.where(r < 0, r, r + 1)", ["from-one"]),
        ("dbscan", "r + 1.0", ["not-integers", "from-one"]),
        ("core_points", "r * 1", ["not-a-mask"]),
        ("core_points", "np.flatnonzero(r)", ["indices"]),
        ("k_distances", "r[::-1]", ["reversed"]),
        ("assign", "r[:, None]", ["spare-axis"]),
        ("project", "r.T", ["transposed"]),
        ("centre", "a[0].fill(9) or r", ["modifies-argument"]),
        ("m_step", "r[::-1]", ["member-order"]),
        ("m_step", "(r[0], r[1][:, None], r[2][:, None])", ["spare-axis"]),
        ("dbscan", "(r, r.max() + 1)", ["extras"]),
        ("kmeans", "(r[0], r[1] * 1.0, r[2])", ["not-integers:labels"]),
    ],
)
def test_each_broken_convention_costs_one_check(function, expression, keys):
    assert [failure.mistake for failure in failures(altered(function, expression))] == keys


@pytest.mark.parametrize(
    ("function", "expression"),
    [
        ("centre", "a[0] - 1.0 * (a[0].min(axis=0) if len(r) == 40 else a[0].max(axis=0))"),
        ("core_points", "f(a[0], a[1] / 2, a[2]) if a[0].shape[1] == 1 else ~r"),
    ],
)
def test_a_cause_that_fits_only_some_calls_is_not_given(function, expression):
    keys = [failure.mistake for failure in failures(altered(function, expression))]
    assert keys and not any(key.startswith("like:") for key in keys)


def test_a_reason_from_a_judge_is_followed_by_a_question():
    result = altered("e_step", "(r[0] * np.nan, r[1])")
    assert "Do you stay in logs" in failures(result)[0].diagnosis


def test_a_convention_does_not_hide_another_fault():
    open_ball = "f(a[0], a[1] * (1 - 1e-9), a[2])"
    alone, both = (altered("dbscan", text) for text in (open_ball, f"{open_ball} * 1.0"))
    assert [each.mistake for each in failures(both)] == ["not-integers", "open-ball"]
    assert 0 < both.score < alone.score


def test_a_class_is_counted_by_a_sentence_that_holds_none_of_its_numbers():
    expression = "np.where(np.arange(len(r)) == 0, -1, r)"
    results = [altered("dbscan", expression, suite_for("dbscan", seed)) for seed in (1, 2)]
    first, second = (findings_in([r]).mistakes for r in results)
    assert "border-as-noise" in {mistake.name for mistake in first & second}
    assert not any(re.search(r"\d", mistake.diagnosis) for mistake in first | second)


ODDITIES = st.sampled_from(
    [
        *("x * 0", "x * np.nan", "x + np.inf", "x * 1e300", "x * 1j", "-x - 7", "x > 0", "x * 0.5"),
        *("x.T", "x[None]", "x.ravel()[:0]", "x.ravel()[:1]", "x.sum()", "x.astype(int) + 2**40"),
        *("x.tolist()", "'text'", "None", "{'x': x}", "[x, [x]]", "np.roll(x, 1)", "x"),
    ]
)


@settings(max_examples=150)
@given(
    st.sampled_from(["dbscan", "core_points", "update", "e_step", "pca_eig", "inertia"]), ODDITIES
)
def test_any_odd_result_is_explained_without_an_error(function, oddity):
    change = f"(lambda x: {oddity})"
    whole, first = f"{change}(np.array(r))", f"({change}(r[0]), *r[1:])"
    result = altered(function, first if function in ("e_step", "pca_eig") else whole)
    stored = json.loads(json.dumps(asdict(result), allow_nan=False))
    assert [Failure(**c["failure"]) for c in stored["checks"] if c["failure"]] == failures(result)
    assert as_text(result) and as_html(result)


def drawn(result):
    panel = r'<svg class="plot".*?</svg>(?=</div>)'
    return [ElementTree.fromstring(svg) for svg in re.findall(panel, as_html(result))]


def test_a_picture_rings_the_points_that_differ_in_both_panels():
    ours, theirs, *_ = drawn(altered("assign", "np.where(np.arange(len(r)) == 4, 0, r)"))
    for panel in (ours, theirs):
        assert [text.text for text in panel.findall(".//text[@class='halo']")] == ["4"]
    firsts = [
        panel.find(".//path[@style='stroke:var(--c0);stroke-width:22.4;stroke-opacity:.85']")
        for panel in (ours, theirs)
    ]
    assert firsts[0].get("d").count("M") == firsts[1].get("d").count("M") + 1


def test_points_on_one_spot_share_a_label():
    ours, *_ = drawn(altered("centre", "a[0] - a[0].mean(axis=1, keepdims=True)"))
    assert "0, 2" in [text.text for text in ours.findall(".//text[@class='halo']")]


def test_there_is_no_picture_of_more_than_two_features():
    result = altered("assign", "r * (a[0].shape[1] < 3)")
    assert result.status == "failed" and not drawn(result)


def test_a_stored_picture_cannot_carry_markup():
    result = altered("assign", "0 * r")
    failure = result.checks[0].failure
    failure.picture["got"]["points"][0][0] = '"><script>'
    with pytest.raises(ValueError, match="float"):
        as_html(replace(result, checks=result.checks[:1]))


def test_results_stored_by_the_last_release_still_load():
    failure = {"problem": "Wrong.", "call": "f()", "mistake": "row-means", "diagnosis": "Rows."}
    checks = [{"name": "Small", "points": 2, "failure": failure}]
    stored = [{"function": "f", "status": "failed", "checks": checks, "reread": "", "advice": ""}]
    (result,) = results_in({"metadata": {RESULTS_KEY: json.dumps(stored)}})
    assert result.explanation == "Rows." and "Rows." in as_html(result)


def test_a_caller_waits_for_a_broken_function_only_if_it_calls_it():
    solution = Solution.read("kmeans")
    broken = "def update(X, labels, centroids):\n    return centroids + 1"
    result = check_in(solution.run(update=broken), "kmeans", "lloyd")
    assert (result.waiting_for, {f.mistake for f in failures(result)}) == ("update", {""})
    assert "would lose 8 of its 8 points" in result.advice and "the 9 missing" in result.advice
    alone = "def lloyd(X, centroids, max_iter=0, tol=0):\n    return 1"
    assert not check_in(solution.run(update=broken, lloyd=alone), "kmeans", "lloyd").waiting_for
