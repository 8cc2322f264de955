"""What a painter is sent. `web/core/types.js` describes the same shapes from the other side."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NotRequired, TypedDict

from learners import Line, Loss
from learners.geometry import Bools, Floats, Ints
from learners.kernels import Kernel
from marginlab.analysis.separation import Premises, Reference


class Samples(TypedDict):
    X: Floats
    y: Floats


class RunPoints(Samples):
    axes: tuple[str, ...]
    classes: tuple[str, ...]
    labels: tuple[str, ...]
    heldOut: Samples | None


class RunBand(TypedDict):
    kind: str
    negative: float
    positive: float
    power: int
    cap: float | None  # None for infinity too, which JSON lacks
    drawn: bool


class RunWorkings(TypedDict):
    lines: Sequence[Line]
    values: dict[str, Floats]
    constants: dict[str, Floats]
    source: list[str]
    paths: list[list[int]]
    pathOfStep: Ints


class RunLift(TypedDict):
    name: str
    terms: Floats
    X: Floats
    unseen: Floats | None
    axes: tuple[str, ...]


class Projecting(TypedDict):
    rule: str
    setting: float


class Stream(TypedDict):
    truth: Floats | None
    hindsight: Floats | None
    window: int


class Measured(TypedDict):
    curveSteps: Ints
    curves: dict[str, Floats]


class RunTexts(TypedDict):
    texts: Ints  # the bytes of a JSON list
    y: Floats
    starts: Ints
    features: Ints
    values: Floats


class RunWords(TypedDict):
    """`learners/sparse_trace.py` explains the arrays."""

    tokens: str
    vocabulary: Ints  # the bytes of a JSON list
    training: RunTexts
    heldOut: RunTexts | None
    start: Floats | None
    changes: Floats
    variances: Floats | None
    biases: Floats
    fade: str
    clock: Floats | None


class Run(TypedDict):
    """One recorded run. `learners/trace.py` and `learners/curves.py` explain the arrays."""

    name: str
    settings: str
    effects: dict[str, str]
    symbols: dict[str, str]
    stepLabel: str
    online: bool
    solver: bool
    multiclass: bool
    keeps: str
    gaussian: bool
    openEnded: bool
    band: RunBand
    loss: Loss
    bias: bool
    learnsBias: bool
    tie: str
    points: RunPoints
    steps: int
    touched: Ints
    totals: Floats
    updated: Bools
    mistakes: Bools  # by the weights that train
    wrongBefore: Bools  # by the model that predicts, as is the next
    wrongAfter: Bools
    sampleScores: Floats | None
    sampleLosses: Floats | None
    weights: Floats | None
    iterates: Floats | None
    factors: Floats | None
    kernel: Kernel | None
    biases: Floats | None
    curveSteps: Ints
    curves: dict[str, Floats]
    confusion: Ints | None
    status: str
    ending: str
    result: str  # the final model, in a sentence
    resultLabel: str  # its w and b, for the picture; empty if it has no one w
    bound: float | None
    premises: Premises | None
    projecting: Projecting | None
    lift: RunLift | None
    stream: Stream | None
    workings: RunWorkings | None
    finished: NotRequired[bool]
    pace: NotRequired[int]
    endsOnMove: NotRequired[bool]  # a deck asks for its last step, and not for its result
    besideStream: NotRequired[Measured]  # a batch learner's curves, by the samples of a race
    dragged: NotRequired[list[int]]
    words: NotRequired[RunWords]  # of a run on texts, which has no weights beside these
    original: NotRequired["Run"]


class Sweep(TypedDict):
    key: str
    label: str
    help: str
    stops: list[str]
    chosen: int
    note: str


class Link(TypedDict):
    query: str
    whole: bool
    run: NotRequired[str]  # for a deck; unless `whole`, it is meant for the points as shown


class Cue(TypedDict):
    step: int
    id: str
    asked: NotRequired[bool]


class Camera(TypedDict):
    x: float
    y: float
    width: float
    height: float


class Seen(TypedDict):
    layers: dict[str, bool]
    camera: Camera | None
    turn: NotRequired[list[float]]
    build: NotRequired[int]
    move: NotRequired[bool]  # whether the last step shows its move, and not the result


@dataclass(frozen=True)
class Worked:
    groups: list[str]
    headings: list[str]
    rows: list[list[str]]
    result: str
    conditions: str = ""  # what the result depends on, beside the points


class Additions(TypedDict, total=False):
    """What a page, a notebook or an export may add to a show."""

    frame: str
    page: str
    link: Link
    picture: str
    advised: bool
    welcome: bool
    why: str
    seek: Cue
    reference: Reference | None
    sweep: Sweep
    appraisal: str | None
    setting: str
    seen: Seen
    flipped: list[int]
    editable: bool
    drawable: bool
    manyClasses: bool
    own: bool
    message: str
    table: Worked
    layers: dict[str, bool]


class Show(Additions):
    layout: str
    runs: list[Run]
    language: str
    text: dict[str, str]
    palettes: dict[str, dict[str, str]]
