"""`answer` over HTTP. It needs no session, so any replica can take any request."""

from collections.abc import Callable
from typing import Any

from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from marginlab.cache import cached
from marginlab.service import Malformed, field, replied
from marginlab.service.messages import MAX_BYTES, Missing, TooLarge, message_in, refusal_words
from marginlab.views.answer import RUN_PAGES
from marginlab.waiting import Wait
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

waits: dict[str, Wait] = {}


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
    except Refused as refused:
        return refusal(request, refused.status)
    except Malformed as error:
        return refusal(request, 413 if isinstance(error, TooLarge) else 400)
    finally:
        waits.pop(ticket, None)


def refusal(request: Request, status: int) -> Response:
    return Response(refusal_words(status, text_of(request)), status, NO_STORE, "text/plain")


async def progress(request: Request) -> Response:
    """Another replica knows nothing of the ticket, and the browser then shows only the time."""
    return JSONResponse(vars(waits.get(request.path_params["ticket"], Wait())), headers=NO_STORE)
