"""All feedback pages in one zip, named so that the LMS hands each to its student."""

import re
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from mlkata.lms.downloads import CANVAS
from mlkata.lms.receipts import Receipt


def pack_feedback(pages: dict[str, Path], receipts: dict[str, Receipt], target: Path) -> list[str]:
    """Write `pages` (student -> HTML file) to `target`. Returns notes on any that go astray."""
    for_upload = any(receipt.lms in ("Canvas", "Moodle") for receipt in receipts.values())
    notes = []
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f".{target.name}.draft")
    try:
        with ZipFile(draft, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
            for student, page in sorted(pages.items()):
                if not page.is_file():
                    notes.append(f"{student} has no feedback page at {page}.")
                    continue
                name = _upload_name(receipts[student]) if student in receipts else None
                archive.write(page, name or f"{student}.html")
                if for_upload and not name:
                    notes.append(
                        f"The LMS will not match {student}.html, because no file of theirs came "
                        "from it. Send that page yourself."
                    )
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
    return notes


def _upload_name(receipt: Receipt) -> str | None:
    if receipt.lms == "Moodle":
        # Moodle splits at underscores, reads only the number, and skips a name with a dot first.
        name = re.sub(r"[\W_]+", " ", f"{receipt.first_name} {receipt.last_name}").strip()
        return f"{name or 'Participant'}_{receipt.lms_id}_assignsubmission_file_feedback.html"
    if receipt.lms == "Canvas":
        for original in receipt.originals:
            if (match := CANVAS.fullmatch(original)) and match["attachment"]:
                return f"{original[: match.start('file')]}feedback.html"
    return None
