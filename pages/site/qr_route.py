"""A QR code of a link. It comes as a POST's body, so that no log holds it, and is not kept."""

from io import BytesIO

import segno
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response

from pages.site.replies import NO_STORE, Refused, body_of

MAX_BYTES = 2953  # what the largest code holds


async def qr_code(request: Request) -> Response:
    try:
        async with body_of(request, MAX_BYTES) as link:
            if not link:
                raise Refused(400)
            return Response(await run_in_threadpool(drawn, link), 200, NO_STORE, "image/svg+xml")
    except Refused as refused:
        return Response(status_code=refused.status)


def drawn(link: bytes) -> bytes:
    """The least error correction gives the largest modules, and a screen has no smudges."""
    picture = BytesIO()
    segno.make_qr(link, error="L").save(picture, kind="svg", light="white", omitsize=True)
    return picture.getvalue()
