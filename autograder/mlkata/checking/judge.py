"""Scores one submission, exercise by exercise. The same code serves a student and a class."""

import inspect
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from types import ModuleType
from typing import Self

from mlkata.checking.attempt import Attempt, attempt
from mlkata.checking.explain import Explanation, explain, explain_blocked, explain_missing
from mlkata.checking.launch import Launcher
from mlkata.checking.remote import Loan, Remote
from mlkata.checking.suite import Check, Exercise, Suite
from mlkata.checking.supervise import Died
from mlkata.errors import KitFault, NotGraded
from mlkata.files import Files, printable
from mlkata.results import ExerciseResult, Result, Status
from mlkata.worker.protocol import Facts, Skips


@dataclass(frozen=True)
class Secrets:
    """What grading has and a student's own check lacks."""

    reference: ModuleType
    reference_files: Files
    seed: int
    vouch: Callable[[str], None]  # raises KitFault unless the reference passes this exercise


class Judge:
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
        self._results: dict[str, ExerciseResult] = {}
        self._remote: Remote | None = None
        self._remote_is_used = False
        self._facts: Facts | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._discard_remote()

    def result(self, names: Sequence[str] = ()) -> Result:
        exercises = [self.exercise(name) for name in dict.fromkeys(names or self.suite.names)]
        return Result(
            assignment=self.suite.id,
            score=round(sum(exercise.score for exercise in exercises), 6),
            max_score=sum(exercise.max_score for exercise in exercises),
            exercises=exercises,
            notes=list(self.notes),
        )

    def exercise(self, name: str) -> ExerciseResult:
        if name not in self._results:
            self._results[name] = self._judge(self.suite.exercise(name))
        return self._results[name]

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

    def _judge(self, exercise: Exercise) -> ExerciseResult:
        name = exercise.name
        if (nearest := self.remote().loaded.missing.get(name)) is not None:
            status: Status = "failed" if nearest else "not_started"
            return _result(exercise, status, 0, explain_missing(name, nearest, self.suite))

        # An endless loop is waited for once, not again by each exercise that calls it.
        endless = {other for other, result in self._results.items() if result.timed_out}
        is_doomed = endless and endless.intersection(self._builds_on(name))
        own = None if is_doomed else self.own_attempt(name)
        if own and (not own.failures or own.not_started):
            return self._scored(exercise, own, usable=own.core_passed)
        wrong = [each for each in self._builds_on(name) if self.exercise(each).status != "passed"]
        if self.secrets:
            return self._charged_once(exercise, own, wrong, self.secrets)
        return self._blamed_in_order(exercise, own, wrong)

    def _blamed_in_order(
        self, exercise: Exercise, own: Attempt | None, wrong: list[str]
    ) -> ExerciseResult:
        """At home there is no reference to lend, so say which exercise to fix first."""
        if own and not own.core_passed:  # an edge case below cannot explain this
            wrong = [each for each in wrong if not self.exercise(each).usable]
        if own and not wrong:
            return self._scored(exercise, own, usable=own.core_passed)
        credit = own.credit(self.suite.edge_credit) if own else 0
        explanation = explain_blocked(wrong[0], own, self.facts)
        return _result(exercise, "failed", credit, explanation, bool(own and own.core_passed))

    def _charged_once(
        self, exercise: Exercise, own: Attempt | None, wrong: list[str], secrets: Secrets
    ) -> ExerciseResult:
        """Try again with the reference standing in, and keep the best."""
        best, borrowed = own, []
        # First for all that this builds on. Then for the wrong ones only, in case the student
        # calls a right function of theirs in a way that the reference's does not allow.
        choices = [tuple(self._builds_on(exercise.name)), tuple(wrong)] if wrong else []
        for names in dict.fromkeys(choices):
            for name in names:
                secrets.vouch(name)
            with closing(self._load(Loan(names, secrets.reference_files))) as remote:
                retry = self._attempt(exercise.name, remote)
            if best is None or retry.credit(0.5) >= best.credit(0.5):
                best, borrowed = retry, wrong
            if not retry.failures or retry.died:
                break
        assert best is not None
        result = self._scored(exercise, best, usable=bool(own and own.core_passed))
        result.borrowed = borrowed
        return result

    def _scored(self, exercise: Exercise, outcome: Attempt, usable: bool) -> ExerciseResult:
        if not outcome.failures:
            return _result(exercise, "passed", 1, Explanation(), usable=usable)
        if outcome.not_started:
            return _result(
                exercise, "not_started", 0, explain(exercise, outcome, Facts(), self.suite)
            )
        if self.secrets:
            self.secrets.vouch(exercise.name)
        explanation = explain(exercise, outcome, self.facts, self.suite)
        result = _result(exercise, "failed", outcome.credit(self.suite.edge_credit), explanation)
        result.timed_out = bool(outcome.died and outcome.died.timed_out)
        result.usable = usable and not outcome.died
        return result

    def _builds_on(self, name: str) -> list[str]:
        """Earlier exercises only: a later one, such as `best_split`, may hold this one's answer."""
        earlier = self.suite.names[: self.suite.names.index(name)]
        used = [other for other in earlier if other in self.facts.uses.get(name, [])]
        if secrets := self.secrets:  # a class cannot answer from another process
            return [
                other for other in used if not inspect.isclass(getattr(secrets.reference, other))
            ]
        return used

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


def _result(
    exercise: Exercise, status: Status, credit: float, told: Explanation, usable: bool = False
) -> ExerciseResult:
    advice, evidence = printable(told.advice), printable(told.evidence, 4000)
    return ExerciseResult(
        name=exercise.name,
        status=status,
        score=round(exercise.points * float(credit), 6),
        max_score=float(exercise.points),
        mistake=told.mistake,
        pattern=told.pattern,
        message="\n".join(filter(None, [advice, evidence])),
        advice=advice,
        evidence=evidence,
        usable=usable,
    )
