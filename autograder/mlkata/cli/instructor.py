"""The commands of an instructor's week."""

import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import click

from mlkata.cli.shared import course_option, jobs_option, json_option, say, say_json
from mlkata.errors import UserError
from mlkata.files import write_atomically
from mlkata.results import Standing

EXISTING_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.command()
@click.argument("id")
@course_option
def handout(id: str, course: Path) -> None:
    """Make one zip with all that a student needs."""
    from mlkata.adapter.build import edition
    from mlkata.adapter.desk import Desk
    from mlkata.course.handout import handout

    desk = Desk.at(course)
    source = desk.course.source(id)
    target = course / "exports" / f"{source.id}-handout.zip"
    write_atomically(target, handout(source, edition(desk, source)))
    click.echo(f"Give students {target}")


@click.command()
@click.argument("id")
@click.argument("download", metavar="ZIP", type=EXISTING_FILE)
@click.option("--timezone", help="Of the download's times, such as Europe/Paris. [default: local]")
@course_option
def collect(id: str, download: Path, timezone: str | None, course: Path) -> None:
    """Unpack an LMS download into submitted/."""
    from mlkata.adapter.desk import Desk
    from mlkata.lms.collect import collect

    desk = Desk.at(course)
    source = desk.course.source(id)
    if desk.folder("submitted", "student", source.id) != desk.submitted / "student" / source.id:
        raise UserError("`collect` needs nbgrader's default CourseDirectory.directory_structure.")
    expected = [source.module_file, source.notebook_file]
    with desk.exclusive():
        done = collect(download, desk.submitted, source.id, expected, timezone)
    counts = f"{len(done.new)} new, {len(done.updated)} updated, {len(done.unchanged)} unchanged"
    say(f"Collected a {done.lms} download: {counts}.")
    if done.timezone:
        say(f"Its times were read as {done.timezone}.")
    _list("Marked late by the LMS", done.late)
    _list("Not placed", [f"{name}: {reason}" for name, reason in done.unplaced])
    _list("Notes", done.notes)


@click.command()
@click.argument("id")
@jobs_option
@click.option("--scores-only", is_flag=True, help="Skip notebooks, feedback and the report.")
@click.option("--force", is_flag=True, help="Also regrade what has not changed.")
@click.option("--no-sandbox", is_flag=True, help="Run students' code with all your rights.")
@json_option
@course_option
def grade(
    id: str,
    jobs: int | None,
    scores_only: bool,
    force: bool,
    no_sandbox: bool,
    as_json: bool,
    course: Path,
) -> None:
    """Grade submitted/ into the gradebook."""
    from mlkata.adapter.desk import Desk
    from mlkata.adapter.grade import Options, grade

    desk = Desk.at(course)
    source = desk.course.source(id)
    if not (students := desk.students(source.id)):
        where = desk.folder("submitted", "<student>", source.id)
        raise UserError(f"There is nothing in {where}. Run `mlkata collect` first.")
    options = Options(
        jobs, replay=not scores_only, pages=not scores_only, force=force, sandbox=not no_sandbox
    )
    run = grade(desk, source, students, options, _progress_bar)
    if as_json:
        say_json([row.result for row in run.standings if row.result and row.student in students])
    else:
        say(
            f"Graded {run.regraded} of {len(students)} submissions; the rest had not changed."
            if run.regraded < len(students)
            else f"Graded {run.regraded} submissions."
        )
        _summarise(run.standings)
        if not scores_only:
            click.echo(f"Class report: {course / desk.report(source.id).relative_to(desk.root)}")
    if run.kit_fault:
        sys.exit(1)


def _progress_bar(results: Iterable[Any], total: int) -> Iterator[Any]:
    hidden = not (total and sys.stderr.isatty())
    with click.progressbar(
        results, total, "Grading", hidden=hidden, show_pos=True, file=sys.stderr
    ) as bar:
        yield from bar


def _summarise(rows: list[Standing]) -> None:
    results = [row.result for row in rows if row.result]
    if scores := [result.score for result in results if result.score is not None]:
        mean, most = sum(scores) / len(scores), results[0].max_score
        say(f"Mean {mean:.1f} of {most:g} on the exercises; {scores.count(most)} with full marks.")
    exercises = [(result.student, each) for result in results for each in result.exercises]
    mistakes = Counter(each.mistake for _, each in exercises if each.mistake)
    _list("Commonest mistakes", [f"{name} ({count})" for name, count in mistakes.most_common(3)])
    _list(
        "Not graded", [f"{row.student}: {row.cause}" for row in rows if row.state == "not graded"]
    )
    _list("Timed out", [f"{student}: {each.name}" for student, each in exercises if each.timed_out])
    flags = [f"{result.student}: {flag}" for result in results for flag in result.flags]
    flags += [f"{row.student}: late" for row in rows if row.late_in_lms or row.seconds_late]
    _list("Worth a look", flags)
    if unmarked := sum(any(mark.needs_marking for mark in row.marks) for row in rows):
        say(f"{unmarked} have answers to mark, or to look at again, in Formgrader.")


@click.command()
@click.argument("id")
@click.option(
    "--sheet", type=EXISTING_FILE, help="A Canvas gradebook or Moodle worksheet to fill in."
)
@click.option("--column", help="The assignment's title in a Canvas gradebook, if it differs.")
@course_option
def export(id: str, sheet: Path | None, column: str | None, course: Path) -> None:
    """Write grades and feedback for the LMS, in exports/."""
    from mlkata.adapter.desk import Desk
    from mlkata.adapter.feedback import write_feedback, write_report
    from mlkata.adapter.standings import read_standings
    from mlkata.lms.feedback_zip import pack_feedback
    from mlkata.lms.receipts import read_receipt
    from mlkata.lms.sheets import fill_sheet, plain_csv

    desk = Desk.at(course)
    source = desk.course.source(id)
    stem = course / "exports" / source.id
    with desk.exclusive():
        rows = read_standings(desk, source)
        found = {row.student: read_receipt(desk.submitted, row.student, source.id) for row in rows}
        receipts = {student: receipt for student, receipt in found.items() if receipt}
        write_atomically(Path(f"{stem}.csv"), plain_csv(rows))
        click.echo(f"Grades: {stem}.csv")
        if sheet:
            filled = fill_sheet(sheet, rows, receipts, source.id, source.described.title, column)
            write_atomically(target := Path(f"{stem}-{filled.lms.lower()}.csv"), filled.data)
            click.echo(f"To import into {filled.lms}: {target}")
            say(f"{filled.filled} grades in {filled.column!r}, out of {filled.maximum:g}.", "  ")
            _list("Rows left as they were", [f"{row}: {why}" for row, why in filled.left_alone])
            _list("No row in the sheet", filled.no_row)
            _list("Notes", filled.notes)
        # Written afresh, so that the pages have the same marks and penalties as the sheet.
        write_feedback(desk, source, rows)
        write_report(desk, source, rows)
        pages = {row.student: desk.page(row.student, source) for row in rows if row.result}
        notes = pack_feedback(pages, receipts, Path(f"{stem}-feedback.zip"))
    click.echo(f"Feedback: {stem}-feedback.zip")
    _list("Notes", notes)
    waiting = [row for row in rows if row.state in ("not graded", "unmarked")]
    _list("No final grade yet", [f"{row.student}: {row.cause}" for row in waiting])


def _list(heading: str, items: list[str]) -> None:
    if items:
        click.secho(f"{heading}:", bold=True)
    for item in items:
        say(item, "  ")


COMMANDS = [handout, collect, grade, export]
