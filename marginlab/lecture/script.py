"""A deck's scenes and beats, read from their tables. Nothing is passed over in silence."""

import re
from dataclasses import dataclass, field, replace
from types import UnionType
from typing import Any, get_args, get_origin, get_type_hints

from learners import EVERY_LEARNER
from marginlab.experiment.page_settings import WHY_PICTURES
from marginlab.lecture.addresses import implied_by, is_about_words
from marginlab.lecture.deck import Table, in_language
from marginlab.lecture.errors import DeckError, check_names, in_beat, short
from marginlab.lecture.shelf import deck_named
from marginlab.text import catalogue

MAX_BEATS = 60
MAX_LETTERS = 20_000
MAX_ITEMS = 200
MAX_MINUTES = 600
WORD_PANELS = ("text", "moved", "strongest", "axis", "ask", "word", "wrong")
# What a beat may name in each of its lists; the player draws them.
NAMES = {
    "panels": (
        *("plane", "overlay", "legend", "sentence", "arithmetic", "code", "weights"),
        *("curves", "loss", "facts", "steps", "scoreboard", "confusion", "sweep", "losses"),
        *("evaluation", "paths"),
        *("hand", "line", "mail", "table", "image", *WHY_PICTURES, *WORD_PANELS),
    ),
    "layers": tuple(catalogue().section("player.layer")),
    "stats": (
        *("mistakes", "updates", "error", "held_out", "recall_positive", "recall_negative"),
        *("width", "gap", "support"),
    ),
}
FLEETING = (
    *("say", "phase", "play", "vote", "ask", "choices", "answer", "reveal", "then"),
    *("draw", "gather"),
)
LISTINGS = ("predict", "score")
# Keys that do nothing without another.
NEEDS = {
    **dict.fromkeys(["columns", "label", "positive", "sheet", "encoding", "test_file"], "file"),
    **dict.fromkeys(["at", "vary", "without", "stats", "titles", "axes", "classes"], "run"),
    **dict.fromkeys(["zoom", "phase", "play", "ask", "then", "drag", "cutoff", "point"], "run"),
    **dict.fromkeys(["draw", "gather"], "run"),
    **{"up_to": "vary", "alt": "image", "vote": "titles", "answer": "choices"},
}
SHOWN_BY = {
    **{"table": ["table"], "image": ["image"], "versus": ["code"], "stats": ["plane", "weights"]},
    **{
        "words": ["mail"],
        "sample": ["mail", "ask"],
        "word": ["word"],
        "point": ["ask"],
        "counted": ["evaluation"],
        "turn": ["lift"],
        "build": ["lift", *WHY_PICTURES],
    },
}
NUMBERS = (
    "at",
    "then",
    "ask",
    "build",
    "phase",
    "play",
    "up_to",
    "value",
    "minutes",
    "vote",
    "cutoff",
    "draw",
    "gather",
)
QUOTED = re.compile(r"-?\d+(\.\d+)?|true|false")
LENGTHS = {"zoom": 4, "turn": 2, "drag": 3}


@dataclass(frozen=True)
class Beat:
    """What is on screen after one press. Settings carry over from the scene and earlier beats."""

    run: str | list[str] = ""
    at: int | str = 0
    points: str | list[list[float]] = ""
    file: str = ""
    test_file: str = ""
    columns: list[str | int] = field(default_factory=list)
    label: str | int = ""
    positive: str | float = ""
    sheet: str = ""
    encoding: str = ""
    without: list[int] = field(default_factory=list)
    vary: str = ""
    up_to: float | None = None
    drag: list[float] = field(default_factory=list)  # a row, and where it may be dragged to
    value: float | None = None  # of the slider
    turn: list[float] = field(default_factory=list)
    build: int | str = "all"
    panels: list[str] | None = None  # by default, what the other keys call for
    layers: list[str] | None = None  # by default, the Playground's
    zoom: list[float] = field(default_factory=list)
    stats: list[str] = field(default_factory=list)
    titles: list[str] = field(default_factory=list)
    axes: list[str] = field(default_factory=list)
    classes: list[str] = field(default_factory=list)
    cutoff: float = 0  # the threshold
    counted: str = "held_out"
    point: list[float] = field(default_factory=list)  # that the model is asked about
    word: str = ""
    formula: str = ""
    image: str = ""
    alt: str = ""
    # The rest are `FLEETING`: they last for one beat only.
    say: str = ""
    phase: int = 0
    play: float = 0
    vote: bool = False
    ask: int = 0
    choices: list[str] = field(default_factory=list)
    answer: int | str = ""
    reveal: str = ""
    then: int | str = ""
    draw: bool = False
    gather: bool | list[float] = False  # or the limits of its plane

    @property
    def links(self) -> list[str]:
        if isinstance(self.run, list):
            return self.run
        return [self.run] if self.run or self.points or self.file else []

    @property
    def is_on_words(self) -> bool:
        return any(map(is_about_words, self.links))

    @property
    def is_open_question(self) -> bool:
        """Whether it leaves its answer to the next beat, which can change the whole picture."""
        return (
            bool(self.choices) and not (self.ask or self.reveal) and self.answer == self.then == ""
        )

    def followed_by(self, changes: Table) -> "Beat":
        kept: Table = {key: getattr(Beat(), key) for key in FLEETING}
        if self.then != "":
            kept["at"] = self.then
        if changes.keys() & {"points", "file"}:
            kept |= {"points": "", "file": "", "test_file": ""}
        if "run" in changes:
            kept |= implied_by(Beat(changes["run"]).links)
        return replace(self, **kept | changes)


