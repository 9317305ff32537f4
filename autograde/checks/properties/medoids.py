import numpy as np

from autograde.arrays import Array
from autograde.checks.model import Explanation
from autograde.checks.properties.causes import resembles
from autograde.checks.properties.shared import (
    Broken,
    Members,
    diagonal_is,
    differs,
    equal,
    symmetric,
    where,
    within,
)
from autograde.checks.properties.symmetries import rows_reversed

SYMMETRIES = {"gower_distances": (rows_reversed("X", axes=2),)}

QUESTIONS = {
    "gower_distances:not-finite": (
        "Here a NaN in `X` also spreads through any sum, `max` or product, even a product with 0. "
        "Is each one masked first? Can a range, or a pair's count of features, be 0?"
    ),
    "swap_costs:not-finite": "Every entry needs its cost, even where point h is a medoid already.",
}
ENTRY = "Entry [{0}, {1}] is {found}, not {wanted}."


def gower_distances(got: Array, right: Array, X: Array, categorical: Array) -> Broken:
    known = ~np.isnan(X)
    shared = (known[:, None] & known).sum(axis=2)
    others = {"a similarity, which is 1 minus the distance": 1 - right}
    yield from resembles(got, right, "Each entry is {}.", others)
    yield from diagonal_is(
        got, 0, "A row is at distance 0 from itself, even if its values are missing."
    )
    yield from symmetric(got, "Fill both halves, and skip a feature if either value is missing.")
    yield from within(
        got,
        0,
        1,
        "A distance is a mean of dissimilarities from 0 to 1. Is each absolute difference divided "
        "by its own column's range? Does the sum take in only the features that are counted?",
    )
    complete = shared == X.shape[1]
    varies = np.fmax.reduce(X) > np.fmin.reduce(X)
    steps = [
        (
            "nothing-shared",
            shared == 0,
            "Two different rows with no feature in common are at distance 1.",
        ),
        (
            "constant",
            complete & ~varies.all(),
            "A constant column adds 0 to a pair's sum, and still counts as a feature in common.",
        ),
        (
            "categories",
            complete & categorical.all(),
            "Two codes of a category count 0 if they are exactly equal, and 1 otherwise.",
        ),
        (
            "complete-pair",
            complete,
            "A pair with nothing missing is wrong. Take the plain mean of one dissimilarity for "
            "each feature: 0 or 1 for a category, and for a number the absolute difference over "
            "the range, which is the column's largest known value minus its smallest. Can a NaN in "
            "another row reach that range, as it does through `max` and `min`?",
        ),
        (
            "gaps",
            ~complete,
            "A pair with a missing value is wrong. Fill in nothing: leave that feature out of both "
            "the sum and the count, for that pair alone.",
        ),
    ]
    for key, pairs, text in steps:
        yield from where(pairs & differs(got, right), key, text, ENTRY, found=got, wanted=right)


def medoid_cost(got: Array, right: Array, D: Array, medoids: Array) -> Broken:
    if got == 0 < right:
        yield Explanation(
            "zero",
            "The cost is 0, as if only the medoids paid. Take a minimum for each of the n points, "
            "over its k distances to the medoids. Is the `axis` right?",
        )
    yield from equal(
        got,
        right,
        "cost",
        "Each of the n points pays its smallest entry in the columns of `D` that `medoids` names, "
        "and a medoid pays 0. `D` holds distances already.",
    )


def swap_costs(got: Array, right: Array, medoids: Array) -> Broken:
    wrong, is_medoid = differs(got, right), np.isin(np.arange(got.shape[1]), medoids)
    if not wrong[:, ~is_medoid].any():
        key, text = (
            "medoid-columns",
            "Only the columns of the present medoids are wrong. Do not skip them: a medoid that "
            "replaces itself changes nothing, and one that replaces another leaves k - 1.",
        )
    elif len(medoids) == 1:
        key, text = (
            "one-medoid",
            "With one medoid none stays, so every point pays its distance to point h.",
        )
    else:
        key, text = (
            "swap",
            "An entry is not the cost of its swap. Row j drops `medoids[j]` and keeps the others "
            "as they came. Then every point, in any cluster, pays for the nearest of those and h.",
        )
    yield from where(wrong, key, text, ENTRY, found=got, wanted=right)


def kmedoids(got: Members, D: Array) -> Broken:
    """The judge tests what defines a result. This tells apart two costs that it rejects alike."""
    medoids, _, cost = got
    paid = D[np.isin(np.arange(len(D)), medoids)].min(axis=0, initial=D.max())
    for name, other in (("mean", paid.mean()), ("sum of squares", (paid**2).sum())):
        if differs(cost, paid.sum()).all() and not differs(cost, other).any():
            text = f"The cost is the {name} of the distances. Return their plain total."
            yield Explanation("cost-" + name.replace(" ", "-"), text)
