"""Wrong answers that only one case catches. Each docstring is its bug."""


def fit_em__rise_from_zero(x, weights, means, variances, max_iter=100, tol=1e-6):
    """Measures round 1's change from a log-likelihood of 0."""
    history = [0]
    for _ in range(max_iter):
        resp, score = e_step(x, weights, means, variances)
        history.append(score)
        if abs(history[-1] - history[-2]) < tol:
            break
        weights, means, variances = m_step(x, resp)
    return weights, means, variances, history[1:]


def m_step__mean_square(x, resp, min_variance=1e-6):
    """Takes the variance as the mean square minus the squared mean."""
    shares = resp / resp.sum(axis=0)
    spread = x**2 @ shares - (x @ shares) ** 2
    return resp.mean(axis=0), x @ shares, np.maximum(spread, min_variance)


def pca_eig__general_solver(X, k, ddof=1):
    """Trusts `eig` to give orthogonal vectors for a repeated eigenvalue."""
    values, vectors = np.linalg.eig(np.atleast_2d(np.cov(X.T, ddof=ddof)))
    top = np.argsort(-values.real)[:k]
    return vectors.real.T[top], values.real[top], values.real[top] / values.real.sum()


def spectral_embedding__general_solver(X, k, n_neighbors):
    """Trusts `eig` to give orthogonal vectors for a repeated eigenvalue."""
    W = neighbour_graph(X, n_neighbors)
    values, vectors = np.linalg.eig(normalised_laplacian(W))
    return vectors.real[:, np.argsort(values.real)[:k]] / np.sqrt(W.sum(axis=1))[:, None]


def spectral_clustering__other_laplacian(X, k, n_neighbors, rng):
    """Clusters the eigenvectors of D - W."""
    W = neighbour_graph(X, n_neighbors)
    _, labels, _ = kmeans(np.linalg.eigh(np.diag(W.sum(axis=1)) - W)[1][:, :k], k, rng)
    return labels


def spectral_clustering__without_the_first(X, k, n_neighbors, rng):
    """Leaves out the first column."""
    _, labels, _ = kmeans(spectral_embedding(X, k, n_neighbors)[:, 1:], k, rng)
    return labels


def kmeans__one_run_too_few(X, k, rng, n_init=10):
    """Makes n_init - 1 runs, but at least one."""
    runs = [lloyd(X, kmeans_plus_plus(X, k, rng)) for _ in range(max(1, n_init - 1))]
    centroids, labels, history = min(runs, key=lambda run: run[2][-1])
    return centroids, labels, history[-1]


def adjusted_rand_index__factorials(a, b):
    """Counts pairs with factorials held as floats."""

    def pairs(m):
        return np.arange(1.0, m + 1).prod() / np.arange(1.0, m - 1).prod() / 2 if m > 1 else 0

    table = contingency(a, b)
    T, A, B = (sum(map(pairs, counts)) for counts in (table.flat, table.sum(1), table.sum(0)))
    E = A * B / pairs(len(a))
    return 1.0 if T == A == B else (T - E) / ((A + B) / 2 - E)


def find_sigmas__padded_weights(D, perplexity):
    """Adds 1e-10 to every weight."""
    low, high = np.full((len(D), 1), 1e-6), np.full((len(D), 1), 1e6)
    for _ in range(40):
        widths = np.sqrt(low * high)
        weights = np.exp(-D / (2 * widths**2)) * (1 - np.eye(len(D))) + 1e-10
        P = weights / weights.sum(axis=1, keepdims=True)
        wide = -(P * np.log(P)).sum(axis=1, keepdims=True) > np.log(perplexity)
        low, high = np.where(wide, low, widths), np.where(wide, widths, high)
    return widths[:, 0]


def kde_log_density__floored_bandwidth(X_new, X, bandwidth):
    """Puts a floor of 0.001 under the bandwidth."""
    h = max(bandwidth, 1e-3)
    kernels = -squared_distances(X_new, X) / (2 * h**2) - X.shape[1] * np.log(2 * np.pi * h**2) / 2
    return logsumexp(kernels, axis=1) - np.log(len(X))


def leave_one_out_log_density__floored_bandwidth(X, bandwidth):
    """Puts a floor of 0.001 under the bandwidth."""
    h = max(bandwidth, 1e-3)
    return np.hstack([kde_log_density(X[[i]], np.delete(X, i, 0), h) for i in range(len(X))])


def isolation_forest__window(X, rng, n_trees=100, sample_size=256):
    """Samples a run of neighbouring rows."""
    m, total = min(sample_size, len(X)), 0
    for start in rng.integers(len(X) - m + 1, size=n_trees):
        total += path_lengths(X, grow_tree(X[start : start + m], int(np.ceil(np.log2(m))), rng))
    return 2 ** (-total / n_trees / average_path_length(m))


def isolation_forest__wrapped_window(X, rng, n_trees=100, sample_size=256):
    """Samples a run of neighbouring rows, which may wrap round the end."""
    m, total = min(sample_size, len(X)), 0
    for start in rng.integers(len(X), size=n_trees):
        sample = np.roll(X, start, axis=0)[:m]
        total += path_lengths(X, grow_tree(sample, int(np.ceil(np.log2(m))), rng))
    return 2 ** (-total / n_trees / average_path_length(m))


def nmf__capped(X, W, H, n_iter):
    """Runs at most 100 iterations."""
    for _ in range(min(n_iter, 100)):
        W = W * (X @ H.T) / (W @ H @ H.T + 1e-9)
        H = H * (W.T @ X) / (W.T @ W @ H + 1e-9)
    return W, H


def davies_bouldin__own_rival(X, labels):
    """Takes an expanded square to be exactly 0 from a centroid to itself."""
    clusters = [X[labels == name] for name in np.unique(labels)]
    C = np.array([points.mean(axis=0) for points in clusters])
    S = np.array([np.linalg.norm(P - P.mean(axis=0), axis=1).mean() for P in clusters])
    squares = np.linalg.norm(C, axis=1) ** 2
    apart = np.sqrt(np.maximum(squares[:, None] + squares - 2 * C @ C.T, 0))
    return ((S[:, None] + S) / np.where(apart > 0, apart, np.inf)).max(axis=1).mean()


def assign__two_slips(X, centroids):
    """Leaves out the last centroid, and gives a tie to the highest index."""
    labels, best = np.zeros(len(X), dtype=int), np.full(len(X), np.inf)
    for j in range(len(centroids) - 1):
        distance = ((X - centroids[j]) ** 2).sum(axis=1)
        labels[distance <= best] = j
        best = np.minimum(best, distance)
    return labels