@dataclass(frozen=True)
class Scene:
    headline: str
    beats: list[Beat]
    id: str | int = ""
    chapter: str = ""
    pages: str | int = ""
    minutes: float = 0
    notes: str = ""
    correction: str = ""
    table: list[list[str | float]] = field(default_factory=list)
    words: list[list[str]] = field(default_factory=list)
    sample: str = ""
    listing: str = ""
    starter: str = ""  # code with a gap, to be checked against the learner of its run
    race: bool = False  # whether that code is the student's own idea, which races that learner
    versus: str = ""

    def panels_of(self, beat: Beat) -> list[str]:
        if beat.panels is not None:
            return beat.panels
        called_for = {"table": self.table, "image": beat.image}
        called_for |= dict.fromkeys(
            ["text", "strongest"] if beat.is_on_words else ["plane"], beat.links
        )
        return [name for name, wanted in called_for.items() if wanted]


BEAT_KEYS = get_type_hints(Beat)
SCENE_KEYS = {key: kind for key, kind in get_type_hints(Scene).items() if key != "beats"}


def beat_tables(table: Table) -> list[Table]:
    """A scene's own `say`, or question, is its first beat; so is a scene that has no other."""
    beats = table.get("beat", [])
    if not (isinstance(beats, list) and all(isinstance(beat, dict) for beat in beats)):
        raise DeckError("beat", "not_beats")
    own = {key: table[key] for key in FLEETING if key in table}
    return [own, *beats] if own or not beats else beats


def scenes(language: str = "en", deck: str = "talk") -> list[Scene]:
    """Of a deck on the shelf, each with the chapter that it is in."""
    read = deck_named(deck)
    return [
        replace(scene_from(table, language), chapter=read.chapter_at(index, language))
        for index, table in enumerate(read.tables)
    ]


def scene_from(table: Table, language: str = "en") -> Scene:
    changes = beat_tables(table)
    if len(changes) > MAX_BEATS:
        raise DeckError("beat", "too_many", count=len(changes), limit=MAX_BEATS)
    check_names("", table, [*SCENE_KEYS, *BEAT_KEYS, "beat"])
    if "headline" not in table:
        raise DeckError("headline", "missing")
    kept = {key: table[key] for key in BEAT_KEYS if key in table and key not in FLEETING}
    beat, beats = Beat().followed_by(values_of(kept, BEAT_KEYS, language)), []
    for number, each in enumerate(changes, start=1):
        with in_beat(number if len(changes) > 1 else 0):
            for key in each.keys() & SCENE_KEYS:
                raise DeckError(key, "second_headline" if "headline" in each else "under_beat")
            check_names("", each, BEAT_KEYS)
            answered = {"answer"} if beat.is_open_question else set()
            beats.append(beat := beat.followed_by(values_of(each, BEAT_KEYS, language)))
            check_beat(beat, {*each, *(kept if number == 1 else ())}, answered)
    own = {key: table[key] for key in SCENE_KEYS if key in table}
    scene = Scene(beats=beats, **values_of(own, SCENE_KEYS, language))
    check_scene(scene)
    return scene


def values_of(table: Table, kinds: dict[str, Any], language: str) -> Table:
    values = {key: in_language(key, value, language) for key, value in table.items()}
    for key, value in values.items():
        if isinstance(value, str) and kinds[key] in (list[str], list[str] | None):
            values[key] = value = [value]
        if isinstance(value, list) and key != "points" and len(value) > MAX_ITEMS:
            raise DeckError(key, "too_many", count=len(value), limit=MAX_ITEMS)
        if is_quoted_number(key, value):
            raise DeckError(key, "quoted_number", value=short(value))
        if not conforms(value, kinds[key]):
            raise DeckError(key, f"not_{kind_of(kinds[key])}", value=short(value))
        if key != "points" and len(str(value)) > MAX_LETTERS:
            raise DeckError(key, "too_long", limit=MAX_LETTERS)
    if values.get("points") and values.get("file"):
        raise DeckError("points", "clash", other="file")
    return values


def is_quoted_number(key: str, value: object) -> bool:
    return key in NUMBERS and isinstance(value, str) and bool(QUOTED.fullmatch(value.strip()))


