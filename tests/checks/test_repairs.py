"""What editing the learner's own code shows, and that it leaves everything else alone."""

import json
import random
from dataclasses import asdict
from functools import cache, partial
from textwrap import indent

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from autograde.checks.building.solution import Solution
from autograde.checks.catalogue import exercises, public_suite
from autograde.checks.editing import additions
from autograde.checks.editing.experiments import Experiment
from autograde.checks.editing.stages import STAGES
from autograde.checks.explaining.slips import SLIPS
from autograde.checks.judging import judge_task
from autograde.checks.libraries import observe_answer
from autograde.checks.notebook import check_in
from autograde.checks.results import Outcome
from tests.exercises.wrong_answers import attempts

WHOLE = "gives the right result in every check"
INERTIA = """def inertia(X, centroids, labels):
    total = 0.0
    for i in range(len(X) - 1):
{}
        total += ((X[i] - centroids[labels[i]]) ** 2).sum()
    return total
"""


@cache
def by_style():
    return {attempt.style: attempt for attempt in attempts()}


def inertia(extra="pass", above=""):
    return Solution.read("assign").run(inertia=above + INERTIA.format(indent(extra, " " * 8)))


def judged(namespace, invoke=None, function="inertia"):
    exercise = next(each for each in exercises() if function in each.points)
    task = next(task for task in public_suite(exercise.name).tasks if task.function == function)
    honest = partial(observe_answer, exercise, namespace=namespace)
    return judge_task(exercise, task, partial(invoke, honest) if invoke else honest)


@pytest.mark.parametrize(
    ("style", "slip", "place"),
    [
        ("running_total", "not-reset", "line 3: `total`"),
        ("overwrites_features", "overwrites", "line 5: `dists = "),
        ("skips_zero", "extra", "line 4: `dist[dist == 0] = np.inf`"),
        ("history_inside", "before-loop", "line 5: `history = "),
        ("breaks_at_border", "leaves-loop", "line 12: `break`"),
        ("counter_outside_if", "into-branch", "`cluster_id += 1`"),
        ("best_not_updated", "not-updated", "line 5: `best`"),
        ("break_before_saving", "not-saved", "line 10: `if "),
        ("half_eps", "extra-term", "`2` in `eps / 2`"),
        ("no_break", "no-break", "line 5: `if gap"),
        ("divides_by_new_count", "variable", "`X_new` in `X_new.shape[0]`"),
        ("min_for_argmin", "function", "`min` in `d.min(axis=1)`"),
        ("never_last_row", "off-by-one", "`len(X) - 1`"),
        ("squares_the_two", "brackets", "`np.square(2 * sigmas)`"),
        ("upper_triangle", "bounds", "made more than once"),
        ("two_slips", "off-by-one", "There is a second fault"),
        # Its first check is a gate, and the wrong edit mends that one alone.
        ("best_starts_at_zero", "start", "line 3: `0`"),
    ],
)
def test_a_slip_is_found_where_it_was_made(style, slip, place):
    attempt = by_style()[style]
    said = attempt.judged(public_suite(attempt.exercise)).explanation
    assert SLIPS[slip] in said and place in said and WHOLE in said


@pytest.mark.parametrize(
    ("style", "slip"),
    [
        ("stdlib_random", "unread-argument"),
        ("last_point", "last-pass"),
        ("rebinds_seed_list", "rebound"),
        ("all_equal_slip", "compares-flags"),
    ],
)
def test_odd_code_is_pointed_out_when_no_edit_is_offered(style, slip):
    attempt = by_style()[style]
    said = attempt.judged(public_suite(attempt.exercise)).explanation
    assert SLIPS[slip] in said and WHOLE not in said


def test_an_edit_that_mends_only_some_calls_says_so():
    attempt = by_style()["count_starts_at_one"]
    said = attempt.judged(public_suite("kmeans")).explanation
    assert "`ones`" in said and "something else to mend" in said and WHOLE not in said


def test_a_helper_of_the_learners_is_edited_but_one_that_was_given_is_not():
    own = "def gaps(a, b):\n    return (a + b) ** 2\n\n"
    own += "def inertia(X, centroids, labels):\n    return gaps(X, centroids[labels]).sum()"
    said = judged(Solution.read("assign").run(inertia=own)).explanation
    assert "line 2 of `gaps`: `a + b`" in said
    attempt = by_style()["n_from_table"]
    assert "contingency" not in attempt.judged(public_suite("evaluate")).explanation


def test_a_search_that_finds_nothing_goes_through_every_stage():
    replies = []

    def invoke(honest, call):
        replies.append((getattr(call, "stage", 0), outcome := honest(call)))
        return outcome

    source = "def inertia(X, centroids, labels):\n    return np.cos(X.sum() + labels.sum())"
    assert WHOLE not in judged(Solution.read("assign").run(inertia=source), invoke).explanation
    assert {stage for stage, _ in replies} == set(range(len(STAGES)))
    assert {outcome.ending for _, outcome in replies} == {"returned"}


