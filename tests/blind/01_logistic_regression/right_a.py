"""A good student's answer, model-written from the stub alone."""

import numpy as np
from scipy.optimize import minimize


def sigmoid(z):
    return 1 / (1 + np.exp(-np.asarray(z, dtype=float)))


def sigmoid_gradient(z):
    s = sigmoid(z)
    return s * (1 - s)


def logit(p):
    p = np.asarray(p)
    return np.log(p / (1 - p))


def add_intercept(X):
    return np.column_stack([np.ones(len(X)), X])


def cost(theta, X, y):
    z = X @ theta
    return np.mean(np.logaddexp(0, z) - y * z)


def gradient(theta, X, y):
    return X.T @ (sigmoid(X @ theta) - y) / len(y)


def gradient_descent(X, y, learning_rate, steps):
    theta, history = np.zeros(X.shape[1]), np.zeros(steps)
    for i in range(steps):
        theta -= learning_rate * gradient(theta, X, y)
        history[i] = cost(theta, X, y)
    return theta, history


def fit(X, y):
    return minimize(cost, np.zeros(X.shape[1]), args=(X, y), jac=gradient).x


def predict(theta, X, threshold=0.5):
    return (sigmoid(X @ theta) >= threshold).astype(int)


def odds_ratios(theta):
    return np.exp(theta[1:])
