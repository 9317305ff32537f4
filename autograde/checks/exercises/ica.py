from typing import Any

import numpy as np

from autograde.checks.building.plans import (
    CheckPlan,
    Example,
    ExercisePlan,
    Mistake,
    TaskPlan,
    generators,
)
from autograde.checks.judges.sources import RecoversSources, Uncorrelated
from autograde.checks.judges.spectral import SameUpToRotation
from autograde.checks.sample_data.common import on_line, whole
from autograde.checks.sample_data.sources import (
    FIVE_STEPS,
    FOUR_STEPS,
    PEAKED,
    SKEWED,
    TWO_STEPS,
    mixed,
)
from autograde.checks.sample_data.spectra import orthonormal, tilted

SOURCES = np.array([[1, 1], [1, -1], [-1, 1], [-1, -1]])
PENCIL = SOURCES @ np.array([[2.0, 1], [1, 2]])
WHITE = np.sqrt(2) * np.array([[1, 0], [0, 1], [0, -1], [-1, 0]])
WHOLE_WHITE = np.array([[2, 1], [-1, 1], [-1, -1], [1, -1], [-1, 1], [0, 1], [0, -1], [0, -1]])


def whiten_checks(rng: np.random.Generator, solution: Any) -> list[CheckPlan]:
    return [
        CheckPlan("Small examples", 2, [
            Example(PENCIL, note="the pencil example"),
            Example(tilted(rng, 5, [9, 2]).round(1)),
        ]),
        CheckPlan("Edge cases", 1, [
            Example(on_line(0, 1, 5) * rng.integers(2, 9), note="one feature"),
            Example(tilted(rng, 6, [90, 40, 9]).astype(int), note="integers"),
            Example(tilted(rng, 6, [4, 1]) * 1e-6, note="tiny variances"),
            Example(tilted(rng, 6, [1e5, 0.01]), note="one variance is far below the other"),
        ]),
        CheckPlan("Random data", 2, [
            Example(tilted(rng, 12, [9, 4, 2])), Example(tilted(rng, 30, [50, 9, 4, 2, 0.1])),
        ]),
    ]  # fmt: skip


def step_checks(rng: np.random.Generator, solution: Any) -> list[CheckPlan]:
    def drawn(n: int, d: int, k: int, outlier: float = 0) -> Example:
        noise = rng.normal(size=(n, d))
        noise[0] += outlier
        white = np.linalg.qr(noise - noise.mean(axis=0))[0] * np.sqrt(n)
        rows = rng.normal(size=(k, d))
        return Example(white, rows / np.linalg.norm(rows, axis=1, keepdims=True))

    return [
        CheckPlan("One row", 2, [
            Example(WHITE, [[0.8, 0.6]], note="the pencil example"),
            Example(WHOLE_WHITE, [[1, 0]], note="integers"),
            drawn(5, 2, 1),
            drawn(40, 1, 1, outlier=30),
        ]),
        CheckPlan("Several rows", 2, [
            Example(WHITE, [[0.8, 0.6], [-0.6, 0.8]]), drawn(8, 3, 3), drawn(20, 5, 2),
        ]),
    ]  # fmt: skip


def orthogonalise_checks(rng: np.random.Generator, solution: Any) -> list[CheckPlan]:
    def drawn(k: int, d: int) -> Example:
        return Example(orthonormal(rng, k, k) * np.arange(2, k + 2) @ orthonormal(rng, d, k).T)

    return [
        CheckPlan("Square matrices", 2, [
            Example([[2.0, 1], [1, 2]], note="the pencil example"),
            Example([[0, 3], [-2, 0]], note="integer rows, already at right angles"),
            Example([[1.0, 3], [2, 1]]),
            drawn(3, 3),
        ]),
        CheckPlan("Fewer rows than columns", 1, [
            Example(whole(rng, 1, 3) + 1.0, note="one row"), drawn(2, 3), drawn(3, 6),
        ]),
    ]  # fmt: skip


def fastica_checks(rng: np.random.Generator, solution: Any) -> list[CheckPlan]:
    def drawn(
        *values: tuple[int, ...], k: int, note: str, starts: int = 9, repeat: bool = False
    ) -> Example:
        X, S = mixed(rng, values, k)
        seeds = generators(rng, starts, repeat_first=repeat)
        return Example(X, k, seeds, note=note, judge=RecoversSources(S, k, repeat))

    three = FOUR_STEPS, FIVE_STEPS, PEAKED
    X, _ = mixed(rng, three, 3)
    return [
        CheckPlan("Two sources", 2, [
            Example(PENCIL.astype(int), 2, generators(rng, 9), note="the pencil example",
                    judge=RecoversSources(SOURCES, 2)),
            drawn(FIVE_STEPS, PEAKED, k=2, note="a flat source and a peaked one"),
            drawn(FIVE_STEPS, SKEWED, k=2, note="a flat source and a skewed one"),
            drawn(FOUR_STEPS, FIVE_STEPS, k=2, starts=20, note="two flat sources"),
        ]),
        CheckPlan("More sources", 2, [
            Example(X, 3, generators(rng), note="a single start", judge=Uncorrelated(len(X), 3)),
            drawn(FIVE_STEPS, PEAKED, SKEWED, k=3, note="one of each kind"),
            # An answer that stops once any row settles passes such a case 1 time in 16.
            *(drawn(*[TWO_STEPS] * 7, k=7, starts=20, note="some rows settle before the others")
              for _ in range(3)),
        ]),
        CheckPlan("Fewer sources than columns", 1, [
            drawn(PEAKED, FIVE_STEPS, k=1, note="one of the two sources is faint"),
            drawn(*three, k=2, note="one of the three sources is faint"),
        ]),
        CheckPlan("Randomness comes from rng", 1, [
            drawn(*three, k=3, note="the first two seeds are equal", repeat=True) for _ in range(3)
        ]),
    ]  # fmt: skip


