import numpy as np

from autograde.arrays import Array
from autograde.checks.properties.causes import resembles
from autograde.checks.properties.shared import Broken, differs, equal, where
from autograde.checks.properties.symmetries import euclidean, needs, row_by_row, rows_reversed

SYMMETRIES = {
    "kde_log_density": (needs("bandwidth"), row_by_row("X_new"), *euclidean("X_new", "X")),
    "leave_one_out_log_density": (needs("bandwidth"), *euclidean("X")),
    "local_outlier_factor": (*euclidean("X"), rows_reversed("X", axes=1)),
    "path_lengths": (row_by_row("X"),),
}

QUESTIONS = {
    "leave_one_out_log_density:not-finite": (
        "Do you subtract each point's own kernel from a sum, or take `np.exp` before the "
        "logarithm? Both lose a tiny density. Give the diagonal the exponent `-np.inf`, and use "
        "`logsumexp`."
    ),
    "local_outlier_factor:not-finite": "Is a tiny number added to each mean reachability distance?",
    "grow_tree:constant-feature": (
        "Do you test a standard deviation? Rounding can leave that of equal values just above 0."
    ),
}


def _log_density(got: Array, right: Array, divisor: str) -> Broken:
    if np.ptp(right) > 1e-3 and not differs(got - got[0], right - right[0]).any():
        text = (
            "The log-densities are all out by the same amount, so the fault is in the divisor. "
            f"Subtract the logarithm of {divisor}, and d/2 times that of 2πh²."
        )
        yield from equal(got, right, "divisor", text, "Entry {0} is {found}, not {wanted}.")
    yield from equal(
        got - got[0],
        right - right[0],
        "kernel-shape",
        "The log-densities do not differ from point to point as they should, so the fault is in "
        "the kernels or their sum. Is each exponent minus the squared distance over 2h², with h "
        "the `bandwidth`? Are just the right kernels added, with `logsumexp`?",
        "Compare entries 0 and {0}.",
    )


def kde_log_density(got: Array, right: Array) -> Broken:
    yield from _log_density(got, right, "n, the number of rows of `X`")


def leave_one_out_log_density(got: Array, right: Array, X: Array) -> Broken:
    n = len(X)
    others = {"a sum of the kernels, not divided by their number": right + np.log(n - 1)}
    yield from resembles(got, right, "Each density is {}.", others)
    yield from _log_density(got, right, "n - 1")


def local_outlier_factor(got: Array, right: Array, n_neighbors: int) -> Broken:
    others = {"a sum over the neighbours, not a mean": right * n_neighbors}
    yield from resembles(got, right, "Each factor is {}.", others)
    yield from where(
        got <= 0, "not-positive", "A factor is a ratio of densities, so it is positive."
    )
    yield from where(
        differs(got, right) & ((right > 1e6) | (got > 1e6)),
        "pile",
        "A point beside a pile of copies has the wrong factor. Add a tiny number, such as 1e-10, "
        "to each mean reachability distance, and then invert it.",
        "See point {0}.",
    )
    yield from equal(
        got,
        right,
        "factor",
        "A factor is not the neighbours' mean density over the point's own. Print your neighbours, "
        "k-distances and densities for the pencil example. Has every point exactly k neighbours, "
        "itself left out? Is its k-distance that of the farthest of them?",
        "Point {0} has {found}, not {wanted}.",
    )


def grow_tree(got: Array, X: Array) -> Broken:
    """Only a leaf, or one cut with two leaves, reads as numbers. The judge explains other trees."""
    if got.shape in ((), (4,)):
        text = "The leaves do not add up to the number of rows. Each counts all that reach it."
        sizes = got[2:] if got.ndim else got
        yield from equal(sizes.sum(), len(X), "leaf-size", text, "They add up to {found}.")


def average_path_length(got: Array, right: Array) -> Broken:
    yield from equal(
        got,
        right,
        "sum",
        "This is not twice the sum of 1/2, 1/3 and so on up to 1/`size`. Add the terms themselves, "
        "with no logarithm. For a size of 1 there are none.",
    )


def path_lengths(got: Array, right: Array) -> Broken:
    if not differs(np.sort(got), np.sort(right)).any():
        text = "The lengths are in the wrong order. Put each side's back in its own rows' places."
        yield from equal(got, right, "order", text, "See row {0}.")
    yield from equal(
        got,
        right,
        "path",
        "A row's length is not that of its path. Does it go left just when its value of the cut's "
        "own feature is below the threshold? Does each cut add 1, and the leaf c of its size?",
        "Row {0} has {found}, not {wanted}.",
    )


def isolation_forest(got: Array, right: Array | None) -> Broken:
    if right is not None:
        yield from equal(
            got,
            right,
            "score",
            "Every tree gives the same path lengths here, and a score does not follow from them. "
            "Is it 2 to the power of minus their mean over c(m), with m the size of the sample? Is "
            "each tree grown from m different rows?",
            "Row {0} has {found}, not {wanted}.",
        )
