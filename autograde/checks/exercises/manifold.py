from functools import partial
from typing import Any

import numpy as np

from autograde.arrays import Array
from autograde.checks.building.plans import CheckPlan, Example, ExercisePlan, Mistake, TaskPlan
from autograde.checks.judges.coordinates import coordinates
from autograde.checks.judges.graphs import EdgeLengths, PathLengths, TiedEdges
from autograde.checks.judges.spectral import SameUpToRotation
from autograde.checks.judges.values import Close
from autograde.checks.sample_data.common import cloud, on_line, whole
from autograde.checks.sample_data.manifolds import (
    distances,
    ring,
    spiral,
    symmetric,
    untied,
    with_eigenvalues,
)
from autograde.checks.sample_data.spectra import tilted

Rng = np.random.Generator
PENCIL = "the pencil example"
CORNER = np.array([[0.0, 0], [3, 0], [3, 6]])
LINE = on_line(-4, -1, 5)
# An epsilon under the root leaves duplicates about this far apart.
ANY_EPSILON = partial(EdgeLengths, atol=2e-4)


def centring_checks(rng: Rng, solution: Any) -> list[CheckPlan]:
    return [
        CheckPlan("Small examples", 2, [
            Example(distances(LINE) ** 2, note=PENCIL),
            Example([[1, 2], [2, 8]], note="integers"),
            Example(symmetric(rng, 4, 1, 20) + np.diag([1, 0, 4, 30]), note="integers"),
        ]),
        CheckPlan("Random tables", 1, [Example(with_eigenvalues(rng, range(n))) for n in (5, 12)]),
    ]  # fmt: skip


def gram_checks(rng: Rng, solution: Any) -> list[CheckPlan]:
    return [
        CheckPlan("Small examples", 2, [
            Example(LINE @ LINE.T, 1, note=PENCIL),
            Example([[5, 2], [2, 2]], 2, note="integers"),
            Example(with_eigenvalues(rng, [9, 4, 2]), 2),
            Example(np.diag([1.0, 9, 4]), 2, note="the eigenvectors have entries of 0"),
            Example(with_eigenvalues(rng, 1.5 ** np.arange(10)), 4),
        ]),
        CheckPlan("Negative and repeated eigenvalues", 2, [
            Example([[1.0, 3], [3, 1]], 2, note="the eigenvalues are 4 and -2"),
            Example(with_eigenvalues(rng, [5, 2, -3, -9]), 2, note="two are negative"),
            Example(with_eigenvalues(rng, [9e-5, 5e-5, 2e-5]), 3, note="all are small"),
            Example(with_eigenvalues(rng, [9, 4, 4, 4, 4, 4, 1]), 6, note="five are equal",
                    kind="eigenvalues", judge=SameUpToRotation),
        ]),
    ]  # fmt: skip


def mds_checks(rng: Rng, solution: Any) -> list[CheckPlan]:
    twice = tilted(rng, 4, [9, 2])[[0, 1, 2, 3, 0]]
    table = untied(lambda: symmetric(rng, 7, 1, 20), lambda D: solution.classical_mds(D, 3))
    return [
        CheckPlan("Euclidean distances", 2, [
            Example(distances(LINE), 1, note=PENCIL),
            Example(distances(CORNER), 2, note="a right-angled triangle"),
            Example(distances(twice), 3, note="points in a plane, two of them the same"),
            Example(distances(tilted(rng, 15, [16, 8, 4, 2, 1])), 3),
        ]),
        CheckPlan("Other distances", 2, [
            Example([[0, 1, 4], [1, 0, 2], [4, 2, 0]], 3, note="no triangle has these sides"),
            Example(table, 2, note="integers"),
        ]),
    ]  # fmt: skip


