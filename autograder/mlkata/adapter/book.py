"""One assignment's part of nbgrader's gradebook, read and written a batch at a time.

nbgrader's own methods commit once a cell. Here a student's scores and record share a transaction.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Any

import msgspec
from nbgrader.api import (
    Comment,
    Grade,
    Gradebook,
    Student,
    SubmittedAssignment,
    SubmittedNotebook,
    new_uuid,
)
from sqlalchemy import Column, MetaData, String, Table, Text, select
from sqlalchemy.orm import contains_eager

from mlkata.course.grader import Record
from mlkata.course.layout import Source
from mlkata.errors import UserError

# Messages and digests, for which nbgrader has no column. The scores that count are in its tables.
RECORDS = Table(
    "mlkata_record",
    MetaData(),
    Column("submission_id", String(32), primary_key=True),
    Column("record", Text, nullable=False),
)


@dataclass
class Entry:
    """A student's rows, with grades and comments by the name of their cell."""

    notebook: Any
    grades: dict[str, Any]
    comments: dict[str, Any]
    record: Record | None

    def is_outdated(self, name: str) -> bool:
        """Was this marked by hand, before the answer changed, and not looked at since?"""
        grade, outdated = self.grades[name], self.record.outdated_marks if self.record else {}
        return (
            name in outdated and grade.needs_manual_grade and grade.manual_score == outdated[name]
        )


class Book:
    def __init__(self, gradebook: Gradebook, source: Source) -> None:
        self.db = gradebook.db
        RECORDS.create(gradebook.engine, checkfirst=True)
        self.notebook = gradebook.find_notebook(source.described.module, source.id)
        self.assignment = self.notebook.assignment
        self.points = {cell.name: cell.max_score for cell in self.notebook.grade_cells}
        self._graded = {cell.id: cell.name for cell in self.notebook.grade_cells}
        self._written = {cell.id: cell.name for cell in self.notebook.solution_cells}

    def records(self, students: Sequence[str] | None = None) -> dict[str, Record]:
        query = select(SubmittedAssignment.student_id, RECORDS.c.record).where(
            RECORDS.c.submission_id == SubmittedAssignment.id,
            SubmittedAssignment.assignment_id == self.assignment.id,
        )
        if students is not None:
            query = query.where(SubmittedAssignment.student_id.in_(students))
        return {student: _decode(text) for student, text in self.db.execute(query)}

    def entries(self, students: Sequence[str]) -> dict[str, Entry]:
        notebooks = self.db.scalars(
            select(SubmittedNotebook)
            .join(SubmittedNotebook.assignment)
            .options(contains_eager(SubmittedNotebook.assignment))
            .where(SubmittedNotebook.notebook_id == self.notebook.id)
            .where(SubmittedAssignment.student_id.in_(students))
        ).all()
        grades = self._by_notebook(Grade, self._graded, notebooks)
        comments = self._by_notebook(Comment, self._written, notebooks)
        records = self.records(students)
        return {
            (student := each.assignment.student_id): Entry(
                each, grades[each.id], comments[each.id], records.get(student)
            )
            for each in notebooks
        }

    def _by_notebook(self, table: Any, names: dict[str, str], notebooks: Sequence[Any]) -> Any:
        rows: dict[str, dict[str, Any]] = defaultdict(dict)
        ids = [notebook.id for notebook in notebooks]
        for row in self.db.scalars(
            select(table).where(table.cell_id.in_(names), table.notebook_id.in_(ids))
        ):
            rows[row.notebook_id][names[row.cell_id]] = row
        return rows

    def students(self) -> dict[str, Any]:
        return {student.id: student for student in self.db.scalars(select(Student))}

    def save(self, records: dict[str, Record], timestamps: dict[str, datetime | None]) -> None:
        """Store these students' results, all or none."""
        entries = self.entries(list(records))
        known = set(self.db.scalars(select(Student.id).where(Student.id.in_(records))))
        self.db.add_all(Student(id=student) for student in records.keys() - known)
        rows = []
        for student, record in records.items():
            entry = entries.get(student) or self._new_entry(student)
            entry.notebook.assignment.timestamp = timestamps[student]
            self._update(entry, record)
            text = msgspec.json.encode(record).decode()
            rows.append({"submission_id": entry.notebook.assignment.id, "record": text})
        replaced = RECORDS.c.submission_id.in_([row["submission_id"] for row in rows])
        self.db.execute(RECORDS.delete().where(replaced))
        self.db.execute(RECORDS.insert(), rows)
        self.db.commit()

    @cached_property
    def _bare_submissions(self) -> dict[str, Any]:
        query = select(SubmittedAssignment).filter_by(assignment_id=self.assignment.id)
        rows = self.db.scalars(query.where(~SubmittedAssignment.notebooks.any()))
        return {row.student_id: row for row in rows}

    def _new_entry(self, student: str) -> Entry:
        # An extension that was granted before the first build has made a row already.
        whose = {"assignment_id": self.assignment.id, "student_id": student}
        submission = self._bare_submissions.get(student) or SubmittedAssignment(
            id=new_uuid(), **whose
        )
        notebook = SubmittedNotebook(
            id=new_uuid(), notebook_id=self.notebook.id, assignment=submission
        )
        grades = {
            name: Grade(cell_id=id, notebook_id=notebook.id) for id, name in self._graded.items()
        }
        comments = {
            n: Comment(cell_id=id, notebook_id=notebook.id) for id, n in self._written.items()
        }
        self.db.add_all([notebook, *grades.values(), *comments.values()])
        return Entry(notebook, grades, comments, None)

    def _update(self, entry: Entry, record: Record) -> None:
        """Set the automatic scores. A marker's scores and comments are never touched."""
        scores = {exercise.name: exercise.score for exercise in record.result.exercises}
        old = entry.record
        for name, grade in entry.grades.items():
            answer, comment = record.answers.get(name), entry.comments.get(name)
            is_marked = grade.manual_score is not None or bool(comment and comment.manual_comment)
            if is_marked and old and (entry.is_outdated(name) or old.answers.get(name) != answer):
                record.outdated_marks[name] = grade.manual_score
            if comment:
                comment.auto_comment = "No response." if answer == "" else None
                grade.auto_score = 0.0 if answer == "" or self.points[name] == 0 else None
            else:
                grade.auto_score = scores.get(name)
            has_no_score = grade.auto_score is None and grade.manual_score is None
            grade.needs_manual_grade = has_no_score or name in record.outdated_marks
        # The flag is the marker's too, so it changes only when our reasons for it do.
        if _reasons(record) != (_reasons(old) if old else []):
            entry.notebook.flagged = bool(_reasons(record))


def _reasons(record: Record) -> list[str]:
    return [*filter(None, [record.result.cause]), *record.result.flags]


def _decode(text: str) -> Record:
    record = msgspec.json.decode(text, type=Record)
    if record.result.format != 1:
        raise UserError("This gradebook was written by a newer mlkata. Upgrade mlkata to read it.")
    return record
