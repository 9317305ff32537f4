from functools import partial
from typing import Any

import numpy as np

from autograde.checks.building.plans import CheckPlan, Example, ExercisePlan, Mistake, TaskPlan
from autograde.checks.judges.values import Close, parts
from autograde.checks.sample_data.common import SIX_POINTS, blobs, cloud, whole

INERTIAS = np.array([64.0, 8, 4])
REFERENCE_INERTIAS = np.array([[64.0, 32, 16], [256, 128, 32]])


def silhouette_checks(rng: np.random.Generator, solution: Any) -> list[CheckPlan]:
    def scattered(labels: list[int], d: int = 2, note: str = "") -> Example:
        return Example(cloud(rng, len(labels), d), rng.permutation(labels), note=note)

    return [
        CheckPlan("Two clusters", 2, [
            Example(SIX_POINTS, [0, 0, 0, 1, 1, 1], note="the pencil example"),
            Example([[0], [6], [7], [9]], [0, 0, 1, 1], note="integers; point 1 is misplaced"),
            scattered([0, 0, 1, 1, 1]),
        ]),
        CheckPlan("Several clusters", 3, [
            Example([[0.0], [2], [3], [13], [6], [7]], [0, 0, 1, 1, 2, 2]),
            Example(*blobs(rng, [3, 8, 5], gap=3.0)),
            scattered([0, 1, 2, 3, 4] * 4 + [1, 1, 3], d=4),
        ]),
        CheckPlan("Lone points", 1, [
            Example([[0.0], [1], [5]], [0, 0, 1], note="point 2 is alone"),
            scattered([0, 1, 1, 2, 3, 3, 3], note="two points are alone"),
        ]),
        CheckPlan("Duplicates and unused labels", 1, [
            Example([[0.0], [0], [3], [8], [8]], [0, 0, 0, 1, 1], note="duplicate points"),
            Example(whole(rng, 1, 1, high=50).repeat(4, axis=0), [0, 0, 1, 1], note="a = b = 0"),
            scattered([1, 1, 4, 4, 4], note="only the labels 1 and 4 are used"),
        ]),
    ]  # fmt: skip


def gap_checks(rng: np.random.Generator, solution: Any) -> list[CheckPlan]:
    def falling(B: int, K: int, note: str = "", scale: float = 100.0) -> Example:
        W = scale * rng.uniform(0.5, 1.5, size=(B + 1, K)) / np.arange(1, K + 1)
        return Example(W[0], W[1:], note=note)

    return [
        CheckPlan("Small examples", 2, [
            Example(INERTIAS, REFERENCE_INERTIAS, note="the pencil example"),
            Example([9, 2], whole(rng, 3, 2) + np.array([[11, 3], [21, 13], [31, 23]])),
        ]),
        CheckPlan("Random data", 2, [falling(4, 4), falling(10, 6)]),
        CheckPlan("Edge cases", 1, [
            falling(3, 1, "only k = 1"),
            falling(1, 3, "one reference set"),
            falling(3, 2, "inertias below 1", scale=0.1),
        ]),
    ]  # fmt: skip


def rule_checks(rng: np.random.Generator, solution: Any) -> list[CheckPlan]:
    # Quarters are exact, so every way of arranging the comparison agrees.
    def curve(rises: list[float], s: list[float], note: str = "", kind: str = "") -> Example:
        return Example(np.cumsum([rng.integers(1, 400) / 4, *rises]), s, note=note, kind=kind)

    def settles_at(k: int, K: int) -> Example:
        s = rng.integers(2, 6, size=K) / 4
        rises = s[1:] + rng.integers(1, 4, size=K - 1) / 4
        rises[k - 1] = s[k] - 0.25
        return curve(rises.tolist(), s.tolist())

    pencil = solution.gap_statistic(INERTIAS, REFERENCE_INERTIAS)
    return [
        CheckPlan("Small examples", 2, [
            Example(*(part.round(2) for part in pencil), note="the pencil example"),
            curve([-1, -1], [0.25] * 3, "the gap only falls"),
            curve([2, -1, 3, -1], [0.25] * 5, "two peaks"),
            curve([2, 0.25, -1], [0.5] * 4, "a rise within the error"),
            curve([1, 1, -1], [2, 0.5, 1.5, 0.5], "the errors differ"),
        ]),
        CheckPlan("Random curves", 2, [settles_at(k, 9) for k in rng.permutation(8)[:4] + 1]),
        CheckPlan("Edge cases", 1, [
            curve([2, 2], [0.5] * 3, "no k satisfies the rule"),
            curve([2, 0.5, -1], [0.5] * 4, "the two sides are equal at k = 2", "ties"),
            curve([], [0.5], "only k = 1"),
        ]),
    ]  # fmt: skip


DISTANCES = "np.sqrt(squared_distances(X, X))"
NEIGHBOUR = "np.where(members, np.inf, totals / sizes).min(axis=1)"