WHITEN_MISTAKES = [
    Mistake("standardised", "Each column was standardised by itself, which leaves them correlated. "
            "Turn to the principal axes first.", body="return (X - X.mean(0)) / X.std(0)"),
    Mistake("no-root", "The scores were divided by their variances. Divide by the square roots.",
            swap={"np.sqrt(variances)": "variances"}),
    Mistake("n-minus-1", "This covariance divides by n - 1, as `np.cov` does. Divide by n.",
            swap={"len(X)": "(len(X) - 1)"}),
    Mistake("unscaled", "These columns are uncorrelated, but keep the data's spread. Divide each "
            "by its standard deviation.", swap={" / np.sqrt(variances)": ""}),
    Mistake("mismatched", "The eigenvalues are in the opposite order to their eigenvectors. "
            "Reverse both, or neither.", swap={"np.sqrt(variances)": "np.sqrt(variances[::-1])"}),
    Mistake("one-feature", "With one feature, `np.cov` gives a single number and not a (1, 1) "
            "matrix. Wrap it in `np.atleast_2d`, or use a matrix product.",
            swap={"centred.T @ centred / len(X)": "np.cov(centred.T, bias=True)"}),
]  # fmt: skip

STEP_MISTAKES = [
    Mistake("no-correction", "This is the mean alone. Subtract 3w from it.", swap={" - 3 * W": ""}),
    Mistake("summed", "The sum over the samples was not divided by n.", swap={" / len(Z)": ""}),
    Mistake("rescaled", "The new rows were scaled to length 1. Leave that to `orthogonalise`.",
            body="new = (W @ Z.T) ** 3 @ Z / len(Z) - 3 * W\n"
            "return new / np.linalg.norm(new, axis=1, keepdims=True)"),
    Mistake("cubed-apart", "Z and W were cubed before they were multiplied. Cube the dot products.",
            body="return W**3 @ Z.T**3 @ Z / len(Z) - 3 * W"),
]  # fmt: skip

ORTHOGONALISE_MISTAKES = [
    Mistake("only-rescaled", "The rows have length 1, but the angles between them are as they "
            "were. They must be turned apart too.",
            body="return W / np.linalg.norm(W, axis=1, keepdims=True)"),
    Mistake("gram-schmidt", "This is Gram-Schmidt, which keeps the first row's direction and makes "
            "the others give way. The nearest matrix turns them all: use the SVD.",
            body="Q, R = np.linalg.qr(W.T)\nreturn (Q * np.sign(np.diag(R))).T"),
    Mistake("power-of-entries", "The power -1/2 is taken of each entry of W Wᵀ. A matrix's power "
            "acts on its eigenvalues. The SVD avoids it.", body="return (W @ W.T) ** -0.5 @ W"),
    Mistake("root-of-entries", "The root is taken of each entry of W Wᵀ. A matrix's root acts on "
            "its eigenvalues. The SVD avoids it.",
            body="return np.linalg.inv(np.sqrt(W @ W.T)) @ W"),
    Mistake("full-svd", "The full SVD's third factor is (d, d). Pass `full_matrices=False`.",
            swap={", full_matrices=False": ""}),
]  # fmt: skip

FASTICA_MISTAKES = [
    Mistake("only-whitened", "These columns are uncorrelated, as whitening or PCA leaves them, but "
            "are the same mixtures from every seed. Start W at random, and return the signals "
            "along its final rows.", swap={"Z @ W.T": "Z[:, :k]"}),
    Mistake("same-source", "Several rows of W go to the same source. Orthogonalise them after "
            "every step: scaling each to length 1 does not keep them apart.",
            swap={"orthogonalise(fastica_step(Z, W))": "fastica_step(Z, W)\n"
                  "        W /= np.linalg.norm(W, axis=1, keepdims=True)"}),
    Mistake("one-step", "The rows stop turning too soon, as if after a single step. Is each row "
            "compared with itself from before the step, and does the loop end only when all have "
            "settled?", swap={"(old * W)": "(W * W)"}),
    Mistake("cut-first", "It is right only when k = d. Do you keep just k of the whitened "
            "columns? `eigh` puts the faintest first. Keep them all, and give W the shape "
            "(k, d).", swap={"whiten(X)": "whiten(X)[:, :k]"}),
    Mistake("returns-rows", "This has the shape of W, which holds the directions. Return the "
            "signals along them, with a row for each sample.", swap={"Z @ W.T": "W"}),
]  # fmt: skip

PLAN = ExercisePlan(
    title="Independent component analysis",
    level="further",
    minutes=45,
    chapter=15,
    step=1,
    tasks=[
        TaskPlan("whiten", "Whitening", whiten_checks, WHITEN_MISTAKES, SameUpToRotation),
        TaskPlan("fastica_step", "FastICA", step_checks, STEP_MISTAKES),
        TaskPlan("orthogonalise", "FastICA", orthogonalise_checks, ORTHOGONALISE_MISTAKES),
        TaskPlan("fastica", "FastICA", fastica_checks, FASTICA_MISTAKES, cpu_seconds=6,
                 uses=("whiten", "fastica_step", "orthogonalise")),
    ],
)  # fmt: skip
