from functools import partial
from typing import Any

import numpy as np

from autograde.checks.building.plans import CheckPlan, Example, ExercisePlan, Mistake, TaskPlan
from autograde.checks.judges.values import Close
from autograde.checks.sample_data.common import FOUR_POINTS, cloud, whole

# A mean near a million is rounded at about 1e-10, and the centred values inherit that.
ROUNDING = partial(Close, atol=1e-6)


def centre_checks(rng: np.random.Generator, solution: Any) -> list[CheckPlan]:
    return [
        CheckPlan("Small examples", 2, [
            Example(FOUR_POINTS, note="the pencil example"),
            Example([[1.0, 10], [2, 20], [6, 60]], note="features with different means"),
            Example([[1.0, -2], [2, -9], [4, -5]], note="negative values"),
            Example(1 + abs(cloud(rng, 4, 2)).round(1)),  # a zero is an edge case
        ]),
        CheckPlan("Edge cases", 1, [
            Example([[1, 2], [2, 5]], note="integers"),
            Example([[3.0, 7]], note="one sample"),
            Example([[0.0, -2], [3, 0], [0, -4]], note="zeros and negative values"),
            Example([[1.0, 4], [3, 4], [3, 4]], note="a constant feature, and a duplicate"),
            Example(whole(rng, 5, 1, high=100), note="one feature"),
            Example(cloud(rng, 6, 2) + 1e6, note="far from the origin"),
        ]),
        CheckPlan("Random data", 2, [
            Example(cloud(rng, n, d)) for n, d in ((4, 4), (3, 7), (40, 5))
        ]),
    ]  # fmt: skip


def centre_new_checks(rng: np.random.Generator, solution: Any) -> list[CheckPlan]:
    return [
        CheckPlan("Small examples", 2, [
            Example([[5.0, 5], [3, 1]], FOUR_POINTS, note="the pencil example"),
            Example([[0.0, 0], [4, 8]], [[1.0, 10], [2, 20], [6, 60]]),
            Example(cloud(rng, 2, 3).round(1), cloud(rng, 4, 3).round(1)),
        ]),
        CheckPlan("Edge cases", 1, [
            Example([[1, 2], [4, 4]], [[0, 1], [1, 4]], note="integers"),
            Example(cloud(rng, 1, 2).round(1), FOUR_POINTS, note="one new sample"),
            Example(whole(rng, 3, 1), whole(rng, 1, 1), note="one training sample, one feature"),
            Example(cloud(rng, 2, 2) + 1e6, cloud(rng, 5, 2) + 1e6, note="far from the origin"),
        ]),
        CheckPlan("Random data", 2, [
            Example(cloud(rng, m, d), cloud(rng, n, d)) for m, n, d in ((4, 4, 4), (9, 30, 5))
        ]),
    ]  # fmt: skip


CENTRE_MISTAKES = [
    Mistake(
        "row-means",
        "These are the row means removed. Which axis runs over samples?",
        swap={"axis=0": "axis=1, keepdims=True"},
    ),
    Mistake(
        "axis-1",
        "`axis=1` gives a mean for each sample. You need one for each feature.",
        swap={"axis=0": "axis=1"},
    ),
    Mistake(
        "grand-mean",
        "One mean of all the entries was removed. Each column needs its own, so pass an `axis`.",
        swap={"axis=0": ""},
    ),
    Mistake(
        "standardised",
        "These are divided by their standard deviations too. Centring only shifts.",
        body="return (X - X.mean(axis=0)) / X.std(axis=0)",
    ),
    Mistake(
        "means",
        "These are the column means themselves. Now subtract them.",
        swap={"X - ": ""},
    ),
]

CENTRE_NEW_MISTAKES = [
    Mistake(
        "own-mean",
        "The new samples lost their own mean. They must move just as the training samples did.",
        swap={"X_train.mean": "X_new.mean"},
    ),
    Mistake(
        "pooled-mean",
        "This uses the mean of both sets together, which lets new data leak into the model.",
        swap={"X_train.mean": "np.vstack([X_train, X_new]).mean"},
    ),
    Mistake(
        "swapped",
        "This is the training set, shifted by the new samples' mean. The new samples come first.",
        body="return X_train - X_new.mean(axis=0)",
    ),
    Mistake(
        "grand-mean",
        "One mean of all the training entries was removed. Each column needs its own.",
        swap={"axis=0": ""},
    ),
    Mistake(
        "centred-first",
        "Nothing has moved. If you centre the training set first, its mean is zero.",
        swap={"X_train.mean": "(X_train - X_train.mean(axis=0)).mean"},
    ),
    Mistake(
        "centred-set",
        "This subtracts the centred training samples. Subtract their mean, which is one row.",
        swap={"- training_mean": "- (X_train - training_mean)"},
    ),
]

PLAN = ExercisePlan(
    title="Centre the data",
    level="core",
    minutes=15,
    chapter=7,
    step=1,
    tasks=[
        TaskPlan(
            "centre",
            "Centring comes first",
            centre_checks,
            CENTRE_MISTAKES,
            ROUNDING,
            draws=("points",),
        ),
        TaskPlan(
            "centre_new",
            "Centring comes first",
            centre_new_checks,
            CENTRE_NEW_MISTAKES,
            ROUNDING,
            draws=("points",),
        ),
    ],
)
