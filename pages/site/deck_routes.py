"""Decks over HTTP. A GET is about one of the server's; a POST brings its own, which is not kept."""

import json
from collections.abc import Mapping
from contextlib import suppress
from functools import partial

from starlette.requests import Request
from starlette.responses import JSONResponse, PlainTextResponse, Response

from learners import InputError
from marginlab.cache import cached, known
from marginlab.export.decks import ENDINGS, deck_file
from marginlab.lecture.deck import MAX_BYTES, Deck, Table, check_size, deck_of, document_in
from marginlab.lecture.shelf import BUNDLED, MINE, SHELF
from marginlab.lecture.slides import slide_of
from marginlab.lecture.slips import Slip, in_words, unknown
from marginlab.lecture.staging import served_outline
from marginlab.lecture.writing import editable, to_toml
from marginlab.player.packing import pack
from marginlab.text import LANGUAGES, Catalogue, catalogue
from pages.site.replies import Packed, packed_reply, while_wanted

# Compressing would take longer than sending.
HEADERS = {"Content-Encoding": "identity", "Cache-Control": "no-store"}


async def decks(request: Request) -> Response:
    language = request.query_params.get("lang", "")
    text = catalogue(language if language in LANGUAGES else "en")
    name, wanted = request.path_params["name"], request.path_params["wanted"]
    try:
        if request.method == "POST" and name == MINE:
            body = await body_of(request)
            return await while_wanted(
                lambda _: posted(body, wanted, request.query_params, text), request
            )
        asked = request.query_params.get("scene", ""), request.query_params.get("key", "")
        if wanted == "scene" and (scene := known(packed_scene, name, *asked, text.language)):
            return scene_reply(request, name, scene)
        if name in SHELF:
            return await while_wanted(partial(shelved, name, wanted, text), request)
        raise unknown("deck", name, SHELF)
    except InputError as error:
        return PlainTextResponse(in_words(error, text), 400)


async def body_of(request: Request) -> bytes:
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > MAX_BYTES:
            break
    check_size(len(body))
    return bytes(body)


def posted(body: bytes, wanted: str, query: Mapping[str, str], text: Catalogue) -> Response:
    """It has no folder, so it can read nothing from the disk."""
    if wanted == "document":
        return document_reply(body, text)
    document = json_in(body)
    deck = deck_of(document)
    return (
        file_reply(to_toml(document).encode())
        if wanted == "toml"
        else made(deck, wanted, query, text)
    )


def json_in(body: bytes) -> Table:
    try:
        document = json.loads(body)
        json.dumps(document, ensure_ascii=False, allow_nan=False).encode()  # so it can be written
        return dict(document)
    except (ValueError, TypeError, RecursionError):
        raise Slip("", "no_scenes") from None


def shelved(name: str, wanted: str, text: Catalogue, request: Request) -> Response:
    """The source of a teacher's deck, and its data files, stay on their disk."""
    query = request.query_params
    if wanted == "scene" and "key" in query:
        with suppress(Outdated):
            scene = packed_scene(name, query.get("scene", ""), query["key"], text.language)
            return scene_reply(request, name, scene)
    if wanted == "outline":
        return JSONResponse(served_outline(name, text), headers=HEADERS)
    if wanted == "document" and name in BUNDLED:
        return document_reply(SHELF[name].path.read_bytes(), text)
    return made(SHELF[name].read(), wanted, query, text)


def scene_reply(request: Request, name: str, scene: Packed) -> Response:
    """A teacher's deck may name their own learner, whose code is not in the scene's key."""
    return packed_reply(request, scene, "public" if name in BUNDLED else "no-store")


class Outdated(Exception):
    """The deck has been saved since that key was given out."""


@cached
def packed_scene(name: str, id: str, key: str, language: str) -> Packed:
    text, deck = catalogue(language), SHELF[name].read()
    entries = [(entry["id"], entry["key"]) for entry in served_outline(name, text)["entries"]]
    if (id, key) not in entries or deck is not SHELF[name].read():
        raise Outdated
    return Packed.of(slide_of(deck, entries.index((id, key)), text))


def document_reply(content: bytes, text: Catalogue) -> Response:
    document, slips = editable(document_in(content))
    return JSONResponse({"deck": document, "problems": [slip.written(text) for slip in slips]})


def made(deck: Deck, wanted: str, query: Mapping[str, str], text: Catalogue) -> Response:
    index = deck.index_of(query["scene"]) if "scene" in query else None
    if "scene" in query and index is None:
        raise unknown("scene", query["scene"], deck.ids)
    if wanted == "scene":
        return file_reply(pack(slide_of(deck, index or 0, text)))
    if wanted not in ENDINGS:
        raise unknown("", wanted, ENDINGS)
    return file_reply(deck_file(deck, wanted, text.language, index))


def file_reply(content: bytes) -> Response:
    return Response(content, media_type="application/octet-stream", headers=HEADERS)
