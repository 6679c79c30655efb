"""The SVM reference agrees with scikit-learn and with finite differences."""

import numpy as np
import pytest
from scipy.optimize import approx_fprime
from sklearn.metrics import hinge_loss, pairwise
from sklearn.svm import SVC

from support import reference

ref = reference("05_svm")


def overlapping_classes(seed):
    rng = np.random.default_rng(seed)
    y = rng.permutation(np.repeat([-1, 1], [17, 13]))
    return rng.normal(0.3, 1, (30, 3)) + 0.6 * y[:, np.newaxis], y


@pytest.mark.parametrize("seed", range(3))
def test_objective_and_its_slopes(seed):
    X, y = overlapping_classes(seed)
    point = np.random.default_rng(seed).normal(size=4)
    w, b = point[:3], point[3]
    expected = w @ w / 2 + 2.5 * len(y) * hinge_loss(y, X @ w + b)
    assert ref.objective(w, b, X, y, 2.5) == pytest.approx(expected)
    nudged = approx_fprime(point, lambda at: ref.objective(at[:3], at[3], X, y, 2.5))
    assert np.append(*ref.subgradient(w, b, X, y, 2.5)) == pytest.approx(nudged, abs=1e-4)


@pytest.mark.parametrize(
    ("name", "settings"),
    [
        ("linear_kernel", {}),
        ("polynomial_kernel", {"degree": 3, "gamma": 0.4, "coef0": 1.5}),
        ("rbf_kernel", {"gamma": 0.4}),
        ("sigmoid_kernel", {"gamma": 0.4, "coef0": -0.5}),
    ],
)
def test_kernels_on_arrays_and_lists(name, settings):
    A, B = overlapping_classes(0)[0], overlapping_classes(1)[0][:7]
    expected = getattr(pairwise, name)(A, B, **settings)
    assert getattr(ref, name)(A, B, **settings) == pytest.approx(expected)
    assert getattr(ref, name)(A.tolist(), B.tolist(), **settings) == pytest.approx(expected)


@pytest.mark.parametrize("C", [0.01, 0.7, 10])
@pytest.mark.parametrize("kernel", ["linear", "rbf"])
def test_fit_dual_closes_the_duality_gap(kernel, C):
    X, y = overlapping_classes(2)
    K = pairwise.pairwise_kernels(X, metric=kernel)
    alpha, b = ref.fit_dual(K, y, C)
    assert alpha.min() > -1e-9 and alpha.max() < C + 1e-9 and abs(alpha @ y) < 1e-9
    penalty = (alpha * y) @ K @ (alpha * y) / 2
    primal = penalty + C * len(y) * hinge_loss(y, ref.decision_function(alpha, b, y, K))
    assert alpha.sum() - penalty == pytest.approx(primal, rel=1e-3)


@pytest.mark.parametrize("seed", range(3))
def test_scores_match_svc(seed):
    (X, y), (unseen, _) = overlapping_classes(seed), overlapping_classes(seed + 10)
    alpha, b = ref.fit_dual(ref.rbf_kernel(X, X, 0.5), y, 3)
    scores = ref.decision_function(alpha, b, y, ref.rbf_kernel(unseen, X, 0.5))
    expected = SVC(C=3, gamma=0.5, tol=1e-8).fit(X, y).decision_function(unseen)
    assert scores == pytest.approx(expected, abs=1e-3)
