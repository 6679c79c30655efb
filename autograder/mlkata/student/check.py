"""Checks a student's own work, once or at every save."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Self

from mlkata.checking.launch import Launcher
from mlkata.errors import UserError
from mlkata.files import Files
from mlkata.results import Result
from mlkata.student.workspace import Workspace

if TYPE_CHECKING:
    from mlkata.checking.judge import Judge


class Checker:
    def __init__(self, workspaces: list[Workspace]) -> None:
        self.workspaces = workspaces
        self.launcher = Launcher(workspaces[0].suite.libraries(_code(workspaces[0])))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.launcher.close()

    def results(self, exercises: Sequence[str], keep_going: bool) -> list[Result]:
        """With `keep_going`, work that cannot be checked gets a record with the cause."""
        results = []
        for workspace in self.workspaces:
            try:
                with self.judge(workspace) as judge:
                    results.append(workspace.annotate(judge.result(exercises)))
            except (UserError, OSError) as error:
                if not keep_going:
                    raise
                suite = workspace.suite
                results.append(
                    Result(
                        assignment=suite.id, score=None, max_score=suite.max_score, cause=str(error)
                    )
                )
        return results

    def judge(self, workspace: Workspace) -> "Judge":
        # Imported late, so that NumPy loads here while the worker loads its own.
        from mlkata.checking.judge import Judge

        return Judge(self.launcher, workspace.suite, workspace.checks, workspace.files())


def saves(workspaces: list[Workspace]) -> Iterator[None]:
    """Yields at once, and then whenever the code has changed."""
    from watchfiles import watch

    checked = None
    folders = [workspace.code_folder for workspace in workspaces]
    # The timeout covers a save that comes before the watcher has started, or that it misses.
    events = watch(*folders, debounce=200, step=10, rust_timeout=1000, yield_on_timeout=True)
    while True:
        if (code := [_code(workspace) for workspace in workspaces]) != checked:
            checked = code
            yield
        next(events)


def _code(workspace: Workspace) -> Files:
    with suppress(UserError, OSError):  # the check itself will say what is wrong
        return workspace.code()
    return {}
