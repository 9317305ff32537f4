"""Judges of a function's dealings with a helper, where its own result cannot show a wrong step.

A function need not use the helper at all. Then its result is all that there is to judge.
"""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np

from autograde.arrays import Array
from autograde.checks.faults import ODD_VALUE, value_fault
from autograde.checks.judges.spectral import SameUpToRotation
from autograde.checks.model import Judge, Wrong

RUN_COUNT = (
    "run-count",
    "The number of fresh starts is not `n_init`. Draw one inside the loop for each run, and count "
    "any run that comes before the loop.",
)
NOT_THE_BEST_RUN = (
    "not-the-best-run",
    "It does not return the best of its own runs. Compare the last entries of the histories, and "
    "when a run is lower, keep its inertia along with its centroids and labels.",
)
OTHER_COLUMNS = (
    "embedding-columns",
    "`kmeans` is not given k columns. Pass it the whole embedding: the first eigenvector is needed "
    "too when the graph has several connected components.",
)
OTHER_POINTS = (
    "other-embedding",
    "`kmeans` is given other points than the spectral embedding, which comes from the normalised "
    "Laplacian. Pass it what `spectral_embedding` returns, unchanged.",
)


@dataclass(frozen=True)
class StartsDrawn(Judge):
    count: int

    def examine(self, value: Any) -> None:
        if len(value) not in (0, self.count):
            raise Wrong(f"It drew {len(value)} starts, not {self.count}.", RUN_COUNT)

    def describe(self) -> str:
        return f"{self.count} calls to kmeans_plus_plus"


@dataclass(frozen=True)
class KeepsBestRun(Judge):
    """For many seeds: no run of `lloyd` grouped X better than the result does.

    A result of the wrong form is left to the other cases.
    """

    X: Array

    def examine(self, value: Any) -> None:
        for result, runs in value:
            with suppress(*ODD_VALUE):
                if min(map(self._inertia, runs)) < 0.999 * self._inertia(result):
                    problem = "One of its calls to `lloyd` ended lower than the run it returned."
                    raise Wrong(problem, NOT_THE_BEST_RUN)

    def _inertia(self, run: Any) -> float:
        labels = np.reshape(run[1], len(self.X))
        together = labels[:, None] == labels
        return float(np.square(self.X - together @ self.X / together.sum(axis=1)[:, None]).sum())

    def describe(self) -> str:
        return "the run of `lloyd` whose inertia is lowest"


@dataclass(frozen=True)
class ClustersEmbedding(Judge):
    embedding: Any

    def examine(self, value: Any) -> None:
        shape = self.embedding.shape
        for points in map(np.asarray, value):
            if points.shape != shape:
                raise Wrong(f"`kmeans` got the shape {points.shape}, not {shape}.", OTHER_COLUMNS)
            # One factor for all the points changes nothing that k-means does.
            scale = np.linalg.norm(self.embedding) / np.linalg.norm(points)
            if value_fault(SameUpToRotation(self.embedding), points * scale):
                raise Wrong("The points that `kmeans` got are not the embedding.", OTHER_POINTS)

    def describe(self) -> str:
        return f"kmeans to be given the embedding, of shape {self.embedding.shape}"
