"""The pages that show a deck, and the editor."""

from dataclasses import dataclass, replace
from typing import Any, Self

from learners import Choice, Whole
from learners.params import Configurable
from marginlab.cache import cached
from marginlab.experiment.link import Ignored, Query, query_string
from marginlab.lecture.deck import Deck, any_words
from marginlab.lecture.limits import MAX_BYTES, MAX_SCENES
from marginlab.lecture.script import FLEETING, MAX_BEATS, Beat, scenes
from marginlab.lecture.shelf import (
    BUNDLED,
    LECTURES,
    MINE,
    deck_for,
    deck_named,
    is_open_to,
    served,
)
from marginlab.lecture.slides import Tally, slide_of
from marginlab.lecture.staging import served_outline, show_with
from marginlab.shows.building import extended
from marginlab.shows.lecture_types import Editing, LectureShow
from marginlab.text import Catalogue, catalogue
from marginlab.views.controls import Control, Controls, choice, group, prose
from marginlab.views.page import Page, Screen
from marginlab.views.request import Request

MAX_NAME = 200


class Name(Choice):
    """Of a deck or a scene. Teachers add their own, so only the page can tell which exist."""

    def check(self, value: Any) -> str:
        return str(value)[:MAX_NAME]


def settings_for(name: str) -> type[Configurable]:
    ids = tuple(deck_named(name).ids)

    class DeckSettings(Configurable):
        deck = Name(name, (name,))
        scene = Name(ids[0], ids)
        beat = Whole(1, low=1, high=120, ends="[]", slider=(1, 99), step=1)

    return DeckSettings


@dataclass(frozen=True)
class DeckPage(Page):
    """The scene and the beat are its view, so the browser moves on without asking."""

    has_sidebar = False

    def opened(self) -> Self:
        """A deck or a scene that is not there is left out."""
        settings, wrong = self.settings, {}
        if settings.deck != MINE and not is_open_to(settings.deck, self.request.is_presenter):
            wrong, settings = {"deck": settings.deck}, self.Settings()
            if settings.values["deck"] in LECTURES and served():
                settings = self.Settings(deck=served()[0])
        elif settings.deck != MINE and deck_named(settings.deck).index_of(settings.scene) is None:
            wrong = {"scene": settings.scene} if "scene" in settings.changed else {}
            settings = self.Settings(deck=settings.deck)
        ignored = (*self.ignored, *(Ignored("bad_value", *piece) for piece in wrong.items()))
        view = self.view | {"scene": settings.scene, "beat": settings.beat}
        return replace(self, settings=settings, ignored=ignored, view=view)

    @property
    def memory(self) -> dict[str, str]:
        return {f"page.{self.name}": query_string({"deck": [self.settings.deck]})}

    @property
    def pieces_in_use(self) -> list[str]:
        return ["deck"] * (self.settings.deck == MINE)

    def screen(self) -> Screen:
        deck, scene = self.settings.deck, self.settings.scene
        if deck in BUNDLED:
            show = bundled_opening(deck, scene, self.text)
        else:
            show = opening_show(deck, scene, self.text, self.request.is_presenter)
        return Screen([], extended(show, link={"query": self.link, "whole": True}))

    def sidebar(self) -> Controls:
        yield self.reading_controls()


@dataclass(frozen=True)
class Start(DeckPage):
    name = "start"
    Settings = settings_for("start")


@dataclass(frozen=True)
class Questions(DeckPage):
    name = "questions"
    Settings = settings_for("questions")


@dataclass(frozen=True)
class Code(DeckPage):
    name = "code"
    Settings = settings_for("lab")


@dataclass(frozen=True)
class Lecture(DeckPage):
    name = "lecture"
    Settings = settings_for("talk")

    @classmethod
    def resumed(cls, request: Request) -> Query:
        return super().resumed(request) or {"deck": served()[:1] or ["talk"]}

    def opened(self) -> Self:
        return (
            replace(self, destination="start")
            if self.settings.deck == "start"
            else super().opened()
        )

    def sidebar(self) -> Controls:
        text, shown = self.text, self.settings.deck
        own = dict.fromkeys([*served(), *[shown] * (shown not in (*BUNDLED, MINE))])
        names = {name: title_of(name, text.language) for name in own}
        names |= {name: text(f"lecture.{name}") for name in LECTURES} | {MINE: text("page.deck")}

        def choose(name: str) -> Page:
            return replace(self, settings=self.Settings(deck=name)).opened()

        yield choice(
            "deck", text("lecture.deck"), {shown: shown} | names, shown, choose, look="bare"
        )
        yield from super().sidebar()


@dataclass(frozen=True)
class Editor(Page):
    name = "deck"
    has_sidebar = False

    @property
    def pieces_in_use(self) -> list[str]:
        return ["deck"]

    def screen(self) -> Screen:
        editing: Editing = {
            "kept": {key: value for key, value in vars(Beat()).items() if key not in FLEETING},
            "bundled": list(BUNDLED),
            "limits": {"scenes": MAX_SCENES, "beats": MAX_BEATS, "bytes": MAX_BYTES},
            "words": self.text.section("editor"),
        }
        show: LectureShow = {**opening_show(MINE, "", self.text), "editing": editing}
        show["layout"] = "editor"
        return Screen([], extended(show, link={"query": self.link, "whole": True}))

    def sidebar(self) -> Controls:
        yield self.reading_controls()


def title_of(name: str, language: str) -> str:
    return any_words(deck_named(name).title, language) or name


def course_links(language: str) -> Controls:
    """The teacher's own decks lead the front page."""
    foreign = {"lang": [language]} if language != "en" else {}
    links: list[Control] = [
        {
            "kind": "link",
            "look": "primary",
            "label": title_of(name, language),
            "value": f"lecture?{query_string({'deck': [name]} | foreign)}",
        }
        for name in served()
    ]
    if links:
        yield group("course", [prose(catalogue(language)("lecture.course")), *links], "course")


def answers_to(question: str, language: str) -> Controls:
    """The gallery's answer stands above the run that it links to."""
    for scene in scenes(language, "questions") if question else ():
        if scene.id == question:
            yield prose(f"**{scene.headline}** {scene.beats[0].say}", "info")


def opening_show(name: str, scene: str, text: Catalogue, presenter: bool = False) -> LectureShow:
    """Only the scene that opens is trained now; the browser then asks for the others."""
    if name == MINE:
        return {**show_with(Deck([]), [], text), "origin": {"name": name, "watched": False}}
    deck, tally = deck_for(name, presenter), Tally()
    if deck.style == "gallery":
        slides = [slide_of(deck, k, text, tally) for k in range(len(deck.tables))]
        return show_with(deck, slides, text, tally)
    outline = served_outline(name, text, presenter)
    show = show_with(deck, [slide_of(deck, deck.index_of(scene) or 0, text, tally)], text, tally)
    can_change = name not in BUNDLED and not deck.recorded
    return {**show, "origin": {"name": name, "watched": can_change, "outline": outline}}


bundled_opening = cached(opening_show)
