"""What a browser can ask of Python, as messages and their replies. No transport is in here."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, TypeVar

import numpy as np

from learners import InputError
from marginlab import palette
from marginlab.export.formats import File, file_of
from marginlab.export.work import archive
from marginlab.lecture.limits import MAX_SCENES
from marginlab.lecture.pages import (
    Code,
    Editor,
    Lecture,
    Questions,
    Start,
    answers_to,
    course_links,
)
from marginlab.text import LANGUAGES, catalogue
from marginlab.views.answer import answer, reply_to
from marginlab.views.compare import Compare
from marginlab.views.exercises import Exercises
from marginlab.views.explore import Explore
from marginlab.views.page import Page
from marginlab.views.playground import Playground
from marginlab.views.request import Action, Request
from marginlab.views.run_page import RunPage
from marginlab.views.words import Words
from marginlab.views.work import Work
from marginlab.waiting import ProgressBar
from marginlab.work.pieces import DamagedPiece

T = TypeVar("T")

# The navigation, by what people come to do. Each page has a module of its name in `pages/`.
SECTIONS = {
    "learn": ("start", "questions", "lecture"),
    "experiment": ("playground", "compare", "explore", "words"),
    "practise": ("exercises", "code"),
    "teach": ("deck", "class"),
    "": ("work",),
}
KINDS = (
    Playground,
    Start,
    Questions,
    Lecture,
    Compare,
    Explore,
    Words,
    Exercises,
    Code,
    Editor,
    Work,
)
PAGES: dict[str, type[Page]] = {page.name: page for page in KINDS}
MOST_ACTIONS = 50
LONGEST_LINK = 100_000
MOST_REMEMBERED = 500


class Malformed(Exception):
    """No page of ours would send this."""


def field(message: Any, name: str, otherwise: T) -> T:
    value = message.get(name, otherwise) if isinstance(message, dict) else None
    if type(value) is not type(otherwise):
        raise Malformed(name)
    return value


def texts(message: Any, name: str) -> dict[str, str]:
    table: dict[str, Any] = field(message, name, {})
    if len(table) > MOST_REMEMBERED or not all(type(each) is str for each in table.values()):
        raise Malformed(name)
    return table


def request_in(message: Any, own: Mapping[str, bytes]) -> Request:
    actions: list[Any] = field(message, "actions", [])
    link, language = field(message, "link", ""), field(message, "language", "en")
    remembered = texts(message, "remembered")
    if len(actions) > MOST_ACTIONS or max(map(len, [link, *remembered.values()])) > LONGEST_LINK:
        raise Malformed("size")
    return Request(
        link=f"?{link}",
        own=own,
        language=language if language in LANGUAGES else "en",
        actions=[
            Action(field(a, "id", ""), a.get("value"), field(a, "held", False)) for a in actions
        ],
        remembered=remembered,
        dialog=texts(message, "choices"),
        unfolded={*map(str, field(message, "unfolded", list[Any]()))},
        has_show=field(message, "hasShow", False),
        is_cancelled=field(message, "isCancelled", False),
    )


def replied(
    message: Any,
    own: Mapping[str, bytes],
    is_presenter: bool = False,
    progress: ProgressBar = iter,
    pages: Mapping[str, type[Page]] = PAGES,
) -> dict[str, Any]:
    """A message with an `order` gets that file, and any other gets its page."""
    request = replace(request_in(message, own), is_presenter=is_presenter, progress=progress)
    if (name := field(message, "page", "")) not in pages:
        raise Malformed("page")
    if "order" in message:
        return file_reply(pages[name], request, message["order"])
    reply = page_reply(pages[name], request)
    if reply["language"] != message.get("hasWords"):
        reply["words"] = words_in(reply["language"], is_presenter)
    return reply


def page_reply(kind: type[Page], request: Request) -> dict[str, Any]:
    reply: dict[str, Any] = {**reply_to(kind, request)}
    if "main" in reply:
        is_front_page = reply["page"] == Playground.name and reply["remember"]["welcome"]
        course = course_links(reply["language"]) if is_front_page else ()
        reply["main"] = [*course, *answers_to(reply["question"], reply["language"]), *reply["main"]]
    if show := reply.get("show"):  # The words and colours come once for each language.
        reply["show"] = {key: show[key] for key in show if key not in ("text", "palettes")}
    return reply


def navigation_in(language: str) -> dict[str, Any]:
    text = catalogue(language)
    sections = [
        {
            "label": name and text(f"section.{name}"),
            "pages": [(p, text(f"page.{p}")) for p in pages],
        }
        for name, pages in SECTIONS.items()
    ]
    return {"label": text("app.pages"), "sections": sections}


def words_in(language: str, is_presenter: bool = False) -> dict[str, Any]:
    text = catalogue(language)
    sections = ("lab", "capture", "own", "progress", "app", "controls")
    lab = {f"{name}.{key}": each for name in sections for key, each in text.section(name).items()}
    palettes = {"light": palette.LIGHT, "dark": palette.DARK}
    return {
        "lab": lab,
        "player": text.section("player"),
        "palettes": palettes,
        "scenes": MAX_SCENES,
        "isPresenter": is_presenter,
    }


def file_reply(kind: type[Page], request: Request, order: Any) -> dict[str, Any]:
    wanted = field(order, "kind", ""), field(order, "ending", "")
    looks = field(order, "dark", False), field(order, "curves", True)
    text = catalogue(request.language)
    try:
        if wanted[0] == "archive":
            file = File("margin-lab-work.zip", archive(request.own))
        elif isinstance(page := answer(kind, request).page, RunPage):
            file = file_of(page, *wanted, *looks)
        else:
            raise Malformed("order")
    except InputError as error:
        return {"refusal": text.error(error)}
    except DamagedPiece:
        return {"refusal": text("work.damaged")}
    return file._asdict() | {"content": np.frombuffer(file.content, np.uint8)}
