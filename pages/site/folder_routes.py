"""The presenter's folder of decks over HTTP. Only the key can list, read or write it."""

from base64 import b64encode
from contextlib import suppress
from mimetypes import guess_type
from pathlib import Path

from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from learners import InputError
from marginlab.lecture import folder
from marginlab.lecture.deck import Deck
from marginlab.lecture.errors import in_words
from marginlab.lecture.files import check_total_size, content_of, names_in
from marginlab.lecture.limits import MAX_BYTES
from marginlab.lecture.shelf import MINE, SHELF
from marginlab.lecture.writing import editable_in, toml_of
from pages.site.presenter import is_presenter
from pages.site.replies import NO_STORE, Refused, body_of, text_of, while_wanted


async def deck_folder(request: Request) -> Response:
    """Other sites cannot use the cookie, as a browser asks before a PUT, PATCH or DELETE."""
    if not is_presenter(request.cookies):
        return Response(status_code=403, headers=NO_STORE)
    try:
        async with body_of(request, MAX_BYTES) as body:
            return await while_wanted(
                request, lambda: JSONResponse(done(request, body), 200, NO_STORE)
            )
    except Refused as refused:
        return Response(status_code=refused.status, headers=NO_STORE)
    except InputError as error:
        return Response(in_words(error, text_of(request)), 400, NO_STORE, "text/plain")
    except OSError as error:
        return Response(f"{folder.folder()}: {error.strerror}", 400, NO_STORE, "text/plain")


def done(request: Request, body: bytes) -> object:
    query = request.query_params
    name, paths = query.get("name", ""), folder.paths()
    if request.method == "PUT":
        title, taken = query.get("title", ""), {*SHELF, MINE}
        return folder.save(
            toml_of(body), name, query.get("stamp", ""), title, taken, "rename" in query
        )
    if request.method == "GET" and not name:
        return {"folder": str(folder.folder()), "decks": [*map(folder.entry, paths.values())]}
    if name not in paths:
        raise Refused(404)
    if request.method == "DELETE":
        folder.discard(paths[name])
        return None
    if request.method == "PATCH":
        folder.share(paths[name], query.get("shared") == "true")
        return folder.entry(paths[name])
    return {**folder.entry(paths[name]), "deck": whole_document(paths[name])}


def whole_document(path: Path) -> object:
    """The editor cannot reach the files beside a deck, so they go inside it."""
    with path.open("rb") as file:
        document, _ = editable_in(file.read(MAX_BYTES + 1))
    files = dict(document.get("files", {}))
    check_total_size(deck := Deck(document["scene"], files=files, folder=path.resolve().parent))
    for name in {name for table in deck.tables for name in names_in(table)} - files.keys():
        with suppress(InputError):  # Its scene will say that it is missing.
            content = b64encode(content_of(deck, "file", name)).decode()
            files[name] = (
                f"data:{guess_type(name)[0] or 'application/octet-stream'};base64,{content}"
            )
    return document | {"files": files}
