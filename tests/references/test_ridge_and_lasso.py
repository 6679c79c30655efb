"""The ridge and lasso reference agrees with scikit-learn and with the conditions for a minimum."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.optimize import approx_fprime, minimize_scalar
from sklearn import metrics
from sklearn.linear_model import ElasticNet, Ridge, RidgeCV

from support import reference

ref = reference("09_ridge_and_lasso")


def problem(seed, rows=30, columns=6):
    rng = np.random.default_rng(seed)
    X = rng.normal(1, 1, (rows, columns)) + rng.normal(size=(rows, 1))
    X *= rng.uniform(0.5, 3, columns)
    return X, X[:, 0] - 2 * X[:, 1] + rng.normal(5, 2, rows)


def test_errors_match_scikit_learn():
    pair = np.random.default_rng(0).normal(size=(2, 25)).tolist()
    assert_allclose(ref.mean_absolute_error(*pair), metrics.mean_absolute_error(*pair))
    assert_allclose(ref.root_mean_squared_error(*pair), metrics.root_mean_squared_error(*pair))


@pytest.mark.parametrize("rows", [4, 30])
@pytest.mark.parametrize("alpha", [0.01, 3, 500])
def test_ridge_matches_scikit_learn(rows, alpha):
    X, y = problem(1, rows)
    w, b = ref.fit_ridge(X.tolist(), y.tolist(), alpha)
    model = Ridge(alpha).fit(X, y)
    assert_allclose([*w, b], [*model.coef_, model.intercept_], atol=1e-9)


def test_the_ridge_objective_is_flat_at_the_fit():
    X, y = problem(2)

    def objective(theta):
        return np.sum((y - X @ theta[:-1] - theta[-1]) ** 2) + 3 * np.sum(theta[:-1] ** 2)

    assert_allclose(approx_fprime(np.append(*ref.fit_ridge(X, y, 3)), objective), 0, atol=1e-4)


@pytest.mark.parametrize("z", [-3, -0.4, 0, 0.69, 2.5])
def test_soft_threshold_solves_the_lasso_of_one_weight(z):
    best = minimize_scalar(lambda w: (w - z) ** 2 / 2 + 0.7 * abs(w)).x
    assert_allclose(ref.soft_threshold(z, 0.7), best, atol=1e-6)


@pytest.mark.parametrize("rows", [5, 30])
@pytest.mark.parametrize(("alpha", "l1_ratio"), [(0.3, 1), (2, 1), (1, 0.4), (100, 0.9)])
def test_elastic_net_matches_scikit_learn(rows, alpha, l1_ratio):
    X, y = problem(3, rows)
    w, b = ref.fit_elastic_net(X.tolist(), y.tolist(), alpha, l1_ratio)
    model = ElasticNet(alpha, l1_ratio=l1_ratio, tol=1e-12, max_iter=100_000).fit(X, y)
    assert_allclose([*w, b], [*model.coef_, model.intercept_], atol=1e-4)
    assert_array_equal(w == 0, model.coef_ == 0)


def test_elastic_net_without_l1_is_ridge():
    X, y = problem(4)
    expected = np.append(*ref.fit_ridge(X, y, 0.2 * len(y)))
    assert_allclose(np.append(*ref.fit_elastic_net(X, y, 0.2, 0)), expected, atol=1e-5)


@pytest.mark.parametrize("l1_ratio", [0, 0.5, 1])
def test_a_constant_column_gets_no_weight(l1_ratio):
    X, y = problem(5)
    X[:, 2] = 0.1
    assert ref.fit_elastic_net(X, y, 0.3, l1_ratio)[0][2] == 0


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("scoring", ["squared", "absolute"])
def test_choose_alpha_matches_ridge_cv(seed, scoring):
    X, y = problem(seed, rows=12)
    alphas = np.geomspace(0.03, 100, 12).tolist()
    model = RidgeCV(alphas, scoring=f"neg_mean_{scoring}_error").fit(X, y)
    assert ref.choose_alpha(X, y, alphas, scoring) == model.alpha_
