"""Wrong answers that are not listed as mistakes. Each docstring is its bug."""

import numpy as np


def nmf__in_place(X, W, H, n_iter):
    """Updates the caller's arrays."""
    for _ in range(n_iter):
        W *= (X @ H.T) / (W @ (H @ H.T) + 1e-9)
        H *= (W.T @ X) / (W.T @ W @ H + 1e-9)
    return W, H


def nmf__upside_down(X, W, H, n_iter):
    """Has the fraction for H upside down."""
    for _ in range(n_iter):
        W = W * (X @ H.T) / (W @ (H @ H.T) + 1e-9)
        H = H * (W.T @ W @ H) / (W.T @ X + 1e-9)
    return W, H


def nmf__epsilon_outside(X, W, H, n_iter):
    """Adds the tiny number after dividing."""
    for _ in range(n_iter):
        W = W * (X @ H.T) / (W @ (H @ H.T)) + 1e-9
        H = H * (W.T @ X) / (W.T @ W @ H) + 1e-9
    return W, H


def nmf__one_short(X, W, H, n_iter):
    """Runs one iteration too few."""
    for _ in range(1, n_iter):
        W = W * (X @ H.T) / (W @ (H @ H.T) + 1e-9)
        H = H * (W.T @ X) / (W.T @ W @ H + 1e-9)
    return W, H


def nmf__returns_early(X, W, H, n_iter):
    """Returns from inside the loop."""
    for _ in range(n_iter):
        W = W * (X @ H.T) / (W @ (H @ H.T) + 1e-9)
        H = H * (W.T @ X) / (W.T @ W @ H + 1e-9)
        return W, H
    return W, H


def nmf__huge_epsilon(X, W, H, n_iter):
    """Adds 0.1 to each denominator."""
    for _ in range(n_iter):
        W = W * (X @ H.T) / (W @ (H @ H.T) + 0.1)
        H = H * (W.T @ X) / (W.T @ W @ H + 0.1)
    return W, H


def nmf__guards_w_only(X, W, H, n_iter):
    """Guards only the first denominator."""
    for _ in range(n_iter):
        W = W * (X @ H.T) / (W @ (H @ H.T) + 1e-9)
        H = H * (W.T @ X) / (W.T @ W @ H)
    return W, H


def nmf__divergence(X, W, H, n_iter):
    """Uses the updates for the Kullback-Leibler divergence."""
    for _ in range(n_iter):
        W = W * (X / (W @ H + 1e-9) @ H.T) / H.sum(axis=1)
        H = H * (W.T @ (X / (W @ H + 1e-9))) / W.sum(axis=0)[:, None]
    return W, H


def tf_idf__log_ten(counts):
    """Takes logs to base 10."""
    n_f = (counts > 0).sum(axis=0)
    T = counts * (1 + np.log10((1 + len(counts)) / (1 + n_f)))
    norms = np.linalg.norm(T, axis=1, keepdims=True)
    norms[norms == 0] = 1
    return T / norms


def tf_idf__adds_to_one(counts):
    """Scales each row to add up to 1."""
    n_f = (counts > 0).sum(axis=0)
    T = counts * (1 + np.log((1 + len(counts)) / (1 + n_f)))
    norms = np.sum(T, axis=1, keepdims=True)
    norms[norms == 0] = 1
    return T / norms


def tf_idf__columns(counts):
    """Scales the columns."""
    n_f = (counts > 0).sum(axis=0)
    T = counts * (1 + np.log((1 + len(counts)) / (1 + n_f)))
    norms = np.linalg.norm(T, axis=0, keepdims=True)
    norms[norms == 0] = 1
    return T / norms


def tf_idf__empty_text(counts):
    """Divides an empty text by 0."""
    n_f = (counts > 0).sum(axis=0)
    T = counts * (1 + np.log((1 + len(counts)) / (1 + n_f)))
    norms = np.linalg.norm(T, axis=1, keepdims=True)
    return T / norms


def tf_idf__words_for_texts(counts):
    """Takes n to be the number of words."""
    n_f = (counts > 0).sum(axis=0)
    T = counts * (1 + np.log((1 + counts.shape[1]) / (1 + n_f)))
    norms = np.linalg.norm(T, axis=1, keepdims=True)
    norms[norms == 0] = 1
    return T / norms


def ridge_rows__nonzero(X, observed, H, penalty):
    """Takes an observed 0 for a gap."""
    W = np.zeros((len(X), len(H)))
    for i, known in enumerate(observed & (X != 0)):
        G = H[:, known]
        W[i] = np.linalg.solve(G @ G.T + penalty * np.eye(len(H)), G @ X[i, known])
    return W


