"""How the routes that train answer: in order, only while they are wanted, and compactly."""

import asyncio
import gzip
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from dataclasses import dataclass
from threading import Event
from typing import Self

from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from marginlab.player.packing import pack
from marginlab.text import LANGUAGES, Catalogue, catalogue
from marginlab.waiting import Busy, Check, Gone, Progress, waiting

KEPT_SECONDS = 60  # long enough for a class on cue, and short enough to outlive no upgrade by much
LARGEST_ZIPPED = 4 * 2**20  # beyond this, compressing would take longer than sending
MOST_ASKED = 1000
MOST_POSTED_BYTES = 128 * 2**20  # of all the requests that are open
ALWAYS_POSTED_BYTES = 2**20
NO_STORE = {"Cache-Control": "no-store"}

# Apart from Starlette's threads, so that its files never queue behind a training.
threads = ThreadPoolExecutor(48)
asked: set[Event] = set()
posted: dict[int, int] = {}


class Refused(Exception):
    def __init__(self, status: int) -> None:
        self.status = status


def text_of(request: Request) -> Catalogue:
    language = request.query_params.get("lang", "")
    return catalogue(language if language in LANGUAGES else "en")


@asynccontextmanager
async def body_of(request: Request, limit: int) -> AsyncIterator[bytes]:
    """It raises `Refused` once the body, or all the large ones together, are past their limit."""
    chunks, key = [], id(request)
    posted[key] = 0
    try:
        async for chunk in request.stream():
            chunks.append(chunk)
            posted[key] += len(chunk)
            if posted[key] > limit:
                raise Refused(413)
            if posted[key] > ALWAYS_POSTED_BYTES and sum(posted.values()) > MOST_POSTED_BYTES:
                raise Refused(503)
        chunks = [b"".join(chunks)]
        yield chunks[0]
    except ClientDisconnect:
        raise Refused(204) from None
    finally:
        del posted[key]


@dataclass(frozen=True)
class Packed:
    content: bytes
    encoding: str = "identity"

    @classmethod
    def of(cls, value: object) -> Self:
        content = pack(value)
        if len(content) > LARGEST_ZIPPED:
            return cls(content)
        return cls(gzip.compress(content, compresslevel=1, mtime=0), "gzip")


def packed_reply(request: Request, body: Packed, sharing: str = "no-store") -> Response:
    if body.encoding == "gzip" and "gzip" not in request.headers.get("Accept-Encoding", ""):
        body = Packed(gzip.decompress(body.content))
    headers = {
        "Content-Encoding": body.encoding,  # which also keeps Streamlit from compressing it
        "Vary": "Accept-Encoding",
        "Cache-Control": sharing if sharing == "no-store" else f"{sharing}, max-age={KEPT_SECONDS}",
    }
    return Response(body.content, headers=headers, media_type="application/octet-stream")


def busy() -> Response:
    return Response(status_code=503, headers={"Retry-After": "1", "Cache-Control": "no-store"})


async def while_wanted(
    request: Request, answer: Callable[[], Response], report: Check = lambda _: None
) -> Response:
    """The answer, whose training stops if the browser gives it up."""
    if len(asked) >= MOST_ASKED:
        return busy()
    is_gone = Event()

    async def listen() -> None:
        while (await request.receive())["type"] != "http.disconnect":
            pass
        is_gone.set()

    def check(progress: Progress | None) -> None:
        report(progress)
        if is_gone.is_set():
            raise Gone

    def made() -> Response:
        with waiting(check):
            check((0, 0))
            return answer()

    listener = asyncio.create_task(listen())
    asked.add(is_gone)
    try:
        return await asyncio.wrap_future(threads.submit(made))
    except Gone:
        return Response(status_code=204)
    except Busy:
        return busy()
    finally:
        asked.discard(is_gone)
        listener.cancel()
