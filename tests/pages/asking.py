import asyncio
import json
from concurrent.futures import ThreadPoolExecutor

from starlette.requests import Request

from pages.site import deck_routes
from pages.site.routes import picture


def request(query, headers=(), **path):
    scope = {"type": "http", "path": "/", "headers": [*headers], "query_string": query.encode()}
    return Request(scope | {"path_params": path})


def fetched(address, headers=()):
    path, _, query = address.partition("?")
    return picture(request(query, headers, page=path.removeprefix("picture/")))


def ask(name, wanted, query="", body=None, cookies=""):
    messages = asyncio.Queue()  # like a real connection, it is silent after the body
    content = body if isinstance(body, bytes) else json.dumps(body).encode()
    messages.put_nowait({"type": "http.request", "body": content})

    scope = {
        "type": "http",
        "path": "/",
        "headers": [(b"cookie", cookies.encode())],
        "query_string": query.encode(),
    }
    scope |= {
        "method": "GET" if body is None else "POST",
        "path_params": {"name": name, "wanted": wanted},
    }
    with ThreadPoolExecutor(1) as thread:  # Playwright keeps a loop running in this one
        return thread.submit(asyncio.run, deck_routes.decks(Request(scope, messages.get))).result()


def header_of(packed):
    return json.loads(packed[4 : 4 + int.from_bytes(packed[:4], "little")])
