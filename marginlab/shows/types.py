"""What a painter is sent. `make types` writes `web/core/types.js` from these."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, NotRequired, TypedDict

from learners import Line, Loss
from learners.geometry import Bools, Floats, Ints
from learners.kernels import Kernel
from marginlab.analysis.separation import Premises, Reference
from marginlab.data.points import Units

# The second part of each is the type that the array has in JavaScript.
Table = Annotated[Floats, "Table"]  # a row for each step
JsonBytes = Annotated[Ints, "Uint8Array"]  # a list of strings


class Samples(TypedDict):
    X: Floats
    y: Floats


class RunPoints(Samples):
    axes: tuple[str, ...]
    classes: tuple[str, ...]
    labels: tuple[str, ...]
    heldOut: Samples | None  # those that a split keeps from training


class RunBand(TypedDict):
    kind: str
    negative: float
    positive: float
    power: int
    cap: float | None  # None for infinity too, which JSON lacks
    drawn: bool


class RunWorkings(TypedDict):
    lines: Sequence[Line]
    values: dict[str, Table]
    constants: dict[str, Table]
    source: list[str]
    paths: list[list[int]]
    pathOfStep: Ints


class RunEditing(TypedDict):
    """An edited `update` becomes a learner's file between these lines."""

    key: str
    head: str
    tail: str


class RunLift(TypedDict):
    name: str
    terms: Table  # each new feature's coefficients of x₁, x₂, x₁², x₁x₂, x₂² and so on
    shift: Floats | None  # and its constant
    X: Floats
    unseen: Floats | None
    axes: tuple[str, ...]


class Projecting(TypedDict):
    rule: str  # It names the sentence under `why.projection`.
    size: str  # This is the learner's `hinge_step`.
    setting: float  # This is C or r, which softens the step.


class Stream(TypedDict):
    truth: Table | None
    hindsight: Floats | None
    window: int


class Measured(TypedDict):
    curveSteps: Ints
    curves: dict[str, Floats]


class RunTexts(TypedDict):
    texts: JsonBytes
    y: Floats
    starts: Ints
    features: Ints
    values: Annotated[Floats, "Float32Array"]


class RunWords(TypedDict):
    """`learners/sparse_trace.py` explains the arrays."""

    tokens: str
    vocabulary: JsonBytes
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
    online: bool  # Otherwise a step is a pair, or a whole pass.
    solver: bool
    descends: str  # the loss of the whole set: by gradient, by newton, or elsewhere
    unbounded: bool  # whether w would grow for ever
    units: Units | None  # of the picture's axes, if they are standardised
    multiclass: bool
    keeps: str  # what predicts, if not the weights that train: mean, pocket or votes
    gaussian: bool
    openEnded: bool  # whether the run chose its own length
    band: RunBand
    loss: Loss
    bias: bool
    learnsBias: bool
    tie: str
    points: RunPoints
    steps: int
    touched: Annotated[Ints, "Int32Array & {shape: number[]}"]
    totals: Floats
    updated: Bools
    mistakes: Bools  # by the weights that train
    wrongBefore: Bools  # by the model that predicts, as is the next
    wrongAfter: Bools
    sampleScores: Table | None
    sampleLosses: Floats | None
    weights: Table | None
    iterates: Table | None
    factors: Table | None
    kernel: Kernel | None
    biases: Floats | None
    curveSteps: Ints
    curves: dict[str, Floats]
    confusion: Ints | None  # K × K counts for each of `curveSteps`
    status: str
    ending: str
    result: str  # the final model, in a sentence
    resultLabel: str  # its w and b, for the picture; empty if it has no one w
    bound: float | None
    premises: Premises | None  # of the convergence proof, where the rule has one
    projecting: Projecting | None
    lift: RunLift | None
    stream: Stream | None
    workings: RunWorkings | None
    finished: NotRequired[bool]  # It is shown at its last step throughout.
    pace: NotRequired[int]  # steps of the timeline for each of its own
    endsOnMove: NotRequired[bool]  # a deck asks for its last step, and not for its result
    besideStream: NotRequired[Measured]  # a batch learner's curves, by the samples of a race
    dragged: NotRequired[list[int]]  # the row that moves from run to run of a slider
    editing: NotRequired[RunEditing]  # of a rule that can be edited
    unseen: NotRequired[Samples]  # a cloud's fresh points, in the picture's own coordinates
    words: NotRequired[RunWords]  # of a run on texts, which has no weights beside these
    original: NotRequired["Run"]  # the same run before labels were flipped


class Validation(TypedDict):
    """Of each run of a sweep, at its end."""

    measure: str
    errors: Floats
    spreads: Floats


class Sweep(TypedDict):
    key: str
    label: str
    help: str
    stops: list[str]
    chosen: int
    note: str
    isLog: NotRequired[bool]  # whether the stops grow by factors
    validation: NotRequired[Validation]


class Link(TypedDict):
    query: str
    whole: bool
    run: NotRequired[str]  # for a scene of a deck


class Box(TypedDict):
    x: float
    y: float
    width: float
    height: float


class Viewpoint(TypedDict, total=False):
    """How a show is looked at. Its keys are a link's, but for `build`."""

    step: int
    layers: dict[str, bool]
    zoom: Box | None
    panel: Sequence[str]
    why: str
    turn: Sequence[float]
    move: bool  # whether the last step shows its move, and not the result
    cutoff: float  # the threshold, from which a score predicts +1
    counted: str  # the points that are evaluated: training or held_out
    ask: Sequence[float]  # the point that the model is asked about
    build: int
    scene: str
    beat: int  # from 1


@dataclass(frozen=True)
class Worked:
    groups: list[str]
    headings: list[str]
    rows: list[list[str]]
    result: str
    conditions: str = ""  # what the result depends on, beside the points


class Additions(TypedDict, total=False):
    """What a page, a notebook or an export may add to a show."""

    frame: str  # Zoom is kept for as long as this stays the same.
    link: Link
    isPartial: bool  # It has only the chosen run of its sweep.
    greets: bool  # The welcome speaks of two colours, so it stays away from a user's own data.
    welcome: bool  # For a newcomer, it says what this is and starts with little.
    reference: Reference | None
    sweep: Sweep
    appraisal: str | None
    setting: str
    view: Viewpoint
    flipped: list[int]  # These are rows, from 1. If the show is editable, a click flips one.
    editable: bool
    drawable: bool
    manyClasses: bool  # whether a class may be added
    own: bool
    message: str  # why a blank plane has no run
    table: Worked
    isDataOnly: bool  # A figure of it shows the points and the best line, and no learner.
    layers: dict[str, bool]


class Show(Additions):
    layout: str
    runs: list[Run]
    language: str
    text: dict[str, str]
    palettes: dict[str, dict[str, str]]