def edge_checks(rng: Rng, solution: Any) -> list[CheckPlan]:
    shift = whole(rng, 1, 2, high=50)
    tied = on_line(0, 1, 4, 7, 8)
    left, right = (solution.edge_lengths(on_line(0, 1, x, 7, 8), 1) for x in (3, 5))
    both, *either = (
        np.where(np.isinf(E), np.inf, distances(tied))
        for E in (np.minimum(left, right), left, right)
    )
    return [
        CheckPlan("Small examples", 2, [
            Example(CORNER, 1, note=PENCIL),
            Example(on_line(0, 1, 3, 7, 15), 2),
            Example(cloud(rng, 6, 2), 2),
            Example(cloud(rng, 20, 5), 4),
        ]),
        CheckPlan("Edge cases", 2, [
            Example(CORNER.astype(int) + shift, 2, note="integer points, all of them joined"),
            Example(on_line(4, 4, 9, 11), 1, note="points 0 and 1 are duplicates", noisy=True),
            Example(on_line(4, 9, 4, 4, 11, 12), 2, note="three are the same", noisy=True),
            Example(on_line(0, 1, 3, 7) * 1e10, 1, note="huge distances"),
            Example(tied, 1, note="point 2 must choose point 1, point 3 or both", kind="ties",
                    judge=TiedEdges(both, others=np.array(either)), noisy=True),
        ]),
    ]  # fmt: skip


def path_checks(rng: Rng, solution: Any) -> list[CheckPlan]:
    return [
        CheckPlan("Small examples", 2, [
            Example(solution.edge_lengths(CORNER, 1), note=PENCIL),
            Example([[0, 1, 9], [1, 0, 2], [9, 2, 0]], note="a path is shorter than an edge"),
            Example(ring(rng, 6, cuts=1), note="a chain"),
            Example(symmetric(rng, 8, 1, 30), note="integers"),
            Example(ring(rng, 16, cuts=1).clip(max=200), note="a chain, among long edges"),
        ]),
        CheckPlan("Edge cases", 1, [
            Example([[0, 0, np.inf], [0, 0, 5], [np.inf, 5, 0]], note="an edge of length 0"),
            Example(ring(rng, 6, cuts=2), note="two connected components"),
            Example(ring(rng, 4, cuts=1) * 1e10, note="huge lengths"),
        ]),
        CheckPlan("Few Python loops", 1, [Example(ring(rng, 60), max_lines=150_000)]),
    ]  # fmt: skip


def isomap_checks(rng: Rng, solution: Any) -> list[CheckPlan]:
    def curled(n: int, d: int, k: int, n_neighbors: int) -> Example:
        X = untied(lambda: spiral(rng, n, d), lambda X: solution.isomap(X, k + 1, n_neighbors))
        return Example(X, k, n_neighbors, note="points along a spiral")

    twice = CORNER[[0, 1, 2, 2]].astype(int) * rng.integers(1, 9) + whole(rng, 1, 2, high=50)
    return [
        CheckPlan("Small examples", 2, [
            Example(CORNER, 1, 1, note=PENCIL),
            Example(CORNER, 3, 1, note="a chain needs only one dimension"),
            Example([[0.0, 0], [1, 0], [3, 1], [4, 4], [2, 8]], 1, 2),
            Example(twice, 2, 2, note="integer points, two of them the same", noisy=True),
        ]),
        CheckPlan("Curved data", 2, [curled(10, 2, 2, 3), curled(20, 4, 3, 5)]),
    ]  # fmt: skip


