"""What is to be exported: an experiment, as it stands on screen or as a link describes it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self, cast
from urllib.parse import urlsplit

from learners import InputError, Number, Trace
from learners.options import MAX_STEPS
from learners.params import Configurable
from marginlab.analysis.sweep import ProgressBar, stops_along
from marginlab.experiment import Experiment
from marginlab.experiment.budget import sharers, step_limit
from marginlab.experiment.link import LinkReader, parse
from marginlab.experiment.page_settings import (
    STEP,
    CompareSettings,
    ExploreSettings,
    PlaygroundSettings,
)
from marginlab.shows.building import OPENING, extended
from marginlab.shows.experiments import race_show, single_show, sweep_show
from marginlab.shows.runs import setting_of
from marginlab.shows.types import Camera, Seen, Show
from marginlab.text import LANGUAGES, Catalogue, catalogue


class Box(Configurable):
    """A part of the plane, by its centre and size."""

    x = Number(0.0, low=-1e30, high=1e30, slider=(-5, 5))
    y = Number(0.0, low=-1e30, high=1e30, slider=(-5, 5))
    width = Number(6.0, high=1e30, slider=(1, 10))
    height = Number(6.0, high=1e30, slider=(1, 10))


@dataclass(frozen=True)
class Subject:
    experiment: Experiment
    language: str = "en"
    overlay: bool = False  # several learners share one plane
    vary: str | None = None  # the parameter of a sweep
    reference: bool = False
    step: int | None = None  # by default a figure shows the end, and a page opens at the start
    layers: Mapping[str, bool] = field(
        default_factory=dict, hash=False
    )  # the others are as at first
    camera: Box | None = None
    dark: bool = False
    curves: bool = True
    cross_validate: bool = False
    why: str = "none"  # the argument that stands in place of the curves
    turn: tuple[float, ...] = ()  # of a picture in three dimensions: around and above, in degrees
    shows_move: bool = False  # at the last step, where a figure otherwise shows the result

    @property
    def text(self) -> Catalogue:
        return catalogue(self.language)

    @property
    def is_race(self) -> bool:
        return len(self.experiment.learners) > 1

    @cached_property
    def runs(self) -> int:
        """How many runs share the step limit on screen; it can decide where each one ends."""
        experiment = self.experiment
        if self.vary:
            return len(stops_along(experiment, self.vary))
        return len(experiment.learners) * (2 if self.flipped else 1)

    @property
    def flipped(self) -> list[int]:
        """The rows whose flip a comparison points out."""
        return self.experiment.flipped if self.is_race else []

    def max_steps(self, single: Experiment) -> int:
        """Where this learner's run stops on screen."""
        runs = sharers(self.experiment, single.learner) if self.is_race else self.runs
        return step_limit(single, runs)

    def trace_of(self, single: Experiment) -> Trace:
        return single.run(max_steps=self.max_steps(single))

    def show(self, progress: ProgressBar = iter) -> Show:
        """What the player needs, with nothing that asks for a server."""
        experiment, text = self.experiment, self.text
        if self.vary:
            show = sweep_show(experiment, self.vary, text, progress)
        elif self.is_race:
            show = race_show(experiment, text, "overlay" if self.overlay else "side", progress)
        else:
            show = single_show(experiment, text, self.reference, self.cross_validate)
        step = (MAX_STEPS if self.vary else 0) if self.step is None else self.step
        camera = cast(Camera, self.camera.values) if self.camera else None
        seen: Seen = {"layers": dict(self.layers), "camera": camera, "turn": list(self.turn)}
        return extended(
            show,
            seek={"step": step, "id": OPENING},
            seen=seen | {"move": self.shows_move},
            why=self.why,
            setting=setting_of(experiment, text, without=self.vary),
        )

    def as_seen(self, screen: Mapping[str, Any]) -> Self:
        """With the step, layers, zoom, argument and theme that the browser reports."""
        return replace(
            self,
            step=STEP.check(screen["step"]),
            layers={name: bool(shown) for name, shown in screen["layers"].items()},
            camera=Box(**screen["camera"]) if screen.get("camera") else None,
            dark=bool(screen["dark"]),
            why=PlaygroundSettings.why.check(screen.get("why") or "none"),
            turn=tuple(map(Box.x.check, screen.get("turn", [])[:2])),
            shows_move=bool(screen.get("move")),
        )


def page_of(link: str) -> str:
    """The last part of a link's path; empty for the Playground or a bare query."""
    return urlsplit(link).path.rstrip("/").rpartition("/")[2]


def linked_subject(link: str) -> Subject:
    """What a link shows. Where the app would fall back to a default, this raises `InputError`.

    >>> subject = linked_subject("http://localhost:8501/explore?algo=pa1&step=7")
    >>> subject.vary, subject.step
    ('C', 7)
    """
    query = parse(link) if "=" in link else {}
    reader = LinkReader(query)
    experiment = reader.experiment()
    steps = [STEP.parse(text) for text in reader.texts("step")]
    language = reader.choices("lang", dict.fromkeys(LANGUAGES))[-1]
    subject = Subject(experiment, language, step=steps[-1] if steps else None)
    if page_of(link) == "explore" or "vary" in query:
        settings = reader.part(ExploreSettings)
        subject = swept(subject, settings.vary)
    elif subject.is_race:
        subject = replace(subject, overlay=reader.part(CompareSettings).view == "overlay")
    else:
        subject = replace(subject, **reader.part(PlaygroundSettings).values)
    refuse_unread(reader)
    return subject


def refuse_unread(reader: LinkReader) -> None:
    for piece in reader.finish():
        if piece.reason == "unused":
            raise InputError(f"the link's {piece.key!r} means nothing to this experiment")
        raise InputError(f"the link's {piece.key} cannot be {piece.value!r}")


def swept(subject: Subject, name: str) -> Subject:
    """The first learner along a parameter; `auto` picks the most telling one."""
    experiment = subject.experiment.only(0)
    vary = ExploreSettings(vary=name).axes(experiment)[0]
    if name not in (vary, "auto"):
        raise InputError(f"this experiment has no number called {name!r} to vary")
    return replace(subject, experiment=experiment, vary=vary)
