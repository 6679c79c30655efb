"""A model-written right solution in plain loops, as a beginner might write it."""

import math

import numpy as np


def dot(a, b):
    total = 0.0
    for left, right in zip(a, b):
        total += left * right
    return total


def mean_absolute_error(y_true, y_pred):
    total = 0
    for true, predicted in zip(y_true, y_pred):
        total += abs(true - predicted)
    return total / len(y_true)


def root_mean_squared_error(y_true, y_pred):
    total = 0
    for true, predicted in zip(y_true, y_pred):
        total += (true - predicted) ** 2
    return math.sqrt(total / len(y_true))


def fit_ridge(X, y, alpha):
    rows = [[1.0, *row] for row in X]
    size = len(rows[0])
    system = [[0.0] * (size + 1) for _ in range(size)]
    for row, target in zip(rows, y):
        for i in range(size):
            for j, value in enumerate([*row, target]):
                system[i][j] += row[i] * value
    for i in range(1, size):
        system[i][i] += alpha
    for i in range(size):
        system[i] = [value / system[i][i] for value in system[i]]
        for k in range(size):
            if k != i:
                system[k] = [a - system[k][i] * b for a, b in zip(system[k], system[i])]
    return [[equation[-1] for equation in system[1:]], system[0][-1]]


def soft_threshold(z, t):
    if np.ndim(z) > 0:
        return [soft_threshold(value, t) for value in z]
    if z > t:
        return z - t
    if z < -t:
        return z + t
    return 0


def fit_elastic_net(X, y, alpha, l1_ratio):
    """Coordinate descent with no centring: the intercept is one more coordinate."""
    rows, m = X.tolist(), len(y)
    w, b = [0.0] * len(rows[0]), 0.0
    for _ in range(200):
        for j in reversed(range(len(w))):
            w[j], pull, size = 0.0, 0.0, 0.0
            for row, target in zip(rows, y.tolist()):
                pull += row[j] * (target - dot(row, w) - b) / m
                size += row[j] ** 2 / m
            if size > 0:
                w[j] = soft_threshold(pull, alpha * l1_ratio) / (size + alpha * (1 - l1_ratio))
        b = sum(target - dot(row, w) for row, target in zip(rows, y.tolist())) / m
    return [w, b]


def choose_alpha(X, y, alphas, scoring="squared"):
    best, lowest = None, math.inf
    for alpha in alphas:
        total = 0.0
        for i in range(len(y)):
            others = [k for k in range(len(y)) if k != i]
            w, b = fit_ridge(X[others], y[others], alpha)
            residual = y[i] - dot(X[i], w) - b
            total += residual**2 if scoring == "squared" else abs(residual)
        if total <= lowest:
            best, lowest = alpha, total
    return best
