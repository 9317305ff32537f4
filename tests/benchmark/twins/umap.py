from functools import partial

import numpy as np
from sklearn.datasets import load_digits

from autograde.checks.building.solution import load_solution


def twins():
    from umap import UMAP

    solution, digits = load_solution("umap"), load_digits().data
    library = UMAP(
        15,
        min_dist=0.1,
        init="random",
        n_epochs=300,
        random_state=0,
        n_jobs=1,
        compatibility_layout=True,
    )
    library.fit(digits[:100])  # compiles it, which is not the work being compared
    for X in (digits[:500], digits):
        ours = partial(solution.umap, X, 15, 0.1, np.random.default_rng(0))
        yield "UMAP, 300 steps", f"{len(X):,} × 64", ours, partial(library.fit, X)
