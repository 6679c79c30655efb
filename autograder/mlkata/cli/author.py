"""The commands for those who write assignments."""

import sys
import textwrap
from pathlib import Path

import click

from mlkata.cli.shared import course_option, jobs_option, say


@click.command()
@click.argument("ids", nargs=-1)
@course_option
def build(ids: tuple[str, ...], course: Path) -> None:
    """Generate assignments/ from solutions/."""
    from mlkata.adapter.build import build
    from mlkata.adapter.desk import Desk

    desk = Desk.at(course)
    for source in map(desk.course.source, ids or desk.course.ids):
        rescued = build(desk, source)
        say(f"Built assignments/{source.id}.")
        if rescued:
            say(f"Someone had worked in that folder. Their files are now in {rescued}", "  ")


@click.command()
@click.argument("ids", nargs=-1)
@click.option(
    "--seeds",
    type=click.IntRange(min=1),
    default=3,
    show_default=True,
    help="Seeds to try right solutions under.",
)
@jobs_option
@course_option
def audit(ids: tuple[str, ...], seeds: int, jobs: int | None, course: Path) -> None:
    """Prove the checks fair and sharp."""
    from mlkata.course.audit import audit
    from mlkata.course.layout import Course
    from mlkata.course.mistakes import read_mistakes

    opened = Course(course)
    sources = [opened.source(id) for id in ids or opened.ids]
    problems = audit(sources, seeds, jobs)
    for source in sources:
        if problems[source.id]:
            click.echo(f"FAIL {source.id}")
            for problem in problems[source.id]:
                headline, _, detail = problem.partition("\n")
                say(headline, " " * 5)
                click.echo(textwrap.indent(detail, " " * 5), nl=bool(detail))
        else:
            counts = len(source.described.exercises), len(read_mistakes(source)), seeds
            say("PASS {}: {} exercises, {} mistakes, {} seeds".format(source.id, *counts))
    sys.exit(1 if any(problems.values()) else 0)


COMMANDS = [build, audit]
