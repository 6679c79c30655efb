"""An unusual but valid answer, model-written from the stub alone."""

import numpy as np
import pandas as pd
from scipy.special import logsumexp, softmax


def posterior(prior, likelihood):
    with np.errstate(divide="ignore"):
        return softmax(np.log(prior) + np.log(likelihood))


def class_priors(y):
    shares = pd.Series(y).value_counts(normalize=True).sort_index()
    return shares.index.to_numpy(), shares.to_numpy().round(7)


def gaussian_log_pdf(x, mean, variance):
    z = np.subtract(x, mean) / np.sqrt(variance)
    return np.asarray(-(z * z + np.log(variance) + 1.8378771) / 2)


class GaussianNB:
    def fit(self, X, y):
        groups = pd.DataFrame(X).groupby(y)
        self._mean = groups.mean()
        self._var = groups.var(ddof=0) + np.var(X, axis=0).max() / 1e9
        self._size = groups.size()
        return self

    def _joint(self, X):
        return pd.DataFrame(
            {
                c: np.log(size)
                + gaussian_log_pdf(
                    X, self._mean.loc[c].to_numpy(), self._var.loc[c].to_numpy()
                ).sum(1)
                for c, size in self._size.items()
            }
        )

    def predict_proba(self, X):
        return softmax(self._joint(X).to_numpy(), axis=1)

    def predict(self, X):
        return self._joint(X).idxmax(axis=1).to_numpy()


class CategoricalNB:
    def __init__(self, n_categories, alpha=1.0):
        self._sizes = np.array(n_categories)
        self._alpha = alpha

    def _one_hot(self, X):
        return np.hstack([np.eye(n)[X[:, j].astype(int)] for j, n in enumerate(self._sizes)])

    def fit(self, X, y):
        self._classes, self._priors = class_priors(y)
        member = pd.get_dummies(y).to_numpy(float)
        totals = member.sum(0) + self._alpha * np.repeat(self._sizes, self._sizes)[:, None]
        self._weights = np.log(self._one_hot(X).T @ member + self._alpha) - np.log(totals)
        return self

    def predict_proba(self, X):
        joint = self._one_hot(X) @ self._weights + np.log(self._priors)
        return np.exp(joint - logsumexp(joint, axis=1, keepdims=True))

    def predict(self, X):
        return self._classes[self.predict_proba(X).argmax(1)]