def ridge_rows__isnan(X, observed, H, penalty):
    """Finds the gaps by looking for NaN."""
    W = np.zeros((len(X), len(H)))
    for i, known in enumerate(~np.isnan(X)):
        G = H[:, known]
        W[i] = np.linalg.solve(G @ G.T + penalty * np.eye(len(H)), G @ X[i, known])
    return W


def ridge_rows__squared_penalty(X, observed, H, penalty):
    """Squares the penalty."""
    W = np.zeros((len(X), len(H)))
    for i, known in enumerate(observed):
        G = H[:, known]
        W[i] = np.linalg.solve(G @ G.T + penalty**2 * np.eye(len(H)), G @ X[i, known])
    return W


def ridge_rows__weighted_penalty(X, observed, H, penalty):
    """Multiplies the penalty by the number of ratings."""
    W = np.zeros((len(X), len(H)))
    for i, known in enumerate(observed):
        G = H[:, known]
        W[i] = np.linalg.solve(
            G @ G.T + penalty * max(known.sum(), 1) * np.eye(len(H)), G @ X[i, known]
        )
    return W


def ridge_rows__integer_result(X, observed, H, penalty):
    """Gives W the type of X."""
    W = np.zeros((len(X), len(H)), dtype=X.dtype)
    for i, known in enumerate(observed):
        G = H[:, known]
        W[i] = np.linalg.solve(G @ G.T + penalty * np.eye(len(H)), G @ X[i, known])
    return W


def als__reshape(X, observed, H, penalty, n_iter):
    """Reshapes where it should transpose."""
    for _ in range(n_iter):
        W = ridge_rows(X, observed, H, penalty)
        H = ridge_rows(X.T, observed.T, W.T, penalty).reshape(H.shape)
    return W, H


def als__untransposed(X, observed, H, penalty, n_iter):
    """Leaves the new H on its side."""
    for _ in range(n_iter):
        W = ridge_rows(X, observed, H, penalty)
        H = ridge_rows(X.T, observed.T, W.T, penalty)
    return W, H


def als__one_more(X, observed, H, penalty, n_iter):
    """Runs one iteration too many."""
    for _ in range(n_iter + 1):
        W = ridge_rows(X, observed, H, penalty)
        H = ridge_rows(X.T, observed.T, W.T, penalty).T
    return W, H


def complete__overall_mean(X, observed, rank, penalty, n_iter):
    """Subtracts one mean from every column."""
    mu = np.where(observed, X, 0).sum() / observed.sum()
    R = np.where(observed, X - mu, 0)
    _, _, Vt = np.linalg.svd(R, full_matrices=False)
    W, H = als(R, observed, Vt[:rank], penalty, n_iter)
    return np.where(observed, X, W @ H + mu)


def complete__scaled_start(X, observed, rank, penalty, n_iter):
    """Scales the start by the singular values."""
    mu = np.where(observed, X, 0).sum(axis=0) / observed.sum(axis=0)
    R = np.where(observed, X - mu, 0)
    _, s, Vt = np.linalg.svd(R, full_matrices=False)
    W, H = als(R, observed, s[:rank, None] * Vt[:rank], penalty, n_iter)
    return np.where(observed, X, W @ H + mu)


def complete__uncentred(X, observed, rank, penalty, n_iter):
    """Runs ALS on the uncentred table."""
    mu = np.where(observed, X, 0).sum(axis=0) / observed.sum(axis=0)
    R = np.where(observed, X - mu, 0)
    _, _, Vt = np.linalg.svd(R, full_matrices=False)
    W, H = als(X, observed, Vt[:rank], penalty, n_iter)
    return np.where(observed, X, W @ H + mu)


def complete__columns_of_vt(X, observed, rank, penalty, n_iter):
    """Starts from the columns of Vt."""
    mu = np.where(observed, X, 0).sum(axis=0) / observed.sum(axis=0)
    R = np.where(observed, X - mu, 0)
    _, _, Vt = np.linalg.svd(R)
    W, H = als(R, observed, Vt.T[:rank], penalty, n_iter)
    return np.where(observed, X, W @ H + mu)


def complete__integer_copy(X, observed, rank, penalty, n_iter):
    """Writes the predictions into a copy of X, which may hold integers."""
    mu = np.where(observed, X, 0).sum(axis=0) / observed.sum(axis=0)
    R = np.where(observed, X - mu, 0)
    _, _, Vt = np.linalg.svd(R, full_matrices=False)
    W, H = als(R, observed, Vt[:rank], penalty, n_iter)
    filled = X.copy()
    filled[~observed] = (W @ H + mu)[~observed]
    return filled


