import numpy as np

from autograde.arrays import Array
from autograde.checks.model import Explanation
from autograde.checks.properties.shared import Broken, Members, differs, equal, where
from autograde.checks.properties.symmetries import Symmetry, needs

IGNORES_GAPS = Symmetry(
    Explanation(
        "reads-gaps",
        "Changing what is in the gaps of `X` changes your result. Use only the entries where "
        "`observed` is true, and go by that mask alone.",
    ),
    lambda given: {"X": np.where(given["observed"], given["X"], 50)},
)
WITH_GAPS = (IGNORES_GAPS, needs("penalty"))
SYMMETRIES = {
    "ridge_rows": WITH_GAPS,
    "als": WITH_GAPS,
    "complete": (*WITH_GAPS, needs("n_iter", lambda n_iter: n_iter + 1)),
}

QUESTIONS = {
    "nmf:not-finite": "Is a tiny number added to both denominators, inside their brackets?",
}

ITERATIONS = (
    "Run exactly `n_iter` iterations, each from the factors that the last one left. Do not cap "
    "their number, stop early or rescale the factors."
)


def nmf(got: Members, right: Members, W: Array, H: Array, n_iter: int) -> Broken:
    for name, factor, start in zip("WH", got, (W, H), strict=True):
        text = f"{name} has a negative entry. The updates only multiply and divide."
        yield from where(factor < 0, "negative", text, "See entry [{0}, {1}].")
        yield from where(
            (start == 0) & differs(factor, 0, 1e-2),
            "zero-grows",
            f"An entry of {name} that starts at 0 has grown. Is a tiny number added to the factor, "
            "or set as its floor? The updates multiply it up. Guard only the denominators.",
            "See entry [{0}, {1}].",
        )
    updates = "X Hᵀ over W H Hᵀ", "Wᵀ X over Wᵀ W H, with the new W"
    for name, found, wanted, update in zip("WH", got, right, updates, strict=True):
        if n_iter == 1:
            key, text = (
                f"update:{name}",
                f"After one iteration, {name} is not its old value times {update}. Check both "
                "matrix products, and that nothing is rescaled, or added but a tiny number.",
            )
        else:
            key, text = "loop", f"If one iteration comes out right, check the loop. {ITERATIONS}"
        witness = name + "[{0}, {1}] is {found}, not {wanted}."
        yield from equal(found, wanted, key, text, witness, 1e-2)


def tf_idf(got: Array, right: Array, counts: Array) -> Broken:
    yield from where(
        (counts == 0) & differs(got, 0),
        "absent-word",
        "A word that is not in a text must get 0 there. Multiply the counts by the weights.",
        "See entry [{0}, {1}].",
    )
    yield from equal(
        np.linalg.norm(got, axis=1),
        counts.any(axis=1) * 1.0,
        "not-unit",
        "A row does not have length 1. As the last step, divide each by the root of its own sum "
        "of squares.",
        "Row {0} has length {found}.",
    )
    yield from equal(
        got,
        right,
        "weights",
        "The rows have length 1, but the words are wrongly weighted. Multiply the counts "
        "themselves by the formula's idf, where n is the number of rows and the log is natural.",
        "Entry [{0}, {1}] is {found}, not {wanted}.",
    )


def _at_minimum(W: Array, X: Array, observed: Array, H: Array, penalty: float, text: str) -> Broken:
    """At the best W, the residuals' pull on each entry balances the penalty's."""
    pull = np.where(observed, X - W @ H, 0) @ H.T
    return equal(pull, penalty * W, "not-a-minimum", text, slack=1e-3)


def ridge_rows(got: Array, X: Array, observed: Array, H: Array, penalty: float) -> Broken:
    yield from _at_minimum(
        got,
        X,
        observed,
        H,
        penalty,
        "A row of W does not solve its equations. Both sums run over just the columns that "
        "`observed` marks in that row, and `penalty` is added once to the diagonal, unscaled.",
    )


def als(got: Members, right: Members, X: Array, observed: Array, penalty: float) -> Broken:
    W, H = got
    yield from _at_minimum(
        H.T,
        X.T,
        observed.T,
        W.T,
        penalty,
        "H is not the best one for the W that you return. End each iteration by solving for H, "
        "with the same penalty and mask. Transpose with `.T`, not with `reshape`.",
    )
    yield from equal(
        W,
        right[0],
        "loop",
        "H is the best one for your W, but W is not the right one. Does each iteration begin by "
        f"solving for W, with `penalty`, and the first with the given H? {ITERATIONS}",
    )


def complete(got: Array, right: Array, X: Array, observed: Array) -> Broken:
    yield from equal(
        np.where(observed, got, 0),
        np.where(observed, X, 0),
        "observed-changed",
        "An observed entry has changed. Return `X` itself wherever `observed` is true.",
        "Entry [{0}, {1}] is {found}, not {wanted}.",
    )
    yield from equal(
        got,
        right,
        "gaps",
        "The observed entries are kept, but the predictions are wrong. Are the means each "
        "column's own? Does H start as rows of Vt, unscaled, from the centred table with 0 in its "
        "gaps? Does `als` get that table and `observed`? Is the result left unclipped?",
        "Entry [{0}, {1}] is {found}, not {wanted}.",
    )
