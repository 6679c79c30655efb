"""A typical good answer, model-written from the stub alone."""

import numpy as np


def mean_absolute_error(y_true, y_pred):
    return np.abs(y_true - y_pred).mean()


def root_mean_squared_error(y_true, y_pred):
    return np.sqrt(np.mean((y_true - y_pred) ** 2))


def fit_ridge(X, y, alpha):
    Z = X - X.mean(axis=0)
    w = np.linalg.solve(Z.T @ Z + alpha * np.eye(X.shape[1]), Z.T @ (y - y.mean()))
    return w, y.mean() - X.mean(axis=0) @ w


def soft_threshold(z, t):
    return np.sign(z) * np.maximum(np.abs(z) - t, 0)


def descend(X, y, l1, l2, sweeps=1000):
    m, n = X.shape
    Z, centred, w = X - X.mean(axis=0), y - y.mean(), np.zeros(n)
    for _ in range(sweeps):
        before = w.copy()
        for j in np.flatnonzero(np.ptp(X, axis=0)):
            pull = Z[:, j] @ (centred - Z @ w + Z[:, j] * w[j]) / m
            w[j] = soft_threshold(pull, l1) / (Z[:, j] @ Z[:, j] / m + l2)
        if np.abs(w - before).max() < 1e-8:
            break
    return w, y.mean() - X.mean(axis=0) @ w


def fit_elastic_net(X, y, alpha, l1_ratio):
    return descend(X, y, alpha * l1_ratio, alpha * (1 - l1_ratio))


def held_out(X, y, alpha):
    residuals = []
    for i in range(len(y)):
        w, b = fit_ridge(np.delete(X, i, axis=0), np.delete(y, i), alpha)
        residuals.append(y[i] - X[i] @ w - b)
    return np.array(residuals)


def choose_alpha(X, y, alphas, scoring="squared"):
    loss = np.square if scoring == "squared" else np.abs
    return min(alphas, key=lambda alpha: loss(held_out(X, y, alpha)).mean())
