"""A model-written right solution: the expanded square, a heap, and running tallies for every k."""

import heapq
from statistics import multimode

import numpy as np


def pairwise_distances(A, B, p=2):
    if p != 2:
        return np.array([np.linalg.norm(B - a, ord=p, axis=1) for a in A])
    squares = (A**2).sum(axis=1)[:, None] - 2 * A @ B.T + (B**2).sum(axis=1)
    return np.sqrt(np.maximum(squares, 0))


def nearest_neighbors(distances, k):
    return np.array([heapq.nsmallest(k, range(len(row)), key=row.item) for row in distances])


def majority_vote(labels):
    return min(multimode(labels.tolist()))


def predictions_for_every_k(X_train, y_train, X_test, p):
    classes = np.unique(y_train)
    order = nearest_neighbors(pairwise_distances(X_test, X_train, p), len(X_train))
    tallies = np.cumsum(y_train[order][..., None] == classes, axis=1)
    return classes[tallies.argmax(axis=2)]


def knn_predict(X_train, y_train, X_test, k=5, p=2):
    return predictions_for_every_k(X_train, y_train, X_test, p)[:, k - 1]


def choose_k(X_train, y_train, X_val, y_val, ks):
    errors = (predictions_for_every_k(X_train, y_train, X_val, 2) != y_val[:, None]).mean(axis=0)
    candidates = np.sort(ks)
    return candidates[errors[candidates - 1].argmin()]
