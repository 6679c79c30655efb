"""A model-written right solution: the SVD for ridge, FISTA, and leave-one-out with no refits."""

import numpy as np


def mean_absolute_error(y_true, y_pred):
    return np.linalg.norm(y_pred - y_true, 1) / y_true.size


def root_mean_squared_error(y_true, y_pred):
    return np.linalg.norm(y_pred - y_true) / y_true.size**0.5


def fit_ridge(X, y, alpha):
    U, s, Vt = np.linalg.svd(X - X.mean(axis=0), full_matrices=False)
    w = Vt.T @ (s / (s**2 + alpha) * (U.T @ (y - y.mean())))
    return w, (y - X @ w).mean()


def soft_threshold(z, t):
    return z - np.clip(z, -t, t)


def fit_elastic_net(X, y, alpha, l1_ratio):
    A = X - X.mean(axis=0)
    hessian = A.T @ A / len(y) + alpha * (1 - l1_ratio) * np.eye(X.shape[1])
    pull = A.T @ y / len(y)
    step = 1 / (np.linalg.norm(hessian, 2) + 0.1)
    w = ahead = np.zeros(X.shape[1])
    for k in range(300):
        last = w
        w = soft_threshold(ahead - step * (hessian @ ahead - pull), step * alpha * l1_ratio)
        ahead = w + k / (k + 3) * (w - last)
    return w, (y - X @ w).mean()


def choose_alpha(X, y, alphas, scoring="squared"):
    U, s, _ = np.linalg.svd(X - X.mean(axis=0), full_matrices=False)
    errors = []
    for alpha in alphas:
        hat = (U * s**2 / (s**2 + alpha)) @ U.T + 1 / len(y)
        residuals = (y - hat @ y) / (1 - hat.diagonal())
        errors.append(np.linalg.norm(residuals, 2 if scoring == "squared" else 1))
    return np.array(alphas)[np.argmin(errors)]
