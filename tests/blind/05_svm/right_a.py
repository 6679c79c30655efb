"""A typical good answer, model-written from the stub alone."""

import numpy as np
from scipy.optimize import minimize


def objective(w, b, X, y, C):
    return 0.5 * w @ w + C * np.maximum(0, 1 - y * (X @ w + b)).sum()


def subgradient(w, b, X, y, C):
    active = y * (X @ w + b) < 1
    return w - C * y[active] @ X[active], -C * y[active].sum()


def linear_kernel(A, B):
    return A @ B.T


def polynomial_kernel(A, B, degree, gamma, coef0):
    return (gamma * A @ B.T + coef0) ** degree


def rbf_kernel(A, B, gamma):
    return np.exp(-gamma * ((A[:, None] - B) ** 2).sum(axis=2))


def sigmoid_kernel(A, B, gamma, coef0):
    return np.tanh(gamma * A @ B.T + coef0)


def solve(K, y, C):
    Q = np.outer(y, y) * K
    return minimize(
        lambda a: a @ Q @ a / 2 - a.sum(),
        np.zeros(len(y)),
        jac=lambda a: Q @ a - 1,
        bounds=[(0, C)] * len(y),
        constraints={"type": "eq", "fun": lambda a: a @ y},
        method="SLSQP",
    ).x


def intercept(alpha, K, y, C):
    scores = K @ (alpha * y)
    free = (alpha > C / 100) & (alpha < C - C / 100)
    if free.any():
        return np.mean((y - scores)[free])
    return min(y - scores, key=lambda b: np.maximum(0, 1 - y * (scores + b)).sum())


def fit_dual(K, y, C):
    alpha = solve(K, y, C)
    return alpha, intercept(alpha, K, y, C)


def decision_function(alpha, b, y_train, K):
    return K @ (alpha * y_train) + b
