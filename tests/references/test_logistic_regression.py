"""The reference agrees with scikit-learn, SciPy, finite differences and the classic figures."""

import numpy as np
import pytest
from scipy.optimize import approx_fprime
from scipy.special import expit, logit
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss

from support import classic_data, reference

ref = reference("01_logistic_regression")


@pytest.fixture(params=range(3))
def problem(request):
    rng = np.random.default_rng(request.param)
    X, theta = ref.add_intercept(rng.normal(size=(80, 3))), rng.normal(size=4)
    return theta, X, (rng.random(80) < expit(X @ theta)).astype(int)


def test_the_curves_agree_with_scipy():
    z = np.linspace(-12, 12, 25)
    np.testing.assert_allclose(ref.sigmoid(z), expit(z))
    np.testing.assert_allclose(ref.logit(expit(z)), logit(expit(z)), atol=1e-9)
    slopes = (expit(z + 1e-5) - expit(z - 1e-5)) / 2e-5
    np.testing.assert_allclose(ref.sigmoid_gradient(z), slopes, atol=1e-9)


def test_cost_and_gradient(problem):
    theta, X, y = problem
    assert ref.cost(theta, X, y) == pytest.approx(log_loss(y, expit(X @ theta)))
    nudged = approx_fprime(theta, ref.cost, 1e-7, X, y)
    np.testing.assert_allclose(ref.gradient(theta, X, y), nudged, atol=1e-6)


def test_both_fits_agree_with_scikit_learn(problem):
    _, X, y = problem
    model = LogisticRegression(C=np.inf, tol=1e-10).fit(X[:, 1:], y)
    best = np.r_[model.intercept_, model.coef_[0]]
    np.testing.assert_allclose(ref.fit(X, y), best, atol=2e-3)
    np.testing.assert_allclose(ref.gradient_descent(X, y, 2.0, 1000)[0], best, atol=2e-3)
    np.testing.assert_array_equal(ref.predict(best, X), model.predict(X[:, 1:]))
    odds = np.divide(*model.predict_proba(np.r_[np.zeros((1, 3)), np.eye(3)]).T[::-1])
    np.testing.assert_allclose(ref.odds_ratios(best), odds[1:] / odds[0])


def test_the_classic_exam_figures():
    data = classic_data("ex2data1.txt")
    X, y = ref.add_intercept(data[:, :2]), data[:, 2]
    theta = ref.fit(X, y)
    assert ref.cost(np.zeros(3), X, y) == pytest.approx(0.693147, abs=1e-6)
    assert ref.cost(theta, X, y) == pytest.approx(0.203498, abs=1e-6)
    np.testing.assert_allclose(theta, [-25.161334, 0.206232, 0.201472], rtol=1e-5)
    assert np.sum(ref.predict(theta, X) == y) == 89
