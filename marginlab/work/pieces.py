"""A piece of work: a set of points or texts, homework, progress in practice, or pasted weights."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256
from typing import Any, NotRequired, TypedDict

from learners import InputError
from marginlab.experiment import saved

DAMAGE = (InputError, AttributeError, LookupError, TypeError, ValueError, OverflowError)


class Piece(TypedDict):
    kind: str
    content: str
    digest: str  # The browser stores equal contents once.
    count: int  # of its points, texts, problems or lines; an empty piece is not stored
    isNew: bool  # Otherwise it takes the place of the piece in hand.
    name: str  # of the file that it came from, if any
    page: NotRequired[str]
    link: NotRequired[str]


class DamagedPiece(Exception):
    def __init__(self, kind: str, is_newer: bool) -> None:
        super().__init__(kind, is_newer)
        self.kind, self.is_newer = kind, is_newer


def piece_of(kind: str, document: dict[str, Any], count: int) -> Piece:
    text = json.dumps(document, ensure_ascii=False, separators=(",", ":"))
    content = text.encode(errors="replace")
    if len(content) > saved.MAX_BYTES:
        limit = saved.MAX_BYTES // 2**20
        raise InputError(f"a piece of work is at most {limit} MB", "piece_large", limit=limit)
    digest = sha256(content).hexdigest()[:24]
    return Piece(
        kind=kind, content=content.decode(), digest=digest, count=count, isNew=False, name=""
    )


@contextmanager
def reading(kind: str, content: bytes, format: str, version: int) -> Iterator[dict[str, Any]]:
    """A stored piece is checked like an uploaded file."""
    try:
        yield saved.versioned(content, format, version)
    except DAMAGE as error:
        raise DamagedPiece(kind, getattr(error, "code", "") == "saved_newer") from None
