"""Where each student stands. Feedback, the report and every export read this, so they agree."""

from collections.abc import Sequence
from typing import Any

from nbgrader.api import Gradebook, MissingEntry
from nbgrader.preprocessors import AssignLatePenalties

from mlkata.adapter.book import Book, Entry
from mlkata.adapter.desk import Desk
from mlkata.course.grader import read_stamp, read_submission
from mlkata.course.layout import Source
from mlkata.course.lesson import grade_id, prepare_lesson
from mlkata.errors import UserError
from mlkata.lms.receipts import read_receipt
from mlkata.results import Mark, Standing

_BATCH = 250


def read_standings(
    desk: Desk, source: Source, students: Sequence[str] | None = None
) -> list[Standing]:
    with desk.gradebook() as gradebook:
        try:
            book = Book(gradebook, source)
        except MissingEntry:
            raise UserError(
                f"{source.id} is not graded yet. Run `mlkata grade {source.id}`."
            ) from None
        return standings(desk, book, source, students)


def plain_standings(gradebook: Gradebook, name: str) -> list[Standing]:
    """For an ordinary nbgrader assignment that shares the course."""
    assignment, rows = gradebook.find_assignment(name), []
    submissions = {each.student_id: each for each in assignment.submissions}
    for student in gradebook.students:
        rows.append(row := _identity(assignment, assignment.max_score, student.id, student))
        if submission := submissions.get(student.id):
            row.timestamp, row.late_penalty = (
                submission.timestamp,
                submission.late_submission_penalty,
            )
            row.state = "unmarked" if submission.needs_manual_grade else "final"
            if row.state == "final":
                row.score = max(0.0, submission.score - row.late_penalty)
    return rows


def standings(
    desk: Desk,
    book: Book,
    source: Source,
    students: Sequence[str] | None = None,
    just_graded: bool = False,
) -> list[Standing]:
    """By default, of everyone on the roster or with a submission. Updates their late penalties."""
    roster, submitted = book.students(), set(desk.students(source.id))
    students = sorted({*roster, *submitted}) if students is None else students
    order = [grade_id(cell) for cell in prepare_lesson(source)["cells"]]
    penalties = AssignLatePenalties(config=desk.config)
    penalties.init_plugin()
    rows, max_score = [], sum(book.points.values())
    for start in range(0, len(students), _BATCH):
        entries = book.entries(batch := students[start : start + _BATCH])
        for student in batch:
            receipt = read_receipt(desk.submitted, student, source.id)
            row = _identity(book.assignment, max_score, student, roster.get(student), receipt)
            row.late_in_lms = bool(receipt and receipt.late)
            rows.append(row)
            entry = entries.get(student)
            if entry is None or entry.record is None:
                if student in submitted:
                    row.state, row.cause = "not graded", "it has not been through `mlkata grade`"
                continue
            row.state = "not graded"
            if student in submitted and not just_graded:
                row.cause = _what_changed(desk, source, student, entry)
            if not row.cause:
                row.result = entry.record.result
                row.marks = [_mark(book, entry, name) for name in order if name in entry.grades]
                _total(row, entry, penalties)
    book.db.commit()
    return rows


def _identity(assignment: Any, max_score: float, student: str, *records: Any) -> Standing:
    """A row with no submission yet. The first record that has a name or an address gives it."""
    row = Standing(
        assignment=assignment.name,
        student=student,
        state="not submitted",
        max_score=max_score,
        duedate=assignment.duedate,
    )
    for field in ("first_name", "last_name", "email", "lms_user_id"):
        setattr(row, field, next(filter(None, (getattr(each, field, "") for each in records)), ""))
    return row


def _what_changed(desk: Desk, source: Source, student: str, entry: Entry) -> str:
    assert entry.record
    submission = read_submission(source, student, desk.folder("submitted", student, source.id))
    if submission.digest() != entry.record.stamp.submission:
        return "the submission has changed since it was graded"
    if source.rules != entry.record.stamp.rules:
        return "the checks or settings have changed since it was graded"
    if read_stamp(desk.folder("autograded", student, source.id)) not in (entry.record.stamp, None):
        return "its grading was interrupted"
    return ""


def _mark(book: Book, entry: Entry, name: str) -> Mark:
    grade, comment = entry.grades[name], entry.comments.get(name)
    score = grade.auto_score if grade.manual_score is None else grade.manual_score
    return Mark(
        name=name,
        written=comment is not None,
        score=None if score is None else score + (grade.extra_credit or 0),
        max_score=book.points[name],
        by_hand=grade.manual_score is not None,
        comment=(comment and comment.manual_comment) or "",
        needs_marking=entry.is_outdated(name) or (score is None and comment is not None),
    )


def _total(row: Standing, entry: Entry, penalties: AssignLatePenalties) -> None:
    assert row.result
    submission = entry.notebook.assignment
    row.timestamp = submission.timestamp
    if row.duedate:
        row.duedate, row.seconds_late = submission.duedate, submission.total_seconds_late
    # Worked out now, not at grading: an extension or a manual score may have come since.
    raw_score = sum(mark.score or 0 for mark in row.marks)
    if row.seconds_late:
        penalty = penalties.plugin_inst.late_submission_penalty(
            row.student, raw_score, row.seconds_late
        )
        row.late_penalty = min(max(float(penalty or 0), 0), max(raw_score, 0))
    entry.notebook.late_submission_penalty = row.late_penalty or None

    unmarked = [mark.name for mark in row.marks if mark.needs_marking and mark.max_score]
    if any(mark.score is None and not mark.written for mark in row.marks):
        row.cause = row.result.cause or "an exercise has no score"
    elif unmarked:
        row.state, row.cause = "unmarked", f"waiting for a marker: {', '.join(unmarked)}"
    else:
        row.state, row.score = "final", round(raw_score - row.late_penalty, 6)
