"""Grades a class into the gradebook. `mlkata grade` and `nbgrader autograde` both end up here."""

import shutil
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial
from pathlib import Path

import msgspec

from mlkata.adapter.build import register, student_notebook
from mlkata.adapter.course import NbgraderCourse
from mlkata.adapter.feedback import write_feedback, write_report
from mlkata.adapter.grades.lateness import Lateness
from mlkata.adapter.grades.rows import grade_rows, store_penalties
from mlkata.adapter.internals import parse_utc
from mlkata.adapter.outputs import withdraw_bundle, withdraw_outdated
from mlkata.adapter.tables.store import GradeStore
from mlkata.authoring.assignment import Assignment
from mlkata.authoring.mistakes import recorded_suite
from mlkata.authoring.policy import require_python
from mlkata.authoring.releasing.one_file import edition_cells
from mlkata.errors import UserError
from mlkata.files import decode, digest, swap_in
from mlkata.grading.draws import Draw, next_draw
from mlkata.grading.grader import Graded, Grader, Job, read_submission
from mlkata.grading.records import Record, read_stamp
from mlkata.grading.reweigh import Earlier
from mlkata.isolation.confinement import UNCONFINED, require_sandbox
from mlkata.lms.outputs import withdraw_exports
from mlkata.lms.receipts import read_receipt
from mlkata.parallel import cores, in_parallel
from mlkata.results import GradeRow
from mlkata.scoring.suite import Suite

_SECONDS_BETWEEN_COMMITS = 1.0
Progress = Callable[[Iterable[Graded], int], Iterable[Graded]]


@dataclass(frozen=True)
class Options:
    """How much of the work a run does."""

    processes: int | None = None
    replay: bool = True  # re-run the notebooks
    pages: bool = True  # write feedback
    report: bool = True  # write the class report; one that exists is always redone
    force: bool = False
    sandbox: bool = True


@dataclass
class Run:
    """What one run of `grade` did."""

    rows: list[GradeRow]  # of the students who were asked for
    everyone: list[GradeRow]
    regraded: int
    kit_fault: bool
    outdated_exports: bool
    untimed: list[str]  # who may have escaped a late penalty, since their work has no time


def grade(
    course: NbgraderCourse,
    assignment: Assignment,
    students: Sequence[str],
    options: Options,
    progress: Progress = lambda results, total: results,
) -> Run:
    require_python(assignment.policy)
    confine = options.sandbox and assignment.policy.sandbox
    with course.exclusive(), course.gradebook() as gradebook:
        released = student_notebook(course, assignment)
        suite = _suite(assignment)
        register(course, gradebook, assignment, released)
        store = GradeStore(gradebook, assignment)
        records = store.records()
        seed, draws = store.memory.seed(assignment.policy), _last_draws(store, suite, records)
        store.db.commit()
        if any(course.folder("feedback", student, assignment.id).exists() for student in draws):
            # A classmate's page may show the inputs of draw 0, so newcomers start after it.
            draws = dict.fromkeys(students, Draw(0, "")) | draws
        one_file = edition_cells(assignment, released)
        wording = _wording([released, one_file], assignment, confine)
        job = Job(
            assignment,
            suite,
            released,
            one_file,
            wording,
            UNCONFINED,  # until we know that there is code to run
            options.replay,
            course.drafts,
            seed,
            draws,
            _wording([assignment.unweighted_rules, assignment.lesson], assignment, confine),
        )
        todo = [
            (student, course.folder("submitted", student, assignment.id)) for student in students
        ]
        if not options.force:
            todo = [whose for whose in todo if not _is_current(course, job, *whose, records)]
            job = replace(job, earlier=_earlier(course, assignment, todo, records))
        if todo and confine:
            private = [*_private_paths(course), todo[0][1]]
            job = replace(job, confinement=require_sandbox(course.root, private))
        job = replace(job, share_pictures=len(todo) > (options.processes or cores()))
        has_report = options.report or course.report(assignment.id).exists()
        withdrawn = bool(todo) and withdraw_exports(course.root, assignment.id)
        kit_fault = False
        with in_parallel(partial(Grader, job), todo, options.processes) as results:
            for batch in _batches(progress(results, len(todo))):
                _store(course, store, assignment, batch)
                kit_fault |= any(graded.record.kit_fault for graded in batch)
        asked_for = set(students)
        rows = grade_rows(course, store, assignment, just_graded=asked_for)
        regraded = {student for student, _ in todo}
        for row in rows:
            if row.work_of in regraded:  # a partner's page has the old score too
                course.page(row.student, assignment).unlink(missing_ok=True)
        store_penalties(course, assignment, rows)
        withdraw_bundle(course, assignment)
        untimed = Lateness(course, store, assignment).untimed(rows)
        withdrawn |= withdraw_outdated(course, assignment, rows)
        if options.pages:
            write_feedback(course, assignment, rows, options.processes)
        if has_report:
            write_report(course, assignment, rows)
    theirs = [row for row in rows if row.student in asked_for]
    return Run(theirs, rows, len(todo), kit_fault, withdrawn, untimed)


