"""A QR code of a link. It comes as a POST's body, so that no log holds it, and is not kept."""

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response

from marginlab.service.qr import MAX_BYTES, qr_picture
from pages.site.replies import NO_STORE, Refused, body_of


async def qr_code(request: Request) -> Response:
    try:
        async with body_of(request, MAX_BYTES) as link:
            if not link:
                raise Refused(400)
            return Response(
                await run_in_threadpool(qr_picture, link), 200, NO_STORE, "image/svg+xml"
            )
    except Refused as refused:
        return Response(status_code=refused.status)
