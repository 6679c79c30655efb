"""The k-nearest-neighbours reference agrees with SciPy and scikit-learn."""

import numpy as np
import pytest
from scipy.spatial.distance import cdist
from scipy.stats import mode
from sklearn.model_selection import GridSearchCV, PredefinedSplit
from sklearn.neighbors import KNeighborsClassifier, NearestNeighbors

from support import reference

ref = reference("04_knn")


def problem(seed, classes=(-3, 4, 10)):
    rng = np.random.default_rng(seed)
    X, y = rng.normal(1, [1, 3, 0.5], (70, 3)), rng.choice(classes, 70)
    return X[:45], y[:45], X[45:], y[45:]


@pytest.mark.parametrize("p", [1, 1.5, 2, 7])
def test_distances_and_neighbors(p):
    X_train, _, X_test, _ = problem(0)
    distances = ref.pairwise_distances(X_test, X_train, p)
    np.testing.assert_allclose(distances, cdist(X_test, X_train, "minkowski", p=p))
    _, expected = NearestNeighbors(n_neighbors=6, p=p).fit(X_train).kneighbors(X_test)
    np.testing.assert_array_equal(ref.nearest_neighbors(distances, 6), expected)


def test_vote_is_the_smallest_mode():
    for labels in np.random.default_rng(1).integers(-2, 3, (30, 6)):
        assert ref.majority_vote(labels) == mode(labels).mode


@pytest.mark.parametrize("classes", [(-3, 4, 10), ("ox", "horse", "cat")])
@pytest.mark.parametrize(("k", "p"), [(1, 2), (4, 1), (5, 2), (12, 3), (45, 2)])
def test_predictions(classes, k, p):
    X_train, y_train, X_test, _ = problem(2, classes)
    expected = KNeighborsClassifier(k, p=p).fit(X_train, y_train).predict(X_test)
    np.testing.assert_array_equal(ref.knn_predict(X_train, y_train, X_test, k, p), expected)


@pytest.mark.parametrize("seed", range(4))
def test_choice_matches_a_grid_search(seed):
    X_train, y_train, X_val, y_val = problem(seed)
    ks, split = [9, 2, 15, 1, 6], PredefinedSplit([-1] * len(y_train) + [0] * len(y_val))
    search = GridSearchCV(KNeighborsClassifier(), {"n_neighbors": sorted(ks)}, cv=split)
    search.fit(np.vstack([X_train, X_val]), np.append(y_train, y_val))
    assert ref.choose_k(X_train, y_train, X_val, y_val, ks) == search.best_params_["n_neighbors"]


def test_lists_will_do_for_arrays():
    rows, labels = [[0], [1], [3], [9]], ["owl", "cat", "cat", "owl"]
    assert ref.knn_predict(rows, labels, [[0.2], [8]], 1).tolist() == ["owl", "owl"]
    assert ref.choose_k(rows, labels, [[0.2]], ["cat"], [3, 1]) == 3
