"""Grades one submission: its result, and its folder for autograded/."""

import json
import tempfile
from contextlib import ExitStack
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import cached_property
from pathlib import Path
from typing import Self

import msgspec

from mlkata.authoring.assignment import Assignment
from mlkata.authoring.key import load_answer_key
from mlkata.authoring.lesson import Cell, Notebook
from mlkata.authoring.releasing.release import earlier_wordings
from mlkata.copying.writing import WRITING_FILE, writing_of
from mlkata.engine import engine_digest
from mlkata.errors import KitFault
from mlkata.files import Files, printable, sha256, write_files
from mlkata.grading.annotate import show_results
from mlkata.grading.besides import picture_digests, stray_code_digests
from mlkata.grading.draws import Draw, code_digests, next_draw
from mlkata.grading.merge import Merged, merge_best
from mlkata.grading.older_release import CurrentRelease
from mlkata.grading.records import STAMP_FILE, Record, Stamp
from mlkata.grading.replay import Replayer
from mlkata.grading.reweigh import Earlier
from mlkata.grading.score import Scored, launcher_for, score
from mlkata.grading.submission import EXCHANGE_FILES, Submission
from mlkata.isolation.confinement import Confinement
from mlkata.scoring.answer_key import AnswerKey
from mlkata.scoring.suite import Replay, Suite
from mlkata.student.update.wording import Wording
from mlkata.work.places import without_headings
from mlkata.worker.protocol import Skips


@dataclass
class Graded:
    """One student's record, and their new folder for autograded/, not yet in its place."""

    student: str
    record: Record
    draft: Path
    draw: Draw | None  # None if no code was run


@dataclass(frozen=True)
class Job:
    """What is the same for every student of one run."""

    assignment: Assignment
    suite: Suite
    released: Notebook
    one_file: list[Cell]  # the cells of the lesson's other edition
    wording: str  # this and `unweighted` are digests for each `Stamp`
    confinement: Confinement
    replay: bool
    drafts: Path
    seed: int
    draws: dict[str, Draw]  # each student's last
    unweighted: str = ""
    earlier: dict[str, Earlier] = field(default_factory=dict)  # by student, what may be reweighed
    share_pictures: bool = False

    def stamp(self, submission: Submission) -> Stamp:
        return Stamp(
            submission=submission.digest(),
            rules=self.assignment.rules,
            wording=self.wording,
            replayed=self.replay,
            engine=engine_digest(),
            unread=submission.unread_digest,
            unweighted=self.unweighted,
        )


def read_submission(assignment: Assignment, student: str, folder: Path) -> Submission:
    return Submission.read(student, folder, assignment.policy.choices.get(student))


class Grader:
    """Turns each student's folder into a record, and a folder for autograded/."""

    def __init__(self, job: Job) -> None:
        self.job = job
        self._closing = ExitStack()
        self.launcher = self._closing.enter_context(launcher_for(job.assignment, job.confinement))
        self.replayer = None
        if job.replay:
            self.replayer = Replayer(job.released, job.suite, job.assignment, job.confinement)
            self._closing.enter_context(self.replayer.launcher)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._closing.close()

    @cached_property
    def wordings(self) -> list[Wording]:
        return earlier_wordings(self.job.assignment)

    @cached_property
    def key(self) -> AnswerKey:
        return load_answer_key(self.job.assignment, self.job.suite)

    @cached_property
    def release(self) -> CurrentRelease:
        return CurrentRelease(self.job.assignment)

    def __call__(self, whose: tuple[str, Path]) -> Graded:
        job = self.job
        submission = read_submission(job.assignment, *whose)
        earlier, stamp = job.earlier.get(submission.student), job.stamp(submission)
        reweighed = None
        if earlier and earlier.holds_for(stamp):
            reweighed = self._reweigh(submission, earlier)
        scored, draw = (reweighed, None) if reweighed else self._score(submission)
        merged = merge_best(
            job.released, submission.notebooks, submission.files, self.wordings, job.one_file
        )
        result = scored.result
        result.student = submission.student
        self.release.note_if_older(result, submission, scored.code)
        links = [f"{name} is a link, which was not followed." for name in submission.links[:5]]
        result.flags = [printable(flag) for flag in [*result.flags, *merged.flags, *links]]
        if earlier and reweighed:
            earlier.copy_outputs(merged.notebook)
            stamp = msgspec.structs.replace(stamp, replayed=earlier.record.stamp.replayed)
        else:
            self._replay(merged.notebook, scored)
        show_results(merged.notebook, result, scored.code)
        record = self._record(submission, scored, merged, stamp)
        draft = self._write_draft(submission, scored, merged, stamp)
        return Graded(submission.student, record, draft, draw)

    def _record(
        self, submission: Submission, scored: Scored, merged: Merged, stamp: Stamp
    ) -> Record:
        suite = self.job.suite
        answers = {name: text and sha256(text.encode()) for name, text in merged.answers.items()}
        stray_code = stray_code_digests(submission, scored.code, suite)
        return Record(
            stamp,
            scored.result,
            scored.kit_fault,
            answers=answers | code_digests(without_headings(scored.code), suite),
            besides=picture_digests(merged.notebook) | stray_code,
            credit=self.job.assignment.policy.credit,
            release=self.release.digests,
            graded_at=datetime.now(UTC).replace(microsecond=0),
            files={printable(name): sha256(data) for name, data in submission.files.items()},
            code_from=[printable(name) for name in scored.code_from],
        )

    def _write_draft(
        self, submission: Submission, scored: Scored, merged: Merged, stamp: Stamp
    ) -> Path:
        job, sent = self.job, submission.files
        writing = writing_of(scored.code, merged.answers, job.suite.names)
        files = {name: sent[name] for name in EXCHANGE_FILES if name in sent}
        files[job.assignment.notebook_file] = json.dumps(merged.notebook).encode()
        files[STAMP_FILE] = msgspec.json.encode(stamp)
        files[WRITING_FILE] = msgspec.json.encode(writing)
        draft = Path(tempfile.mkdtemp(dir=job.drafts), "new")
        write_files(draft, scored.code | files)
        return draft

    def _reweigh(self, submission: Submission, earlier: Earlier) -> Scored | None:
        assignment, suite = self.job.assignment, self.job.suite
        if (result := earlier.reweighed(assignment, suite)) is None:
            return None
        _, work = submission.work(suite, assignment.lesson)
        return Scored(result, work.code, Skips(), code_from=earlier.record.code_from)

    def _score(self, submission: Submission) -> tuple[Scored, Draw | None]:
        """Code that has changed since the student's last draw of hidden inputs gets a new one."""
        job, suite = self.job, self.job.suite
        draw = job.draws.get(submission.student)

        def key_for(code: Files) -> AnswerKey:
            nonlocal draw
            draw = next_draw(draw, code_digests(code, suite), suite.names)
            return self.key.with_seed(draw.seed(job.seed, submission.student))

        scored = score(job.assignment, submission, key_for, self.launcher)
        return scored, draw

    def _replay(self, notebook: Notebook, scored: Scored) -> None:
        if not (self.replayer and scored.code) or scored.kit_fault:
            return
        usable = [each.name for each in scored.result.exercises if each.usable]
        known = Replay(usable, scored.skips)
        try:
            self.replayer.replay(notebook, scored.code, known, share=self.job.share_pictures)
        except KitFault as error:
            scored.result.flags.append(f"The notebook could not be re-run: {error}")