def conforms(value: object, kind: Any) -> bool:
    if isinstance(kind, UnionType):
        return any(conforms(value, each) for each in get_args(kind))
    if get_origin(kind) is list:
        return isinstance(value, list) and all(conforms(item, *get_args(kind)) for item in value)
    if kind is float:
        return isinstance(value, int | float) and abs(value) < 1e100
    return type(value) is kind


def kind_of(kind: Any) -> str:
    """The word for what a key usually holds."""
    first = get_args(kind)[0] if isinstance(kind, UnionType) else kind
    if get_origin(first) is list:
        (item,) = get_args(first)
        return "rows" if get_origin(item) is list else "list" if item in (int, float) else "texts"
    return {str: "text", int: "whole", float: "number", bool: "flag"}[first]


def check_beat(beat: Beat, given: set[str], provided_for: set[str]) -> None:
    for key, known in NAMES.items():
        check_names(key, getattr(beat, key) or [], known)
    for key in given & NEEDS.keys() - provided_for:
        if getattr(beat, key) and not getattr(beat, NEEDS[key].replace("run", "links")):
            raise DeckError(key, "needs", other=NEEDS[key])
    for key, length in LENGTHS.items():
        if len(getattr(beat, key)) not in (0, length):
            raise DeckError(key, "length", count=length)
    for key, step in (("at", beat.at), ("then", beat.then or 0), ("ask", beat.ask)):
        if step != "end" and (isinstance(step, str) or step < 0):
            raise DeckError(key, "not_step", value=short(step))
    if beat.build != "all" and (isinstance(beat.build, str) or beat.build < 0):
        raise DeckError("build", "not_parts", value=short(beat.build))
    if "value" in given and not (beat.vary or beat.drag):
        raise DeckError("value", "needs", other="vary")
    if beat.drag and beat.vary:
        raise DeckError("drag", "clash", other="vary")
    if beat.turn and not 0 <= beat.turn[1] <= 90:
        raise DeckError("turn", "not_turn")
    if "ask" in given and not beat.ask:
        raise DeckError("ask", "at_least", low=1)
    if beat.zoom and not (beat.zoom[0] < beat.zoom[1] and beat.zoom[2] < beat.zoom[3]):
        raise DeckError("zoom", "not_zoom")
    if beat.zoom and not is_drawable(beat.zoom):
        raise DeckError("zoom", "narrow_zoom")
    for key, most in (("phase", 3), ("play", 600)):
        if not 0 <= getattr(beat, key) <= most:
            raise DeckError(key, "range", low=0, high=most)
    for key in ("answer", "then", "vote", "vary", "drag") if beat.ask else ():
        if getattr(beat, key):
            raise DeckError(key, "clash", other="ask")
    check_activity(beat)


def check_activity(beat: Beat) -> None:
    for key in (key for key in ("draw", "gather") if getattr(beat, key)):
        for other in ("draw", "ask", "choices", "vote", "answer", "then", "vary", "drag"):
            if other != key and getattr(beat, other):
                raise DeckError(key, "clash", other=other)
    if isinstance(limits := beat.gather, list):
        if len(limits) != 4 or not (limits[0] < limits[1] and limits[2] < limits[3]):
            raise DeckError("gather", "not_limits")
        if not is_drawable(limits):
            raise DeckError("gather", "narrow_zoom")


def is_drawable(zoom: list[float]) -> bool:
    """Rounding would put every pixel of a narrower box at the same place."""
    farthest = max(1e-20, *map(abs, zoom))
    return farthest <= 1e30 and min(zoom[1] - zoom[0], zoom[3] - zoom[2]) >= 1e-9 * farthest


def check_scene(scene: Scene) -> None:
    check_names("versus", filter(None, [scene.versus]), EVERY_LEARNER)
    if (count := sum(bool(beat.gather) for beat in scene.beats)) > 1:
        raise DeckError("gather", "too_many", count=count, limit=1)
    if scene.race and not scene.starter:
        raise DeckError("race", "needs", other="starter")
    check_names("listing", filter(None, [scene.listing]), LISTINGS)
    if not 0 <= scene.minutes <= MAX_MINUTES:
        raise DeckError("minutes", "range", low=0, high=MAX_MINUTES)
    shown = set()
    for beat in scene.beats:
        sources = {"table": scene.table, "image": beat.image, "words": len(scene.words) == 2}
        sources |= {"vary": beat.vary, "run": beat.links}
        for panel in scene.panels_of(beat):
            shown.add(panel)
            own = {"mail": ["words", "run"], "sweep": ["vary"], "paths": ["vary"]}.get(
                panel, ["run"]
            )
            for key in [panel] if panel in sources else own:
                if not sources[key]:
                    raise DeckError("panels", "panel_needs", name=panel, other=key)
    for key, panels in SHOWN_BY.items():
        values = [getattr(each, key, None) for each in (scene, *scene.beats)]
        is_given = any(value and value != getattr(Beat, key, None) for value in values)
        if is_given and shown.isdisjoint(panels):
            raise DeckError(key, "unshown", name=panels[0])