def complete__clipped(X, observed, rank, penalty, n_iter):
    """Clips the predictions to the range 1 to 5."""
    mu = np.where(observed, X, 0).sum(axis=0) / observed.sum(axis=0)
    R = np.where(observed, X - mu, 0)
    _, _, Vt = np.linalg.svd(R, full_matrices=False)
    W, H = als(R, observed, Vt[:rank], penalty, n_iter)
    return np.where(observed, X, np.clip(W @ H + mu, 1, 5))


def nmf__floor(X, W, H, n_iter):
    """Keeps the factors above 0, so that a 0 can grow."""
    for _ in range(n_iter):
        W = np.maximum(W * (X @ H.T) / (W @ H @ H.T + 1e-9), 1e-16)
        H = np.maximum(H * (W.T @ X) / (W.T @ W @ H + 1e-9), 1e-16)
    return W, H


def nmf__tolerance(X, W, H, n_iter):
    """Stops once the error hardly falls."""
    for _ in range(n_iter):
        before = np.linalg.norm(X - W @ H)
        W = W * (X @ H.T) / (W @ H @ H.T + 1e-9)
        H = H * (W.T @ X) / (W.T @ W @ H + 1e-9)
        if before - np.linalg.norm(X - W @ H) < 1e-8:
            break
    return W, H


def als__tolerance(X, observed, H, penalty, n_iter):
    """Stops once H hardly moves."""
    for _ in range(n_iter):
        W = ridge_rows(X, observed, H, penalty)
        before, H = H, ridge_rows(X.T, observed.T, W.T, penalty).T
        if np.abs(H - before).max() < 1e-6:
            break
    return W, H


def ridge_rows__only_nan_hidden(X, observed, H, penalty):
    """Replaces NaN, and multiplies the other gaps by 0."""
    k = len(H)
    W = np.zeros((len(X), k))
    for i in range(len(X)):
        o = observed[i]
        A = H[:, o] @ H[:, o].T + penalty * np.eye(k)
        b = H @ (np.where(np.isnan(X[i]), 0, X[i]) * o)
        W[i] = np.linalg.solve(A, b)
    return W


def ridge_rows__floored_penalty(X, observed, H, penalty):
    """Raises a small penalty to 0.01."""
    k = len(H)
    W = np.zeros((len(X), k))
    for i in range(len(X)):
        o = observed[i]
        A = H[:, o] @ H[:, o].T + max(penalty, 1e-2) * np.eye(k)
        b = H[:, o] @ X[i, o]
        W[i] = np.linalg.solve(A, b)
    return W


def als__keeps_empty_columns(X, observed, H, penalty, n_iter):
    """Leaves a column of H alone if nothing is observed in it."""
    for _ in range(n_iter):
        W = ridge_rows(X, observed, H, penalty)
        H = np.where(observed.any(0), ridge_rows(X.T, observed.T, W.T, penalty).T, H)
    return W, H


def complete__never_full_rank(X, observed, rank, penalty, n_iter):
    """Lowers a rank of min(n, d) by one."""
    rank = max(1, min(rank, min(X.shape) - 1))
    mu = np.where(observed, X, 0).sum(0) / observed.sum(0)
    Z = np.where(observed, X - mu, 0)
    _, _, Vt = np.linalg.svd(Z, full_matrices=False)
    W, H = als(Z, observed, Vt[:rank], penalty, n_iter)
    P = W @ H + mu
    return np.where(observed, X, P)


def complete__zeros_as_gaps(X, observed, rank, penalty, n_iter):
    """Takes each 0 of the centred table for a gap."""
    mu = np.where(observed, X, 0).sum(0) / observed.sum(0)
    Z = np.where(observed, X - mu, 0)
    _, _, Vt = np.linalg.svd(Z, full_matrices=False)
    W, H = als(Z, Z != 0, Vt[:rank], penalty, n_iter)
    P = W @ H + mu
    return np.where(observed, X, P)


def complete__capped(X, observed, rank, penalty, n_iter):
    """Predicts nothing above the highest observed entry."""
    means = np.mean(X, axis=0, where=observed)
    centred = np.where(observed, X - means, 0)
    W, H = als(centred, observed, np.linalg.svd(centred)[2][:rank], penalty, n_iter)
    return np.where(observed, X, np.minimum(W @ H + means, X[observed].max()))


def complete__floored(X, observed, rank, penalty, n_iter):
    """Predicts nothing below the lowest observed entry."""
    means = np.mean(X, axis=0, where=observed)
    centred = np.where(observed, X - means, 0)
    W, H = als(centred, observed, np.linalg.svd(centred)[2][:rank], penalty, n_iter)
    return np.where(observed, X, np.maximum(W @ H + means, X[observed].min()))
