"""A model-written right solution in plain loops, with SMO: it moves two alphas at a time."""

import math


def dot(first, second):
    total = 0.0
    for left, right in zip(first, second):
        total += left * right
    return total


def objective(w, b, X, y, C):
    total = 0.5 * dot(w, w)
    for row, label in zip(X, y):
        total += C * max(0, 1 - label * (dot(w, row) + b))
    return total


def subgradient(w, b, X, y, C):
    dw, db = list(w), 0
    for row, label in zip(X, y):
        if label * (dot(w, row) + b) < 1:
            db -= C * label
            for column in range(len(dw)):
                dw[column] -= C * label * row[column]
    return [dw, db]


def linear_kernel(A, B):
    return [[dot(a, b) for b in B] for a in A]


def polynomial_kernel(A, B, degree, gamma, coef0):
    return [[(gamma * dot(a, b) + coef0) ** degree for b in B] for a in A]


def rbf_kernel(A, B, gamma):
    return [[math.exp(-gamma * math.dist(a, b) ** 2) for b in B] for a in A]


def sigmoid_kernel(A, B, gamma, coef0):
    return [[math.tanh(gamma * value + coef0) for value in row] for row in linear_kernel(A, B)]


def fit_dual(K, y, C):
    rows = range(len(y))
    alpha = [0.0 for _ in rows]
    errors = [float(label) for label in y]  # each label minus its score without b

    def room(row, direction):
        return C - alpha[row] if y[row] == direction else alpha[row]

    while True:
        up = max((row for row in rows if room(row, 1) > 1e-12), key=lambda row: errors[row])
        down = min((row for row in rows if room(row, -1) > 1e-12), key=lambda row: errors[row])
        gap = errors[up] - errors[down]
        if gap < 0.005:
            return [alpha, (errors[up] + errors[down]) / 2]
        curvature = max(K[up][up] + K[down][down] - 2 * K[up][down], 1e-12)
        step = min(gap / curvature, room(up, 1), room(down, -1))
        alpha[up] += y[up] * step
        alpha[down] -= y[down] * step
        for row in rows:
            errors[row] -= step * (K[row][up] - K[row][down])


def decision_function(alpha, b, y_train, K):
    votes = [weight * label for weight, label in zip(alpha, y_train)]
    return [dot(votes, row) + b for row in K]
