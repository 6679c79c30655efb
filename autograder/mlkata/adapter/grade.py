"""Grades a class into the gradebook. `mlkata grade` and `nbgrader autograde` both end up here."""

import shutil
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from pathlib import Path

import msgspec
from nbgrader.utils import parse_utc

from mlkata.adapter.book import Book
from mlkata.adapter.build import register, student_notebook
from mlkata.adapter.desk import Desk
from mlkata.adapter.feedback import write_feedback, write_report
from mlkata.adapter.standings import standings
from mlkata.checking.suite import Suite
from mlkata.course.examiner import require_python, require_sandbox
from mlkata.course.grader import Graded, Grader, Job, Record, read_stamp, read_submission
from mlkata.course.layout import Source
from mlkata.course.mistakes import recorded_suite
from mlkata.course.parallel import in_parallel
from mlkata.errors import UserError
from mlkata.files import decode, digest, swap_in
from mlkata.lms.receipts import read_receipt
from mlkata.results import Standing

_SECONDS_BETWEEN_COMMITS = 1.0
Progress = Callable[[Iterable[Graded], int], Iterable[Graded]]


@dataclass(frozen=True)
class Options:
    processes: int | None = None
    replay: bool = True  # re-run the notebooks
    pages: bool = True  # write feedback and the class report
    force: bool = False
    sandbox: bool = True


@dataclass
class Run:
    standings: list[Standing]
    regraded: int
    kit_fault: bool


def grade(
    desk: Desk,
    source: Source,
    students: Sequence[str],
    options: Options,
    progress: Progress = lambda results, total: results,
) -> Run:
    require_python(source.settings)
    if confine := options.sandbox and source.settings.sandbox:
        require_sandbox(desk.root)
    with desk.exclusive(), desk.gradebook() as gradebook:
        released = student_notebook(desk, source)
        suite = _suite(source)
        wording = _wording(released, source, confine)
        job = Job(source, suite, released, wording, confine, options.replay, desk.drafts)
        register(desk, gradebook, source, released)
        book = Book(gradebook, source)
        records = {} if options.force else book.records()
        folders = [(student, desk.folder("submitted", student, source.id)) for student in students]
        todo = [whose for whose in folders if not _is_current(desk, job, *whose, records)]
        kit_fault = False
        with in_parallel(partial(Grader, job), todo, options.processes) as results:
            for batch in _batches(progress(results, len(todo))):
                _store(desk, book, source, batch)
                kit_fault |= any(graded.record.kit_fault for graded in batch)
        everyone = None if options.pages else students
        rows = standings(desk, book, source, everyone, just_graded=True)
        if options.pages:
            write_feedback(desk, source, rows)
            write_report(desk, source, rows)
    return Run(rows, len(todo), kit_fault)


def _suite(source: Source) -> Suite:
    with suppress(UserError):  # broken checks are reported with each submission
        return recorded_suite(source)
    return source.suite()


def _wording(released: object, source: Source, confine: bool) -> str:
    engine = Path(__file__).parents[1]
    sides = (
        path for side in ("worker", "checking", "course") for path in engine.glob(f"{side}/*.py")
    )
    files = {path.relative_to(engine).as_posix(): path.read_bytes() for path in sides}
    return digest(
        files | {"mistakes": source.mistakes, "lesson": repr((released, confine)).encode()}
    )


def _is_current(
    desk: Desk, job: Job, student: str, folder: Path, records: dict[str, Record]
) -> bool:
    if (record := records.get(student)) is None or record.kit_fault:
        return False
    if read_stamp(desk.folder("autograded", student, job.source.id)) != record.stamp:
        return False
    now = job.stamp(read_submission(job.source, student, folder))
    return record.stamp in (now, msgspec.structs.replace(now, replayed=True))


def _batches(results: Iterable[Graded]) -> Iterator[list[Graded]]:
    batch, since = [], time.monotonic()
    for graded in results:
        batch.append(graded)
        if time.monotonic() - since > _SECONDS_BETWEEN_COMMITS:
            yield batch
            batch, since = [], time.monotonic()
    if batch:
        yield batch


def _store(desk: Desk, book: Book, source: Source, batch: list[Graded]) -> None:
    timestamps = {graded.student: _timestamp(graded) for graded in batch}
    desk.report(source.id).unlink(missing_ok=True)
    for graded in batch:
        if receipt := read_receipt(desk.submitted, graded.student, source.id):
            graded.record.result.flags += [f"Not collected: {each}" for each in receipt.problems]
        # A page with the old score must not outlive it.
        desk.page(graded.student, source).unlink(missing_ok=True)
    book.save({graded.student: graded.record for graded in batch}, timestamps)
    for graded in batch:
        folder = desk.folder("autograded", graded.student, source.id)
        swap_in(graded.draft, folder, graded.draft.with_name("old"))
        shutil.rmtree(graded.draft.parent)


def _timestamp(graded: Graded) -> datetime | None:
    path = graded.draft / "timestamp.txt"
    try:
        return parse_utc(decode(path.read_bytes()[:200]).strip()) if path.exists() else None
    except (ValueError, OverflowError, TypeError, OSError):
        graded.record.result.flags.append("timestamp.txt holds no time, so lateness is unknown.")
        return None
