"""Streamlit's own scripts from memory, compressed. It would read each from the disk each time."""

import asyncio
import gzip

from starlette.datastructures import Headers
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MOST_FILES = 1000  # a file has many spellings


class StaticFilesInMemory:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app
        self.kept: dict[str, Response] = {}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_static = scope.get("method") == "GET" and "/static/" in scope["path"]
        if not is_static or "gzip" not in Headers(scope=scope).get("Accept-Encoding", ""):
            return await self.app(scope, receive, send)
        if scope["path"] in self.kept:
            return await self.kept[scope["path"]](scope, receive, send)
        sent: list[Message] = []

        async def pass_on(message: Message) -> None:
            sent.append(message)
            await send(message)

        await self.app(scope, receive, pass_on)
        return await self.keep(scope["path"], sent)

    async def keep(self, path: str, sent: list[Message]) -> None:
        start, *parts = sent
        headers, body = Headers(raw=start["headers"]), b"".join(p.get("body", b"") for p in parts)
        is_whole = start["status"] == 200 and headers.get("Content-Length") == str(len(body))
        is_lasting = "immutable" in headers.get("Cache-Control", "")
        is_whole &= "Content-Encoding" not in headers
        if is_whole and is_lasting and path not in self.kept and len(self.kept) < MOST_FILES:
            kept = {name: headers[name] for name in ("Cache-Control", "Content-Type")}
            self.kept[path] = Response(body, headers=kept)
            zipped = await asyncio.to_thread(gzip.compress, body, 6)
            kept |= {"Content-Encoding": "gzip", "Vary": "Accept-Encoding"}
            self.kept[path] = Response(zipped, headers=kept)
