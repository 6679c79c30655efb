"""Giving each person in a download a student id that never changes."""

import re
import unicodedata
from collections import Counter, defaultdict
from pathlib import Path

from mlkata.lms.receipts import Lms, load_receipt, receipt_path
from mlkata.lms.unpack import WINDOWS_DEVICE


def folder_name(text: str) -> str:
    """`text` without accents or anything special to a file system, a glob or nbgrader."""
    letters = (c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    name = re.sub(r"[^\w.@]+", "-", unicodedata.normalize("NFC", "".join(letters)))
    name = name[:50].strip("-._@") or "student"
    return f"student-{name}" if WINDOWS_DEVICE.match(name) else name


def assign_ids(
    submitted: Path, assignment: str, lms: Lms, people: dict[str, str]
) -> tuple[dict[str, str], list[str]]:
    """LMS id -> student id for `people` (LMS id -> name), and notes for the instructor."""
    known: dict[str, str] = {}
    by_name: dict[str, set[str]] = defaultdict(set)
    owners: dict[str, set[Lms]] = defaultdict(set)
    has_this_assignment = set()
    for path in sorted(submitted.glob("*/.*.receipt.json")):
        receipt, student = load_receipt(path), path.parent.name
        owners[student.casefold()].add(receipt.lms)
        if receipt.lms != lms:
            continue
        by_name[_name_key(f"{receipt.first_name} {receipt.last_name}")].add(student)
        if path == receipt_path(submitted, student, assignment):
            has_this_assignment.add(student)
        elif lms == "Moodle":  # another assignment's participant numbers say nothing here
            continue
        known[receipt.lms_id] = student

    folders = {path.name.casefold(): path.name for path in submitted.iterdir()}
    ids = {lms_id: known[lms_id] for lms_id in people if lms_id in known}
    used = {student.casefold() for student in ids.values()}
    namesakes = Counter(_name_key(name) for name in people.values())
    unsure: dict[str, list[str]] = defaultdict(list)
    for lms_id in sorted(people.keys() - ids.keys()):
        name = people[lms_id]
        earlier = by_name[_name_key(name)]
        shared = namesakes[_name_key(name)] > 1 or len(earlier) > 1 or earlier & has_this_assignment
        if lms == "Moodle" and earlier and not shared:
            [student] = earlier
        else:
            student = first_choice = _first_choice(lms, lms_id, name, bool(shared))
            copy = 1
            while student.casefold() in used or _is_taken(student, owners, lms, lms_id):
                copy += 1
                student = f"{first_choice}-{copy}"
            if copy > 1 or (lms == "Moodle" and shared):
                unsure[name or lms_id].append(student)
        ids[lms_id] = folders.get(student.casefold(), student)
        used.add(student.casefold())
    return ids, [
        f"More than one student may be called {name}, so these ids are new: {', '.join(students)}."
        for name, students in unsure.items()
    ]


def _name_key(name: str) -> str:
    return " ".join(name.casefold().split())


def _first_choice(lms: Lms, lms_id: str, name: str, shared: bool) -> str:
    if lms in ("plain", "Blackboard") or not name:
        return folder_name(lms_id)
    readable = folder_name(name).lower()
    return readable if lms == "Moodle" and not shared else f"{readable}-{folder_name(lms_id)}"


def _is_taken(student: str, owners: dict[str, set[Lms]], lms: Lms, lms_id: str) -> bool:
    sources = owners[student.casefold()]
    if lms != "plain":
        return bool(sources - {"plain"})
    # A plain folder with the very id of an LMS student is theirs: work sent by email, say.
    return "plain" in sources or (bool(sources) and lms_id != student)
