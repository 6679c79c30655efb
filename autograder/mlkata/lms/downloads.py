"""Telling from the names in a download which LMS made it, and whose each file is."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Callable
from datetime import datetime
from pathlib import PurePosixPath
from zipfile import ZipFile, ZipInfo

from msgspec import Struct

from mlkata.files import decode
from mlkata.lms.receipts import Lms
from mlkata.lms.unpack import OverLimit, Refused, Unpacker, is_zip

# Like Canvas itself, this takes the first two numbers for the user and the attachment.
CANVAS = re.compile(
    r"(?:(?P<late_anon>LATE_|late_)?(?P<anon>anon_[A-Za-z0-9]+)"
    r"|(?P<name>[^/]*?)(?P<late>_LATE|_late)?_(?P<id>\d+))"
    r"_(?:(?P<attachment>\d+)_|(?=(?:text|link)\.html$))(?P<file>[^/]+)"
)
_MOODLE = re.compile(r"(?P<name>[^/]*?)_(?P<id>\d+)_assignsubmission_[a-z]+(?:_?/|_)(?P<file>.+)")
_BLACKBOARD = re.compile(
    r"(?P<id>[^/]+?_[^/]+?)_attempt_(?P<time>\d{4}(?:-\d\d){5})(?:\.txt|_(?P<file>.+))"
)
_BRIGHTSPACE = re.compile(
    r"(?P<id>\d+)-\d+ - (?P<name>[^/]+?) ?- (?P<month>[A-Za-z]{3})[a-z]*\.? (?P<day>\d\d?), "
    r"(?P<year>\d{4}) (?P<hour>\d\d?)[_:]?(?P<minute>\d\d)\s(?P<half>[AP])M(?:/| - )(?P<file>.+)"
)
_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]


class Upload(Struct, kw_only=True):
    """One member of the download, and what its name says."""

    original: str
    lms_id: str
    name: str  # the student's
    file: str | None  # the student's name for it; None for the LMS's own record of an attempt
    late: bool = False
    time: datetime | None = None  # with no zone
    order: int = 0  # larger is later


def _order(*time: int) -> int:
    return int("".join(f"{part:02}" for part in time))


def _canvas(path: str, info: ZipInfo) -> Upload | None:
    if not (match := CANVAS.fullmatch(path)):
        return None
    return Upload(
        original=path,
        lms_id=match["anon"] or match["id"],
        name=match["name"] or "",
        file=match["file"],
        late=bool(match["late"] or match["late_anon"]),
        order=int(match["attachment"] or 0),
    )


def _moodle(path: str, info: ZipInfo) -> Upload | None:
    if not (match := _MOODLE.fullmatch(path)):
        return None
    # The zip's date may be that of the download: it orders downloads but cannot show lateness.
    order = _order(*info.date_time)
    return Upload(
        original=path, lms_id=match["id"], name=match["name"], file=match["file"], order=order
    )


def _timed(path: str, match: re.Match[str], name: str, time: datetime) -> Upload:
    order = _order(*time.timetuple()[:6])
    return Upload(
        original=path, lms_id=match["id"], name=name, file=match["file"], time=time, order=order
    )


def _blackboard(path: str, info: ZipInfo) -> Upload | None:
    if not (match := _BLACKBOARD.fullmatch(path)):
        return None
    return _timed(path, match, "", datetime.strptime(match["time"], "%Y-%m-%d-%H-%M-%S"))


def _brightspace(path: str, info: ZipInfo) -> Upload | None:
    if not (match := _BRIGHTSPACE.fullmatch(path)):
        return None
    month = _MONTHS.index(match["month"].lower()) + 1
    hour = int(match["hour"]) % 12 + (12 if match["half"] == "P" else 0)
    time = datetime(int(match["year"]), month, int(match["day"]), hour, int(match["minute"]))
    return _timed(path, match, match["name"], time)


_PARSERS: dict[Lms, Callable[[str, ZipInfo], Upload | None]] = {
    "Moodle": _moodle,
    "Blackboard": _blackboard,
    "Brightspace": _brightspace,
    "Canvas": _canvas,  # last, because its pattern is the loosest
}
Entries = list[tuple[str, ZipInfo]]
Parsed = list[tuple[Upload, ZipInfo]]


def recognise(
    archive: ZipFile, entries: Entries, assignment: str, expected: list[str]
) -> tuple[Lms, Parsed]:
    """The LMS, and the entries that belong to a student."""
    levels = [entries]
    while inside := _inside_only_folder(levels[-1]):
        levels.append(inside)
    for level in levels:
        for lms, parser in _PARSERS.items():
            if parsed := _parse_all(parser, level):
                if lms == "Blackboard":
                    _split_off_title(archive, parsed)
                return lms, parsed
    while len(levels) > 1 and _holds_students(levels[1], assignment, expected):
        del levels[0]
    return "plain", _plain(levels[0], assignment, expected)


def _parse_all(parser: Callable[[str, ZipInfo], Upload | None], entries: Entries) -> Parsed:
    """Empty unless the pattern fits half the names and gives each id to one person."""
    parsed = []
    for path, info in entries:
        try:
            if upload := parser(path, info):
                parsed.append((upload, info))
        except ValueError:  # no such date: the file is listed as unplaced
            continue
    fitting = {upload.original.split("/")[0] for upload, _ in parsed}
    everything = {path.split("/")[0] for path, _ in entries}
    people = {(upload.lms_id, upload.name) for upload, _ in parsed}
    return (
        parsed if 2 * len(fitting) >= len(everything) and len(dict(people)) == len(people) else []
    )


def _split_off_title(archive: ZipFile, parsed: Parsed) -> None:
    """Turn Blackboard's `<title>_<username>` into the username. Both may hold underscores."""
    people = {}
    for upload, info in parsed:
        if upload.file is None:
            try:
                record = decode(Unpacker().read(archive, info))
            except (Refused, OverLimit):  # the record only adds a name
                continue
            match = re.match(r"[^:\n]{1,30}: *(.{0,200}) \((\S+)\)\s", record)
            if match and upload.lms_id.endswith(f"_{match[2]}"):
                people[upload.lms_id] = (match[2], match[1])
    titles = [both.removesuffix(username) for both, (username, _) in people.items()]
    shared = os.path.commonprefix(titles or [upload.lms_id for upload, _ in parsed])
    start = shared.rfind("_") + 1
    for upload, _ in parsed:
        upload.lms_id, upload.name = people.get(upload.lms_id, (upload.lms_id[start:], ""))


