"""Splits the processor time of scoring into its parts, for each assignment named.

python benchmarks/where_time_goes.py 01 08
"""

import os
import random
import sys
import time
from collections.abc import Callable
from typing import NamedTuple
from unittest.mock import patch

os.environ["OPENBLAS_NUM_THREADS"] = "1"

import psutil
from courses import COURSE
from synthetic_class import sample_class

from mlkata.authoring.assignment import Assignment
from mlkata.authoring.key import load_answer_key
from mlkata.authoring.mistakes import recorded_suite
from mlkata.diagnosis.explainer import Explainer
from mlkata.garbage import collect_rarely
from mlkata.grading.score import launcher_for
from mlkata.isolation.confinement import require_sandbox
from mlkata.scoring.scorer import Scorer
from mlkata.scoring.workers import Workers

CLASSES, STUDENTS = 10, 15  # many classes, since what is common in one may be cheap to explain
SIZE = CLASSES * STUDENTS
SEED = random.randrange(10**6)


class Cost(NamedTuple):
    """What one submission takes on average."""

    here: float  # milliseconds in our own process
    in_workers: float
    workers: float  # how many were started


def seconds_in_workers() -> float:
    """Each child of ours forks workers, and is told their time when they end."""
    return sum(sum(child.cpu_times()[:4]) for child in psutil.Process().children())


def score(workers: Workers) -> None:
    Scorer(workers).result()


def parts(assignment: Assignment) -> list[float]:
    key = load_answer_key(assignment, recorded_suite(assignment))
    modules = [
        sample[assignment.module_file]
        for seed in range(SEED, SEED + CLASSES)
        for sample in sample_class(assignment, {"cells": []}, STUDENTS, seed)
    ]
    with launcher_for(assignment, require_sandbox(assignment.root)) as launcher:

        def cost_of(work: Callable[[Workers], object]) -> Cost:
            here, in_workers = time.process_time(), seconds_in_workers()
            with patch.object(launcher, "start", wraps=launcher.start) as start:
                for module in modules:
                    with key.workers(launcher, module) as workers:
                        work(workers)
            here, in_workers = time.process_time() - here, seconds_in_workers() - in_workers
            return Cost(1000 * here / SIZE, 1000 * in_workers / SIZE, start.call_count / SIZE)

        cost_of(score)  # what is done once for a class is left out
        loading = cost_of(Workers.module)
        scoring = cost_of(score)
        whole = cost_of(lambda workers: Explainer(workers).result())

    return [
        scoring.in_workers - scoring.workers * loading.in_workers,
        scoring.here - scoring.workers * loading.here,
        scoring.workers * (loading.here + loading.in_workers),
        whole.here + whole.in_workers - scoring.here - scoring.in_workers,
    ]


if __name__ == "__main__":
    collect_rarely()
    print(f"seed {SEED}\n")
    print("| Assignment | Students' code | Checks | Starting workers | Explaining | All |")
    print("|---" * 6 + "|")
    for name in sys.argv[1:]:
        found = parts(COURSE.assignment(name))
        print(
            f"| {name} | {' | '.join(f'{each:.0f}' for each in [*found, sum(found)])} |", flush=True
        )