def kernel_checks(rng: Rng, solution: Any) -> list[CheckPlan]:
    def example(X: Array, k: int, gamma: float, **options: Any) -> Example:
        # Taken for distances, a kernel leaves only rounding errors, and each answer has its own.
        nothing = Close(np.zeros((len(X), k)), atol=1e-6)
        return Example(X, k, gamma, lookalikes={"as-distances": nothing}, **options)

    def drawn(n: int, d: int, k: int, gamma: float) -> Example:
        X = untied(lambda: cloud(rng, n, d), lambda X: solution.kernel_pca(X, k + 1, gamma))
        # Too narrow a kernel is the identity here, and any vectors are its eigenvectors.
        return example(X, k, gamma, noisy=True)

    twice = np.array([[0, 0], [1, 0], [1, 2], [1, 0]]) + whole(rng, 1, 2, high=50)
    return [
        CheckPlan("Small examples", 2, [
            example(on_line(-1, 0, 1), 2, np.log(2), note=PENCIL),
            example(on_line(0, 2, 3), 1, 0.25),
            example(on_line(0, 0.2, 0.5, 0.6, 5), 1, 0.5, note="one point is far from the rest"),
            example(twice, 4, 0.3, note="integer points, two of them the same"),
        ]),
        CheckPlan("Random data", 2, [drawn(8, 2, 3, 0.1), drawn(20, 5, 4, 0.02)]),
    ]  # fmt: skip


