"""What a running notebook knows of the student's code."""

import sys
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from types import ModuleType

import msgspec

from mlkata.diagnosis.explainer import Explainer
from mlkata.files import Files, write_files
from mlkata.isolation.launch import Launcher
from mlkata.isolation.libraries import libraries
from mlkata.results import Result
from mlkata.scoring.suite import REPLAY_FILE, Replay, Suite
from mlkata.scoring.workers import Workers
from mlkata.student.kernel.print_limit import PRINT, limit_prints
from mlkata.student.prints import with_prints
from mlkata.student.workspace import Workspace
from mlkata.worker.loader import Loader
from mlkata.worker.protocol import Skips


class Session:
    """Remembers results and the loaded module until the code changes."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self._files: Files = {}
        self._module: ModuleType | None = None
        self._is_stale = False
        self.last_checked: str | None = None
        self._checked: set[str] = set()  # since the code changed
        self._assembled = TemporaryDirectory(prefix="mlkata-")
        self._launcher = Launcher(libraries(workspace.suite.allowed, workspace.files()))
        self.refresh()

    def outdate(self) -> None:
        """A cell is about to run, so the code may have changed."""
        self._is_stale = True

    def refresh(self) -> None:
        files, workspace = self.workspace.files(), self.workspace
        self._is_stale = False
        if not self._launcher.close.alive:  # an interrupt closed it
            self._launcher, self._files = Launcher(), {}
        if files != self._files:
            self._explainer = Explainer(
                Workers(self._launcher, workspace.suite, workspace.checks, files)
            )
            self._files, self._module, self._checked = files, None, set()

    def result(self, names: list[str]) -> Result:
        self.refresh()
        with self._explainer:
            return with_prints(self._explainer, self._explainer.result(names))

    def scores(self, names: Sequence[str] = ()) -> Result:
        """Quicker than `result`, since nothing is explained."""
        self.refresh()
        with self._explainer:
            return self._explainer.scorer.result(names)

    def is_repeat(self, name: str) -> bool:
        """Note that this exercise was checked. Had the same code been checked before?"""
        was_checked, self.last_checked = name in self._checked, name
        self._checked.add(name)
        return was_checked

    def usable(self, names: list[str]) -> list[str]:
        self.refresh()
        with self._explainer:
            return [name for name in names if self._explainer.scorer.exercise(name).usable]

    def module(self) -> ModuleType:
        if self._is_stale:
            self.refresh()
        if self._module is None:
            with self._explainer:
                self._explainer.workers.module()  # it finds any top-level line that never ends
            skips = self._explainer.workers.skips
            folder = self._code_folder()
            _forget(self._files)  # so that edited helper files are read again too
            self._module = _load_module(folder, self.workspace.suite, skips)
            if folder != self.workspace.code_folder:
                _forget(self._files)  # an ordinary import gives the saved file, without cells
        return self._module

    def _code_folder(self) -> Path:
        """Code from cells is written elsewhere, so that the student's files stay as they are."""
        if not (self.workspace.latest and self.workspace.latest.notebook is not None):
            return self.workspace.code_folder
        folder = Path(mkdtemp(dir=self._assembled.name))
        write_files(folder, self._files)
        return folder


class ReplaySession:
    """The notebook is being re-run for its figures, after grading has checked the module."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self._replay = msgspec.json.decode(
            (workspace.folder / REPLAY_FILE).read_bytes(), type=Replay
        )
        self._module: ModuleType | None = None

    def outdate(self) -> None:
        PRINT.reset()

    def result(self, names: list[str]) -> Result:
        return Result(assignment=self.workspace.suite.id, score=0, max_score=0)

    def usable(self, names: list[str]) -> list[str]:
        return [name for name in names if name in self._replay.usable]

    def module(self) -> ModuleType:
        if self._module is None:
            folder, suite = self.workspace.folder, self.workspace.suite
            self._module = _load_module(folder, suite, self._replay.skips)
        return self._module


class NotebookLoader(Loader):
    """Loads a student's files into the kernel, where their prints must not flood a cell."""

    def exec_module(self, module: ModuleType) -> None:
        limit_prints(module)
        super().exec_module(module)


def _forget(files: Files) -> None:
    for name in files:
        sys.modules.pop(name.removesuffix(".py").removesuffix("/__init__").replace("/", "."), None)


def _load_module(folder: Path, suite: Suite, skips: Skips) -> ModuleType:
    loader = NotebookLoader(folder.resolve(), suite.names, skips)
    sys.meta_path.insert(0, loader)
    try:
        return loader.load(suite.module)
    finally:
        sys.meta_path.remove(loader)
