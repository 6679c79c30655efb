"""Lets plain `pytest` run the public checks, with the limits and messages of `mlkata check`."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import pytest

from mlkata.checking.attempt import run_check
from mlkata.checking.evidence import evidence
from mlkata.checking.judge import Judge
from mlkata.checking.launch import Launcher
from mlkata.checking.suite import checks_of
from mlkata.files import printable
from mlkata.student.workspace import Workspace

__all__ = ["judge", "pytest_pyfunc_call", "rng", "student"]


@pytest.fixture(scope="module")
def judge(request: pytest.FixtureRequest) -> Iterator[Judge]:
    workspace = Workspace(request.path.parents[1])
    with (
        Launcher() as launcher,
        Judge(launcher, workspace.suite, workspace.checks, workspace.files()) as judge,
    ):
        yield judge


@pytest.fixture
def student(judge: Judge) -> Judge:
    return judge


@pytest.fixture
def rng() -> None:
    """`run_check` supplies the generator, as it does the module."""


def pytest_pyfunc_call(pyfuncitem: Any) -> bool:
    judge: Judge = pyfuncitem.funcargs["judge"]
    result = judge.exercise(pyfuncitem.function.exercise)
    if result.status == "passed":
        return True
    if result.evidence and not result.timed_out:
        # The exercise fails, but does this check?
        (check, *_) = checks_of(pyfuncitem.function, hidden=False)
        parameters = {name: pyfuncitem.funcargs[name] for name in check.parameters}
        with judge:
            failure = run_check(replace(check, parameters=parameters), judge.remote())
        if failure is None:
            return True
        pytest.fail(printable(f"{result.advice}\n{evidence(failure, judge.facts)}"), pytrace=False)
    pytest.fail(result.message, pytrace=False)
