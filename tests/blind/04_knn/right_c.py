"""An unusual but valid answer, model-written from the stub alone."""

import heapq

import numpy as np
import pandas as pd


def pairwise_distances(A, B, p=2):
    if p == 2:
        squares = (A * A).sum(1)[:, None] + (B * B).sum(1) - 2 * A @ B.T
        return np.sqrt(np.maximum(squares, 0))
    return np.column_stack([np.linalg.norm(A - b, ord=p, axis=1) for b in B])


def nearest_neighbors(distances, k):
    rows = [heapq.nsmallest(k, range(len(row)), key=row.__getitem__) for row in distances]
    return np.array(rows, dtype=np.uint32)


def majority_vote(labels):
    return pd.Series(labels).mode().iloc[0]


def knn_predict(X_train, y_train, X_test, k=5, p=2):
    near = nearest_neighbors(pairwise_distances(X_test, X_train, p), k)
    return pd.DataFrame(y_train[near]).apply(majority_vote, axis=1).to_numpy()


def choose_k(X_train, y_train, X_val, y_val, ks):
    errors = pd.Series({k: (knn_predict(X_train, y_train, X_val, k) != y_val).sum() for k in ks})
    return errors.sort_index().idxmin()
