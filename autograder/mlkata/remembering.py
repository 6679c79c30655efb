"""A class's first submissions all meet the same inputs, so those are worked out only once."""

import pickle
from collections.abc import Callable, Iterable
from copy import deepcopy
from functools import lru_cache, wraps
from types import ModuleType
from typing import Any

import numpy as np

# Pickles serve as keys and as copies here. None ever comes from a worker.
Frozen = bytes | ModuleType | tuple[tuple[int, ...], bytes]


def remembered(function: Callable[..., Any]) -> Callable[..., Any]:
    """For a slow function that never calls the student's code. Each call gets its own copy.

    A generator among the arguments moves on just as if the function had run.
    """

    @lru_cache(maxsize=1000)
    def answer(*frozen_args: Frozen, **frozen_kwargs: Frozen) -> tuple[Any, list[Any]]:
        args = [_thawed(each) for each in frozen_args]
        kwargs = {name: _thawed(each) for name, each in frozen_kwargs.items()}
        result = function(*args, **kwargs)
        return result, [rng.bit_generator.state for rng in _generators([*args, *kwargs.values()])]

    @wraps(function)
    def call(*args: Any, **kwargs: Any) -> Any:
        frozen_kwargs = {name: _frozen(each) for name, each in kwargs.items()}
        result, states = answer(*map(_frozen, args), **frozen_kwargs)
        for rng, state in zip(_generators([*args, *kwargs.values()]), states):
            rng.bit_generator.state = state
        return deepcopy(result)

    return call


def _frozen(value: Any) -> Frozen:
    """A module, such as the reference, stands for itself. Most values are arrays of floats."""
    if type(value) is np.ndarray and value.dtype == float and value.flags.c_contiguous:
        return value.shape, value.tobytes()  # several times quicker than pickling
    return value if isinstance(value, ModuleType) else pickle.dumps(value)


def _thawed(frozen: Frozen) -> Any:
    if isinstance(frozen, tuple):
        shape, data = frozen
        return np.frombuffer(data).reshape(shape).copy()
    return frozen if isinstance(frozen, ModuleType) else pickle.loads(frozen)


def _generators(values: Iterable[Any]) -> list[np.random.Generator]:
    return [each for each in values if isinstance(each, np.random.Generator)]
