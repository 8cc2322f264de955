"""A page as it stands. It never changes: each control gives a new one."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, ClassVar, NamedTuple, Self

from learners import InputError
from learners.params import Configurable
from marginlab.cache import cached_property
from marginlab.data.reading.notes import explained
from marginlab.experiment import Experiment
from marginlab.experiment.link import Ignored, LinkReader, Query, part_query, query_string
from marginlab.shows.types import Show, Viewpoint
from marginlab.text import LANGUAGES, Catalogue, catalogue
from marginlab.views.controls import (
    Control,
    Controls,
    Handler,
    choice,
    group,
    param_control,
    prose,
)
from marginlab.views.request import Request
from marginlab.views.viewpoint import viewpoint_in
from marginlab.waiting import ProgressBar
from marginlab.work.pieces import Piece


class Screen(NamedTuple):
    """What stands beside the sidebar."""

    controls: list[Control]
    show: Show | None = None


class Dialog(NamedTuple):
    title: str
    controls: list[Control]


@dataclass(frozen=True)
class Page:
    """To add a page, give a subclass a `name` and override what it needs."""

    name: ClassVar[str]
    Settings: ClassVar[type[Configurable]] = Configurable
    most_learners: ClassVar[int] = 0  # that its link can name
    has_sidebar: ClassVar[bool] = True  # Otherwise its few controls stand in the header.

    settings: Any
    experiment: Experiment = field(default_factory=Experiment)
    language: str = "en"
    view: Viewpoint = field(default_factory=Viewpoint, hash=False)  # what the player is to turn to
    request: Request = field(default_factory=Request, compare=False)
    ignored: tuple[Ignored, ...] = field(default=(), compare=False)
    notices: tuple[Control, ...] = field(default=(), compare=False)
    question: str = field(default="", compare=False)  # of the gallery, which led here
    choices: Mapping[str, str] = field(default_factory=dict, compare=False)  # in the dialog
    kept: tuple[Piece, ...] = field(default=(), compare=False)  # work for the browser to store
    destination: "Page | str | None" = field(default=None, compare=False)  # to go to instead

    @classmethod
    def read(cls, query: Query, request: Request) -> Self:
        """What cannot be used falls back to its default, and is listed in `ignored`."""
        reader = LinkReader(query)
        experiment = reader.experiment(cls.most_learners) if cls.most_learners else Experiment()
        settings, view = reader.part(cls.Settings), viewpoint_in(reader)
        languages = dict.fromkeys([request.language, *LANGUAGES])
        language = reader.choices("lang", languages)[-1]
        reader.unread -= {"work", "embed", "embed_options"}
        question, ignored = "".join(reader.texts("question")[-1:]), tuple(reader.finish())
        return cls(
            settings,
            experiment,
            language,
            view,
            request,
            ignored,
            question=question,
            choices=request.dialog,
        )

    @classmethod
    def resumed(cls, request: Request) -> Query:
        """The link that a bare address stands for."""
        return remembered(request, f"page.{cls.name}") or {}

    def opened(self) -> Self:
        """With whatever its link leaves to the page."""
        return self

    @cached_property
    def text(self) -> Catalogue:
        return catalogue(self.language)

    @property
    def query(self) -> Query:
        return part_query(self.settings)

    @property
    def link(self) -> str:
        return query_string(self.query | ({"lang": [self.language]} if self.is_foreign else {}))

    @property
    def is_foreign(self) -> bool:
        return self.language != "en"

    @property
    def memory(self) -> dict[str, str]:
        """What the tab is to remember, for later requests."""
        return {f"page.{self.name}": query_string(self.query)}

    @property
    def pieces_in_use(self) -> list[str]:
        """The kinds of the work in hand that is on screen."""
        return []

    def show(self, progress: ProgressBar = iter) -> Show:
        """What its player plays, here and in an export. It raises `InputError` if it cannot be."""
        raise InputError(f"the page {self.name} has no run")

    def sidebar(self) -> Controls:
        """It must train nothing, since each gesture looks for its control here first."""
        return []

    def screen(self) -> Screen:
        return Screen([])

    def gestures(self) -> dict[str, Handler]:
        """Those that come from the player, by name."""
        return {}

    def dialogs(self) -> dict[str, Callable[[], Dialog]]:
        return {}

    @property
    def dialog(self) -> Dialog | None:
        make = self.dialogs().get(self.choices.get("open", ""))
        return make() if make else None

    def with_dialog(self, name: str, **choices: str) -> Self:
        return replace(self, choices={**choices, "open": name})

    def with_choices(self, choices: Mapping[str, str]) -> Self:
        return replace(self, choices={**self.choices, **choices})

    def closed(self) -> Self:
        return self.with_choices({"open": ""})

    def with_setting(self, name: str, value: Any) -> Self:
        return replace(self, settings=self.settings.replace(**{name: value}))

    def at_step(self, step: int) -> Self:
        return replace(self, view=self.view | {"step": step})

    def with_notice(self, notice: Control) -> Self:
        return replace(self, notices=(*self.notices, notice))

    def with_piece(self, piece: Piece) -> Self:
        """Once a request has begun a new piece, its later edits belong to that one."""
        same = [each for each in self.kept if each["kind"] == piece["kind"]]
        piece = piece | {"isNew": piece["isNew"] or any(each["isNew"] for each in same)}
        return replace(self, kept=(*(each for each in self.kept if each not in same), piece))

    def content(self, kind: str) -> bytes | None:
        """Of the work in hand, with this request's changes."""
        for piece in self.kept:
            if piece["kind"] == kind:
                return piece["content"].encode()
        return self.request.own.get(kind)

    def refusal(self, error: InputError, *controls: Control) -> Control:
        return prose(explained(error, self.text), "error", *controls)

    def setting_control(self, name: str) -> Control:
        param, value = self.settings.params[name], getattr(self.settings, name)
        then = partial(self.with_setting, name)
        return param_control(self.text, f"setting.{name}", self.name, param, value, then)

    def view_control(self, then: Handler | None = None, look: str = "segments") -> Control:
        text, views = self.text, self.settings.params["view"].options
        names = {view: text(f"{self.name}.view.{view}") for view in views}
        label, hint = text("controls.view"), text(f"{self.name}.view_help")
        then = then or partial(self.with_setting, "view")
        return choice("view", label, names, self.settings.view, then, help=hint, look=look)

    def reading_controls(self) -> Control:
        """The language, and large text, which the browser switches by itself."""
        names = {language: catalogue(language)("app.language_name") for language in LANGUAGES}

        def turn_to(language: str) -> Page:
            return replace(self, language=language)

        label = self.text("app.language")
        languages = choice("language", label, names, self.language, turn_to, look="bare segments")
        return group("row", [languages, {"kind": "large"}], "reading")


def remembered(request: Request, name: str) -> Query | None:
    link = request.remembered.get(name)
    return None if link is None else LinkReader.of(link).query
