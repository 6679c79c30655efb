"""A model-written right solution: projected gradient ascent, and the usual rule for b."""

import numpy as np


def objective(w, b, X, y, C):
    return np.linalg.norm(w) ** 2 / 2 + C * np.clip(1 - y * (X @ w + b), 0, None).sum()


def subgradient(w, b, X, y, C):
    inside = y * (X @ w + b) < 1
    return w - C * X[inside].T @ y[inside], -C * np.sum(y[inside])


def linear_kernel(A, B):
    return np.einsum("ik,jk->ij", A, B)


def polynomial_kernel(A, B, degree, gamma, coef0):
    return np.power(np.inner(gamma * A, B) + coef0, degree)


def rbf_kernel(A, B, gamma):
    lengths = np.add.outer((A**2).sum(axis=1), (B**2).sum(axis=1))
    return np.exp(gamma * (2 * linear_kernel(A, B) - lengths))


def sigmoid_kernel(A, B, gamma, coef0):
    return np.tanh(polynomial_kernel(A, B, 1, gamma, coef0))


def project(point, y, C):
    """The nearest point within the constraints. The imbalance is piecewise linear in a shift."""
    shifts = np.sort(np.concatenate([-y * point, y * (C - point)]))
    imbalances = np.clip(point + np.outer(shifts, y), 0, C) @ y
    return np.clip(point + np.interp(0, imbalances, shifts) * y, 0, C)


def fit_dual(K, y, C):
    Q = y[:, None] * K * y
    rate = 1 / np.linalg.eigvalsh(Q)[-1]
    alpha = np.zeros(len(y))
    for _ in range(5000):
        last, alpha = alpha, project(alpha + rate * (1 - Q @ alpha), y, C)
        if np.abs(alpha - last).max() < 1e-3 * rate:
            break
    errors = y - decision_function(alpha, 0, y, K)
    free = (alpha > 1e-6 * C) & (alpha < (1 - 1e-6) * C)
    if free.any():
        return alpha, errors[free].mean()
    return alpha, errors[(alpha > C / 2) == (y > 0)].min()  # the top of the valid range


def decision_function(alpha, b, y_train, K):
    support = alpha > 0
    return b + (K[:, support] * alpha[support] * y_train[support]).sum(axis=1)
