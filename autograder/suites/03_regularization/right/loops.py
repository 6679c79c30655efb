"""A model-written right solution in plain loops, as a beginner might write it."""

import math


def score(theta, row):
    total = 0.0
    for weight, value in zip(theta, row):
        total += weight * value
    return total


def sigmoid(z):
    if z >= 0:
        return 1 / (1 + math.exp(-z))
    return math.exp(z) / (1 + math.exp(z))


def polynomial_features(X, degree):
    table = []
    for row in X:
        # Each product remembers its last factor, and grows only by that one or a later one.
        values, newest = [1], [(1, 0)]
        for _ in range(degree):
            longer = []
            for value, last in newest:
                for column in range(last, len(row)):
                    longer.append((value * row[column], column))
                    values.append(value * row[column])
            newest = longer
        table.append(values)
    return table


def norm(v, p):
    total = 0
    for value in v:
        total += abs(value) if p == 1 else value * value
    return total if p == 1 else math.sqrt(total)


def regularized_cost(theta, X, y, lam):
    total = 0.0
    for row, label in zip(X, y):
        against = score(theta, row) * (-1 if label == 1 else 1)
        total += max(against, 0) + math.log(1 + math.exp(-abs(against)))
    for column in range(1, len(theta)):
        total += lam * theta[column] ** 2 / 2
    return total / len(y)


def regularized_gradient(theta, X, y, lam):
    slopes = [0.0] + [lam * weight for weight in theta[1:]]
    for row, label in zip(X, y):
        residual = sigmoid(score(theta, row)) - label
        for column in range(len(theta)):
            slopes[column] += residual * row[column]
    return [slope / len(y) for slope in slopes]


def fit(X, y, lam):
    theta, rate = [0.0] * len(X[0]), 1 / (1 + lam / len(y))
    for _ in range(300):
        slopes = regularized_gradient(theta, X, y, lam)
        if norm(slopes, 2) < 0.003:  # sloppy, but within the tolerance
            break
        theta = [weight - rate * slope for weight, slope in zip(theta, slopes)]
    return theta


def choose_lambda(X_train, y_train, X_val, y_val, lambdas):
    best, least = None, math.inf
    for lam in lambdas:
        cost = regularized_cost(fit(X_train, y_train, lam), X_val, y_val, 0)
        if cost <= least:
            best, least = lam, cost
    return best
