"""A scene as the player gets it: its runs trained, its text typeset, and its beats as presses."""

import inspect
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from learners import EVERY_LEARNER, InputError, LinearLearner
from learners.options import MAX_STEPS
from marginlab.analysis.diagnosis import is_badly_scaled
from marginlab.lecture.activities import (
    Rows,
    drawing_presses,
    gathering_of,
    gathering_presses,
    plane_of,
    with_gathered,
)
from marginlab.lecture.addresses import page_at
from marginlab.lecture.deck import Deck, any_words
from marginlab.lecture.errors import DeckError, blamed_on, check_names, in_beat, in_words, short
from marginlab.lecture.images import Images
from marginlab.lecture.pictures import SLIDER_STOPS, picture_key, picture_of
from marginlab.lecture.runs import experiments_of, file_points, question_on
from marginlab.lecture.script import Beat, Scene, scene_from
from marginlab.lecture.typesetting import Text, typeset_scene
from marginlab.lecture.words import file_corpus
from marginlab.shows.building import span_of
from marginlab.shows.lecture_types import Picture, Press, Slide, TableCell
from marginlab.text import Catalogue
from marginlab.views.viewpoint import ViewSettings, camera_of

MAX_DECK_STEPS = 2_000_000
ENDLESS = 1e99  # a slider's ∞, which a deck in JSON could not hold


@dataclass
class Tally:
    """A deck's steps and images so far. An open-ended run counts once it has ended."""

    steps: int = 0
    images: Images = field(default_factory=Images)

    @property
    def is_spent(self) -> bool:
        return self.steps > MAX_DECK_STEPS

    def add(self, steps: int) -> None:
        self.steps += steps
        if self.is_spent:
            raise DeckError("run", "too_many_steps", limit=MAX_DECK_STEPS)

    def foresee(self, deck: Deck, scene: Scene) -> None:
        for beat in {picture_key(beat): beat for beat in scene.beats}.values():
            for single in experiments_of(beat, deck):
                with blamed_on("run"):
                    single.check_size()
                self.add(
                    min(
                        MAX_STEPS,
                        single.least_steps * (SLIDER_STOPS if beat.vary or beat.drag else 1),
                    )
                )


def slide_of(
    deck: Deck,
    index: int,
    text: Catalogue,
    tally: Tally | None = None,
    gathered: Rows | None = None,
) -> Slide:
    """A scene with an error keeps its headline, and lists the error under `problems`."""
    tally = tally or Tally()
    if deck.recorded:
        slide, images = deck.recorded(index, text.language)
        tally.images.addresses |= images
        return slide
    try:
        scene = with_gathered(scene_at(deck, index, text), deck, text, gathered)
        slide = Staging(deck, scene, text).slide(tally)
    except InputError as error:
        headline = short(any_words(deck.tables[index].get("headline", ""), text.language))
        slide = Staging(deck, Scene("", [Beat()]), text).slide(Tally())
        slide |= {"headline": headline, "problems": [in_words(error, text)]}
    return {**slide, "id": deck.ids[index], "chapter": deck.chapter_at(index, text.language)}


def scene_at(deck: Deck, index: int, text: Catalogue) -> Scene:
    if (first := deck.ids.index(deck.ids[index])) < index:
        raise DeckError("id", "same_id", name=short(deck.ids[index]), number=first + 1)
    return scene_from(deck.tables[index], text.language)


def remarks_of(deck: Deck, scene: Scene, text: Catalogue) -> list[str]:
    read = [beat for beat in scene.beats if beat.file and not beat.is_on_words]
    notes = [note for beat in read for note in file_points(beat, deck).notes]
    texts = [file_corpus(deck, beat) for beat in scene.beats if beat.file and beat.is_on_words]
    notes += [note for corpus in texts for note in corpus.notes]
    if any(is_badly_scaled(each.points) for beat in read for each in experiments_of(beat, deck)):
        notes.append(text("lecture.scale"))
    return list(dict.fromkeys(notes))