SILHOUETTE_MISTAKES = [
    Mistake(
        "squared",
        "These come from squared distances. Take the square root of the table first.",
        swap={DISTANCES: "squared_distances(X, X)"},
    ),
    Mistake(
        "counts-itself",
        "a includes the point's distance to itself. Divide by the cluster's size minus 1.",
        swap={"np.maximum(others, 1)": "sizes[own]"},
    ),
    Mistake(
        "over-b",
        "The divisor is always b. For a misplaced point, a is the larger.",
        swap={"np.maximum(a, b)": "b"},
    ),
    Mistake(
        "nearest-point",
        "b is the distance to one point. It should be the mean distance to a whole cluster.",
        swap={NEIGHBOUR: f"np.where(own[:, None] == own, np.inf, {DISTANCES}).min(axis=1)"},
    ),
    Mistake(
        "own-cluster-competes",
        "The point's own cluster was a candidate for b. Leave it out of the minimum.",
        swap={NEIGHBOUR: "(totals / sizes).min(axis=1)"},
    ),
    Mistake(
        "pooled",
        "b averages over all the other clusters together. Take each one's mean, then the smallest.",
        swap={NEIGHBOUR: "(totals * ~members).sum(axis=1) / (len(X) - sizes[own])"},
    ),
    Mistake(
        "lone-point-undefined",
        "A lone point has no others to average over. Give it the silhouette 0.",
        swap={"np.maximum(others, 1)": "others", "(others > 0) & ": ""},
    ),
    Mistake(
        "zero-over-zero",
        "Here a and b are both 0, so the formula gives 0/0. Return 0 for such a point.",
        swap={" & (a != b)": ""},
    ),
    Mistake(
        "unused-labels",
        "An unused label was taken for a cluster. `np.unique(labels)` lists those in use.",
        swap={
            "_, own, sizes = np.unique(labels, return_inverse=True, return_counts=True)": (
                "own, sizes = labels, np.bincount(labels)"
            )
        },
    ),
    Mistake(
        "drops-duplicates",
        "a leaves out every distance of 0. Leave out only the point itself: a duplicate counts.",
        swap={"sizes[own] - 1": "((squared_distances(X, X) > 0) @ members.astype(int))[members]"},
    ),
]

GAP_MISTAKES = [
    Mistake(
        "log-of-mean",
        "This takes the logarithm of the mean. Take the logarithms first, then their mean.",
        swap={"logs.mean(axis=0)": "np.log(reference_inertias.mean(axis=0))"},
    ),
    Mistake(
        "spread-of-inertias",
        "s comes from the spread of the inertias. It should be that of their logarithms.",
        swap={"logs.std": "reference_inertias.std"},
    ),
    Mistake(
        "b-minus-one",
        "This standard deviation divides by B - 1. Divide by B, as `np.std` does by default.",
        swap={"std(axis=0)": "std(axis=0, ddof=1)"},
    ),
    Mistake(
        "no-factor",
        "s is the bare standard deviation. Multiply it by √(1 + 1/B).",
        swap={" * np.sqrt(1 + 1 / len(logs))": ""},
    ),
    Mistake(
        "error-of-the-mean",
        "s is sd / √B, the error of the mean alone. The data varies too: use sd × √(1 + 1/B).",
        swap={"1 + 1 /": "1 /"},
    ),
    Mistake(
        "k-for-b",
        "The factor uses K where it needs B, the number of rows of `reference_inertias`.",
        swap={"len(logs)": "len(inertias)"},
    ),
    Mistake(
        "variance",
        "s comes from the variance of the logarithms. Use their standard deviation.",
        swap={"logs.std": "logs.var"},
    ),
    Mistake(
        "no-axis",
        "One standard deviation served for the whole table. Each k needs its own: `axis=0`.",
        swap={"std(axis=0)": "std()"},
    ),
]

RULE_MISTAKES = [
    Mistake(
        "index",
        "This is the position in the array. Entry 0 is for k = 1, so add 1.",
        swap={"return k": "return k - 1"},
    ),
    Mistake(
        "highest",
        "This is the k with the highest gap. The rule stops at the first k that is good enough.",
        body="return gap.argmax() + 1",
    ),
    Mistake(
        "no-allowance",
        "This is the first peak. A rise smaller than the standard error does not count: subtract "
        "s from the next gap.",
        swap={" - s[k]": ""},
    ),
    Mistake(
        "own-error",
        "This uses the standard error of k. The rule uses that of k + 1.",
        swap={"s[k]": "s[k - 1]"},
    ),
    Mistake(
        "strict",
        "Equality satisfies the rule. Use `>=`.",
        swap={">=": ">"},
    ),
    Mistake(
        "no-fallback",
        "When no k satisfies the rule, the answer is K. `argmax` of an all-False mask is 0.",
        swap={"return len(gap)": "return 1"},
    ),
    Mistake(
        "error-added",
        "The standard error is added to the next gap. Subtract it.",
        swap={"- s[k]": "+ s[k]"},
    ),
    Mistake(
        "last-pair-untested",
        "The last pair is never compared. The rule can test every k up to K - 1.",
        swap={"range(1, len(gap))": "range(1, len(gap) - 1)"},
    ),
    Mistake(
        "absolute",
        "This needs the two gaps to be close. A gap that falls satisfies the rule however far it "
        "falls, so take no absolute value.",
        swap={"gap[k - 1] >= gap[k] - s[k]": "abs(gap[k] - gap[k - 1]) <= s[k]"},
    ),
]

PLAN = ExercisePlan(
    title="How many clusters?",
    level="further",
    minutes=45,
    chapter=3,
    step=1,
    tasks=[
        TaskPlan(
            "silhouette_samples",
            "The silhouette",
            silhouette_checks,
            SILHOUETTE_MISTAKES,
            # The root of an expanded square turns a rounding error of 1e-14 into one of 1e-7.
            partial(Close, atol=1e-5),
            draws=("values",),
        ),
        TaskPlan(
            "gap_statistic",
            "The gap statistic",
            gap_checks,
            GAP_MISTAKES,
            parts(gap=Close, s=Close),
        ),
        TaskPlan("choose_k", "The gap statistic", rule_checks, RULE_MISTAKES),
    ],
)
