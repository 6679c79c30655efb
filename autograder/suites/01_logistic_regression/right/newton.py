"""A model-written right solution: the textbook sigmoid, overflow warning and all, and Newton."""

import numpy as np


def sigmoid(z):
    return 1 / (1 + np.exp(-z))


def sigmoid_gradient(z):
    return (1 - np.tanh(z / 2) ** 2) / 4


def logit(p):
    return np.log(p) - np.log1p(-p)


def add_intercept(X):
    return np.insert(X, 0, 1, axis=1)


def cost(theta, X, y):
    margins = (2 * y - 1) * (X @ theta)
    return np.logaddexp(0, -margins).mean()


def gradient(theta, X, y):
    return ((sigmoid(X @ theta) - y)[:, None] * X).mean(axis=0)


def gradient_descent(X, y, learning_rate, steps):
    path = [np.zeros(X.shape[1])]
    while len(path) <= steps:
        path.append(path[-1] - learning_rate * gradient(path[-1], X, y))
    return path[-1], [cost(theta, X, y) for theta in path[1:]]


def fit(X, y):
    theta = np.zeros(X.shape[1])
    for _ in range(12):
        hessian = X.T @ np.diag(sigmoid_gradient(X @ theta)) @ X / len(y)
        theta -= np.linalg.solve(hessian, gradient(theta, X, y))
    return theta


def predict(theta, X, threshold=0.5):
    return X @ theta >= logit(threshold)


def odds_ratios(theta):
    return np.delete(np.exp(theta), 0)
