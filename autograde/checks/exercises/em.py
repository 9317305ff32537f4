from functools import partial
from typing import Any

import numpy as np

from autograde.arrays import Array
from autograde.checks.building.plans import CheckPlan, Example, ExercisePlan, Mistake, TaskPlan
from autograde.checks.judges.values import Close, parts
from autograde.checks.sample_data.common import cloud, whole
from autograde.checks.sample_data.mixtures import shares, soft_labels, stops_clearly

PENCIL = ([0.0, 1, 2], [0.5, 0.5], [0.0, 2], [1.0, 1])
FAR = 1e8

ROUGHLY = partial(Close, rtol=1e-4)
E_STEP = parts(resp=Close, log_likelihood=Close)
M_STEP = parts(weights=Close, means=Close, variances=Close)
# Looser than the M-step's, so that a slip with the floor costs marks only there.
FIT = parts(weights=ROUGHLY, means=ROUGHLY, variances=ROUGHLY, history=ROUGHLY)


def numbers(rng: np.random.Generator, n: int) -> Array:
    return rng.uniform(-4, 4, size=n).round(2)


def mixture(rng: np.random.Generator, k: int) -> tuple[Array, Array, Array]:
    return shares(rng, k), numbers(rng, k), rng.uniform(1.5, 4, size=k).round(1)


def logsumexp_checks(rng: np.random.Generator, solution: Any) -> list[CheckPlan]:
    table = cloud(rng, 2, 3).round(1)
    block = rng.normal(size=(2, 3, 4))
    extreme = partial(Example, kind="underflow")
    return [
        CheckPlan("Very small and very large", 2, [
            extreme([-1000.0, -1001], 0, note="the pencil example"),
            extreme([1000.0, 1001], 0, note="exp(1000) overflows"),
            extreme([-1000.0, 1000], 0),
            extreme([[0.0, 1, 2], [-1000, -1001, -1002]], 1, note="rows of very different sizes"),
            extreme(np.add(table, [-5000, 0, 900]), 0, note="columns of very different sizes"),
        ]),
        CheckPlan("Any axis", 2, [
            Example(table, 1),
            Example(table, 0),
            Example(cloud(rng, 3, 3).round(1), -1),
            Example(block, 1),
        ]),
        CheckPlan("Edge cases", 1, [
            Example([[0.0, -np.inf], [1, 1]], 1, note="-inf stands for a term of zero"),
            Example(whole(rng, 1, 3), 1, note="one row, of integers"),
            Example(table[:, :1], 1, note="one term in each sum"),
        ]),
    ]  # fmt: skip


def e_step_checks(rng: np.random.Generator, solution: Any) -> list[CheckPlan]:
    outliers = np.append(numbers(rng, 3), [-5000, 800])
    shapes = ((4, 4), (12, 2), (30, 5))
    return [
        CheckPlan("Small examples", 2, [
            Example(*PENCIL, note="the pencil example"),
            Example([1.0, 2], [0.2, 0.8], [0.0, 2], [1.0, 1], note="unequal weights"),
            Example([0.0, 1], [0.5, 0.5], [0.0, 0], [1.0, 4], note="unequal variances"),
            Example(numbers(rng, 3), *mixture(rng, 2)),
        ]),
        CheckPlan("Edge cases", 1, [
            Example(numbers(rng, 1), *mixture(rng, 3), note="one point"),
            Example(numbers(rng, 3), *mixture(rng, 1), note="one component"),
            Example([0, 3, 3], shares(rng, 2), [1, 4], [2, 3], note="integers"),
        ]),
        CheckPlan("Far-away points", 2, [
            Example([100.0, 101], *PENCIL[1:],
                    note="every density rounds to zero", kind="underflow"),
            Example([1.0, 100], *PENCIL[1:], note="one point near and one far", kind="underflow"),
            Example(outliers, *mixture(rng, 3), kind="underflow"),
        ]),
        CheckPlan("Random data", 3, [
            Example(numbers(rng, n), *mixture(rng, k)) for n, k in shapes
        ]),
    ]  # fmt: skip


