import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.stats import beta, binom, norm
from sklearn.dummy import DummyClassifier
from sklearn.naive_bayes import CategoricalNB, GaussianNB

from support import reference

ref = reference("06_naive_bayes")
LABELS = [[-4, 7], ["oak", "ash", "elm", "yew"]]


def assert_same_model(ours, theirs, X, y, new):
    ours, theirs = ours.fit(X, y), theirs.fit(X, y)
    assert_allclose(ours.predict_proba(new), theirs.predict_proba(new), atol=1e-9)
    assert_array_equal(ours.predict(new), theirs.predict(new))


def test_posterior_of_a_coin_is_the_conjugate_beta():
    biases = np.linspace(0.01, 0.99, 99)
    prior, expected = beta.pdf(biases, 2, 3), beta.pdf(biases, 2 + 7, 3 + 4)
    actual = ref.posterior(prior / prior.sum(), binom.pmf(7, 11, biases))
    assert_allclose(actual, expected / expected.sum())


@pytest.mark.parametrize("labels", LABELS)
def test_priors_agree_with_scikit_learn(labels):
    y = np.random.default_rng(0).choice(labels, 51)
    theirs = DummyClassifier().fit(np.zeros((51, 1)), y)
    classes, priors = ref.class_priors(y)
    assert_array_equal(classes, theirs.classes_)
    assert_allclose(priors, theirs.class_prior_)


def test_log_pdf_agrees_with_scipy():
    rng = np.random.default_rng(1)
    x, mean, variance = rng.normal(0, 100, (9, 1)), rng.normal(size=5), np.logspace(-9, 3, 5)
    assert_allclose(ref.gaussian_log_pdf(x, mean, variance), norm.logpdf(x, mean, variance**0.5))


def test_functions_take_lists():
    assert_allclose(ref.posterior([0.5, 0.5], [1, 3]), [0.25, 0.75])
    assert_allclose(ref.class_priors(["b", "a", "b", "b"])[1], [0.25, 0.75])
    assert_allclose(ref.gaussian_log_pdf([0, 1], [1, 1], [4, 9]), norm.logpdf([0, 1], 1, [2, 3]))


@pytest.mark.parametrize("labels", LABELS)
@pytest.mark.parametrize("columns", [1, 4, 1000])
def test_gaussian_agrees_with_scikit_learn(labels, columns):
    rng = np.random.default_rng(columns)
    X = rng.normal(1, 1, (80, columns)) * np.logspace(-1, 4, columns)  # so that the floor matters
    assert_same_model(ref.GaussianNB(), GaussianNB(), X[:60], rng.choice(labels, 60), X[60:])


@pytest.mark.parametrize("labels", LABELS)
@pytest.mark.parametrize(("columns", "alpha"), [(4, 1.0), (6, 0.1), (1000, 2.5)])
def test_categorical_agrees_with_scikit_learn(labels, columns, alpha):
    rng = np.random.default_rng(columns)
    sizes = rng.integers(2, 12, columns)
    X, y = rng.integers(0, sizes, (45, columns)).astype(float), rng.choice(labels, 25)
    theirs = CategoricalNB(alpha=alpha, min_categories=sizes)
    assert_same_model(ref.CategoricalNB(sizes.tolist(), alpha), theirs, X[:25], y, X[25:])
