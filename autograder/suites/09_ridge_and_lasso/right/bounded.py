"""A model-written right solution: ridge as padded least squares, and L-BFGS-B with bounds."""

import numpy as np
from scipy.optimize import minimize


def mean_absolute_error(y_true, y_pred):
    return (np.maximum(y_true, y_pred) - np.minimum(y_true, y_pred)).mean()


def root_mean_squared_error(y_true, y_pred):
    return np.hypot(np.std(y_true - y_pred), np.mean(y_true - y_pred))


def fit_ridge(X, y, alpha):
    m, n = X.shape
    padded = np.block([[X, np.ones((m, 1))], [alpha**0.5 * np.eye(n), np.zeros((n, 1))]])
    theta = np.linalg.lstsq(padded, np.append(y, np.zeros(n)))[0]
    return theta[:-1], theta[-1]


def soft_threshold(z, t):
    return np.where(z > t, z - t, np.where(z < -t, z + t, 0))


def fit_elastic_net(X, y, alpha, l1_ratio):
    """With w split into a positive and a negative part, the objective is smooth."""
    m, n = X.shape
    l1, l2 = alpha * l1_ratio, alpha * (1 - l1_ratio)

    def objective(theta):
        w = theta[:n] - theta[n:-1]
        errors = X @ w + theta[-1] - y
        slope = X.T @ errors / m + l2 * w
        value = errors @ errors / (2 * m) + l1 * theta[:-1].sum() + l2 * (w @ w) / 2
        return value, np.concatenate([l1 + slope, l1 - slope, [errors.mean()]])

    bounds = [(0, None)] * (2 * n) + [(None, None)]
    theta = minimize(objective, np.zeros(2 * n + 1), jac=True, method="L-BFGS-B", bounds=bounds).x
    return theta[:n] - theta[n:-1], theta[-1]


def choose_alpha(X, y, alphas, scoring="squared"):
    power = {"squared": 2, "absolute": 1}[scoring]
    totals = dict.fromkeys(sorted(alphas), 0.0)
    for i in range(len(y)):
        for alpha in totals:
            w, b = fit_ridge(np.delete(X, i, axis=0), np.delete(y, i), alpha)
            totals[alpha] += abs(X[i] @ w + b - y[i]) ** power
    return min(totals, key=totals.get)
