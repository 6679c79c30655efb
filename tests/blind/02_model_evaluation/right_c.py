"""An unusual but valid answer, model-written from the stub alone."""

import math
import random
from fractions import Fraction

import numpy as np
import pandas as pd


def train_test_split(X, y, test_fraction, rng):
    rows = np.column_stack([X, y]).tolist()
    random.Random(rng.bytes(16)).shuffle(rows)
    size = math.ceil(len(y) * Fraction(test_fraction).limit_denominator(10_000))
    train, test = np.split(np.array(rows), [-size])
    return train[:, :-1], test[:, :-1], train[:, -1], test[:, -1]


def standardize(X_train, X_test):
    train = pd.DataFrame(X_train)
    scale = train.std(ddof=0).where(train.nunique() > 1, 1)
    return tuple(
        ((pd.DataFrame(X) - train.mean()) / scale).round(6).to_numpy() for X in (X_train, X_test)
    )


def one_hot(frame, column):
    values, codes = np.unique(frame[column].tolist(), return_inverse=True)
    names = [f"{column}_{value}" for value in values]
    flags = pd.DataFrame(np.eye(len(values))[codes], index=frame.index, columns=names)
    return frame.drop(columns=column).join(flags)


def confusion_matrix(y_true, y_pred):
    classes = sorted({*y_true, *y_pred})
    table = pd.crosstab(y_true, y_pred).reindex(index=classes, columns=classes, fill_value=0)
    return table.to_numpy(dtype=float)


def accuracy(y_true, y_pred):
    return round(1 - np.count_nonzero(y_true != y_pred) / y_true.size, 6)


def precision_recall(y_true, y_pred):
    with np.errstate(invalid="ignore"):
        return np.nan_to_num(y_true @ y_pred / np.array([y_pred.sum(), y_true.sum()]))


def k_fold(m, k):
    fold = np.sort(np.arange(m) % k)
    return tuple(
        (np.flatnonzero(fold != i).astype(np.uint32), np.flatnonzero(fold == i)) for i in range(k)
    )
