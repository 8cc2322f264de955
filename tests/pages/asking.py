"""The routes, called as the server calls them, but with no socket."""

import asyncio
import json
from concurrent.futures import ThreadPoolExecutor

from starlette.requests import Request

from pages.site import deck_routes
from pages.site.presenter import COOKIE, cookie_for, presenter_key

KEY = f"{COOKIE}={cookie_for(presenter_key())}"


def request(query, headers=(), **path):
    scope = {"type": "http", "path": "/", "headers": [*headers], "query_string": query.encode()}
    return Request(scope | {"path_params": path})


def call(route, method, query="", body=b"", cookies="", **path):
    """The body is bytes, or an iterator of chunks."""
    chunks = iter([body] if isinstance(body, bytes) else body)
    is_sent = False

    async def receive():
        nonlocal is_sent
        if is_sent:  # Like a real connection, it is silent after the body.
            await asyncio.Event().wait()
        is_sent = not (chunk := next(chunks, b""))
        return {"type": "http.request", "body": chunk, "more_body": not is_sent}

    scope = request(query, [(b"cookie", cookies.encode())], **path).scope | {"method": method}
    with ThreadPoolExecutor(1) as thread:  # Playwright keeps a loop running in this one.
        return thread.submit(asyncio.run, route(Request(scope, receive))).result()


def ask(name, wanted, query="", body=None, cookies=""):
    content = body if isinstance(body, bytes) else json.dumps(body).encode()
    method = "GET" if body is None else "POST"
    return call(deck_routes.decks, method, query, content, cookies, name=name, wanted=wanted)