def m_step_checks(rng: np.random.Generator, solution: Any) -> list[CheckPlan]:
    hard = [[1, 0], [1, 0], [0, 1]]
    # Spread out, so that a floor that is wrongly added shows only where the floor is tested.
    x = rng.permutation(30) + rng.random(30).round(2)
    spaced = np.arange(0, 40, 10) + rng.integers(5, size=4)
    return [
        CheckPlan("Small examples", 2, [
            Example([0.0, 3, 6], [[1, 0], [0.5, 0.5], [0, 1]], note="the pencil example"),
            Example([0, 5, 9, 15, 21], hard + hard[-1:] * 2, note="integers, in hard clusters"),
            Example(spaced, soft_labels(rng, 4, 1), note="one component"),
            Example(spaced, soft_labels(rng, 4, 2)),
        ]),
        CheckPlan("The variance floor", 2, [
            Example([0.0, 4, 9], hard, min_variance=0.5, note="component 1 owns a single point"),
            Example([0.0, 1, 9], hard, min_variance=0.5, note="both are below the floor"),
            Example(spaced[:3], hard, note="the default floor"),
        ]),
        CheckPlan("Far from the origin", 1, [
            Example(x[:n] + FAR, soft_labels(rng, n, 2),
                    judge=parts(weights=Close, means=Close, variances=ROUGHLY))
            for n in (4, 12)
        ]),
        CheckPlan("Random data", 3, [
            Example(spaced, soft_labels(rng, 4, 4)),
            Example(x - 15, soft_labels(rng, 30, 3)),
            Example(spaced, np.tile([1 - 2e-6, 2e-6], (4, 1)), note="component 1 is nearly empty",
                    judge=parts(weights=ROUGHLY, means=ROUGHLY, variances=ROUGHLY)),
        ]),
    ]  # fmt: skip


def fit_em_checks(rng: np.random.Generator, solution: Any) -> list[CheckPlan]:
    def run(n: int, k: int, iterations: range, note: str = "", **settings: Any) -> Example:
        """A fit that takes a number of iterations in the given range, far from any collapse."""
        while True:
            x = (rng.normal(size=n) + 4 * (np.arange(n) % k)).round(2)
            start = shares(rng, k), np.arange(k) * 2.0 + 1, np.full(k, 4.0)
            *_, variances, history = solution.fit_em(x, *start, **settings)
            clear = stops_clearly(history, settings.get("tol", 1e-6))
            if clear and len(history) in iterations and variances.min() > 0.3:
                return Example(x, *start, note=note, **settings)

    return [
        CheckPlan("Stops when the rise is small", 3, [
            Example(*PENCIL, tol=0.5, note="the pencil example"),
            Example(*PENCIL, tol=2.0, note="the very first rise is below tol"),
            Example(*PENCIL, tol=10.0, note="iteration 1 has no rise to test, whatever tol is"),
            Example(*PENCIL, tol=0.02),
            run(10, 2, range(4, 10), tol=0.05),
        ]),
        CheckPlan("Stops after max_iter iterations", 2, [
            Example(*PENCIL, max_iter=1),
            Example([0, 1, 3, 6], [0.5, 0.5], [4, 1], [2, 2], max_iter=2, note="integers"),
            run(12, 3, range(4, 5), max_iter=4),
        ]),
        CheckPlan("Whole runs", 2, [
            Example([0.0, 0.2, 0.4], [1.0], [0.1], [0.05], note="a log-likelihood above zero"),
            run(30, 2, range(8, 30), "the default settings"),
        ]),
    ]  # fmt: skip


PEAK = "a.max(axis=axis, keepdims=True)"

LOGSUMEXP_MISTAKES = [
    Mistake(
        "naive",
        "`np.exp` has overflowed, or rounded to zero, before the log could undo it. Subtract the "
        "maximum first, and add it back afterwards.",
        body="return np.log(np.exp(a).sum(axis=axis))",
    ),
    Mistake(
        "one-maximum",
        "A sum that lies far below the others rounds to zero, as it does when one shift serves the "
        "whole array. Each needs its own maximum: give `max` the axis.",
        swap={PEAK: "a.max()", ".squeeze(axis)": ""},
    ),
    Mistake(
        "not-added-back",
        "The maximum was subtracted, but never added back.",
        swap={"peak.squeeze(axis) + ": ""},
    ),
    Mistake(
        "minimum",
        "Some exponent is still large after the shift, and overflows. Subtract each sum's maximum: "
        "no other shift is safe.",
        swap={"a.max": "a.min"},
    ),
    Mistake(
        "no-log",
        "The maximum was added to the sum itself. Take the log of the sum first.",
        swap={"np.log(total)": "total"},
    ),
    Mistake(
        "maximum-keeps-axis",
        "The maximum still has its extra axis when it is added back, so the result broadcasts to "
        "the wrong shape. Squeeze that axis out.",
        swap={".squeeze(axis)": ""},
    ),
    Mistake(
        "no-keepdims",
        "Without `keepdims=True`, the maxima do not line up with the entries that they came from.",
        swap={", keepdims=True": "", ".squeeze(axis)": ""},
    ),
    Mistake(
        "squeezes-everything",
        "`squeeze` with no axis removes every axis of length 1. Remove only the summed one.",
        body=f"peak = {PEAK}\n"
        "return (peak + np.log(np.exp(a - peak).sum(axis=axis, keepdims=True))).squeeze()",
    ),
]

