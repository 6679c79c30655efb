"""Sorting an LMS download into `submitted/<student>/<assignment>/`."""

import shutil
from collections import defaultdict
from datetime import UTC, datetime
from itertools import count
from pathlib import Path
from zipfile import ZipFile
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from filelock import FileLock, Timeout
from msgspec import Struct
from msgspec.structs import replace

from mlkata.errors import UserError
from mlkata.files import Files, digest, printable, swap_in, write_files
from mlkata.lms import unpack
from mlkata.lms.downloads import Parsed, recognise, without_canvas_suffixes
from mlkata.lms.receipts import Lms, Receipt, read_receipt, receipt_path, write_receipt
from mlkata.lms.students import assign_ids

MAX_DOWNLOAD_GB = 10


class Collected(Struct, kw_only=True):
    """What `collect` did. All of its text is safe to print."""

    lms: Lms
    timezone: str | None = None  # what the download's times were read in; None if it has none
    new: list[str] = []
    updated: list[str] = []
    unchanged: list[str] = []
    late: list[str] = []  # marked so by the LMS
    unplaced: list[tuple[str, str]] = []  # name in the download, reason
    notes: list[str] = []


def collect(
    archive: Path,
    submitted: Path,
    assignment: str,
    expected: list[str],
    timezone: str | None = None,
) -> Collected:
    """Place each student's latest attempt. `expected` names the files that they hand in."""
    zone = _zone(timezone)
    with _open(archive) as download:
        report, people = _survey(download, assignment, expected)
        if any(upload.time for uploads in people.values() for upload, _ in uploads):
            report.timezone = timezone or f"this machine's ({datetime.now().astimezone():%Z})"
        submitted.mkdir(parents=True, exist_ok=True)
        try:
            with FileLock(submitted / ".collect.lock", timeout=0):
                _place_all(download, people, submitted, assignment, expected, zone, report)
        except Timeout as error:
            raise UserError(f"Another collect is writing to {submitted}. Wait for it.") from error
    report.unplaced = [(_one_line(name), reason) for name, reason in report.unplaced]
    report.notes = [_one_line(note) for note in report.notes]
    return report


def _one_line(text: str) -> str:
    return printable(text).replace("\n", "?")


def _zone(timezone: str | None) -> ZoneInfo | None:
    try:
        return ZoneInfo(timezone) if timezone else None
    except (ZoneInfoNotFoundError, ValueError, OSError) as error:
        raise UserError(f"{timezone!r} is not a time zone. Give one like Europe/Paris.") from error


def _open(archive: Path) -> ZipFile:
    if not archive.is_file():
        raise UserError(f"{archive} is not a file. Give the zip that the LMS made.")
    _check_size(archive.stat().st_size)
    try:
        return ZipFile(archive)
    except unpack.ZIP_ERRORS as error:
        raise UserError(
            f"{archive} cannot be read as a zip ({error}). Download it again."
        ) from error


def _check_size(size: int) -> None:
    if size > MAX_DOWNLOAD_GB * 2**30:
        raise UserError(f"The download holds more than {MAX_DOWNLOAD_GB} GB. Collect it in parts.")


def _survey(
    download: ZipFile, assignment: str, expected: list[str]
) -> tuple[Collected, dict[str, Parsed]]:
    """Group the members by LMS id, and list those that belong to nobody."""
    if len(download.infolist()) > unpack.MAX_ZIP_ENTRIES:
        raise UserError(
            f"The download has more than {unpack.MAX_ZIP_ENTRIES} entries. Collect it in parts."
        )
    entries = list(unpack.members(download))
    usable = [(name, info) for name, info in entries if not unpack.objection_to_path(name)]
    lms, parsed = recognise(download, usable, assignment, expected)
    kinds = (".zip", *(Path(name).suffix for name in expected))
    if lms == "plain" and not any(k in u.original.lower() for u, _ in parsed for k in kinds):
        raise UserError(
            f"{download.filename} holds no student's work. Give a download from Canvas, Moodle, "
            "Blackboard or Brightspace, or a zip with one folder or zip for each student."
        )
    # A member too large for one student is refused by itself, and never read.
    _check_size(sum(min(info.file_size, unpack.MAX_STUDENT_MB * 2**20) for _, info in parsed))
    report = Collected(lms=lms)
    placed = {info for _, info in parsed}
    for name, info in entries:
        if info not in placed and (lms, name.split("/")[-1]) != ("Brightspace", "index.html"):
            stray = "its name does not say whose work on this assignment it is"
            report.unplaced.append((name, unpack.objection_to_path(name) or stray))
    people: dict[str, Parsed] = defaultdict(list)
    for upload, info in parsed:
        people[upload.lms_id].append((upload, info))
    return report, people


