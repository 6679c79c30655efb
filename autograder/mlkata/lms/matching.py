"""Deciding which row of an LMS's sheet is which student's."""

from collections import defaultdict
from collections.abc import Iterable

from mlkata.lms.layouts import Layout, Row, fold
from mlkata.lms.receipts import Receipt
from mlkata.results import Standing

# From the surest evidence to the weakest.
KINDS = ("id", "login", "name")
Key = tuple[str, str]  # kind, value


def match_rows(
    layout: Layout, standings: list[Standing], receipts: dict[str, Receipt]
) -> tuple[dict[int, tuple[Standing, str]], set[int]]:
    """Row index -> its student and the kind of evidence; and the rows that are ambiguous."""
    rows: dict[Key, set[int]] = defaultdict(set)
    for index, row in enumerate(layout.students):
        for key in _row_keys(row):
            rows[key].add(index)

    matched: dict[int, tuple[Standing, str]] = {}
    ambiguous: set[int] = set()
    waiting = {standing.student: standing for standing in standings}
    for kind in KINDS:
        claims: dict[int, list[Standing]] = defaultdict(list)
        for standing in list(waiting.values()):
            values = _evidence(standing, receipts.get(standing.student), layout.lms)[kind]
            found = {i for value in values if value for i in rows.get((kind, fold(value)), ())}
            if found:
                del waiting[standing.student]
            if len(found) == 1:
                claims[found.pop()].append(standing)
            ambiguous |= found
        for index, claimants in claims.items():
            if len(claimants) > 1 or index in ambiguous:
                ambiguous.add(index)
            else:
                matched.setdefault(index, (claimants[0], kind))
    return matched, ambiguous - matched.keys()


def _row_keys(row: Row) -> Iterable[Key]:
    family, _, given = row.name.partition(",")
    yield "id", row.lms_id
    yield from (("login", fold(login)) for login in row.logins)
    yield "name", fold(f"{given} {family}")


def _evidence(standing: Standing, receipt: Receipt | None, lms: str) -> dict[str, list[str]]:
    if receipt and receipt.lms == lms:  # if that id is absent, a namesake's row is not theirs
        return {"id": [receipt.lms_id], "login": [], "name": []}
    names = [f"{p.first_name} {p.last_name}".strip() for p in (standing, receipt) if p]
    return {
        "id": [standing.lms_user_id] if lms == "Canvas" else [],  # Moodle's is not a user id
        "login": [standing.student, standing.email, standing.lms_user_id],
        "name": names,
    }