def test_every_added_step_has_its_words():
    assert {slip for slip, _ in (*additions.STEPS, *additions.RARER_STEPS)} <= SLIPS.keys()


def test_a_right_answer_and_a_waiting_caller_cost_no_experiment(monkeypatch):
    made = []
    judged(Solution.read("assign").run(), lambda honest, call: made.append(call) or honest(call))
    assert made and not any(isinstance(call, Experiment) for call in made)
    monkeypatch.setattr("autograde.checks.libraries.carry_out", None)
    broken = Solution.read("kmeans").run(update="def update(X, l, c):\n    return c + 1")
    assert check_in(broken, "kmeans", "lloyd").waiting_for == "update"


def test_the_search_leaves_the_learners_state_as_the_checks_left_it(capsys):
    def state(searching):
        np.random.seed(0), random.seed(0)  # noqa: NPY002
        above = "import random\nseen, own = np.zeros(1), np.random.default_rng(0)\n"
        extra = "seen[0] += 1; np.random.rand(), random.random(), own.random(), print(i)"
        namespace = inertia(extra, above)
        before = dict(namespace)

        def invoke(honest, call):
            return Outcome("missing") if isinstance(call, Experiment) > searching else honest(call)

        assert (WHOLE in judged(namespace, invoke).explanation) == searching
        assert all(namespace[name] is value for name, value in before.items())
        draws = np.random.rand(), random.random(), namespace["own"].random()  # noqa: NPY002
        return list(namespace["seen"]), draws

    assert state(searching=True) == state(searching=False)
    assert capsys.readouterr() == ("", "")


@pytest.mark.parametrize(
    "extra", ["open", "import time", "import itertools\nitertools.count", "Own()"]
)
def test_code_that_could_write_or_wait_is_not_run_again(extra):
    result = judged(inertia(extra, "class Own: pass\n"))
    assert result.explanation and "Look at line" not in result.explanation


@pytest.mark.parametrize(
    "extra",
    [
        "n = 0\nwhile n < 2:\n    try:\n        n += 1\n    except BaseException:\n        pass",
        "a, b = [1], [1]\nfor _ in b:\n    a += b",
        "a, b = [1], [1]\n[a.append(each) for each in b]",
        "a = [[]] * 3\nfor j in range(3):\n    a[j].append(j)\nnp.array(a)",
        "n, m = 3, 1\nwhile m < 3:\n    n = n * m\n    m += 1",
        "top = 1\nnp.linalg.svd(np.full((3, 3), top) + np.eye(3))",
        "np.array(np.r_[0, 1]), list(np.c_[0, 1]), sum(np.mgrid[:2]), list(np.s_[0, 1])",
    ],
    ids=["swallows", "doubles", "comprehension", "holds itself", "squares", "infinite svd", "r_"],
)
def test_edits_that_would_never_end_are_stopped(extra):
    source = f"def inertia(X, centroids, labels):\n    for i in [0]:\n{indent(extra, ' ' * 8)}\n"
    ends = []

    def invoke(honest, call):
        outcome = honest(call)
        ends.append((getattr(call, "aim", ""), outcome.ending))
        return outcome

    assert judged(Solution.read("assign").run(inertia=source + "    return 7.5"), invoke).score == 0
    assert ends.count(("survey", "returned")) >= 2 and ends[-1][1] != "missing"


PLAIN = st.recursive(
    st.none() | st.integers() | st.floats() | st.sampled_from(["extra", "`\x1b\n" * 500, "<b>"]),
    lambda parts: st.lists(parts, max_size=7),
    max_leaves=12,
)


@settings(max_examples=40)
@given(st.sampled_from(["open", "survey", "call", "describe"]), PLAIN, st.integers())
def test_no_reply_to_an_experiment_changes_the_score(aim, value, cost):
    def invoke(honest, call):
        lies = getattr(call, "aim", "") == aim
        return Outcome("returned", value, cost=cost) if lies else honest(call)

    result = judged(inertia(), invoke)
    assert result.score == 0 and result.explanation and json.dumps(asdict(result))


def test_the_learners_text_is_quoted_as_one_short_line():
    def invoke(honest, call):
        text = "`\x1b[2J\n" * 500
        lies = getattr(call, "aim", "") == "describe"
        return Outcome("returned", [["extra", text, 1, text, "", 0, 1]]) if lies else honest(call)

    said = judged(inertia(), invoke).explanation
    assert SLIPS["extra"] in said and said.isprintable() and len(said) < 600


def test_a_long_line_without_spaces_is_still_quoted():
    line = "d=0+0+" + "0+" * 60 + "X;d=d*2;return((d-centroids[labels])**2).sum()"
    source = f"def inertia(X, centroids, labels):\n    {line}"
    assert "`d=0+0+" in judged(Solution.read("assign").run(inertia=source)).explanation
