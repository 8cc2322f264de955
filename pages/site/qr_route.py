"""A QR code of a link. It comes as a POST's body, so that no log holds it, and is not kept."""

from io import BytesIO

import segno
from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

MAX_BYTES = 2953  # what the largest code holds


async def qr_code(request: Request) -> Response:
    link = b""
    try:
        async for chunk in request.stream():
            link += chunk
            if len(link) > MAX_BYTES:
                return Response(status_code=413)
    except ClientDisconnect:
        return Response(status_code=204)
    if not link:
        return Response(status_code=400)
    picture = await run_in_threadpool(drawn, link)
    return Response(picture, media_type="image/svg+xml", headers={"Cache-Control": "no-store"})


def drawn(link: bytes) -> bytes:
    """The least error correction gives the largest modules, and a screen has no smudges."""
    picture = BytesIO()
    segno.make_qr(link, error="L").save(picture, kind="svg", light="white", omitsize=True)
    return picture.getvalue()
