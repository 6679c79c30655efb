"""One submission's workers: when one is started, reused and thrown away."""

from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from types import ModuleType
from typing import Self

from mlkata.checking.attempt import Attempt, attempt
from mlkata.checking.launch import Launcher
from mlkata.checking.remote import Loan, Remote
from mlkata.checking.suite import Check, Suite
from mlkata.checking.supervise import Died
from mlkata.errors import KitFault, NotGraded
from mlkata.files import Files, printable
from mlkata.worker.protocol import Facts, Skips


@dataclass(frozen=True)
class Secrets:
    """What grading has and a student's own check lacks."""

    reference: ModuleType
    reference_files: Files
    seed: int
    vouch: Callable[[str], None]  # raises KitFault unless the reference passes this exercise


class Runner:
    def __init__(
        self,
        launcher: Launcher,
        suite: Suite,
        checks: list[Check],
        files: Files,
        secrets: Secrets | None = None,
    ) -> None:
        self.launcher, self.suite, self.checks = launcher, suite, checks
        self.files, self.secrets = files, secrets
        self.skips = Skips()
        self.notes: list[str] = []
        self._remote: Remote | None = None
        self._reference: Remote | None = None
        self._remote_is_used = False
        self._facts: Facts | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._discard_remote()
        if self._reference:
            self._reference.close()

    def remote(self) -> Remote:
        """The module as the student wrote it, in a worker that is kept while all goes well."""
        if self._remote is None:
            self._remote, self._remote_is_used = self._load(), False
            self.notes = [printable(note, 300) for note in self._remote.loaded.notes[:20]]
        return self._remote

    def own_attempt(self, name: str) -> Attempt:
        remote, was_used = self.remote(), self._remote_is_used
        outcome = self._attempt(name, remote)
        if outcome.not_started:
            return outcome
        self._remote_is_used = True
        if outcome.failures and not (outcome.died or was_used or self._facts):
            self._facts = _ask_facts(remote)  # now, to save starting a worker for it
        if outcome.failures or remote.threads:
            self._discard_remote()
        if outcome.failures and was_used and not (outcome.died and outcome.died.timed_out):
            # An earlier exercise may have left something behind. Only a clean worker can say no.
            return self.own_attempt(name)
        return outcome

    def borrowing_attempt(self, name: str, borrowed: Sequence[str]) -> Attempt:
        secrets = self.secrets
        assert secrets is not None
        for other in borrowed:
            secrets.vouch(other)
        with closing(self._load(Loan(borrowed, lambda: self._lender(secrets)))) as remote:
            return self._attempt(name, remote)

    def _lender(self, secrets: Secrets) -> Remote:
        if self._reference is None or self._reference.worker.exit_code is not None:
            self._reference = Remote(self.launcher, self.suite, secrets.reference_files, Skips())
        self._reference.begin_check()
        return self._reference

    def _attempt(self, name: str, remote: Remote) -> Attempt:
        checks = [check for check in self.checks if check.exercise == name]
        if all(check.edge for check in checks):
            raise KitFault(f"{name} has no core check")
        if self.secrets:
            return attempt(checks, remote, self.secrets.reference, self.secrets.seed)
        return attempt(checks, remote)

    @property
    def facts(self) -> Facts:
        self._facts = self._facts or _ask_facts(self.remote())
        if self._facts is None:
            self._discard_remote()
            self._facts = Facts()
        return self._facts

    def _load(self, loan: Loan | None = None) -> Remote:
        python = None if self.secrets else self.suite.python
        try:
            return Remote(self.launcher, self.suite, self.files, self.skips, python, loan)
        except Died as death:
            raise NotGraded(f"{self.suite.module}.py never finishes loading: it {death}") from None

    def _discard_remote(self) -> None:
        if self._remote:
            self._remote.close()
        self._remote = None


def _ask_facts(remote: Remote) -> Facts | None:
    with suppress(Died):
        return remote.facts()
    return None
