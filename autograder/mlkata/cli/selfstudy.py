"""`mlkata check --hidden`: a learner who has the course grades their own work."""

from pathlib import Path

from mlkata.checking.judge import Judge
from mlkata.course.examiner import Examiner
from mlkata.course.layout import Course
from mlkata.course.mistakes import recorded_suite
from mlkata.student.check import Checker
from mlkata.student.workspace import Workspace


class HiddenChecker(Checker):
    def __init__(self, workspaces: list[Workspace], course: Path) -> None:
        self.course = Course(course)
        super().__init__(workspaces)

    def judge(self, workspace: Workspace) -> Judge:
        source = self.course.source(workspace.suite.id)
        return Examiner(source, recorded_suite(source), self.launcher).judge(workspace.code())
