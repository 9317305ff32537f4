"""Ways to round differently from a solution, while doing the same mathematics."""

from dataclasses import replace
from functools import partial

import numpy as np

from autograde.checks.building.solution import load_solution

# Arguments that count or name things. `Z` holds the ids of a tree's nodes, as floats.
DISCRETE = {
    *("labels", "a", "b", "medoids", "parent", "home", "Z", "heads", "tails", "strangers"),
    *("counts", "sizes", "customer", "day", "items"),
}


def squares(points):
    return np.einsum("nd,nd->n", points, points)


def squared_norms(points):
    return np.linalg.norm(points, axis=1) ** 2


def expansion(centre, lengths, A, B):
    A, B = A - centre(A, B), B - centre(A, B)
    return np.maximum(lengths(A)[:, None] - 2.0 * A @ B.T + lengths(B), 0)


CENTRES = {
    "the origin": lambda A, B: 0.0,
    "a point": lambda A, B: B[0],
    "the mean of A": lambda A, B: A.mean(axis=0),
    "the mean of B": lambda A, B: (B / len(B)).sum(axis=0),
    "the mean of both": lambda A, B: np.vstack([A, B]).mean(axis=0),
}
SQUARED_DISTANCES = {
    "the course's own": lambda A, B: load_solution("distances").squared_distances(A, B),
    "norms of differences": lambda A, B: np.linalg.norm(A[:, None] - B, axis=2) ** 2,
    "hypotenuses": lambda A, B: np.hypot.reduce(1.0 * A[:, None] - B, axis=2) ** 2,
    **{
        f"{lengths.__name__} about {name}": partial(expansion, centre, lengths)
        for name, centre in CENTRES.items()
        for lengths in (squares, squared_norms)
    },
}


def nudged(call, phase):
    """The call with its data's last digits changed. Equal entries stay equal, and 0 stays 0."""

    def nudge(name, value):
        if not isinstance(value, np.ndarray) or value.dtype.kind == "b" or name in DISCRETE:
            return value
        noise = np.sin(phase * (1 + np.where(np.isfinite(value), value, 0)))
        return value * (1 + 1e-14 * noise)

    return replace(call, arguments={name: nudge(name, a) for name, a in call.arguments.items()})
