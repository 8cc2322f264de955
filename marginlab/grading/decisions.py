"""What the teacher has decided about single students. It outlasts any marking of their files.

A decision is never changed. A later one takes its place, so the copies in a browser and in
`decisions.json` can be put together in any order.
"""

import json
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from typing import Any

from marginlab.data.reading.notes import refusal
from marginlab.grading.documents import Unreadable, document_in

FORMAT = "marginlab-decisions"
VERSION = 1
DECISIONS = "decisions.json"
LONGEST_REMARK = 1000
LARGEST_FILE = 10 * 2**20


@dataclass(frozen=True)
class Decision:
    sheet: str = ""  # its number
    at: str = ""  # when, in ISO 8601 and UTC
    chosen: str = ""  # the digest of the answers that count
    mark: float | None = None  # in place of the total that the steps earn
    remark: str = ""
    seen: tuple[str, ...] = ()  # the digests of all the student's answers at that time

    @property
    def is_empty(self) -> bool:
        """Such a one withdraws the decision before it."""
        return not (self.chosen or self.remark) and self.mark is None


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="microseconds")


def latest(decisions: Iterable[Decision]) -> dict[str, Decision]:
    """By sheet."""
    return {each.sheet: each for each in sorted(decisions, key=lambda each: each.at)}


def decisions_json(decisions: Iterable[Decision], seal: str) -> bytes:
    entries = list(map(asdict, decisions))
    document = {"format": FORMAT, "version": VERSION, "seal": seal, "decisions": entries}
    return json.dumps(document, ensure_ascii=False, indent=1).encode(errors="replace")


def decisions_in(content: bytes, seal: str, out_of: int) -> list[Decision]:
    """Raises a `DataError`. Without the seal, a student could hand in such a file."""
    try:
        document = document_in(content, FORMAT, VERSION, LARGEST_FILE)
        if document["seal"] != seal:
            raise Unreadable("foreign")
        return [decision_in(entry, out_of) for entry in document["decisions"]]
    except Unreadable as error:
        raise refusal(f"decisions_{error.why}") from None
    except (LookupError, TypeError, ValueError):
        raise refusal("decisions_damaged") from None


def decision_in(entry: dict[str, Any], out_of: int) -> Decision:
    sheet, at, chosen, remark = (str(entry[name]) for name in ("sheet", "at", "chosen", "remark"))
    mark = entry["mark"]
    if mark is not None and not (type(mark) in (int, float) and 0 <= mark <= out_of):
        raise ValueError(mark)
    return Decision(
        sheet, at, chosen, mark, remark[:LONGEST_REMARK], tuple(map(str, entry["seen"]))
    )
