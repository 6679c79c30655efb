"""The class report for one assignment: what to reteach, and who needs a person."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from statistics import mean, median

from mlkata.pages.render import render
from mlkata.pages.wording import checked_exercises, count, duration, is_graded, outcome
from mlkata.results import Standing

BINS = 10

# A path with no scheme and no host.
_RELATIVE_URL = re.compile(r"[\w.%~-][^:]*|\.\.?/.*")


@dataclass
class Mistake:
    exercise: str
    name: str  # empty if the checks recognised nothing
    students: list[Standing] = field(default_factory=list)
    wordings: Counter[str] = field(default_factory=Counter)

    @property
    def advice(self) -> str:
        """Advice can quote a student's own numbers, so take the commonest wording."""
        return self.wordings.most_common(1)[0][0]


@dataclass
class Distribution:
    scores: list[float]
    bins: list[int]
    median: float
    mean: float
    max_score: float


def report_page(standings: list[Standing], title: str, links: dict[str, str] | None = None) -> str:
    """A self-contained page. `links` maps students to relative, percent-encoded URLs."""
    standings = sorted(standings, key=lambda s: ((s.last_name or s.name).casefold(), s.name))
    graded = [standing for standing in standings if is_graded(standing)]
    final = [(s.score, s.max_score) for s in graded if s.state == "final" and s.score is not None]
    mistakes = _mistakes(graded)
    return render(
        "report.html",
        title=title,
        class_size=len(standings),
        states=Counter(standing.state for standing in standings),
        graded=len(graded),
        mistakes=[mistake for mistake in mistakes if mistake.name],
        unrecognised=[mistake for mistake in mistakes if not mistake.name],
        outcomes=_outcomes(graded),
        final=_distribution(final),
        # Until the marking is done, the final scores describe only part of the class.
        so_far=_distribution(_exercise_points(graded)) if len(final) < len(graded) else None,
        attention=_attention(standings),
        missing=[standing for standing in standings if standing.state == "not submitted"],
        namesakes=Counter(standing.name for standing in standings),
        links={who: url for who, url in (links or {}).items() if _RELATIVE_URL.fullmatch(url)},
    )


def _mistakes(graded: list[Standing]) -> list[Mistake]:
    found: dict[tuple[str, str], Mistake] = {}
    for standing in graded:
        for exercise in checked_exercises(standing):
            if exercise.status == "failed":
                key = exercise.name, exercise.mistake or exercise.pattern or ""
                mistake = found.setdefault(key, Mistake(*key))
                mistake.students.append(standing)
                mistake.wordings[exercise.advice] += 1
    return sorted(found.values(), key=lambda m: (-len(m.students), m.exercise, m.name))


def _outcomes(graded: list[Standing]) -> dict[str, Counter[str]]:
    tallies: dict[str, Counter[str]] = defaultdict(Counter)
    for standing in graded:
        for exercise in checked_exercises(standing):
            tallies[exercise.name][outcome(exercise)] += 1
    return tallies


def _exercise_points(graded: list[Standing]) -> list[tuple[float, float]]:
    totals = []
    for standing in graded:
        marks = [mark for mark in standing.marks if not mark.written]
        scores = [mark.score for mark in marks if mark.score is not None]
        if marks and len(scores) == len(marks):
            totals.append((sum(scores), sum(mark.max_score for mark in marks)))
    return totals


def _distribution(totals: list[tuple[float, float]]) -> Distribution | None:
    """Bin pairs of a score and its maximum. Full marks and extra credit go in the last bin."""
    if not totals:
        return None
    bins = [0] * BINS
    for score, maximum in totals:
        # Rounded first, or 70% could be 6.999 tenths.
        position = int(round(BINS * score / maximum, 6)) if maximum else 0
        bins[min(max(position, 0), BINS - 1)] += 1
    scores = [score for score, _ in totals]
    return Distribution(scores, bins, median(scores), mean(scores), max(m for _, m in totals))


def _attention(standings: list[Standing]) -> dict[str, dict[str, list[Standing]]]:
    """Heading -> reason -> students, so that a reason shared by hundreds is given once."""
    groups: dict[str, dict[str, list[Standing]]] = {}
    for standing in standings:
        for heading, reasons in _reasons(standing).items():
            group = groups.setdefault(heading, {})
            for reason in dict.fromkeys(reasons):
                group.setdefault(reason, []).append(standing)
    return {heading: group for heading, group in groups.items() if group}


def _reasons(standing: Standing) -> dict[str, list[str]]:
    """Why a person should look at this submission, the most urgent first."""
    cause = standing.cause or "No cause was recorded."
    to_mark = [
        f"`{mark.name}`" + (" has changed since it was marked" if mark.by_hand else "")
        for mark in standing.marks
        if mark.needs_marking
    ]
    return {
        "Not graded": [cause] if standing.state == "not graded" else [],
        "Flagged": standing.result.flags if standing.result else [],
        "Ran out of time": [f"`{e.name}`" for e in checked_exercises(standing) if e.timed_out],
        "To mark": to_mark or ([cause] if standing.state == "unmarked" else []),
        "Late": [_lateness(standing)] if standing.seconds_late > 0 or standing.late_in_lms else [],
    }


def _lateness(standing: Standing) -> str:
    facts = []
    if standing.seconds_late > 0:
        facts.append(f"{duration(standing.seconds_late)} after the due date")
    if standing.late_in_lms:
        facts.append("marked late in the LMS")
    penalty = standing.late_penalty
    facts.append(f"{count(penalty, 'point')} deducted" if penalty else "no penalty")
    sentence = "; ".join(facts)
    return sentence[0].upper() + sentence[1:]
