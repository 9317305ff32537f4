from typing import Any

import numpy as np

from autograde.checks.building.plans import CheckPlan, Example, ExercisePlan, Mistake, TaskPlan
from autograde.checks.sample_data.common import LINE, SIX_POINTS, cloud, whole

FAR = 1e9
# Mirrored like `exact_ties`. The same centroids tie on every seed, and in this order even an
# unstable `argsort` puts the lowest index first, with or without AVX.
RULER = np.r_[0:8, 1:9][:, None]
MARKS = np.array([[6], [0], [8], [2]])


def assign_checks(rng: np.random.Generator, solution: Any) -> list[CheckPlan]:
    shift = whole(rng, 1, 2)
    offset = whole(rng, 1, 1, high=90)
    crowd = cloud(rng, 1000, 2)
    shapes = ((12, 4, 4), (60, 3, 5), (60, 5, 9))
    clouds = [(cloud(rng, n, d), k) for n, d, k in shapes]
    return [
        CheckPlan("Small examples", 2, [
            Example(SIX_POINTS, SIX_POINTS[:2], note="the pencil example"),
            Example(LINE, [[1.0], [7.6]], note="points on a line"),
            Example([[0.0, 0], [4, 0]], [[3.0, 0], [2, 2]]),
            Example([[0.0, 0], [1, 5]], [[3.0, 3], [0, 4]]),
            Example([[-3.0], [2]], [[3.0], [-1]], note="negative coordinates"),
            Example(SIX_POINTS + shift, SIX_POINTS[[5, 0, 4]] + shift),
            Example(crowd[:12], crowd[2:5]),
        ]),
        CheckPlan("Ties and other edge cases", 2, [
            Example([[0.0], [1], [2]], [[2.0], [0]], note="the middle point is a tie", kind="ties"),
            Example([[0, 0], [3, 3]], [[3, 3], [1, 0], [1, 0], [4, 3]],
                    note="two equal centroids", kind="ties"),
            Example([[4.0, 1]], [[0.0, 0], [5, 0]], note="one point"),
            Example(whole(rng, 3, 2), whole(rng, 1, 2), note="one centroid"),
            Example([[1], [2], [2]], [[0.4], [1.5]], note="integer points, with a duplicate"),
            Example(rng.permutation(RULER) + offset, MARKS + offset, note="many ties", kind="ties"),
        ]),
        CheckPlan("Far from the origin", 1, [
            Example(LINE + FAR, LINE[[0, 2, 5]] + [[0.25], [0], [0]] + FAR),
            Example(crowd[:40] + FAR, crowd[:4] + FAR),
            Example([[-FAR], [FAR]], [[-FAR / 2], [FAR / 2]], note="no centroid is near"),
        ]),
        CheckPlan("Random data", 3, [Example(X, rng.permutation(X)[:k]) for X, k in clouds]),
        CheckPlan("No loop over points", 2, [Example(crowd, crowd[:6], max_lines=900)]),
    ]  # fmt: skip


def inertia_checks(rng: np.random.Generator, solution: Any) -> list[CheckPlan]:
    def nearest(X: Any, centroids: Any, note: str = "") -> Example:
        return Example(X, centroids, solution.assign(X, centroids), note=note)

    X = cloud(rng, 30, 3)
    return [
        CheckPlan("Small examples", 2, [
            nearest(SIX_POINTS, SIX_POINTS[:2], "the pencil example"),
            nearest(LINE, LINE[:2], "points on a line"),
            nearest(X[:5, :2].round(1), X[5:7, :2].round(1)),
        ]),
        CheckPlan("Edge cases", 1, [
            nearest(whole(rng, 1, 2), np.array([[0.5, 0.25]]), "one point, of integers"),
            Example([[1, 1], [1, 1]], [[9, 9], [3, 0]], [1, 1], note="centroid 0 has no points"),
            nearest(LINE + FAR, LINE[[1, 4]] + FAR, "far from the origin"),
            nearest(X, X[:4]),
        ]),
        CheckPlan("Any labels", 2, [
            Example([[0.0], [4]], [[1.0], [6]], [1, 0], note="each point has the farther centroid"),
            Example(X, cloud(rng, 4, 3), rng.integers(4, size=30)),
        ]),
    ]  # fmt: skip


