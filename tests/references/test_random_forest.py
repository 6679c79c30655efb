import numpy as np
import pytest
from scipy import stats
from sklearn.datasets import make_classification
from sklearn.ensemble import RandomForestClassifier

from support import reference

ref = reference("08_random_forest")


def noisy_classes(rows):
    X, y = make_classification(
        rows, 9, n_informative=4, n_classes=3, flip_y=0.1, class_sep=1.5, random_state=0
    )
    return X, np.array(["willow", "ash", "oak"])[y]


def test_bootstrap_counts_are_binomial():
    m = 20_000
    counts = np.bincount(ref.bootstrap_indices(m, np.random.default_rng(0)), minlength=m)
    shares = np.bincount(counts)[:4] / m
    assert shares == pytest.approx(stats.binom.pmf(range(4), m, 1 / m), abs=0.015)


def test_out_of_bag_is_the_rest_of_the_rows():
    drawn = np.random.default_rng(1).integers(50, size=50)
    assert ref.out_of_bag(drawn, 50).tolist() == [row for row in range(50) if row not in drawn]


@pytest.mark.parametrize("trees", [1, 2, 6, 25])
def test_vote_is_scipys_mode(trees):
    predictions = np.random.default_rng(trees).choice([-4, 0, 3, 17], (trees, 80))
    assert np.array_equal(ref.vote(predictions), stats.mode(predictions).mode)


def test_forest_is_as_accurate_as_scikit_learns():
    X, y = noisy_classes(1200)
    ours = ref.RandomForest(40).fit(X[:200], y[:200]).predict(X[200:])
    forest = RandomForestClassifier(40, criterion="entropy", random_state=0)
    theirs = forest.fit(X[:200], y[:200]).predict(X[200:])
    assert np.mean(ours == theirs) > 0.9
    assert np.mean(ours == y[200:]) == pytest.approx(np.mean(theirs == y[200:]), abs=0.03)


def test_oob_accuracy_is_scikit_learns_oob_score():
    # Fully grown trees have pure leaves, so scikit-learn's mean probability is a count of votes.
    X, y = noisy_classes(150)
    forest = RandomForestClassifier(30, oob_score=True, random_state=0).fit(X, y)
    predictions = forest.classes_[[tree.predict(X).astype(int) for tree in forest.estimators_]]
    samples = np.array(forest.estimators_samples_)
    assert ref.oob_accuracy(predictions, samples, y) == pytest.approx(forest.oob_score_)
