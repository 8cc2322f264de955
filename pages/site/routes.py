"""What the server answers beside Streamlit's own traffic: the player, pictures and decks."""

import gzip
import hashlib
from functools import partial

import streamlit as st
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from marginlab.player.bundle import bundle
from marginlab.player.packing import pack
from marginlab.shows.thumbnails import thumbnails
from pages.shared.turns import line
from pages.site.deck_routes import decks
from pages.site.picture_routes import picture
from pages.site.picture_routes import preview as preview
from pages.site.qr_route import qr_code
from pages.site.replies import while_wanted


def thumbnails_of_data(_: Request) -> Response:
    return Response(pack(thumbnails()), media_type="application/octet-stream")


def routes() -> list[Route]:
    script = bundle() + "export { load };"
    zipped = gzip.compress(script.encode())  # Streamlit would do it for each visitor
    headers = {
        "Vary": "Accept-Encoding",
        "ETag": f'"{hashlib.sha256(script.encode()).hexdigest()}"',
        "Cache-Control": "no-cache",
    }

    async def player(request: Request) -> Response:
        if request.headers.get("If-None-Match") == headers["ETag"]:
            return Response(status_code=304, headers=headers)
        if "gzip" not in request.headers.get("Accept-Encoding", ""):
            return Response(script, media_type="text/javascript", headers=headers)
        return Response(zipped, 200, headers | {"Content-Encoding": "gzip"}, "text/javascript")

    base = f"/{st.get_option('server.baseUrlPath').strip('/')}".rstrip("/")
    return [
        Route(f"{base}/player.js", player),
        Route(f"{base}/picture/{{page}}", partial(while_wanted, picture)),
        Route(f"{base}/preview/{{name}}", partial(while_wanted, preview)),
        Route(f"{base}/lull", line.lull, methods=["POST"]),
        Route(f"{base}/thumbnails", thumbnails_of_data),
        Route(f"{base}/qr", qr_code, methods=["POST"]),
        Route(f"{base}/decks/{{name}}/{{wanted}}", decks, methods=["GET", "POST"]),
    ]
