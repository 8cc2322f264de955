"""Trades the `key` in an address for a cookie, so that no page, link or QR code ever holds it."""

from urllib.parse import quote, urlencode

from starlette.requests import Request
from starlette.responses import RedirectResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from pages.site.presenter import COOKIE, cookie_for, is_presenter

KEPT_SECONDS = 400 * 24 * 3600  # the longest that browsers allow


class KeyLink:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        has_key = scope["type"] == "http" and b"key" in scope["query_string"]
        if has_key and "key" in (request := Request(scope)).query_params:
            await without_key(request)(scope, receive, send)
        else:
            await self.app(scope, receive, send)


def without_key(request: Request) -> RedirectResponse:
    """An empty key makes the browser forget its own, and a wrong one changes nothing."""
    rest = urlencode([pair for pair in request.query_params.multi_items() if pair[0] != "key"])
    # The address is relative and the cookie has no path, since a proxy may have cut off a prefix.
    page = quote(request.scope["path"].rpartition("/")[2])
    headers = {"Cache-Control": "no-store", "Referrer-Policy": "no-referrer"}
    reply = RedirectResponse(f"./{page}{'?' * bool(rest)}{rest}", 303, headers)
    key = request.query_params["key"].strip()
    if not key or is_presenter({COOKIE: cookie_for(key)}):
        value, seconds = (cookie_for(key), KEPT_SECONDS) if key else ("", 0)
        is_secure = request.url.scheme == "https"
        reply.set_cookie(COOKIE, value, seconds, path=None, secure=is_secure, httponly=True)
    return reply
