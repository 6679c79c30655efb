"""A beginner's answer in loops and lists, model-written from the stub alone."""

import math

import numpy as np


def mean_absolute_error(y_true, y_pred):
    return sum(abs(y_true[i] - y_pred[i]) for i in range(len(y_true))) / len(y_true)


def root_mean_squared_error(y_true, y_pred):
    return math.sqrt(sum((y_true[i] - y_pred[i]) ** 2 for i in range(len(y_true))) / len(y_true))


def fit_ridge(X, y, alpha):
    A = np.array([[1, *row] for row in X])
    penalty = alpha * np.eye(len(A[0]))
    penalty[0][0] = 0
    theta = np.linalg.inv(A.T @ A + penalty) @ A.T @ y
    return list(theta[1:]), theta[0]


def soft_threshold(z, t):
    if np.ndim(z) > 0:
        return [soft_threshold(each, t) for each in z]
    if z > t:
        return z - t
    if z < -t:
        return z + t
    return 0


def fit_elastic_net(X, y, alpha, l1_ratio):
    m, n = X.shape
    w, b = [0.0] * n, 0.0
    for _ in range(5000):
        for j in range(n):
            if max(X[:, j]) == min(X[:, j]):
                continue
            pull, size = 0, 0
            for i in range(m):
                others = b
                for k in range(n):
                    if k != j:
                        others += X[i][k] * w[k]
                pull += X[i][j] * (y[i] - others) / m
                size += X[i][j] ** 2 / m
            w[j] = soft_threshold(pull, alpha * l1_ratio) / (size + alpha * (1 - l1_ratio))
        b = sum(y[i] - np.dot(X[i], w) for i in range(m)) / m
    return w, b


def choose_alpha(X, y, alphas, scoring="squared"):
    errors = []
    for alpha in alphas:
        predictions = []
        for i in range(len(y)):
            rows = [k for k in range(len(y)) if k != i]
            w, b = fit_ridge(X[rows], y[rows], alpha)
            predictions.append(np.dot(X[i], w) + b)
        if scoring == "squared":
            errors.append(root_mean_squared_error(y, predictions))
        else:
            errors.append(mean_absolute_error(y, predictions))
    return alphas[errors.index(min(errors))]