def _last_draws(store: GradeStore, suite: Suite, records: dict[str, Record]) -> dict[str, Draw]:
    """A result from before draws were kept was made on draw 0."""
    draws = store.memory.draws(suite.id)
    older = {
        student: next_draw(None, record.answers, suite.names)
        for student, record in records.items()
        if student not in draws and record.result.exercises
    }
    store.memory.keep_draws(suite.id, older)
    return draws | older


def _suite(assignment: Assignment) -> Suite:
    with suppress(UserError):  # broken checks are reported with each submission
        return recorded_suite(assignment)
    return assignment.suite()


def _private_paths(course: NbgraderCourse) -> list[Path]:
    """What a worker must not read, wherever nbgrader's settings put it."""
    steps = ("source", "solution", "submitted", "autograded", "feedback")
    places = [getattr(course.coursedir, f"{step}_directory") for step in steps]
    places += [course.database, course.config.Exchange.get("root")]
    return [course.root / place for place in places if place]


def _wording(released: object, assignment: Assignment, confined: bool) -> str:
    return digest(
        assignment.mistakes
        | {"lesson": repr((released, confined)).encode(), "worked": assignment.worked}
    )


def _is_current(
    course: NbgraderCourse, job: Job, student: str, folder: Path, records: dict[str, Record]
) -> bool:
    if (record := records.get(student)) is None or record.kit_fault:
        return False
    if read_stamp(course.folder("autograded", student, job.assignment.id)) != record.stamp:
        return False
    now = job.stamp(read_submission(job.assignment, student, folder))
    return record.stamp in (now, msgspec.structs.replace(now, replayed=True))


def _earlier(
    course: NbgraderCourse,
    assignment: Assignment,
    todo: list[tuple[str, Path]],
    records: dict[str, Record],
) -> dict[str, Earlier]:
    """The results that are whole: their folder in autograded/ is the one made with them."""
    folders = {student: course.folder("autograded", student, assignment.id) for student, _ in todo}
    return {
        student: Earlier(records[student], folder / assignment.notebook_file)
        for student, folder in folders.items()
        if student in records and read_stamp(folder) == records[student].stamp
    }


def _batches(results: Iterable[Graded]) -> Iterator[list[Graded]]:
    batch, since = [], time.monotonic()
    for graded in results:
        batch.append(graded)
        if time.monotonic() - since > _SECONDS_BETWEEN_COMMITS:
            yield batch
            batch, since = [], time.monotonic()
    if batch:
        yield batch


def _store(
    course: NbgraderCourse, store: GradeStore, assignment: Assignment, batch: list[Graded]
) -> None:
    timestamps = {graded.student: _timestamp(graded) for graded in batch}
    course.report(assignment.id).unlink(missing_ok=True)
    for graded in batch:
        if receipt := read_receipt(course.submitted, graded.student, assignment.id):
            graded.record.result.flags += [f"Not collected: {each}" for each in receipt.problems]
        result = graded.record.result  # one that was reweighed has its flags and notes already
        result.flags, result.notes = (
            list(dict.fromkeys(result.flags)),
            list(dict.fromkeys(result.notes)),
        )
        # A page with the old score must not outlive it.
        course.page(graded.student, assignment).unlink(missing_ok=True)
    store.memory.keep_draws(assignment.id, {each.student: each.draw for each in batch if each.draw})
    store.save({graded.student: graded.record for graded in batch}, timestamps)
    for graded in batch:
        folder = course.folder("autograded", graded.student, assignment.id)
        swap_in(graded.draft, folder, graded.draft.with_name("old"))
        shutil.rmtree(graded.draft.parent)


def _timestamp(graded: Graded) -> datetime | None:
    """As nbgrader reads it, or Formgrader would take the work for ungraded."""
    path = graded.draft / "timestamp.txt"
    try:
        return parse_utc(decode(path.read_bytes()[:200]).strip()) if path.exists() else None
    except (ValueError, OverflowError, TypeError, OSError):
        graded.record.result.flags.append("timestamp.txt holds no time, so lateness is unknown.")
        return None