DENSITIES = """
joint = weights * np.exp(-((x[:, None] - means) ** 2) / (2 * variances))
joint /= np.sqrt(2 * np.pi * variances)
p = joint.sum(axis=1) + {}
return joint / p[:, None], np.log(p).sum()
"""

E_STEP_MISTAKES = [
    Mistake(
        "no-weights",
        "The weights are missing. A point is more likely to have come from a common component.",
        swap={"np.log(weights) + ": ""},
    ),
    Mistake(
        "weights-not-logged",
        "The weights themselves were added to the log-densities. Add their logs.",
        swap={"np.log(weights)": "weights"},
    ),
    Mistake(
        "standard-deviations",
        "This treats `variances` as standard deviations. They are already squared.",
        swap={"pi * variances": "pi * variances**2", "/ variances": "/ variances**2"},
    ),
    Mistake(
        "no-half",
        "The squared distance is divided by the variance. It should be twice the variance.",
        swap={"squared / variances": "2 * squared / variances"},
    ),
    Mistake(
        "no-height",
        "The term -½ log(2πσ²) is missing. It makes a wide Gaussian lower than a narrow one.",
        swap={"np.log(2 * np.pi * variances) + ": ""},
    ),
    Mistake(
        "no-two-pi",
        "The 2π is missing. It cancels in the responsibilities, but not in the log-likelihood.",
        swap={"2 * np.pi * ": ""},
    ),
    Mistake(
        "normalised-over-points",
        "Here each column adds up to 1. It is each point that is shared out, so add along its row.",
        swap={"axis=1": "axis=0", "log_p[:, None]": "log_p"},
    ),
    Mistake(
        "not-normalised",
        "These are the joint densities. Divide each by its row's total, p(x).",
        swap={" - log_p[:, None]": ""},
    ),
    Mistake(
        "log-responsibilities",
        "These are the logs of the responsibilities. One `np.exp` remains to be done.",
        swap={"np.exp": ""},
    ),
    Mistake(
        "underflow",
        "Far from every mean, all the densities round to zero, and the responsibilities become "
        "0/0. Stay in logs until after you have normalised.",
        body=DENSITIES.format(0),
    ),
    Mistake(
        "padded",
        "A tiny constant hides the 0/0, but a far-away point then belongs to nobody. Stay in logs "
        "until after you have normalised, and you will need no constant.",
        body=DENSITIES.format(1e-300),
    ),
    Mistake(
        "times-variance",
        "The squared distance is multiplied by the variance. `/ 2 * variances` needs brackets.",
        swap={"squared / variances": "squared * variances"},
    ),
    Mistake(
        "weight-for-pi",
        "The π in log(2πσ²) is `np.pi`, not the component's weight.",
        swap={"np.pi": "weights"},
    ),
    Mistake(
        "totals-as-a-row",
        "There is one log p(x) for each row of the table. Make them a column, with `[:, None]`, "
        "before you subtract.",
        swap={"log_p[:, None]": "log_p"},
    ),
    Mistake(
        "divides-exponentials",
        "Both exponentials round to zero for a far-away point, which leaves 0/0. Subtract the "
        "logs first, and call `np.exp` once.",
        swap={" - log_p[:, None])": ") / np.exp(log_p[:, None])"},
    ),
]

SPREAD = "(resp * squared).sum(axis=0) / counts"
FLOORED = "np.maximum(variances, min_variance)"

M_STEP_MISTAKES = [
    Mistake(
        "means-over-n",
        "The weighted sums were divided by n. Divide each by its own component's count.",
        swap={"x @ resp / counts": "x @ resp / len(x)"},
    ),
    Mistake(
        "variances-over-n",
        "The weighted squares were divided by n. Divide each sum by its own component's count.",
        swap={SPREAD: "(resp * squared).mean(axis=0)"},
    ),
    Mistake(
        "unweighted-variances",
        "Every point counts fully in these variances. Weight each square by its responsibility.",
        swap={"(resp * squared)": "squared"},
    ),
    Mistake(
        "count-minus-one",
        "The variances divide by N - 1. Maximum likelihood divides by N.",
        swap={"(axis=0) / counts": "(axis=0) / (counts - 1)"},
    ),
    Mistake(
        "standard-deviations",
        "These are standard deviations. Return the variances, with no square root.",
        swap={SPREAD: f"np.sqrt({SPREAD})"},
    ),
    Mistake(
        "hard-labels",
        "Each point went wholly to its likeliest component, as in k-means. Keep the fractions.",
        swap={"counts = ": "resp = np.eye(resp.shape[1])[resp.argmax(axis=1)]\n    counts = "},
    ),
    Mistake(
        "floor-added",
        "The floor was added to every variance. Change only those that are below it.",
        swap={FLOORED: "variances + min_variance"},
    ),
    Mistake(
        "fixed-floor",
        "The floor is always 1e-6. Use the `min_variance` that was passed in.",
        swap={FLOORED: "np.maximum(variances, 1e-6)"},
    ),
    Mistake(
        "squared-responsibilities",
        "The responsibilities were squared along with the distances. Square first, then weight.",
        swap={"(resp * squared)": "(resp**2 * squared)"},
    ),
]

