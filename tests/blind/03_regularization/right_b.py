"""A beginner's answer, model-written from the stub alone."""

import math


def polynomial_features(X, degree):
    products, newest = [[]], [[]]
    for _ in range(degree):
        longer = []
        for product in newest:
            for j in range(product[-1] if product else 0, len(X[0])):
                longer.append(product + [j])
        products += longer
        newest = longer
    return [[math.prod(row[j] for j in product) for product in products] for row in X]


def norm(v, p):
    total = 0
    for entry in v:
        total += abs(entry) if p == 1 else entry * entry
    return total if p == 1 else math.sqrt(total)


def score(theta, row):
    total = 0
    for j in range(len(row)):
        total += theta[j] * row[j]
    return total


def regularized_cost(theta, X, y, lam):
    total = 0
    for i in range(len(X)):
        z = score(theta, X[i])
        if y[i] == 1:
            z = -z
        total += z if z > 30 else math.log(1 + math.exp(z))
    for j in range(1, len(theta)):
        total += lam / 2 * theta[j] ** 2
    return total / len(X)


def regularized_gradient(theta, X, y, lam):
    result = []
    for j in range(len(theta)):
        total = 0
        for i in range(len(X)):
            total += (1 / (1 + math.exp(-score(theta, X[i]))) - y[i]) * X[i][j]
        if j > 0:
            total += lam * theta[j]
        result.append(total / len(X))
    return result


def fit(X, y, lam):
    theta = [0] * len(X[0])
    for _ in range(10000):
        slope = regularized_gradient(theta, X, y, lam)
        for j in range(len(theta)):
            theta[j] -= 0.1 * slope[j]
    return theta


def choose_lambda(X_train, y_train, X_val, y_val, lambdas):
    best, least = None, 1000000
    for lam in lambdas:
        cost = regularized_cost(fit(X_train, y_train, lam), X_val, y_val, 0)
        if cost < least:
            best, least = lam, cost
    return best
