"""Grades as CSV files. Only a final grade is ever written as a total."""

import re
from pathlib import Path

from msgspec import Struct

from mlkata.errors import UserError
from mlkata.files import printable
from mlkata.lms.layouts import Layout, Row, find_layout
from mlkata.lms.matching import match_rows
from mlkata.lms.receipts import Receipt
from mlkata.lms.tables import as_text, number, read_text, to_csv
from mlkata.results import Standing

_PLAIN_COLUMNS = (
    "assignment,student,last_name,first_name,email,state,cause,score,max_score,"
    "late_penalty,seconds_late,late_in_lms,timestamp,duedate"
)
_NBGRADER_COLUMNS = (
    "assignment,duedate,timestamp,student_id,last_name,first_name,email,"
    "raw_score,late_submission_penalty,score,max_score,status,cause"
)


class Filled(Struct, kw_only=True):
    """A filled sheet. All of its text is safe to print."""

    data: bytes = b""
    lms: str
    column: str
    maximum: float
    filled: int = 0
    left_alone: list[tuple[str, str]] = []  # row, reason
    no_row: list[str] = []  # students who handed something in
    notes: list[str] = []


def plain_csv(standings: list[Standing]) -> bytes:
    """A row for each student, and a column for each exercise and written question."""
    columns = _PLAIN_COLUMNS.split(",")
    questions = list(dict.fromkeys(mark.name for s in standings for mark in s.marks))
    rows = [[_cell(name) for name in columns + questions]]
    for standing in standings:
        fields = _fields(standing)
        marks = standing.marks if standing.state in ("final", "unmarked") else []
        scores = {mark.name: mark.score for mark in marks if not mark.needs_marking}
        values = [fields[name] for name in columns] + [scores.get(name) for name in questions]
        rows.append([_cell(value) for value in values])
    return to_csv(rows)


def nbgrader_csv(standings: list[Standing]) -> bytes:
    """The columns of stock `nbgrader export`, then `status` and `cause`."""
    columns = _NBGRADER_COLUMNS.split(",")
    rows = [[_cell(fields[name]) for name in columns] for fields in map(_fields, standings)]
    return to_csv([columns, *rows], bom=False)


def _final_score(standing: Standing) -> float | None:
    return standing.score if standing.state == "final" else None


def _fields(standing: Standing) -> dict[str, object]:
    """Every column of both files, by name."""
    fields = {name: getattr(standing, name) for name in standing.__struct_fields__}
    score, raw, penalty = _final_score(standing), None, None
    if score is not None:
        penalty = standing.late_penalty
        raw = score + penalty
        if score == 0 and standing.marks:  # the penalty may be more than there was to take
            raw = min(raw, sum(mark.score or 0.0 for mark in standing.marks))
    return fields | {
        "student_id": standing.student,
        "status": standing.state,
        "score": score,
        "raw_score": raw,
        "late_penalty": penalty,
        "late_submission_penalty": penalty,
        "seconds_late": standing.seconds_late if standing.timestamp else None,
        "late_in_lms": "yes" if standing.late_in_lms else "no",
    }


def _cell(value: object) -> str:
    if isinstance(value, float):
        return str(round(value, 6))
    return "" if value is None else as_text(printable(str(value)))


def fill_sheet(
    sheet: Path,
    standings: list[Standing],
    receipts: dict[str, Receipt],
    assignment: str,
    title: str,
    column: str | None = None,
) -> Filled:
    """Fill a Canvas gradebook or Moodle worksheet. The file itself is not changed."""
    text = read_text(sheet)
    layout = find_layout(text, [title, assignment], column)
    if layout is None:
        raise UserError(
            f"{sheet} is not a Canvas gradebook (with ID and Section columns) or a Moodle grading "
            "worksheet (with participant numbers), or it is damaged. Download it again."
        )
    standings = [standing for standing in standings if standing.assignment == assignment]
    matched, ambiguous = match_rows(layout, standings, receipts)
    placed = {standing.student for standing, _ in matched.values()}
    handed_in = [s.student for s in standings if s.state != "not submitted"]
    if handed_in and placed.isdisjoint(handed_in) and not ambiguous:
        raise UserError(
            f"No row of {sheet} belongs to a student who handed in {assignment}. "
            "Is it from another course or assignment, or was the download anonymous?"
        )
    report = Filled(
        lms=layout.lms,
        column=printable(layout.table[0][layout.grade]),
        maximum=layout.maximum,
        no_row=[student for student in handed_in if student not in placed],
    )
    for index, row in enumerate(layout.students):
        if index in matched:
            reason = _fill(row, *matched[index], layout, report)
        elif index in ambiguous:
            reason = "more than one student or row fits"
        else:
            reason = "no work was collected for this row"
        if reason:
            old = row.cells[layout.grade].strip()
            stays = f"; the grade already in the sheet, {old}, stays" if old.strip("-") else ""
            report.left_alone.append((_label(row), printable(reason + stays)))
        for i in layout.student_text:
            if i != layout.grade:
                row.cells[i] = as_text(row.cells[i])

    is_unicode = not re.search("[\udc80-\udcff]", text)
    if not is_unicode:
        report.notes.append(
            "The sheet is not in UTF-8, and keeps its own encoding. "
            "If the LMS refuses it, save the sheet as 'CSV UTF-8' and export again."
        )
    report.data = to_csv(layout.table, layout.separator, bom=is_unicode)
    return report


def _label(row: Row) -> str:
    return printable(f"{row.name.strip()} ({row.lms_id})")


def _fill(
    row: Row, standing: Standing, evidence: str, layout: Layout, report: Filled
) -> str | None:
    """Write one grade, or return the reason not to."""
    score, old = _final_score(standing), row.cells[layout.grade].strip()
    if score is None:
        return f"{standing.state}: {standing.cause}" if standing.cause else standing.state
    if standing.max_score <= 0:
        return "the assignment has no points to scale"
    if old.strip("-") and number(old) is None:
        return "the cell holds something other than points, such as EX for excused"
    grade = round(score / standing.max_score * layout.maximum, 2)
    row.cells[layout.grade] = new = f"{grade:.2f}".replace(".", layout.decimal_mark)
    report.filled += 1
    if number(old) not in (None, grade):
        report.notes.append(f"{_label(row)}: {new} replaces {old}.")
    if evidence == "name":
        report.notes.append(f"{_label(row)} was matched to {standing.student} by name alone.")
    return None
