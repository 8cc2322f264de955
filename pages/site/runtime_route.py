"""The editor, and the Python that runs a user's code in their own browser."""

import gzip
from functools import cache
from threading import Lock

from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response

from learners import InputError

ROLES = ("editor", "worker", "loader", "glue", "engine", "lock", "library", "packages", "marginlab")
making = Lock()


@cache
def zipped(is_editor: bool) -> dict[str, bytes]:
    """They are made once, for whoever first asks. The editor does not wait for the rest."""
    from marginlab.static_site import packs, runtime

    runtime.fetch()
    files = {"editor": packs.editor()} if is_editor else packs.python_files()
    return {role: gzip.compress(files[role], 6, mtime=0) for role in ROLES if role in files}


def runtime_file(request: Request) -> Response:
    if (role := request.path_params["role"]) not in ROLES:
        return Response(status_code=404)
    try:
        with making:
            content = zipped(role == "editor")[role]
    except (InputError, OSError):
        return PlainTextResponse("Run `marginlab runtime` on the server.", 503)
    headers = {"ETag": f'"{content[-8:].hex()}"', "Cache-Control": "no-cache"}  # its CRC and size
    if request.headers.get("If-None-Match") == headers["ETag"]:
        return Response(status_code=304, headers=headers)
    return Response(content, 200, headers | {"Content-Encoding": "identity"}, "application/gzip")