SQUARED = 'np.einsum("nkd,nkd->nk", differences, differences)'

ASSIGN_MISTAKES = [
    Mistake(
        "farthest",
        "These are the farthest centroids. Do you want the largest distance or the smallest?",
        swap={"argmin": "argmax"},
    ),
    Mistake(
        "nearest-point",
        "This is each centroid's nearest point. Which axis of your table runs over the centroids?",
        swap={"axis=1": "axis=0"},
    ),
    Mistake(
        "no-axis",
        "This is one position in the whole table. `argmin` needs an `axis` to work row by row.",
        swap={"axis=1": ""},
    ),
    Mistake(
        "distances",
        "These are the smallest squared distances. You want to know where each one is: `argmin`.",
        swap={"argmin": "min"},
    ),
    Mistake(
        "manhattan",
        "These are nearest by the sum of absolute differences. Square the differences instead.",
        swap={SQUARED: "np.abs(differences).sum(axis=2)"},
    ),
    Mistake(
        "unsquared",
        "The differences were added without being squared, so a negative one counts as near.",
        swap={SQUARED: "differences.sum(axis=2)"},
    ),
    Mistake(
        "sum-then-square",
        "The differences were added and then squared, so they can cancel. Square them first.",
        swap={SQUARED: "differences.sum(axis=2) ** 2"},
    ),
    Mistake(
        "summed-over-centroids",
        "The squares were added over the centroids. Which axis of `(n, k, d)` holds the features?",
        swap={"->nk": "->nd"},
    ),
    Mistake(
        "cancellation",
        "Expanding the square as |x|² - 2x·μ + |μ|² subtracts huge, nearly equal numbers, and "
        "rounding swamps the result. Subtract the coordinates first.",
        swap={SQUARED: "(X**2).sum(1)[:, None] - 2 * X @ centroids.T + (centroids**2).sum(1)"},
    ),
    Mistake(
        "finite-start",
        "A point that is far from every centroid keeps the label 0. If you track the best "
        "distance so far, start it at `np.inf`: no large number is large enough.",
        swap={"squared.argmin": "np.minimum(squared, 1e9).argmin"},
    ),
]

INERTIA_MISTAKES = [
    Mistake(
        "mean-of-entries",
        "This is the mean of all the squared differences. Inertia is their sum.",
        swap={".sum()": ".mean()"},
    ),
    Mistake(
        "unsquared",
        "This is the sum of the distances. Inertia adds their squares, so take no root.",
        swap={"(residuals**2)": "np.linalg.norm(residuals, axis=1)"},
    ),
    Mistake(
        "ignores-labels",
        "This measures each point to its nearest centroid. Use the one that `labels` names.",
        body="return ((X[:, None] - centroids) ** 2).sum(axis=2).min(axis=1).sum()",
    ),
    Mistake(
        "every-centroid",
        "This adds the distances to every centroid. Each point counts once, with its own.",
        swap={"X - centroids[labels]": "X[:, None] - centroids"},
    ),
    Mistake(
        "own-means",
        "This measures to the mean of each cluster. Use the centroids that you were given.",
        swap={"centroids[labels]": "np.array([X[labels == j].mean(axis=0) for j in labels])"},
    ),
    Mistake(
        "square-of-sum",
        "The distances were added and then squared. Square each one first.",
        swap={"(residuals**2).sum()": "np.linalg.norm(residuals, axis=1).sum() ** 2"},
    ),
    Mistake(
        "counts-labels",
        "Some points were left out. A centroid may have no points, so take k from `centroids`, "
        "not from the number of different labels.",
        swap={"(residuals**2)": "(residuals[labels < len(set(labels))] ** 2)"},
    ),
]

PLAN = ExercisePlan(
    title="Assign points to centroids",
    level="core",
    minutes=25,
    chapter=2,
    step=1,
    tasks=[
        TaskPlan(
            "assign",
            "The assignment and update steps",
            assign_checks,
            ASSIGN_MISTAKES,
            draws=("labels",),
        ),
        TaskPlan("inertia", "Inertia", inertia_checks, INERTIA_MISTAKES),
    ],
)
