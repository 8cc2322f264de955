"""The work goes on without the server, so Streamlit's dialog about that must not cover it."""

import json

from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send


class QuietOutage:
    """It turns on `blockErrorDialogs`, which Streamlit offers to hosts but has no setting for."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") != "GET" or not scope["path"].endswith("/_stcore/host-config"):
            return await self.app(scope, receive, send)
        sent: list[Message] = []

        async def hold(message: Message) -> None:
            sent.append(message)

        await self.app(scope | {"headers": []}, receive, hold)  # type: ignore[operator]
        body, status = b"".join(part.get("body", b"") for part in sent), sent[0]["status"]
        if status == 200:
            body = json.dumps(json.loads(body) | {"blockErrorDialogs": True}).encode()
        reply = Response(body, status, {"Cache-Control": "no-cache"}, "application/json")
        return await reply(scope, receive, send)
