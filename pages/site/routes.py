"""What the server answers beside Streamlit's own traffic: the player, previews and decks."""

import hashlib

import streamlit as st
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from marginlab.player.bundle import bundle
from marginlab.player.packing import pack
from marginlab.shows.thumbnails import thumbnails
from pages.site.deck_routes import decks
from pages.site.previews import preview as preview
from pages.site.previews import wanted_preview
from pages.site.qr_route import qr_code


def thumbnails_of_data(_: Request) -> Response:
    return Response(pack(thumbnails()), media_type="application/octet-stream")


def routes() -> list[Route]:
    script = bundle() + "export { load };"
    headers = {
        "ETag": f'"{hashlib.sha256(script.encode()).hexdigest()}"',
        "Cache-Control": "no-cache",
    }

    async def player(request: Request) -> Response:
        if request.headers.get("If-None-Match") == headers["ETag"]:
            return Response(status_code=304, headers=headers)
        return Response(script, media_type="text/javascript", headers=headers)

    base = f"/{st.get_option('server.baseUrlPath').strip('/')}".rstrip("/")
    return [
        Route(f"{base}/player.js", player),
        Route(f"{base}/preview/{{name}}", wanted_preview),
        Route(f"{base}/thumbnails", thumbnails_of_data),
        Route(f"{base}/qr", qr_code, methods=["POST"]),
        Route(f"{base}/decks/{{name}}/{{wanted}}", decks, methods=["GET", "POST"]),
    ]
