import numpy as np

from autograde.arrays import Array
from autograde.checks.properties.shared import Broken, diagonal_is, equal, where
from autograde.checks.properties.symmetries import shifted

SYMMETRIES = {
    "whiten": (shifted("X", advice="Centre it first, and use the centred data at every step."),),
}

QUESTIONS = {
    "whiten:wrong-length": "Is every direction kept, however small its variance?",
    "orthogonalise:not-finite": "Do you take a root or a power of each entry of a matrix? A "
    "matrix's root acts on its eigenvalues. The SVD avoids it.",
    "fastica:not-finite": "Are the rows of W brought back to length 1 after every step?",
    "fastica:wrong-length": "Does the result have a row for each sample, and k columns?",
}


def _uncorrelated(signals: Array, question: str, slack: float = 1e-4) -> Broken:
    centred = signals - signals.mean(axis=0)
    spread = np.linalg.norm(centred, axis=0)
    correlations = centred.T @ centred / np.maximum(np.outer(spread, spread), 1e-300)
    return where(
        np.abs(np.triu(correlations, 1)) > slack,
        "correlated",
        f"The columns are correlated. {question}",
        "Columns {0} and {1} have a correlation of {value}.",
        value=correlations,
    )


def whiten(got: Array, right: Array) -> Broken:
    yield from equal(
        got.mean(axis=0) / (np.abs(got).max() or 1),
        0,
        "mean-not-zero",
        "A column's mean is not 0. Is it the centred data that you multiply?",
        "See column {0}.",
    )
    yield from _uncorrelated(
        got,
        "Do you project on the eigenvectors, which `eigh` puts in columns, and scale only "
        "afterwards?",
    )
    yield from diagonal_is(
        got.T @ got / len(got),
        1,
        "In Z.T @ Z / n, a variance is not 1. Is each column divided by the root of its own "
        "eigenvalue, from a covariance that divides by n, with nothing added?",
    )
    yield from equal(
        got,
        right,
        "not-linear",
        "The result is white, but is not the centred data times a matrix. Does each row come from "
        "the same row of `X`?",
    )


def fastica_step(got: Array, Z: Array, W: Array) -> Broken:
    yield from equal(
        (got * W).sum(axis=1),
        ((Z @ W.T) ** 4).mean(axis=0) - 3,
        "kurtosis",
        "A new row's dot product with its old self should be the kurtosis, mean(y⁴) - 3. Is y "
        "cubed, the sum divided by the number of samples, and 3w subtracted after that?",
        "For row {0} it is {found}, not {wanted}.",
    )


def orthogonalise(got: Array, right: Array, W: Array) -> Broken:
    products = got @ got.T
    advice = "Are both outer factors of the SVD multiplied as matrices, with nothing between them?"
    yield from equal(
        products,
        np.eye(len(got)),
        "not-orthonormal",
        f"The rows are not orthonormal. {advice}",
        "The dot product of rows {0} and {1} is {found}, not {wanted}.",
    )
    overlaps = got @ W.T
    if np.allclose(np.tril(overlaps, -1), 0) and not np.allclose(np.triu(overlaps, 1), 0):
        yield from equal(
            got,
            right,
            "one-at-a-time",
            "The first row keeps its line and the others give way, as in QR or Gram-Schmidt. The "
            "nearest matrix turns them all: use the SVD.",
        )
    yield from equal(
        got,
        right,
        "not-nearest",
        "The rows are orthonormal, but another such matrix is nearer to W. Do you use both U and "
        "the third factor of the SVD, in that order, from W as given and with no sign changed? "
        "NumPy has already transposed the third.",
    )


def fastica(got: Array) -> Broken:
    question = "Is W orthogonalised after every step, and applied to the whitened data?"
    yield from _uncorrelated(got, question, slack=0.1)
