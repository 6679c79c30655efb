"""A beginner's answer in loops and lists, model-written from the stub alone."""

import math
import random


def dot(a, b):
    total = 0
    for i in range(len(a)):
        total += a[i] * b[i]
    return total


def objective(w, b, X, y, C):
    total = dot(w, w) / 2
    for i in range(len(y)):
        total += C * max(0, 1 - y[i] * (dot(w, X[i]) + b))
    return total


def subgradient(w, b, X, y, C):
    dw, db = list(w), 0
    for i in range(len(y)):
        if y[i] * (dot(w, X[i]) + b) < 1:
            db -= C * y[i]
            for j in range(len(w)):
                dw[j] -= C * y[i] * X[i][j]
    return dw, db


def linear_kernel(A, B):
    return [[dot(a, b) for b in B] for a in A]


def polynomial_kernel(A, B, degree, gamma, coef0):
    return [[math.pow(gamma * dot(a, b) + coef0, degree) for b in B] for a in A]


def rbf_kernel(A, B, gamma):
    return [[math.exp(-gamma * math.dist(a, b) ** 2) for b in B] for a in A]


def sigmoid_kernel(A, B, gamma, coef0):
    return [[math.tanh(gamma * dot(a, b) + coef0) for b in B] for a in A]


def fit_dual(K, y, C):
    m = len(y)
    alpha = [0.0] * m
    for _ in range(10000):
        i, j = random.sample(range(m), 2)
        slope = y[i] - y[j]
        for k in range(m):
            slope -= alpha[k] * y[k] * (K[i][k] - K[j][k])
        step = slope / max(K[i][i] + K[j][j] - 2 * K[i][j], 1e-12)
        for k, sign in [(i, y[i]), (j, -y[j])]:
            step = (min(C, max(0, alpha[k] + sign * step)) - alpha[k]) * sign
        alpha[i] += y[i] * step
        alpha[j] -= y[j] * step
    scores = decision_function(alpha, 0, y, K)
    best_b, best_loss = 0, math.inf
    for hundredths in range(-3000, 3001):
        b = hundredths / 100
        loss = sum(max(0, 1 - y[i] * (scores[i] + b)) for i in range(m))
        if loss < best_loss:
            best_b, best_loss = b, loss
    return alpha, best_b


def decision_function(alpha, b, y_train, K):
    signed = [alpha[j] * y_train[j] for j in range(len(alpha))]
    return [dot(signed, row) + b for row in K]
