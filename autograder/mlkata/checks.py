"""What a suite's author imports. docs/authoring.md shows each in use."""

from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np

from mlkata.checking.compare import TOLERANCE, CheckFailed, as_array, is_sequence, matches

Function = TypeVar("Function", bound=Callable[..., Any])


def core(exercise: str) -> Callable[[Function], Function]:
    """Marks a check on ordinary input. Failing one earns nothing for the exercise."""
    return _marker(exercise, edge=False)


def edge(exercise: str) -> Callable[[Function], Function]:
    """Marks a check of an "Edge" case. Failing only these earns most of the points."""
    return _marker(exercise, edge=True)


def mistake(exercise: str, advice: str) -> Callable[[Function], Function]:
    """Marks a wrong solution in mistakes.py, which is read as text and never imported."""
    return lambda function: function


def _marker(exercise: str, edge: bool) -> Callable[[Function], Function]:
    def mark(function: Function) -> Function:
        vars(function).update(exercise=exercise, edge=edge)
        return function

    return mark


def expect(actual: Any, expected: Any, what: str = "", tolerance: float = TOLERANCE) -> None:
    """Fail unless the values match. `what` names `actual` if it is not the whole result."""
    if not matches(actual, expected, tolerance):
        raise CheckFailed(what=what, actual=actual, expected=expected, tolerance=tolerance)


def require(condition: Any, wanted: str, got: Any, tolerance: float = 0.01) -> None:
    """Fail unless a property holds. The student reads "expected `wanted`" and "got `got`".

    `got` is also what tells one known mistake from another, to within `tolerance`.
    """
    if not condition:
        raise CheckFailed(wanted=wanted, actual=got, tolerance=tolerance)


def numbers(value: Any, shape: tuple[int, ...], what: str = "") -> np.ndarray:
    """`value` as finite floats of this shape, safe to compute with. Fails if it is not."""
    array = as_array(value)
    if array.shape != shape or array.dtype.kind not in "biuf" or not np.isfinite(array).all():
        wanted = f"finite numbers, with shape {shape}" if shape else "one finite number"
        raise CheckFailed(what=what, wanted=wanted, actual=value, shape=shape)
    return array.astype(float)


def parts(value: Any, *names: str) -> tuple[Any, ...]:
    """`value` as a tuple with one part for each name. Fails if it is not."""
    if not is_sequence(value) or len(value) != len(names):
        raise CheckFailed(wanted=f"a tuple ({', '.join(names)})", actual=value)
    return tuple(value)