@dataclass
class Staging:
    deck: Deck
    scene: Scene
    text: Catalogue
    texts: dict[tuple[str, str], Text] = field(default_factory=dict)  # those to typeset
    beat_number: int = 0  # for an error, as in `in_beat`
    problems: list[str] = field(default_factory=list)  # those that leave the scene fit to show

    def slide(self, tally: Tally) -> Slide:
        deck, scene, text = self.deck, self.scene, self.text
        Tally().foresee(deck, scene)
        pictures: dict[str, Picture] = {}
        beats: list[Press] = []
        for number, beat in enumerate(scene.beats):
            if (key := picture_key(beat)) not in pictures:
                with blamed_on("run"):
                    pictures[key] = picture_of(deck, scene, beat, text)
                tally.add(sum(run["steps"] for run in pictures[key]["runs"]))
            self.beat_number = number + 1 if len(scene.beats) > 1 else 0
            with in_beat(self.beat_number):
                presses = self.presses(beat, number, [*pictures].index(key), pictures[key])
                beats += map(as_vote, presses)
        self.beat_number = 0
        listing = scene.listing and inspect.getsource(getattr(LinearLearner, scene.listing))
        first = next(iter(pictures.values()))
        if scene.starter and not (any(first["links"][:1]) and "editing" in first["runs"][0]):
            raise DeckError("starter", "needs_rule")
        images = dict.fromkeys(beat.image for beat in scene.beats if beat.image)
        return {
            "id": str(scene.id),
            "chapter": scene.chapter,
            "pages": str(scene.pages),
            "minutes": scene.minutes,
            "headline": self.words("headline", scene.headline),
            "notes": self.words("notes", scene.notes, "blocks"),
            "correction": self.words("correction", scene.correction, "blocks"),
            "words": scene.words,
            "sample": scene.sample,
            "table": [[self.cell(str(cell)) for cell in row] for row in scene.table],
            "listing": textwrap.dedent(scene.starter or listing).splitlines(),
            "task": scene.starter and ("race" if scene.race else "match"),
            "pictures": [*pictures.values()],
            "beats": beats,
            "images": [tally.images.add(deck, name) for name in images],
            "typeset": typeset_scene(tuple(self.texts.values())) if self.texts else [],
            "problems": self.problems,
            "remarks": remarks_of(deck, scene, text) if deck.has_notes else [],
        }

    def words(self, key: str, words: str, kind: str = "") -> str:
        """The text as it was written. Any marks in it are typeset beside it."""
        if words and (text := Text(words, kind, key, self.beat_number)).has_marks:
            self.texts.setdefault((words, kind), text)
        return words

    def cell(self, cell: str) -> TableCell:
        """A lone `*` marks a cell, and `@key` names a learner and links to it."""
        if cell.startswith("@"):
            check_names("table", [key := cell[1:]], EVERY_LEARNER)
            return {
                "text": self.text.learner(EVERY_LEARNER[key]),
                "link": f"algo={key}&data=narrow",
            }
        marked = cell.startswith("*") and cell.count("*") == 1
        return {"text": self.words("table", cell[marked:]), "marked": marked}

    def step(self, key: str, step: int | str, picture: Picture) -> int:
        if isinstance(step, str):
            return MAX_STEPS
        played = [span_of(run) for run in picture["runs"] if not run.get("finished")]
        if played and step > max(played):
            error = DeckError(key, "past_end", step=step, steps=max(played)).written(self.text)
            self.problems += [error] * (error not in self.problems)
        return min(step, MAX_STEPS)

    def switched(self, beat: Beat) -> dict[str, bool]:
        """The best line that a drawing brings into a picture is not left in its other beats."""
        if not beat.links:
            return {}
        page, has_drawing = page_at(beat.links[0]), any(each.draw for each in self.scene.beats)
        is_unasked = has_drawing and not page.settings.values.get("reference")
        return ({"reference": False} if is_unasked else {}) | page.view.get("layers", {})

    def presses(self, beat: Beat, number: int, place: int, picture: Picture) -> Iterator[Press]:
        """A question takes two presses: one to ask, and one to reveal."""
        if is_answer := beat.answer != "" and not beat.choices:
            beat = replace(beat, choices=self.scene.beats[number - 1].choices)
        check_names("counted", [beat.counted], ViewSettings.counted.options)
        choices = [self.words("choices", each) for each in beat.choices or beat.titles * beat.vote]
        press: Press = {
            "beat": number,
            "picture": place,
            "panels": self.scene.panels_of(beat),
            "layers": beat.layers,
            "switched": self.switched(beat),
            "zoom": camera_of(beat.zoom),
            "turn": beat.turn,
            "build": beat.build if isinstance(beat.build, int) else None,
            "stop": stop_of(beat, picture),
            "stats": beat.stats,
            "cutoff": beat.cutoff,
            "counted": beat.counted,
            "point": beat.point,
            "word": beat.word,
            "formula": self.words("formula", beat.formula, "formula"),
            "image": beat.image,
            "alt": beat.alt,
            "say": self.words("say", beat.say, "blocks"),
            "step": 0 if beat.ask else self.step("at", beat.at, picture),
            "phase": beat.phase,
            "play": beat.play,
            "choices": choices,
        }
        reveal = self.words("reveal", beat.reveal, "blocks")
        if beat.ask:
            yield from self.prediction(beat, press)
        elif beat.draw:
            experiment = plane_of("draw", beat, self.deck)
            yield from drawing_presses(press, reveal, experiment, picture, self.text)
        elif beat.gather:
            plane = gathering_of(beat, plane_of("gather", beat, self.deck), self.text)
            yield from gathering_presses(press, reveal, plane, self.text)
        elif is_answer and not reveal and beat.then == "":
            yield {**press, "answer": answer_of(beat)}
        elif reveal or beat.answer != "" or beat.then != "":
            yield {**press, "play": 0}
            step = press["step"] if beat.then == "" else self.step("then", beat.then, picture)
            phase = beat.phase if beat.then == "" else 0
            yield {**press, "say": reveal, "step": step, "phase": phase, "answer": answer_of(beat)}
        else:
            yield press

    def prediction(self, beat: Beat, press: Press) -> Iterator[Press]:
        """The trace itself answers."""
        if beat.is_on_words:
            raise DeckError("ask", "not_for_words")
        experiment = experiments_of(beat, self.deck)[0]
        choices, answer, reason = question_on(experiment, beat.ask, self.text)
        if beat.choices and len(beat.choices) != len(choices):
            raise DeckError("choices", "length", count=len(choices))
        press = {**press, "play": 0, "choices": beat.choices or choices}
        question = self.text("lecture.question" if len(choices) > 2 else "lecture.question_short")
        yield {**press, "say": beat.say or question, "step": beat.ask - 1, "phase": 1}
        yield {
            **press,
            "say": beat.reveal or reason,
            "step": beat.ask,
            "phase": 0,
            "answer": answer,
        }


def as_vote(press: Press) -> Press:
    return {**press, "asks": "vote"} if press["choices"] and "answer" not in press else press


def stop_of(beat: Beat, picture: Picture) -> int | None:
    """The slider's stop that is nearest to the beat's `value`."""
    if (value := beat.value) is None or "sweep" not in picture:
        return None
    stops = [min(float(stop), ENDLESS) for stop in picture["sweep"]["stops"]]
    if not stops[0] <= value <= stops[-1]:
        raise DeckError("value", "range", low=f"{stops[0]:g}", high=f"{stops[-1]:g}")
    return min(range(len(stops)), key=lambda k: abs(stops[k] - value))


def answer_of(beat: Beat) -> int:
    """From 0, or −1 where no choice is marked as right."""
    if beat.answer == "":
        return -1
    if isinstance(beat.answer, str):
        check_names("answer", [beat.answer], beat.choices)
        return beat.choices.index(beat.answer)
    if not 1 <= beat.answer <= len(beat.choices):
        raise DeckError("answer", "range", low=1, high=len(beat.choices))
    return beat.answer - 1
