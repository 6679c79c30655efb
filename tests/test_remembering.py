"""A remembered function gives just what the plain one would."""

from types import ModuleType

import numpy as np
import pytest

from mlkata.checks import remembered


def problem(reference, rng, rows):
    reference.runs += 1
    return reference.scale * rng.normal(size=rows), [int(rng.integers(9, dtype=np.uint32))]


def reference_with(scale):
    reference = ModuleType("reference")
    reference.scale, reference.runs = scale, 0
    return reference


@pytest.mark.parametrize("by_name", [False, True])
def test_results_and_later_draws_are_those_of_the_plain_function(by_name):
    def draws(function, reference, seed):
        rng = np.random.default_rng(seed)
        args, kwargs = ((), {"rng": rng, "rows": 3}) if by_name else ((rng, 3), {})
        return [function(reference, *args, **kwargs) for _ in range(2)], rng.random(3, np.float32)

    quick, references = remembered(problem), [reference_with(1), reference_with(5)]
    for seed in (1, 2, 1, 2):
        for reference in references:
            plain = draws(problem, reference_with(reference.scale), seed)
            np.testing.assert_equal(draws(quick, reference, seed), plain)
    assert [reference.runs for reference in references] == [4, 4]


def test_changing_a_result_or_an_argument_changes_no_later_result():
    same, given = remembered(lambda values: [values]), np.zeros(2)
    same(given)[0] += 1
    given += 2
    np.testing.assert_equal(same(np.zeros(2)), [np.zeros(2)])
    np.testing.assert_equal(same(given), [given])


def test_arrays_with_the_same_bytes_are_told_apart():
    def describe(array):
        return array.tolist(), array.dtype, array.flags.f_contiguous, array.flags.writeable

    quick, table = remembered(describe), np.zeros((2, 2))
    others = [np.zeros(4), table.T, table.astype(int), table.astype("f4"), np.zeros((0, 2))]
    for array in [table, *others, np.zeros(()), np.zeros(1)]:
        assert quick(array) == describe(array)
