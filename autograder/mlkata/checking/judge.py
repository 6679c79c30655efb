"""Scores one submission, exercise by exercise. The same code serves a student and a class."""

import inspect
from collections.abc import Iterator, Sequence
from functools import cached_property

from mlkata.checking.attempt import Attempt
from mlkata.checking.explain import Explanation, explain, explain_blocked, explain_missing
from mlkata.checking.runner import Runner
from mlkata.checking.suite import Exercise
from mlkata.files import printable
from mlkata.results import ExerciseResult, Result, Status
from mlkata.worker.protocol import Facts


class Judge(Runner):
    @cached_property
    def _results(self) -> dict[str, ExerciseResult]:
        return {}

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

    def _judge(self, exercise: Exercise) -> ExerciseResult:
        name = exercise.name
        if (nearest := self.remote().loaded.missing.get(name)) is not None:
            status: Status = "failed" if nearest else "not_started"
            return _result(exercise, status, 0, explain_missing(name, nearest, self.suite))

        if self.secrets:
            return self._charged_once(exercise)
        return self._blamed_in_order(exercise)

    def _blamed_in_order(self, exercise: Exercise) -> ExerciseResult:
        """At home there is no reference to lend, so say which exercise to fix first."""
        name = exercise.name
        own = None if self._calls_endless_loop(name) else self.own_attempt(name)
        if own and (not own.failures or own.not_started):
            return self._scored(exercise, own, usable=own.core_passed)
        wrong = self._wrong_below(name)
        if own and not own.core_passed:  # an edge case below cannot explain this
            wrong = [each for each in wrong if not self.exercise(each).usable]
        if own and not wrong:
            return self._scored(exercise, own, usable=own.core_passed)
        credit = own.credit(self.suite.edge_credit) if own else 0
        explanation = explain_blocked(wrong[0], own, self.facts)
        return _result(exercise, "failed", credit, explanation, bool(own and own.core_passed))

    def _charged_once(self, exercise: Exercise) -> ExerciseResult:
        """The best of the student's own code, and their code with the reference standing in."""
        best, borrowed, usable = None, [], False
        for loan in self._loans_to_try(exercise.name):
            if loan:
                outcome = self.borrowing_attempt(exercise.name, loan)
            else:
                outcome = self.own_attempt(exercise.name)
                usable = outcome.core_passed
            # On a tie, a failure with the reference below says more about this exercise.
            if best is None or (outcome.credit(0.5), bool(loan)) > (
                best.credit(0.5),
                bool(borrowed),
            ):
                best, borrowed = outcome, self._wrong_below(exercise.name) if loan else []
            if not outcome.failures or outcome.not_started:
                break
            if loan and outcome.died and outcome.died.timed_out:
                break
        assert best is not None
        result = self._scored(exercise, best, usable)
        result.borrowed = borrowed
        return result

    def _loans_to_try(self, name: str) -> Iterator[tuple[str, ...]]:
        """What the reference stands in for, likeliest to pass first. Empty means nothing."""
        zeros = {other for other, result in self._results.items() if result.score == 0}
        own_is_likely = not (zeros and zeros.intersection(self._builds_on(name)))
        if own_is_likely and not self._calls_endless_loop(name):
            yield ()
        if wrong := self._wrong_below(name):
            # For all that this builds on. Then for the wrong ones only, in case the student calls
            # a right function of theirs in a way that the reference's does not allow.
            yield from dict.fromkeys([tuple(self._builds_on(name)), tuple(wrong)])
        if not own_is_likely and not self._calls_endless_loop(name):
            yield ()

    def _calls_endless_loop(self, name: str) -> bool:
        """It is waited for once, not again by each exercise that calls it."""
        endless = {other for other, result in self._results.items() if result.timed_out}
        return bool(endless and endless.intersection(self._builds_on(name)))

    def _wrong_below(self, name: str) -> list[str]:
        return [each for each in self._builds_on(name) if self.exercise(each).status != "passed"]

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