def _place_all(
    download: ZipFile,
    people: dict[str, Parsed],
    submitted: Path,
    assignment: str,
    expected: list[str],
    zone: ZoneInfo | None,
    report: Collected,
) -> None:
    names = {lms_id: uploads[0][0].name for lms_id, uploads in people.items()}
    ids, report.notes = assign_ids(submitted, assignment, report.lms, names)
    size = 0
    for lms_id in sorted(people, key=ids.__getitem__):
        student, uploads = ids[lms_id], _latest_attempt(people[lms_id], report)
        files, problems = _unpack(download, uploads, student, expected, report)
        size += sum(map(len, files.values()))
        _check_size(size)
        receipt = _receipt(report.lms, uploads, zone)
        if receipt.submitted_at:
            files["timestamp.txt"] = f"{receipt.submitted_at:%Y-%m-%d %H:%M:%S.%f} UTC".encode()
        receipt.digest, receipt.problems = digest(files), problems
        if _place(submitted / student / assignment, files, receipt, report).late:
            report.late.append(student)


def _latest_attempt(uploads: Parsed, report: Collected) -> Parsed:
    """Downloads without times hold only one attempt."""
    latest = max(uploads, key=lambda pair: pair[0].order)[0].time
    report.unplaced += [
        (upload.original, "a later attempt replaces it")
        for upload, _ in uploads
        if upload.time != latest and upload.file
    ]
    # Sorted, so that the order in the zip never makes the same work look changed.
    return sorted((pair for pair in uploads if pair[0].time == latest), key=lambda p: p[0].original)


def _unpack(
    download: ZipFile, uploads: Parsed, student: str, expected: list[str], report: Collected
) -> tuple[Files, list[str]]:
    """The student's files, and what was refused."""
    uploads = [(upload, info) for upload, info in uploads if upload.file]
    names = [upload.file or "" for upload, _ in uploads]
    if report.lms == "Canvas":
        names = without_canvas_suffixes(names, expected)
    unpacker = unpack.Unpacker()
    files: Files
    try:
        for name, (upload, info) in zip(names, uploads):
            unpacker.add(download, info, name, upload.original)
    except unpack.OverLimit as reason:
        report.unplaced += [(upload.original, str(reason)) for upload, _ in uploads]
        files, problems = {}, [str(reason)]
    else:
        files, shared = unpacker.files()
        report.unplaced += unpacker.refused
        report.notes += [
            f"{student} sent differing files called {n}. All are kept." for n in shared
        ]
        problems = [_one_line(f"{name}: {reason}") for name, reason in unpacker.refused]
    if not files:
        report.notes.append(f"{student} handed in nothing that can be used.")
    return files, problems


def _receipt(lms: Lms, uploads: Parsed, zone: ZoneInfo | None) -> Receipt:
    first = uploads[0][0]
    # Canvas runs names together, and a plain folder may be a username.
    has_name = lms != "Canvas" and (lms != "plain" or " " in first.name)
    given, _, family = first.name.strip().rpartition(" ") if has_name else ("", "", "")
    return Receipt(
        lms=lms,
        lms_id=first.lms_id,
        first_name=given,
        last_name=family,
        late=any(upload.late for upload, _ in uploads),
        originals=[upload.original for upload, _ in uploads],
        submitted_at=first.time.replace(tzinfo=zone).astimezone(UTC) if first.time else None,
        attempt=max(upload.order for upload, _ in uploads),
    )


def _place(folder: Path, files: Files, receipt: Receipt, report: Collected) -> Receipt:
    """Bring one student's folder up to date. Returns the receipt that then holds."""
    student, assignment = folder.parent.name, folder.name
    path = receipt_path(folder.parent.parent, student, assignment)
    old = read_receipt(folder.parent.parent, student, assignment)
    if old and old.lms != "plain" and receipt.lms == "plain":
        # Work sent outside the LMS: its grade and feedback still go back through the LMS.
        changes = {"digest": receipt.digest, "problems": receipt.problems, "submitted_at": None}
        receipt = replace(old, attempt=old.attempt + (old.digest != receipt.digest), **changes)
    if old and folder.is_dir():
        if reason := _reason_to_keep(old, receipt):
            if old.digest != receipt.digest:
                report.unplaced += [(name, reason) for name in receipt.originals]
            report.unchanged.append(student)
            return old
        if old.digest == receipt.digest:
            if old != receipt:
                write_receipt(path, receipt)
            (report.unchanged if old.late == receipt.late else report.updated).append(student)
            return receipt
    (report.updated if folder.exists() else report.new).append(student)
    draft = folder.with_name(f".{assignment}.draft")
    shutil.rmtree(draft, ignore_errors=True)  # left by an interrupted run
    write_files(draft, files)
    kept = (folder.with_name(f".{assignment}.replaced-{n}") for n in count(1))
    swap_in(draft, folder, next(name for name in kept if not name.exists()))
    write_receipt(path, receipt)  # last: until it is written, the next run does this one again
    return receipt


def _reason_to_keep(old: Receipt, new: Receipt) -> str | None:
    if old.lms != new.lms or not new.attempt:
        return None
    if new.attempt < old.attempt:
        return "a later attempt has been collected already"
    if new.attempt == old.attempt and set(new.problems) > set(old.problems):
        return "a sound copy of this attempt has been collected already"
    return None
