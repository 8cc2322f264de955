"""The one function that gives a link its meaning, for the app, the command, decks and exports."""

from collections import ChainMap
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, NotRequired, TypedDict, cast

from learners import InputError
from marginlab.cache import cached_property
from marginlab.experiment.link import Ignored, Query, parse, path_of
from marginlab.experiment.page_settings import DECK_KEYS
from marginlab.shows.types import Show, Viewpoint
from marginlab.text import catalogue
from marginlab.text.prose import literal
from marginlab.views.compare import Compare
from marginlab.views.controls import Control, Handler, every, prose, without_handlers
from marginlab.views.exercises import Exercises
from marginlab.views.explore import Explore
from marginlab.views.page import Page, Screen
from marginlab.views.playground import Playground
from marginlab.views.request import Action, Request
from marginlab.views.run_page import RunPage
from marginlab.views.words import Words
from marginlab.work.pieces import DamagedPiece, Piece

RUN_PAGES = {page.name: page for page in (Playground, Compare, Explore, Words, Exercises)}
MAX_NOTICES = 3
ASIDE = {"lang", "work", "embed", "embed_options"}  # An address with only these is bare.


class Reply(TypedDict):
    """An answer, as a browser gets it."""

    page: str
    link: str
    view: Viewpoint
    language: str
    remember: dict[str, str]
    kept: list[Piece]
    inUse: list[str]
    choices: dict[str, str]
    question: str
    isElsewhere: NotRequired[bool]  # The browser has to go to this page and link, and ask again.
    hasSidebar: NotRequired[bool]
    sidebar: NotRequired[list[Control]]
    main: NotRequired[list[Control]]
    dialog: NotRequired[Control]
    show: NotRequired[Show]
    hasSameShow: NotRequired[bool]


@dataclass(frozen=True)
class Answer:
    """Nothing is trained until it is asked for."""

    page: Page
    before: Page  # the actions

    @cached_property
    def screen(self) -> Screen:
        return self.page.screen()

    @property
    def show(self) -> Show | None:
        return self.screen.show

    @property
    def notices(self) -> list[Control]:
        page = self.page
        notices = [about(piece, page) for piece in page.ignored]
        if (more := len(notices) - MAX_NOTICES) > 1:
            notices[MAX_NOTICES:] = [prose(page.text("link.more", count=more), "warning")]
        return [*page.notices, *notices]

    @property
    def view(self) -> Viewpoint:
        page = self.page
        view = page.view
        if page.request.actions:  # The player stays as it is, unless an action has moved it.
            view = {"step": view["step"]} if "step" in view else {}
        elif isinstance(page, RunPage):
            view = page.usual_view | view
        return (self.show.get("view", {}) if self.show else Viewpoint()) | view

    def reply(self) -> Reply:
        page, request = self.page, self.page.request
        target = page.destination if isinstance(page.destination, Page) else page
        reply: Reply = {
            "page": page.destination if isinstance(page.destination, str) else target.name,
            "link": request.link if isinstance(page.destination, str) else target.link,
            "view": target.view,
            "language": page.language,
            "remember": {"welcome": request.remembered["welcome"]} | page.memory,
            "kept": [*page.kept, *(target.kept if target is not page else ())],
            "inUse": target.pieces_in_use,
            "choices": dict(page.choices),
            "question": page.question,
        }
        if page.destination:
            return reply | {"isElsewhere": True}
        reply |= {"view": self.view, "hasSidebar": page.has_sidebar}
        reply["main"] = without_handlers([*self.notices, *self.screen.controls])
        if not request.is_held:
            reply["sidebar"] = without_handlers(page.sidebar())
            if dialog := page.dialog:
                controls = without_handlers(dialog.controls)
                reply["dialog"] = {"kind": "group", "label": dialog.title, "controls": controls}
        if request.has_show and self.show and self.has_same_show:
            return reply | {"hasSameShow": True}
        return reply | {"show": self.show} if self.show else reply

    @property
    def has_same_show(self) -> bool:
        return self.page == self.before and not self.page.kept and bool(self.page.request.actions)


def answer(page: type[Page], request: Request) -> Answer:
    """It is pure: whatever has to be kept is in the answer, for the asker to keep."""
    query = parse(request.link)
    is_newcomer = not query.keys() - {*ASIDE, *DECK_KEYS}
    remembered = ChainMap(cast(Any, request.remembered), {"welcome": "1" * is_newcomer})
    request = replace(request, remembered=remembered)
    if not query.keys() - ASIDE:
        query = page.resumed(request) | query
    kind = implied_by(query) if page is Playground else page
    before = present = kind.read(query, request).opened()
    for action in request.actions:
        present = after(present, action)
    return Answer(present, before)


def reply_to(page: type[Page], request: Request) -> Reply:
    """A stored piece that cannot be read counts as empty, and is never written over."""
    try:
        return answer(page, request).reply()
    except DamagedPiece as damage:
        own = ChainMap({damage.kind: b""}, cast(Any, request.own))
        reply = reply_to(page, replace(request, own=own))
        words = catalogue(reply["language"])("work.newer" if damage.is_newer else "work.damaged")
        for piece in reply["kept"]:
            piece["isNew"] |= piece["kind"] == damage.kind
        return reply | {"main": [prose(words, "warning"), *reply.get("main", [])], "inUse": []}


def answer_to(link: str) -> RunPage:
    """The page that a whole address opens, or its query alone."""
    page = answer(RUN_PAGES.get(path_of(link), Playground), Request(link)).page
    assert isinstance(page, RunPage)
    return page


def implied_by(query: Query) -> type[Page]:
    """A link with no page of its own opens the one that can show all that it says."""
    if "corpus" in query:
        return Words
    if "vary" in query:
        return Explore
    return Compare if len(query.get("algo", ())) > 1 else Playground


def after(page: Page, action: Action) -> Page:
    """A change that is refused leaves all as it was. A control that has gone does nothing."""
    page = replace(page, notices=(), ignored=(), question="")
    handler = next((then for id, then in handlers_of(page) if id == action.id), None)
    try:
        changed: Page = handler(action.value) if handler and not page.destination else page
    except InputError as error:
        return page.with_notice(page.refusal(error) | {"id": "refusal"})
    return changed


def handlers_of(page: Page) -> Iterator[tuple[str, Handler]]:
    """The cheapest come first, since the screen needs the run."""

    def controls() -> Iterator[Control]:
        yield from page.sidebar()
        yield from dialog.controls if (dialog := page.dialog) else ()
        yield from page.screen().controls

    yield "refresh", lambda _: page
    yield from page.gestures().items()
    yield from ((each["id"], each["then"]) for each in every(controls()) if "then" in each)


def about(piece: Ignored, page: Page) -> Control:
    words = page.text(f"link.{piece.reason}", key=literal(piece.key), value=literal(piece.value))
    return prose(words, "warning")
