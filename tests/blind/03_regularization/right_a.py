"""A good student's answer, model-written from the stub alone."""

from itertools import combinations_with_replacement

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit


def polynomial_features(X, degree):
    columns = [
        X[:, list(factors)].prod(axis=1)
        for d in range(degree + 1)
        for factors in combinations_with_replacement(range(X.shape[1]), d)
    ]
    return np.column_stack(columns)


def norm(v, p):
    return np.sum(np.abs(v) ** p) ** (1 / p)


def regularized_cost(theta, X, y, lam):
    z = X @ theta
    return np.mean(np.logaddexp(0, z) - y * z) + lam / (2 * len(y)) * np.sum(theta[1:] ** 2)


def regularized_gradient(theta, X, y, lam):
    slope = X.T @ (expit(X @ theta) - y)
    slope[1:] += lam * theta[1:]
    return slope / len(y)


def fit(X, y, lam):
    start = np.zeros(X.shape[1])
    return minimize(regularized_cost, start, args=(X, y, lam), jac=regularized_gradient).x


def choose_lambda(X_train, y_train, X_val, y_val, lambdas):
    costs = [regularized_cost(fit(X_train, y_train, lam), X_val, y_val, 0) for lam in lambdas]
    return lambdas[np.argmin(costs)]