RISE = "history[-1] - history[-2]"
UPDATE = "weights, means, variances = m_step(x, resp)"

FIT_EM_MISTAKES = [
    Mistake(
        "never-stops",
        "This runs all `max_iter` iterations. Stop once the rise is less than `tol`.",
        swap={"break": "pass"},
    ),
    Mistake(
        "backwards",
        "This stops in iteration 2 however large the rise. The rise is this iteration's "
        "log-likelihood minus the previous iteration's: check which two you subtract, and in which "
        "order.",
        swap={RISE: "history[-2] - history[-1]"},
    ),
    Mistake(
        "starts-from-zero",
        "This stops in iteration 1. Log-likelihoods are usually negative, so a previous one of 0 "
        "makes the first look like a fall. Start from `-np.inf`, or skip the first test.",
        swap={f"len(history) > 1 and {RISE}": "log_likelihood - [0, *history][-2]"},
    ),
    Mistake(
        "extra-m-step",
        "The history is right, but one more M-step ran after the rise fell below `tol`. Test "
        "between the E-step and the M-step.",
        swap={"break": f"{UPDATE}\n            break"},
    ),
    Mistake(
        "scored-after",
        "The history lacks the starting parameters' log-likelihood. Record each E-step's, from the "
        "very first.",
        body="""
        history = []
        while len(history) < max_iter and (len(history) < 2 or history[-1] - history[-2] >= tol):
            weights, means, variances = m_step(x, e_step(x, weights, means, variances)[0])
            history.append(e_step(x, weights, means, variances)[1])
        return weights, means, variances, history
        """,
    ),
    Mistake(
        "not-updated",
        "The parameters never change. Keep what `m_step` returns, for the next E-step to use.",
        swap={UPDATE: "m_step(x, resp)"},
    ),
    Mistake(
        "mean-rise",
        "This compares `tol` with the rise for each point. Use the rise in the total.",
        swap={RISE: f"({RISE}) / len(x)"},
    ),
    Mistake(
        "one-round-short",
        "This runs one iteration fewer than `max_iter`.",
        swap={"range(max_iter)": "range(1, max_iter)"},
    ),
    Mistake(
        "one-round-over",
        "This runs one iteration more than `max_iter`.",
        swap={"range(max_iter)": "range(max_iter + 1)"},
    ),
    Mistake(
        "relative-rise",
        "This compares `tol` with the rise as a fraction of the log-likelihood. Use the rise "
        "itself.",
        swap={"< tol": "< tol * abs(log_likelihood)"},
    ),
    Mistake(
        "first-rise-untested",
        "The first rise is never tested. Two log-likelihoods are enough, so iteration 2 may stop.",
        swap={"len(history) > 1": "len(history) > 2"},
    ),
    Mistake(
        "tol-as-floor",
        "`tol` was passed to `m_step`, which takes it for the variance floor. Leave the default.",
        swap={"m_step(x, resp)": "m_step(x, resp, tol)"},
    ),
]

PLAN = ExercisePlan(
    title="Fit a mixture with EM",
    level="core",
    minutes=50,
    chapter=6,
    step=1,
    tasks=[
        TaskPlan("logsumexp", "Working in logs", logsumexp_checks, LOGSUMEXP_MISTAKES,
                 partial(Close, rtol=1e-7, atol=1e-6)),
        TaskPlan("e_step", "The E-step", e_step_checks, E_STEP_MISTAKES, E_STEP, ("logsumexp",)),
        TaskPlan("m_step", "The M-step", m_step_checks, M_STEP_MISTAKES, M_STEP),
        TaskPlan("fit_em", "The EM loop", fit_em_checks, FIT_EM_MISTAKES, FIT,
                 ("e_step", "m_step")),
    ],
)  # fmt: skip
