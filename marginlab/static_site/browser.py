"""The service inside a browser's worker. `web/site/worker.js` brings it the app's own requests."""

import json
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Protocol
from urllib.parse import parse_qsl, unquote

from learners import InputError, progress
from marginlab.experiment.own_learners import add_learners
from marginlab.lecture.errors import in_words, unknown
from marginlab.lecture.shelf import MINE, SHELF
from marginlab.player.packing import pack
from marginlab.service import Malformed, replied
from marginlab.service.messages import Missing, TooLarge, message_in, refusal_words
from marginlab.static_site.decks import published
from marginlab.static_site.pages import SITE_PAGES
from marginlab.text import LANGUAGES, Catalogue, catalogue
from marginlab.waiting import GLANCE, Gone, Progress, Wait, waiting

ROOT = Path(__file__).parents[2]
GIVEN_UP, LACKING = 204, 428  # The second comes with the name of a file of the site, to be fetched.

given: dict[str, bytes] = {}  # the site's files that have been fetched for us
rare_packs: list[str] = []
waiting_learners: list[str] = []


class Sent(Protocol):
    """An array of JavaScript's."""

    def to_bytes(self) -> bytes: ...


class Lacking(Exception):
    """The request has to be made again once this file of the site has come."""


def read(name: str) -> bytes:
    if name not in given:
        raise Lacking(name)
    return given[name]


def start() -> None:
    """It takes up the teacher's decks and learners."""
    course = json.loads((ROOT / "course" / "course.json").read_bytes())
    SHELF.update({name: published(deck, read) for name, deck in course["decks"].items()})
    rare_packs.extend(course["rare"])
    waiting_learners.extend(course["learners"])


def add_waiting_learners() -> None:
    """They join with the first request, since what they import may be in a rare pack."""
    while waiting_learners:
        add_learners(ROOT / waiting_learners[0])
        del waiting_learners[0]


def give(name: str, content: Sent) -> None:
    given[name] = content.to_bytes()
    sys.path_importer_cache.clear()  # A pack has been unpacked by now, and has to be found.


def respond(address: str, body: Sent, is_wanted: Callable[[str], bool]) -> tuple[int, bytes]:
    """A status and a body, as over HTTP. `is_wanted` is told now and then how far the work is."""
    path, _, keys = address.partition("?")
    query, wait, due = dict(parse_qsl(keys)), Wait(), time.monotonic() + GLANCE
    text = catalogue(query["lang"] if query.get("lang") in LANGUAGES else "en")

    def check(steps: Progress | None) -> None:
        nonlocal due
        if time.monotonic() > due:
            wait.steps, due = steps, time.monotonic() + GLANCE
            if not is_wanted(json.dumps(vars(wait))):
                raise Gone

    progress.listener.set(lambda done, total: check((done, total)))
    try:
        add_waiting_learners()
        with waiting(check):
            return routed(path, query, body.to_bytes(), text, wait)
    except Gone:
        return GIVEN_UP, b""
    except Lacking as lacking:
        return LACKING, str(lacking).encode()
    except Malformed as error:
        status = 413 if isinstance(error, TooLarge) else 400
        return status, refusal_words(status, text).encode()
    except (ModuleNotFoundError, FileNotFoundError, InputError) as error:
        is_missing = isinstance(error.__context__, ImportError) or not isinstance(error, InputError)
        for name in (each for each in rare_packs if is_missing and each not in given):
            return LACKING, name.encode()
        if not isinstance(error, InputError):
            raise
        return 400, in_words(error, text).encode()


def routed(
    path: str, query: dict[str, str], body: bytes, text: Catalogue, wait: Wait
) -> tuple[int, bytes]:
    """What a usual answer does not need is imported later, so that the first comes sooner."""
    if path == "answer":
        message, own = message_in(body)
        try:
            return 200, pack(replied(message, own, progress=wait.counted, pages=SITE_PAGES))
        except Missing as missing:
            return 200, pack({"missing": str(missing)})
    if path.startswith("code/"):
        from marginlab.coding import staged

        return 200, pack(staged(path.removeprefix("code/"), body, text))
    if path == "qr":
        from marginlab.service.qr import MAX_BYTES, qr_picture

        return (200, qr_picture(body)) if len(body) <= MAX_BYTES else (413, b"")
    from marginlab.service.decks import of_posted, of_shelved

    _, name, wanted = map(unquote, path.split("/"))
    if name == MINE:
        return 200, of_posted(body, wanted, query, text)
    if name not in SHELF:
        raise unknown("deck", name, SHELF)
    return 200, of_shelved(name, wanted, query, text, with_notes=False)
