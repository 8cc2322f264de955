"""`marginlab export`. The work is imported after the arguments are read, so help comes at once."""

from __future__ import annotations

import sys
import warnings
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from learners import InputError
from marginlab.text import LANGUAGES, catalogue

if TYPE_CHECKING:
    from marginlab.export.subject import Subject
    from marginlab.lecture.deck import Deck
    from marginlab.views.page import Page

ONLY_FOR_WORDS = "a run on words is exported as a page (.html) or as its weights (.csv)"


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "source",
        metavar="SOURCE",
        help="a link, its query, a saved experiment, a deck, lecture, why, fit or start",
    )
    add(
        "out", metavar="OUT", type=Path, help="ends in .html, .svg, .pdf, .png, .gif, .csv or .json"
    )
    add("--lang", choices=LANGUAGES, help="the language (default: the link's, or en)")
    add("--step", help="the step to draw or open at (default: the link's; a figure's last)")
    add("--scene", metavar="ID", help="of a deck: only this scene, by its id or number")
    add("--notes", action="store_true", help="of a deck: the presenter's copy, with the notes")
    add("--vary", metavar="NAME", help="sweep this parameter, as Explore does")
    add("--dark", action="store_true", help="draw figures in the dark theme")
    add("--no-curves", action="store_true", help="draw the plane without its curves")
    kinds = parser.add_mutually_exclusive_group()
    for kind, hint in {
        "filmstrip": "draw the updates side by side, instead of one step",
        "points": "write the points as CSV, instead of the step table",
    }.items():
        kinds.add_argument(f"--{kind}", dest="kind", action="store_const", const=kind, help=hint)


def run(arguments: Namespace) -> int:
    out: Path = arguments.out
    ending = out.suffix.lower().removeprefix(".")
    kind = kind_for(ending, arguments.kind)
    if not out.parent.is_dir():
        raise InputError(f"there is no folder {out.parent}")
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # the caveat says it once
        deck = deck_in(arguments.source)
        content = (
            deck_content(*deck, arguments, ending) if deck else run_content(arguments, kind, ending)
        )
    out.write_bytes(content)
    print(f"Wrote {out} ({max(1, len(content) // 1000):,} kB)")
    return 0


def run_content(arguments: Namespace, kind: str, ending: str) -> bytes:
    from marginlab.export.formats import MAKERS, caveat

    for option in ("scene", "notes"):
        if getattr(arguments, option):
            raise InputError(f"--{option} is for a deck, and this is a single run")
    subject = subject_of(arguments)
    if "weights" in subject.page.exports:
        kind = "weights" if kind == "steps" else kind
    if kind not in subject.page.exports:
        raise InputError(ONLY_FOR_WORDS)
    content = MAKERS[kind](subject, ending, reported)
    if words := caveat(subject, kind):
        print(f"marginlab: {words}", file=sys.stderr)
    return content


def deck_in(source: str) -> tuple[Deck, str] | None:
    """The deck, and the language that its link asks for."""
    from marginlab.lecture.deck import load_deck
    from marginlab.lecture.shelf import deck_named

    if source.lower().endswith((".toml", ".toml.txt")):  # Notepad adds the second ending
        return load_deck(Path(source)), "en"
    page = deck_page_at(source)
    return (deck_named(page.settings.deck), page.language) if page else None


def deck_page_at(source: str) -> Page | None:
    """`why` stands for its address."""
    from marginlab.experiment.link import path_of
    from marginlab.lecture.errors import unknown
    from marginlab.lecture.pages import Lecture, Start
    from marginlab.lecture.shelf import LECTURES, MINE, SHELF
    from marginlab.views.answer import answer
    from marginlab.views.request import Request

    source = f"lecture?deck={source}" if source in LECTURES else source
    if not (kind := {"lecture": Lecture, "start": Start}.get(path_of(source))):
        return None
    page = answer(kind, Request(source, is_presenter=True)).page
    for piece in page.ignored:
        if piece.key == "deck":
            raise unknown("deck", piece.value, SHELF)
        if piece.key == "lang":
            raise InputError(f"the link's lang cannot be {piece.value!r}")
    if page.settings.deck == MINE:
        raise unknown("deck", MINE, SHELF)
    return page


def deck_content(deck: Deck, language: str, arguments: Namespace, ending: str) -> bytes:
    from marginlab.export.decks import ENDINGS, deck_file
    from marginlab.lecture.errors import unknown
    from marginlab.lecture.staging import remarks_on

    if ending not in ENDINGS or arguments.kind:
        raise InputError(
            "a deck is exported as a page or a handout, so OUT must end in .html or .pdf"
        )
    language = arguments.lang or language
    only = deck.index_of(arguments.scene) if arguments.scene else None
    if arguments.scene and only is None:
        raise unknown("--scene", arguments.scene, deck.ids)
    content = deck_file(deck, ending, language, only, reported, arguments.notes)
    if only is None and (remarks := remarks_on(deck, catalogue(language))):
        print(remarks, file=sys.stderr)
    return content


def kind_for(ending: str, asked: str | None) -> str:
    from marginlab.views.exporting import ENDINGS

    offered = {asked: ENDINGS[asked]} if asked else ENDINGS
    for name, endings in offered.items():
        if ending in endings:
            return name
    known = dict.fromkeys(f".{each}" for endings in offered.values() for each in endings)
    problem = f"cannot write a .{ending} file" if ending else "OUT has no ending"
    raise InputError(f"{problem}{f' with --{asked}' if asked else ''}; use {', '.join(known)}")


def subject_of(arguments: Namespace) -> Subject:
    from marginlab.experiment.page_settings import STEP, ExploreSettings
    from marginlab.experiment.saved import load
    from marginlab.export.subject import Subject, linked_subject
    from marginlab.views.explore import Explore
    from marginlab.views.linked import checked
    from marginlab.views.words import Words

    source: str = arguments.source
    is_link = "://" in source or ("=" in source and not source.lower().endswith(".json"))
    is_link |= source.strip("/") == Words.name
    page = (linked_subject(source) if is_link else Subject.of(load(source))).page
    if arguments.vary and isinstance(page, Words):
        raise InputError(ONLY_FOR_WORDS)
    if arguments.vary:
        settings = ExploreSettings(vary=arguments.vary)
        page = checked(Explore(settings, page.experiment.only(0), page.language, page.view))
    page = replace(page, language=arguments.lang or page.language)
    page = page if arguments.step is None else page.at_step(STEP.parse(arguments.step))
    return Subject(page, arguments.dark, not arguments.no_curves)


def reported(items: Sequence[Any]) -> Iterator[Any]:
    """A counter that rewrites its own line, on a terminal only."""
    for done, item in enumerate(items, start=1):
        if sys.stderr.isatty():
            print(f"{done} of {len(items)}", end="\r", file=sys.stderr)
        yield item
