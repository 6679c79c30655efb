"""The settings that plug the engine into stock nbgrader."""

import os
import shutil
import sysconfig

from traitlets.config import Config


def configure(c: Config) -> None:
    c.CourseDirectory.source_directory = "solutions"
    c.CourseDirectory.release_directory = "assignments"
    c.CourseDirectory.ignore = [
        *(".ipynb_checkpoints", "*.pyc", "__pycache__", "feedback"),  # nbgrader's own
        *("reference", ".pytest_cache", "*~", "*.bak", "*.orig", "*.swp"),
    ]
    c.GenerateAssignment.exporter_class = "mlkata.adapter.plugins.Build"
    c.Autograde.exporter_class = "mlkata.adapter.plugins.Autograde"
    c.GenerateFeedback.exporter_class = "mlkata.adapter.plugins.Feedback"
    c.ExportApp.plugin_class = "mlkata.adapter.plugins.Export"

    # nbgrader runs `alembic` to make a gradebook, and would not find it in a virtual environment
    # that is not activated. This file is run many times, so it must add the folder only once.
    scripts, path = sysconfig.get_path("scripts"), os.environ.get("PATH", "")
    if shutil.which("alembic", path=scripts) != shutil.which("alembic") and scripts not in path:
        os.environ["PATH"] = os.pathsep.join([scripts, path])
