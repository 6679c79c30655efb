"""Writes feedback/ and the class report, from the gradebook and autograded/."""

import os
from datetime import UTC, datetime
from pathlib import Path
from urllib.parse import quote

from mlkata.adapter.course import NbgraderCourse
from mlkata.authoring.assignment import Assignment
from mlkata.copying.find import find_copying
from mlkata.copying.listing import Listing
from mlkata.copying.writing import read_writing
from mlkata.files import write_atomically
from mlkata.grading.submission import EXCHANGE_FILES
from mlkata.results import GradeRow


def write_feedback(
    course: NbgraderCourse,
    assignment: Assignment,
    rows: list[GradeRow],
    processes: int | None = None,
) -> None:
    # Slow to import, and scores alone do without.
    from mlkata.pages.feedback_file import FeedbackFile, write_all

    files = []
    for row in rows:
        page = course.page(row.student, assignment)
        if row.result is None:
            page.unlink(missing_ok=True)
            continue
        graded = course.folder("autograded", row.work_of or row.student, assignment.id)
        module, notebook = graded / assignment.module_file, graded / assignment.notebook_file
        files.append(FeedbackFile(page, row, assignment.config.title, module, notebook))
        _copy_exchange_files(course.folder("autograded", row.student, assignment.id), page.parent)
    write_all(files, processes)


def _copy_exchange_files(own: Path, feedback: Path) -> None:
    """From the student's own folder, so that it is never a partner's secret."""
    for name in EXCHANGE_FILES:
        if (own / name).exists():
            write_atomically(feedback / name, (own / name).read_bytes())
        else:  # left by an earlier submission
            (feedback / name).unlink(missing_ok=True)


def write_report(course: NbgraderCourse, assignment: Assignment, rows: list[GradeRow]) -> None:
    from mlkata.pages.report import report_page

    report = course.report(assignment.id)
    pages = {each.student: course.page(each.student, assignment) for each in rows if each.result}
    links = {
        student: quote(os.path.relpath(page, report.parent).replace(os.sep, "/"), errors="replace")
        for student, page in pages.items()
        if page.exists()
    }
    now = datetime.now(UTC).astimezone(assignment.policy.zone)
    html = report_page(
        rows, assignment.config.title, links, now, _copying(course, assignment, rows)
    )
    write_atomically(report, html.encode(errors="replace"))


def _copying(course: NbgraderCourse, assignment: Assignment, rows: list[GradeRow]) -> list[Listing]:
    # A group's work is read once, under the member who handed it in.
    authors = {row.work_of or row.student for row in rows if row.result}
    partners = {row.student: row.partners for row in rows}
    writings = {
        author: read_writing(course.folder("autograded", author, assignment.id))
        for author in authors & partners.keys()
    }
    return find_copying(assignment, writings, lambda one, other: other in partners[one])
