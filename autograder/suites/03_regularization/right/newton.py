"""A model-written right solution: tables of exponents, scipy.special and Newton's method."""

from itertools import product

import numpy as np
from scipy import linalg, special


def polynomial_features(X, degree):
    falling = product(range(degree, -1, -1), repeat=X.shape[1])
    exponents = sorted((each for each in falling if sum(each) <= degree), key=sum)
    return np.prod(X[:, None, :] ** np.array(exponents), axis=2)


def norm(v, p):
    return np.linalg.norm(v, p)


def penalty_matrix(size, lam):
    return lam * np.diag(np.arange(size) > 0)


def regularized_cost(theta, X, y, lam):
    likelihood = special.log_expit((2 * y - 1) * (X @ theta)).sum()
    return (theta @ penalty_matrix(len(theta), lam) @ theta / 2 - likelihood) / len(X)


def regularized_gradient(theta, X, y, lam):
    signs = 2 * y - 1
    pulls = signs / (1 + np.exp(signs * (X @ theta)))
    return (penalty_matrix(len(theta), lam) @ theta - X.T @ pulls) / len(X)


def fit(X, y, lam):
    theta = np.zeros(X.shape[1])
    for _ in range(15):
        p = special.expit(X @ theta)
        hessian = (X.T @ np.diag(p * (1 - p)) @ X + penalty_matrix(len(theta), lam)) / len(X)
        theta -= linalg.solve(hessian, regularized_gradient(theta, X, y, lam))
    return theta


def choose_lambda(X_train, y_train, X_val, y_val, lambdas):
    candidates = np.sort(lambdas)
    thetas = np.array([fit(X_train, y_train, lam) for lam in candidates])
    likelihoods = special.log_expit((2 * y_val - 1) * (thetas @ X_val.T)).sum(axis=1)
    return candidates[likelihoods.argmax()]
