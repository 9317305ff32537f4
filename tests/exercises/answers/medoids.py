import numpy as np

EQUIVALENT_MUTANTS = {
    "gower_distances: scaled = shifted / np.where(ranges > 0, ranges, 1)  ->  "
    "scaled = shifted / np.where(ranges > 0, ranges, 0)": (
        "A constant column turns to NaNs, with a warning, and those add 0 just the same."
    ),
    "gower_distances: scaled = shifted / np.where(ranges > 0, ranges, 1)  ->  "
    "scaled = shifted / np.where(ranges >= 0, ranges, 1)": (
        "A constant column turns to NaNs, with a warning, and those add 0 just the same."
    ),
    "kmedoids: if present - costs[j, h] <= 1e-09:  ->  if present - costs[j, h] < 1e-09:": (
        "Whether a gain is exactly 1e-9 depends on rounding, so no check may ask."
    ),
}


def gower_distances__hinted(X, categorical):
    sums, counts = np.zeros((2, len(X), len(X)))
    for f in range(X.shape[1]):
        diff = np.abs(X[:, f, None] - X[:, f])
        counts += ~np.isnan(diff)
        diff = np.nan_to_num(diff)
        if categorical[f]:
            sums += diff > 0
        elif diff.max() > 0:
            sums += diff / diff.max()
    D = np.divide(sums, counts, out=np.ones_like(sums), where=counts > 0)
    D[np.diag_indices(len(X))] = 0
    return D


def medoid_cost__hinted(D, medoids):
    return np.sum(np.min(D[:, medoids], axis=1))


def swap_costs__hinted(D, medoids):
    rows = []
    for leaving in medoids:
        staying = medoids[medoids != leaving]
        rest = D[staying].min(axis=0) if len(staying) else np.inf
        rows.append(np.minimum(D, rest).sum(axis=1))
    return np.array(rows)


def kmedoids__hinted(D, k, rng):
    chosen = rng.permutation(len(D))[:k]
    table = swap_costs(D, chosen)
    while table.min() < medoid_cost(D, chosen) - 1e-9:
        place, point = divmod(table.argmin(), len(D))
        chosen[place] = point
        table = swap_costs(D, chosen)
    return chosen, np.argmin(D[:, chosen], axis=1), medoid_cost(D, chosen)


def gower_distances__loops(X, categorical):
    ranges = []
    for column in X.T:
        seen = [x for x in column if not np.isnan(x)]
        ranges.append(max(seen) - min(seen) if seen else 0)

    def between(a, b):
        parts = [
            float(x != y) if is_code else abs(x - y) / spread if spread else 0.0
            for x, y, is_code, spread in zip(a, b, categorical, ranges, strict=True)
            if x == x and y == y
        ]
        return sum(parts) / len(parts) if parts else 1.0

    return [[between(a, b) * (i != j) for j, b in enumerate(X)] for i, a in enumerate(X)]


def gower_distances__nanmean(X, categorical):
    spread = np.nanmax(X, axis=0) - np.nanmin(X, axis=0)
    gaps = np.abs(X[:, None] - X)
    parts = np.where(categorical, np.sign(gaps), gaps / np.where(spread > 0, spread, 1))
    return np.nan_to_num(np.nanmean(parts, axis=2), nan=1) * (1 - np.eye(len(X)))


def medoid_cost__loops(D, medoids):
    return float(sum(min(row[m] for m in medoids) for row in D))


def medoid_cost__by_cluster(D, medoids):
    labels = D[medoids].argmin(axis=0)
    return sum(D[m, labels == j].sum() for j, m in enumerate(medoids))


def swap_costs__loops(D, medoids):
    return [
        [medoid_cost(D, np.where(medoids == m, h, medoids)) for h in range(len(D))] for m in medoids
    ]


def swap_costs__second_nearest(D, medoids):
    table = np.column_stack([D[:, medoids], np.full(len(D), np.inf)])
    first, second = np.sort(table)[:, :2].T
    rest = np.where(table.argmin(axis=1) == np.arange(len(medoids))[:, None], second, first)
    return np.minimum(rest[:, :, None], D).sum(axis=1)


def kmedoids__greedy_start(D, k, rng):
    medoids = []
    for _ in range(k):
        free = [h for h in range(len(D)) if h not in medoids]
        medoids.append(min(free, key=lambda h: medoid_cost(D, np.array([*medoids, h]))))
    medoids = np.array(medoids)
    for _ in range(100):
        table = swap_costs(D, medoids)
        if np.isclose(table.min(), medoid_cost(D, medoids)):
            break
        j, h = np.argwhere(table == table.min())[-1]
        medoids[j] = h
    medoids = sorted(medoids)
    return medoids, k - 1 - D[medoids[::-1]].argmin(axis=0), D[medoids].min(axis=0).sum()


def kmedoids__first_swap_that_helps(D, k, rng):
    medoids = list(rng.permutation(len(D))[-k:])
    cost, improved = D[medoids].min(axis=0).sum(), True
    while improved:
        improved = False
        for h in rng.permutation(len(D)):
            for j in range(k):
                trial = [*medoids[:j], h, *medoids[j + 1 :]]
                if (new := D[trial].min(axis=0).sum()) < cost:
                    medoids, cost, improved = trial, new, True
    labels = D[medoids].argmin(axis=0)
    labels[medoids] = range(k)
    return medoids, labels.tolist(), cost


def gower_distances__masked(X, categorical):
    M = np.ma.masked_invalid(X.astype(float))
    spread = (M.max(axis=0) - M.min(axis=0)).filled(1)
    spread[spread == 0] = 1
    gaps = abs(M[:, None] - M[None])
    D = np.ma.where(categorical, gaps > 0, gaps / spread).mean(axis=2).filled(1)
    return D * (1 - np.eye(len(X)))


def gower_distances__tiny_guard(X, categorical):
    gaps = np.abs(X[:, None] - X)
    known, gaps = ~np.isnan(gaps), np.nan_to_num(gaps)
    parts = np.where(categorical, gaps > 0, gaps / (gaps.max(axis=(0, 1)) + 1e-12))
    means = parts.sum(axis=2) / (known.sum(axis=2) + 1e-12)
    return np.where(known.any(axis=2), means, 1 - np.eye(len(X)))
