"""The body of a request for an answer, and the own data that comes with it.

A body is a little-endian uint32 length, that much JSON, and then any own data. The browser gives
each piece of own data a random name, and sends the data itself only if Python lacks it.
"""

import json
import re
from collections.abc import Iterator, Mapping
from threading import Lock
from typing import Any

from cachetools import TTLCache

from marginlab.lecture.limits import has_too_many_values
from marginlab.service import Malformed, field, texts
from marginlab.text import Catalogue

MAX_BYTES = 64 * 2**20
MAX_JSON = 8 * 2**20
MOST_OWN_BYTES, OWN_SECONDS = 2 * MAX_BYTES, 1800
SECRET_NAME = re.compile(r"[0-9a-f]{32}")

own_data: TTLCache[str, bytes] = TTLCache(
    MOST_OWN_BYTES, OWN_SECONDS, getsizeof=lambda content: len(content) + 1024
)
own_lock = Lock()


class Missing(Exception):
    """The browser has to send the data in this slot."""


class TooLarge(Malformed):
    """A page of ours can send this, if the user gives it enough."""


class OwnData(Mapping[str, bytes]):
    """A slot's data is looked for only if the page needs it, so the rest stays in the browser."""

    def __init__(self, names: dict[str, str], sent: dict[str, bytes]) -> None:
        self.names, self.found = names, dict(sent)
        with own_lock:
            own_data.update(sent)

    def __getitem__(self, slot: str) -> bytes:
        name = self.names[slot]
        with own_lock:
            content = self.found.get(name, own_data.get(name))
        if content is None:
            raise Missing(slot)
        return self.found.setdefault(name, content)

    def __iter__(self) -> Iterator[str]:
        return iter(self.names)

    def __len__(self) -> int:
        return len(self.names)


def message_in(body: bytes) -> tuple[Any, OwnData]:
    end = 4 + int.from_bytes(body[:4], "little")
    if len(body) > MAX_BYTES or end > MAX_JSON or has_too_many_values(body[4:end]):
        raise TooLarge
    try:
        message, sent = json.loads(body[4:end]), {}
        json.dumps(message, ensure_ascii=False, allow_nan=False).encode()  # so it can be written
    except (ValueError, RecursionError):
        raise Malformed("json") from None
    for name, size in field(message, "sent", dict[str, Any]()).items():
        if type(size) is not int or not 0 <= size <= len(body) - end:
            raise Malformed("sent")
        sent[name], end = body[end : end + size], end + size
    names = texts(message, "own")
    if not all(map(SECRET_NAME.fullmatch, names.values())) or sent.keys() - names.values():
        raise Malformed("own")
    return message, OwnData(names, sent)


def refusal_words(status: int, text: Catalogue) -> str:
    limits = {"size": MAX_BYTES // 2**20, "typed": MAX_JSON // 2**20}
    words = {400: text("error.malformed"), 413: text("error.request_large", **limits)}
    return words.get(status, "")
