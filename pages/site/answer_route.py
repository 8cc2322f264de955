"""`answer` over HTTP. It needs no session, so any replica can take any request.

A body is a little-endian uint32 length, that much JSON, and then any own data. The browser gives
each piece of own data a random name, and sends the data itself only if the server lacks it.
"""

import json
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from threading import Lock
from typing import Any

from cachetools import TTLCache
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from marginlab.cache import cached
from marginlab.lecture.limits import has_too_many_values
from marginlab.service import Malformed, field, replied, texts
from marginlab.views.answer import RUN_PAGES
from marginlab.waiting import Progress
from pages.site.presenter import is_presenter
from pages.site.replies import (
    NO_STORE,
    Packed,
    Refused,
    body_of,
    packed_reply,
    text_of,
    while_wanted,
)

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


@dataclass
class Wait:
    """How far a request has come, for a browser that asks."""

    steps: Progress | None = (0, 0)  # None while it is queued
    runs: Progress = (0, 1)

    def counted(self, runs: Sequence[Any]) -> Iterator[Any]:
        for done, run in enumerate(runs):
            self.runs = done, len(runs)
            yield run


waits: dict[str, Wait] = {}


def message_in(body: bytes) -> tuple[Any, OwnData]:
    end = 4 + int.from_bytes(body[:4], "little")
    if end > MAX_JSON or has_too_many_values(body[4:end]):
        raise Refused(413)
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


def is_public(message: dict[str, Any]) -> bool:
    """A deck's file can change, so only a page of runs always gives the same reply."""
    is_personal = message.get("own") or "order" in message
    return field(message, "page", "") in RUN_PAGES and not is_personal


@cached
def public_reply(_body: bytes, _presenter: bool, make: Callable[[], Packed]) -> Packed:
    """A class that opens one link, or changes it on cue, sends the very same body."""
    return make()


async def answer(request: Request) -> Response:
    wait, ticket = Wait(), request.query_params.get("ticket", "")

    def made(body: bytes) -> Response:
        (message, own), presenter = message_in(body), is_presenter(request.cookies)

        def make() -> Packed:
            try:
                return Packed.of(replied(message, own, presenter, wait.counted))
            except Missing as missing:  # It is an ordinary reply, since a browser logs any other.
                return Packed.of({"missing": str(missing)})

        reply = public_reply(body, presenter, make=make) if is_public(message) else make()
        return packed_reply(request, reply)

    try:
        async with body_of(request, MAX_BYTES) as body:
            waits[ticket] = wait
            return await while_wanted(
                request, lambda: made(body), lambda p: setattr(wait, "steps", p)
            )
    except (Refused, Malformed) as error:
        return refusal(request, error.status if isinstance(error, Refused) else 400)
    finally:
        waits.pop(ticket, None)


def refusal(request: Request, status: int) -> Response:
    text = text_of(request)
    limits = {"size": MAX_BYTES // 2**20, "typed": MAX_JSON // 2**20}
    words = {400: text("error.malformed"), 413: text("error.request_large", **limits)}
    return Response(words.get(status), status, NO_STORE, "text/plain")


async def progress(request: Request) -> Response:
    """Another replica knows nothing of the ticket, and the browser then shows only the time."""
    return JSONResponse(vars(waits.get(request.path_params["ticket"], Wait())), headers=NO_STORE)
