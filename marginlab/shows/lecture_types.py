"""What a lecture adds to a show."""

from typing import Any, NotRequired, TypedDict

from learners.geometry import Floats
from marginlab.analysis.separation import Reference
from marginlab.shows.types import Box, Run, Show, Sweep, Worked


class Fresh(TypedDict):
    X: Floats
    y: Floats


class SceneRun(Run, total=False):
    fresh: Fresh
    marked: list[int]


class Picture(TypedDict):
    runs: list[SceneRun]
    links: list[str]
    sweep: NotRequired[Sweep]
    race: NotRequired[str]
    reference: NotRequired[Reference | None]
    table: NotRequired[Worked]
    flipped: NotRequired[list[int]]
    dials: NotRequired[dict[str, str]]  # what could go on a slider, with its label


class Gathering(TypedDict):
    """The plane on which a room gives its points. The deck's own stand in for a reader alone."""

    X: Floats
    y: Floats
    axes: list[str]
    classes: list[str]
    limits: list[float]  # left, right, bottom and top
    link: str  # of its learner on own points, which it lacks


class Press(TypedDict):
    beat: int
    picture: int
    panels: list[str]
    layers: list[str] | None
    switched: dict[str, bool]  # Without `layers`, these are as its link has them.
    zoom: Box | None
    turn: list[float]
    build: int | None
    stop: int | None
    stats: list[str]
    cutoff: float
    counted: str
    point: list[float]
    word: str
    formula: str
    image: str
    alt: str
    say: str
    step: int
    phase: int
    play: float
    choices: list[str]
    answer: NotRequired[int]
    asks: NotRequired[str]  # what a room is to do: vote, draw or gather
    gathering: NotRequired[Gathering]


class TableCell(TypedDict):
    text: str
    marked: NotRequired[bool]
    link: NotRequired[str]


class Formula(TypedDict):
    """Sizes are in ems; `depth` is how far it reaches below the baseline."""

    latex: str
    svg: str
    width: float
    height: float
    depth: float


class Span(TypedDict, total=False):
    """Text, a formula, or a tag around further pieces."""

    text: str
    formula: Formula
    tag: str
    set: dict[str, str]
    inside: list["Span"]


class Typeset(TypedDict):
    text: str
    kind: str  # "blocks", "formula", or empty for a line
    pieces: list[Span]


class NamedImage(TypedDict):
    name: str
    id: str


class Slide(TypedDict):
    """A scene of the script, with its runs trained and its beats turned into presses."""

    id: str
    chapter: str
    pages: str
    minutes: float
    headline: str
    notes: str
    correction: str
    words: list[list[str]]
    sample: str
    table: list[list[TableCell]]
    listing: list[str]
    task: str  # if the listing is starter code: to "match" the learner, or to "race" it
    pictures: list[Picture]
    beats: list[Press]
    images: list[NamedImage]
    typeset: list[Typeset]
    problems: list[str]
    remarks: list[str]


class RoomScene(TypedDict):
    slide: Slide
    images: dict[str, str]
    results: dict[str, list[list[list[float]]]]  # by press: the answers of each round
    isGathered: bool  # whether its runs have learnt from the room's points


class Entry(TypedDict):
    id: str
    key: str
    headline: str
    chapter: str


class Outline(TypedDict):
    title: str
    credit: str
    guided: bool
    problem: str
    hidesNotes: bool
    entries: list[Entry]


class Origin(TypedDict):
    """Where the scenes that a show lacks come from."""

    name: str
    watched: bool
    outline: NotRequired[Outline]


class Editing(TypedDict):
    """What the editor has to know of the format."""

    kept: dict[str, Any]  # the keys that carry over from beat to beat, with their defaults
    bundled: list[str]
    limits: dict[str, int]
    words: dict[str, str]


class LectureShow(Show):
    scenes: list[Slide]
    images: dict[str, str]  # the `data:` addresses of those scenes' images, by id
    title: str
    credit: str
    guided: bool
    origin: NotRequired[Origin]
    editing: NotRequired[Editing]
