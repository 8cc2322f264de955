"""A deck as a show: whole, or as an outline whose scenes the browser fetches in turn."""

import re
from collections.abc import Sequence
from hashlib import sha256
from typing import cast

from learners import InputError
from learners.options import MAX_STEPS
from marginlab.lecture.deck import Deck, any_words
from marginlab.lecture.errors import DeckError, in_words, short
from marginlab.lecture.files import check_total_size, names_in, stamp_of
from marginlab.lecture.shelf import deck_for, file_named
from marginlab.lecture.slides import Tally, remarks_of, scene_at, slide_of
from marginlab.shows.building import show_of
from marginlab.shows.lecture_types import LectureShow, Outline, Slide
from marginlab.text import Catalogue
from marginlab.waiting import each_if_wanted

MOST_PROBLEMS = 30


def whole_show(deck: Deck, text: Catalogue, only: int | None = None) -> LectureShow:
    """Every scene, or `only` one. Raises `InputError` with the errors, each under its scene."""
    indices, tally = range(len(deck.tables)) if only is None else [only], Tally()
    problems = foreseen_problems(deck, text, indices, foreseen := Tally())
    if foreseen.steps > MAX_STEPS:  # a smaller deck is staged anyway, which finds its other errors
        refuse(deck, text, problems)
    slides = {
        k: slide_of(deck, k, text, tally) for k in each_if_wanted(indices) if not tally.is_spent
    }
    refuse(deck, text, [(k, words) for k, slide in slides.items() for words in slide["problems"]])
    return show_with(deck, [*slides.values()], text, tally)


def foreseen_problems(
    deck: Deck, text: Catalogue, indices: Sequence[int], tally: Tally
) -> list[tuple[int, str]]:
    """Those that show before anything is trained."""
    check_total_size(deck)
    problems = []
    for index in each_if_wanted(indices):
        try:
            tally.foresee(deck, scene_at(deck, index, text))
        except InputError as error:
            problems.append((index, in_words(error, text)))
        if tally.is_spent:
            break
    return problems


def remarks_on(deck: Deck, text: Catalogue) -> str:
    """What the readers assumed about the deck's data files."""
    read = ((k, remarks_of(deck, scene_at(deck, k, text), text)) for k in range(len(deck.tables)))
    return listed(deck, text, [(k, " ".join(remarks)) for k, remarks in read if remarks])


def refuse(deck: Deck, text: Catalogue, problems: list[tuple[int, str]]) -> None:
    if problems:
        raise DeckError("", "refused", reason=listed(deck, text, problems))


def listed(deck: Deck, text: Catalogue, problems: list[tuple[int, str]]) -> str:
    lines = []
    for index, words in problems[:MOST_PROBLEMS]:
        table = deck.tables[index]
        name = short(any_words(table.get("headline", ""), text.language))
        is_named = not re.fullmatch(r"(scene-)?\d+", deck.ids[index])
        number = f"{index + 1} ({short(deck.ids[index])})" if is_named else index + 1
        lines.append(text("player.lecture.problem", number=number, headline=name, words=words))
    more = len(problems) - MOST_PROBLEMS
    return "\n".join([*lines, text("deck_error.more", count=more)] if more > 0 else lines)


def show_with(
    deck: Deck, slides: list[Slide], text: Catalogue, tally: Tally | None = None
) -> LectureShow:
    """`tally` holds the images of these slides."""
    images = tally.images.addresses if tally else {}
    show = show_of([], text, "gallery" if deck.style == "gallery" else "lecture")
    title, credit = (any_words(words, text.language) for words in (deck.title, deck.credit))
    heading = {"title": title, "credit": credit, "guided": deck.style == "guided"}
    return cast(LectureShow, {**show, **heading, "scenes": slides, "images": images})


def scene_stamp(deck: Deck, index: int, language: str) -> str:
    """It changes whenever the scene, or a file that it names, does."""
    table, chapter = deck.tables[index], deck.chapter_at(index, language)
    stamps = [stamp_of(deck, name) for name in names_in(table)]
    return sha256(repr((table, stamps, language, chapter)).encode()).hexdigest()[:20]


def served_outline(name: str, text: Catalogue, is_presenter: bool = False) -> Outline:
    deck, language = deck_for(name, is_presenter), text.language
    # The message quotes the line that is broken, which may be a note.
    problem = error.written(text) if is_presenter and (error := file_named(name).error) else ""
    outline: Outline = {
        "title": any_words(deck.title, language),
        "credit": any_words(deck.credit, language),
        "guided": deck.style == "guided",
        "problem": problem,
        "hidesNotes": not deck.has_notes,
        "entries": [],
    }
    ids = deck.ids
    for index, (id, table) in enumerate(zip(ids, deck.tables, strict=True)):
        is_twin, chapter = ids.index(id) < index, deck.chapter_at(index, language)
        key = scene_stamp(deck, index, language) + "-twin" * is_twin
        headline = any_words(table.get("headline", ""), language)
        own_id = str(index + 1) if is_twin else id
        outline["entries"].append(
            {"id": own_id, "key": key, "headline": headline, "chapter": chapter}
        )
    return outline
