"""What the server answers beside Streamlit's own traffic: scripts, answers and decks."""

import gzip
import hashlib
from collections.abc import Callable
from functools import cache, partial
from importlib.resources import files

import streamlit as st
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from marginlab.player.bundle import bundle
from marginlab.player.packing import pack
from marginlab.shows.thumbnails import thumbnails
from marginlab.text import LANGUAGES
from pages.site.answer_route import answer, progress
from pages.site.deck_routes import decks
from pages.site.folder_routes import deck_folder
from pages.site.join_page import join_page, join_words
from pages.site.qr_route import qr_code
from pages.site.room_routes import room_route
from pages.site.runtime_route import runtime_file


def fixed(make: Callable[[], bytes], kind: str) -> Callable[[Request], Response]:
    """It is made and compressed once. Streamlit would compress it again for each visitor."""

    @cache
    def made() -> tuple[bytes, bytes, str]:
        content = make()
        return content, gzip.compress(content, 6), f'"{hashlib.sha256(content).hexdigest()}"'

    def reply(request: Request) -> Response:
        content, zipped, tag = made()
        headers = {"Vary": "Accept-Encoding", "ETag": tag, "Cache-Control": "no-cache"}
        if request.headers.get("If-None-Match") == tag:
            return Response(status_code=304, headers=headers)
        if "gzip" not in request.headers.get("Accept-Encoding", ""):
            return Response(content, 200, headers, kind)
        return Response(zipped, 200, headers | {"Content-Encoding": "gzip"}, kind)

    return reply


def module(entry: str) -> bytes:
    return f"{bundle(entry)}export {{ load }};".encode()


def routes() -> list[Route]:
    script = module("app/streamlit.js")
    plotly = files("plotly") / "package_data" / "plotly.min.js"
    base = f"/{st.get_option('server.baseUrlPath').strip('/')}".rstrip("/")
    return [
        Route(f"{base}/player.js", fixed(lambda: script, "text/javascript")),
        Route(f"{base}/plotly.js", fixed(plotly.read_bytes, "text/javascript")),
        Route(f"{base}/thumbnails", fixed(lambda: pack(thumbnails()), "application/octet-stream")),
        Route(f"{base}/answer", answer, methods=["POST"]),
        Route(f"{base}/progress/{{ticket}}", progress),
        Route(f"{base}/runtime/{{role}}", runtime_file),
        Route(f"{base}/qr", qr_code, methods=["POST"]),
        Route(f"{base}/folder", deck_folder, methods=["GET", "PUT", "PATCH", "DELETE"]),
        Route(f"{base}/join", fixed(join_page, "text/html")),
        Route(f"{base}/join.js", fixed(lambda: module("room/phone.js"), "text/javascript")),
        *(
            Route(f"{base}/words.{each}.json", fixed(partial(join_words, each), "application/json"))
            for each in LANGUAGES
        ),
        Route(f"{base}/room/{{code}}/{{wanted}}", room_route, methods=["GET", "POST", "PUT"]),
        Route(f"{base}/decks/{{name}}/{{wanted}}", decks, methods=["GET", "POST"]),
    ]
