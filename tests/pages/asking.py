import json

from starlette.requests import Request

from pages.site.routes import picture


def request(query, headers=(), **path):
    scope = {"type": "http", "path": "/", "headers": [*headers], "query_string": query.encode()}
    return Request(scope | {"path_params": path})


def fetched(address, headers=()):
    path, _, query = address.partition("?")
    return picture(request(query, headers, page=path.removeprefix("picture/")))


def header_of(packed):
    return json.loads(packed[4 : 4 + int.from_bytes(packed[:4], "little")])