CENTRING = [
    Mistake("no-overall-mean", "The overall mean has been taken away twice, with the rows and with "
            "the columns. Add it back once.", swap={" + means.mean()": ""}),
    Mistake("columns-twice", "The column means are subtracted twice, and the row means not at all. "
            "Shape `(n,)` broadcasts as a row, so the row means need `[:, None]`.",
            swap={"means[:, None]": "means"}),
    Mistake("overall-subtracted", "The overall mean is subtracted. Add it.", swap={" + ": " - "}),
    Mistake("sums", "Sums are taken away where means are needed. In a centring matrix, every entry "
            "of the identity loses 1/n, not 1.",
            body="J = np.eye(len(A)) - 1\nreturn J @ A @ J"),
    Mistake("entrywise", "The centring matrix is applied entry by entry. Multiply by it on both "
            "sides with `@`, not `*`.", body="J = np.eye(len(A)) - 1 / len(A)\nreturn J * A * J"),
]  # fmt: skip
GRAM = [
    Mistake("smallest", "These come from the smallest eigenvalues. `eigh` sorts them upwards.",
            swap={"values[::-1]": "values", "[:, ::-1]": ""}),
    Mistake("dropped", "Columns are left out. A negative eigenvalue keeps its column, of zeros.",
            swap={"vectors * np.sqrt(np.maximum(values, 0))":
                  "vectors[:, values > 0] * np.sqrt(values[values > 0])"}),
    Mistake("no-root", "Each eigenvector is multiplied by its eigenvalue. Use the root.",
            swap={"np.sqrt": ""}),
    Mistake("absolute", "A negative eigenvalue is treated as positive. Raise it to 0 instead.",
            swap={"np.maximum(values, 0)": "np.abs(values)"}),
    Mistake("by-size", "The eigenvalues are ranked without their signs, as by an SVD. A negative "
            "one must come last, and give zeros.",
            body="U, s, _ = np.linalg.svd(G)\nreturn U[:, :k] * np.sqrt(s[:k])"),
]  # fmt: skip
MDS = [
    Mistake("unsquared", "The distances were not squared before centring.", swap={" ** 2": ""}),
    Mistake("no-half", "The centred squares are -2 times the dot products. Multiply by -1/2, not "
            "by -1.", swap={"-0.5 * ": "-"}),
    Mistake("uncentred", "The table of squares was not double centred.",
            swap={"double_centre": ""}),
    Mistake("by-size", "A negative eigenvalue is treated as positive, as by an SVD. Distances that "
            "are not Euclidean give such eigenvalues, and `gram_coordinates` deals with them.",
            body="U, s, _ = np.linalg.svd(-0.5 * double_centre(D**2))\n"
            "return U[:, :k] * np.sqrt(s[:k])"),
]  # fmt: skip
EDGES = [
    Mistake("counts-itself", "Each point chooses one other too few. Here `n_neighbors` does not "
            "count the point itself.", swap={"n_neighbors + 1": "n_neighbors"}),
    Mistake("mutual", "Only pairs that choose each other are joined. One choice is enough.",
            swap={"|": "&"}),
    Mistake("zeros", "Missing edges are 0 here. They must be `np.inf`.", swap={"np.inf": "0"}),
    Mistake("squared", "These lengths are squared. Take the root.", swap={"np.sqrt": ""}),
    Mistake("zero-is-missing", "The edge between two duplicates is lost. Its length is 0, so 0 "
            "cannot also mean that there is no edge.",
            swap={"chosen | chosen.T": "(chosen | chosen.T) & (D + np.eye(len(X)) > 0)"}),
]  # fmt: skip
PATHS = [
    Mistake("two-edges", "This finds only paths of one or two edges. Each turn must build on the "
            "lengths found so far, not on `E`.", swap={"P[:, m, None] + P[m]": "E[:, [m]] + E[m]"}),
    Mistake("two-rows", "Two vectors of shape `(n,)` add up to another, not to a table. Give the "
            "column the shape `(n, 1)`.", swap={", None": ""}),
    Mistake("zero-is-missing", "An edge of length 0 is ignored. Only `np.inf` means no edge.",
            swap={"E.astype(float)": "np.where(E + np.eye(len(E)) == 0, np.inf, E)"}),
]  # fmt: skip
ISOMAP = [
    Mistake("straight", "This is classical MDS of the straight-line distances. Give it the "
            "shortest paths through the graph of `n_neighbors` neighbours.",
            body="return classical_mds(np.sqrt(squared_distances(X, X)), k)"),
    Mistake("squared-twice", "The path lengths are squared twice. `classical_mds` does that "
            "itself.", swap={"(P, k)": "(P**2, k)"}),
    Mistake("one-more", "The graph has one neighbour too many. `edge_lengths` already allows for "
            "the point itself.", swap={"(X, n_neighbors)": "(X, n_neighbors + 1)"}),
]  # fmt: skip
KERNEL = [
    Mistake("uncentred", "The kernel matrix was not double centred. Centring `X` does not do that.",
            swap={"double_centre": ""}),
    Mistake("unsquared", "The kernel is of the distance here. It should be of the squared "
            "distance.", swap={"(X, X)": "(X, X) ** 0.5"}),
    Mistake("as-distances", "Every coordinate is 0, as when the kernel is treated as a table of "
            "distances. It holds dot products, so double centre it and go straight to "
            "`gram_coordinates`, with no factor of -1/2.",
            swap={"gram_coordinates(double_centre(K), k)": "classical_mds(K, k)"}),
    Mistake("as-width", "`gamma` is used as a width. Multiply the squared distance by it, and by "
            "nothing else.", swap={"-gamma": "-0.5 / gamma**2"}),
]  # fmt: skip

GRAM_STEPS = ("double_centre", "gram_coordinates")
MDS_STEPS = (*GRAM_STEPS, "classical_mds")
ALL_STEPS = (*MDS_STEPS, "edge_lengths", "shortest_paths")

PLAN = ExercisePlan(
    title="MDS, Isomap and kernel PCA",
    level="advanced",
    minutes=70,
    chapter=13,
    step=1,
    tasks=[
        TaskPlan("double_centre", "Double centring", centring_checks, CENTRING),
        TaskPlan("gram_coordinates", "From dot products to coordinates", gram_checks, GRAM,
                 coordinates),
        TaskPlan("classical_mds", "Double centring", mds_checks, MDS, coordinates, GRAM_STEPS),
        TaskPlan("edge_lengths", "The neighbour graph", edge_checks, EDGES, ANY_EPSILON),
        TaskPlan("shortest_paths", "Shortest paths", path_checks, PATHS, PathLengths),
        TaskPlan("isomap", "Isomap", isomap_checks, ISOMAP, coordinates, ALL_STEPS),
        TaskPlan("kernel_pca", "Kernel PCA", kernel_checks, KERNEL, coordinates, MDS_STEPS),
    ],
)  # fmt: skip
