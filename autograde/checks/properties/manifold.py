import numpy as np

from autograde.arrays import Array
from autograde.checks.model import Explanation
from autograde.checks.properties.causes import CAUSE
from autograde.checks.properties.shared import (
    Broken,
    differs,
    equal,
    lengths,
    symmetric,
    where,
)
from autograde.checks.properties.symmetries import needs, scaled, shifted

SYMMETRIES = {
    "classical_mds": (
        scaled("D", power=1, advice="Square each distance once, and rescale nothing."),
    ),
    "edge_lengths": (shifted("X"),),
    "kernel_pca": (needs("gamma"), shifted("X")),
}

QUESTIONS = {
    "gram_coordinates:not-finite": "Do you raise negative eigenvalues to 0 before taking roots?",
    "classical_mds:not-finite": "Do you raise negative eigenvalues to 0 before taking roots?",
    "kernel_pca:not-finite": "Do you divide by an eigenvalue, or take its root? Centring makes one "
    "of them 0, which may round to below 0. `gram_coordinates` allows for that.",
}


def double_centre(got: Array, right: Array) -> Broken:
    advice = (
        "Subtract the row means and the column means, and add the overall mean, all three taken "
        "from `A` as it came."
    )
    for axis, name in enumerate(("column", "row")):
        text = f"A {name} does not add up to 0. {advice}"
        witness = f"{name.title()} {{0}} adds up to {{found}}."
        yield from equal(got.sum(axis=axis), 0, f"{name}-sums", text, witness)
    text = (
        "The table is centred, but has been changed in some other way too. Only move it by means."
    )
    yield from equal(got, right, "not-only-centred", text, "Entry [{0}, {1}] is {found}.")


def _axes(got: Array, right: Array, table: str) -> Broken:
    """Of columns that should be scaled eigenvectors. `table` says what they should belong to."""
    unit = np.abs(right).max()
    got, right = got / unit, right / unit
    sizes, wanted = (np.linalg.norm(Y, axis=0) for Y in (got, right))
    if sizes.max() < 1e-5:
        text = f"Every coordinate is 0, up to rounding, as if no eigenvalue were positive. {table}"
        # Where every wrong result shows it, it is the cause, and nothing need be added.
        yield from (Explanation(key, text) for key in (CAUSE + "zero", "all-zero"))
    yield from where(
        np.abs(np.triu(got.T @ got, 1)) > 1e-4 * sizes.max() ** 2,
        "not-orthogonal",
        "The columns are not at right angles. Does each eigenvector stay a whole column, scaled by "
        "one number? Or do they come from `np.linalg.eig`, which unlike `eigh` does not promise "
        "right angles where an eigenvalue repeats?",
        "See columns {0} and {1}.",
    )
    yield from where(
        np.diff(sizes) > 1e-4,
        "order",
        "The columns must come in order of their eigenvalues, largest first. `np.linalg.eigh` "
        "sorts upwards, and `eig` not at all.",
        "Column {0} is shorter than the next.",
    )
    aligned = np.abs((got * right).sum(axis=0)) >= (1 - 1e-6) * sizes * wanted
    if aligned.all():
        yield from where(
            differs(sizes, wanted, 1e-3),
            "column-length",
            "The columns point the right way, but have the wrong lengths. The squares in a column "
            "must add up to its eigenvalue, or to 0 if that is negative. Is the result rescaled "
            f"or cut off, or is it the table that is wrong? {table}",
            "In column {0} they add up to {found}, not {wanted}.",
            found=(sizes * unit) ** 2,
            wanted=(wanted * unit) ** 2,
        )
    yield from where(
        np.abs(lengths(got, got) - lengths(right, right)) > 1e-3,
        "other-vectors",
        f"The columns are not the leading eigenvectors of the right table. {table}",
        "See the distance between rows {0} and {1}.",
    )


def gram_coordinates(got: Array, right: Array) -> Broken:
    return _axes(
        got,
        right,
        "Decompose `G` as it is. `eigh` gives the eigenvectors as columns, smallest eigenvalue "
        "first: reorder the columns together with the eigenvalues.",
    )


def classical_mds(got: Array, right: Array) -> Broken:
    return _axes(
        got,
        right,
        "Square `D` entry by entry, then double centre it, and multiply by minus a half.",
    )


def isomap(got: Array, right: Array) -> Broken:
    return _axes(
        got,
        right,
        "Build the graph from `X` and `n_neighbors` as they came, and give the lengths of its "
        "shortest paths, unchanged, to `classical_mds`.",
    )


def kernel_pca(got: Array, right: Array) -> Broken:
    return _axes(
        got,
        right,
        "Double centre exp(-gamma * squared distance), for `X` as it came. That holds dot products "
        "already, so it goes to `gram_coordinates`, with no squaring and no factor of -1/2.",
    )


def edge_lengths(got: Array, X: Array) -> Broken:
    yield from where(
        np.isfinite(got) & differs(got, lengths(X, X)),
        "neither",
        "An entry is neither the Euclidean distance between its points, for an edge, nor `np.inf`, "
        "for no edge.",
        "Entry [{0}, {1}] is {got}.",
        got=got,
    )


def shortest_paths(got: Array) -> Broken:
    yield from symmetric(
        got, "A path is as long in either direction. Is the loop over the stops the outermost?"
    )
