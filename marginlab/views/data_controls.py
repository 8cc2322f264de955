"""The controls of the points: their source, shape and preparation, and the training on them."""

from collections.abc import Iterable, Iterator
from functools import cache, partial

from marginlab.data import SOURCES
from marginlab.data.clouds import Cloud
from marginlab.data.own import MAX_FEATURES, most_linked
from marginlab.data.points import DataError
from marginlab.data.reading.choosing import SIDE_NOTES
from marginlab.data.reading.notes import explained
from marginlab.experiment import Experiment
from marginlab.experiment.training import SLIDERS, Training
from marginlab.homework.start import start_in, start_symbols, start_text
from marginlab.text import catalogue
from marginlab.text.prose import literal
from marginlab.views.controls import Control, Option, button, fold, prose, text_box
from marginlab.views.learner_controls import param_controls
from marginlab.views.points_page import PointsPage
from marginlab.work.edits import own_points

MOST_CELLS_UNASKED = 1500  # A larger table is sent only while its group is open.


@cache
def source_options(language: str) -> list[Option]:
    text = catalogue(language)
    return [
        Option(
            value=key,
            label=text(f"source.{key}"),
            about=text(f"source_about.{key}"),
            group=text("controls.clouds" if issubclass(source, Cloud) else "controls.sets"),
        )
        for key, source in SOURCES.items()
    ]


def own_points_controls(page: PointsPage, is_open: bool = False) -> Iterator[Control]:
    """The typed table, and the way to a file."""
    text, points = page.text, own_points(page.experiment)
    is_wanted = is_open or "type" in page.request.unfolded or points.X.size <= MOST_CELLS_UNASKED
    table = fold("type", text("own.type"), typed_table(page) if is_wanted else ())
    yield table | {"value": is_open}
    choices = page.choices if "upload.file" in page.choices else {}
    show = partial(page.with_dialog, "upload", **{k: v for k, v in choices.items() if k != "open"})
    yield button("upload", text("upload.title"), show, help=text("upload.title_help"))
    if not page.is_whole:
        yield prose(text("own.unlinked", limit=most_linked(points.dimension)), "caption")


def typed_table(page: PointsPage) -> Iterator[Control]:
    text, table = page.text, page.table
    cells = {"rows": table.text, "mostFeatures": MAX_FEATURES}
    yield {"kind": "points", "id": "rows", "value": cells, "then": page.typed}
    if not (page.is_stored and page.stored.typed):
        yield prose(text("own.type_help"), "caption")
    elif isinstance(table.reading, DataError):
        yield prose(explained(table.reading, text), "warning")
    else:
        unsaid = SIDE_NOTES if page.experiment.learner.is_multiclass else ()  # No class is +1.
        notes = [note.written(text, literal) for note in table.notes if note.key not in unsaid]
        yield prose("\n".join(notes) or text("own.type_help"), "caption")


def data_groups(page: PointsPage, without: Iterable[str] = ()) -> Iterator[Control]:
    text, experiment = page.text, page.experiment
    source, preparation = experiment.source, experiment.preparation
    hidden = {*without, "points"} | ({"subsample", "train_size"} - preparation.changed.keys())
    hidden |= idle_preparation(experiment)
    for name, owner, params in (
        ("data", source.key, source.active_params),
        ("preparation", "preparation", preparation.active_params),
    ):
        shown = [*param_controls(page, owner, (each for each in params if each.name not in hidden))]
        if shown:
            label = (name == "preparation" and prepared(page)) or text(f"controls.{name}")
            yield fold(name, label, shown)
    if experiment.training_params():
        yield fold("training", text("controls.training"), training_controls(page, without))


def idle_preparation(experiment: Experiment) -> set[str]:
    """The settings that have no effect on these points."""
    has_test_set = isinstance(experiment.source, Cloud) or bool(own_points(experiment).held_out)
    is_idle = {
        "hold_out": has_test_set,
        "split": has_test_set or not experiment.preparation.hold_out,
        **dict.fromkeys(["features", "power"], experiment.flat.points.dimension != 2),
    }
    return {name for name in is_idle if is_idle[name]}


def prepared(page: PointsPage) -> str:
    """A preparation changes what the points are, so it is named even while it is folded away."""
    text, preparation = page.text, page.experiment.preparation

    def counted(key: str) -> object:
        return preparation.values["power" if key == "features" else key]

    in_force = [
        text(f"controls.prepared.{value if key == 'features' else key}", count=counted(key))
        for key, value in preparation.changed.items()
        if key not in {"flip", "pair", "split", "power", *idle_preparation(page.experiment)}
    ]
    return text("controls.prepared.all", steps=" · ".join(in_force)) if in_force else ""


def training_controls(page: PointsPage, without: Iterable[str] = ()) -> Iterator[Control]:
    """A start that the three sliders cannot show, in the course's notation, is typed."""
    text, experiment = page.text, page.experiment
    params, dimension = experiment.training_params(), experiment.points.dimension
    is_typed = Training.initial in params and (
        dimension > 2 or Training.w1 not in params or experiment.convention.bias_form != "last"
    )
    hidden = {*without, *(SLIDERS if is_typed else ())}
    yield from param_controls(page, "training", (p for p in params if p.name not in hidden))
    if is_typed:
        kind = "rows" if experiment.learner.is_multiclass else "row"
        yield text_box(
            "start",
            text("controls.start", symbols=start_symbols(experiment)),
            start_text(experiment),
            lambda typed: page.using(start_in(typed, experiment)),
            placeholder=text(f"controls.start_{kind}_empty"),
            help=text(f"controls.start_{kind}_help"),
        )
