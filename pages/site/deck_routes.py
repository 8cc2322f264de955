"""Decks over HTTP. A GET is about one of the server's; a POST brings its own, which is not kept."""

from contextlib import suppress
from functools import partial

from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response

from learners import InputError
from marginlab.cache import cached, known
from marginlab.lecture.errors import in_words, unknown
from marginlab.lecture.limits import MAX_BYTES, check_size
from marginlab.lecture.shelf import BUNDLED, MINE, SHELF, deck_for, deck_named, is_open_to
from marginlab.lecture.slides import slide_of
from marginlab.lecture.staging import served_outline
from marginlab.service.decks import of_posted, of_shelved
from marginlab.text import Catalogue, catalogue
from pages.site.presenter import is_presenter
from pages.site.replies import Packed, Refused, body_of, packed_reply, text_of, while_wanted

# Compressing would take longer than sending.
HEADERS = {"Content-Encoding": "identity", "Cache-Control": "no-store"}


async def decks(request: Request) -> Response:
    query, text = request.query_params, text_of(request)
    name, wanted = request.path_params["name"], request.path_params["wanted"]
    try:
        if request.method == "POST" and name == MINE:
            return await received(request, wanted, text)
        if not is_open_to(name, is_presenter(request.cookies)):
            raise unknown("deck", name, SHELF)
        asked = name, query.get("scene", ""), query.get("stamp", ""), text.language
        is_public = wanted == "scene" and not has_private_notes(request, name)
        if is_public and (scene := known(public_scene, *asked)):
            return scene_reply(request, name, scene)
        return await while_wanted(request, partial(shelved, name, wanted, text, request))
    except InputError as error:
        return PlainTextResponse(in_words(error, text), 400, HEADERS)


async def received(request: Request, wanted: str, text: Catalogue) -> Response:
    try:
        async with body_of(request, MAX_BYTES) as body:
            return await while_wanted(
                request, lambda: file_reply(of_posted(body, wanted, request.query_params, text))
            )
    except Refused as refused:
        check_size((MAX_BYTES + 1) * (refused.status == 413))
        return Response(status_code=refused.status)


def has_private_notes(request: Request, name: str) -> bool:
    return name not in BUNDLED and is_presenter(request.cookies)


def shelved(name: str, wanted: str, text: Catalogue, request: Request) -> Response:
    query, presenter = request.query_params, has_private_notes(request, name)
    if wanted == "scene" and "stamp" in query and not presenter:
        with suppress(Outdated):
            scene = public_scene(name, query.get("scene", ""), query["stamp"], text.language)
            return scene_reply(request, name, scene)
    if "notes" in query and not (presenter or name in BUNDLED):
        return PlainTextResponse(text("player.lecture.no_key"), 403, HEADERS)
    return file_reply(of_shelved(name, wanted, query, text, presenter))


def scene_reply(request: Request, name: str, scene: Packed) -> Response:
    """A teacher's deck may name their own learner, whose code is not in the scene's stamp."""
    return packed_reply(request, scene, "public" if name in BUNDLED else "no-store")


class Outdated(Exception):
    """The deck has been saved since that stamp was given out."""


@cached
def public_scene(name: str, id: str, stamp: str, language: str) -> Packed:
    text, read = catalogue(language), deck_named(name)
    deck = deck_for(name, is_presenter=False)
    entries = [(entry["id"], entry["key"]) for entry in served_outline(name, text)["entries"]]
    if (id, stamp) not in entries or read is not deck_named(name):
        raise Outdated
    return Packed.of(slide_of(deck, entries.index((id, stamp)), text))


def file_reply(content: bytes) -> Response:
    return Response(content, media_type="application/octet-stream", headers=HEADERS)
