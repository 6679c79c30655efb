"""A good student's answer, model-written from the stub alone."""

import numpy as np


def pairwise_distances(A, B, p=2):
    return (np.abs(A[:, None, :] - B[None, :, :]) ** p).sum(axis=2) ** (1 / p)


def nearest_neighbors(distances, k):
    return np.argsort(distances, axis=1, kind="stable")[:, :k]


def majority_vote(labels):
    values, counts = np.unique(labels, return_counts=True)
    return values[np.argmax(counts)]


def knn_predict(X_train, y_train, X_test, k=5, p=2):
    neighbors = nearest_neighbors(pairwise_distances(X_test, X_train, p), k)
    return np.array([majority_vote(y_train[row]) for row in neighbors])


def choose_k(X_train, y_train, X_val, y_val, ks):
    return max(sorted(ks), key=lambda k: np.mean(knn_predict(X_train, y_train, X_val, k) == y_val))