def _inside_only_folder(entries: Entries) -> Entries:
    """What lies in the one folder at the top, if there is no other folder or zip."""
    if len({path.split("/")[0] for path, _ in entries if "/" in path or is_zip(path)}) != 1:
        return []
    return [(path.split("/", 1)[1], info) for path, info in entries if "/" in path]


def _holds_students(inside: Entries, assignment: str, expected: list[str]) -> bool:
    """Whether the only folder of a plain zip wraps the class, or is one student's."""
    paths = [PurePosixPath(path.casefold()) for path, _ in inside]
    names = {name.casefold() for name in expected}
    own = {assignment.casefold(), f"{assignment.casefold()}.zip"}
    with_work = {p.parts[0] for p in paths if p.suffix == ".zip" or p.name in names} - names
    if len(with_work - own) > 1:
        return True
    suffixes = {PurePosixPath(name).suffix for name in names}
    return not any(p.parts[0] in own or (not p.parent.name and p.suffix in suffixes) for p in paths)


def _plain(entries: Entries, assignment: str, expected: list[str]) -> Parsed:
    folders: dict[str, list[tuple[str, str, ZipInfo]]] = defaultdict(list)
    for path, info in entries:
        owner, slash, file = path.partition("/")
        if slash:
            folders[owner].append((path, file, info))
        elif is_zip(path):  # alice.zip, or alice_knn.zip
            folders[re.sub(rf"(?i)([-_ ]{re.escape(assignment)})?\.zip$", "", path)].append(
                (path, path, info)
            )
    parsed = []
    for owner, files in folders.items():
        # In <student>/<assignment>/, the folders beside it hold other assignments.
        nested = all("/" in file for _, file, _ in files) and any(
            file.startswith(f"{assignment}/") for _, file, _ in files
        )
        for path, file, info in files:
            if not nested or file.startswith(f"{assignment}/") or file.split("/")[-1] in expected:
                parsed.append((Upload(original=path, lms_id=owner, name=owner, file=file), info))
    return parsed


def without_canvas_suffixes(names: list[str], expected: list[str]) -> list[str]:
    """Undo the `-1` that Canvas adds on resubmission, where the name cannot have been meant."""
    bare = [re.sub(r"(?<=.)(-\d{1,3})+(?=\.\w+$)", "", name) for name in names]
    counts = Counter(bare)
    wanted = {name.casefold() for name in expected}
    return [
        short
        if short.casefold() in wanted or (short[-3:] == ".py" and counts[short] == 1)
        else name
        for name, short in zip(names, bare)
    ]
