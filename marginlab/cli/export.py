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


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "source",
        metavar="SOURCE",
        help="a link, its query, a saved experiment, a deck, lecture, why or start",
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
            deck_content(deck, arguments, ending) if deck else run_content(arguments, kind, ending)
        )
    out.write_bytes(content)
    print(f"Wrote {out} ({max(1, len(content) // 1000):,} kB)")
    return 0


def run_content(arguments: Namespace, kind: str, ending: str) -> bytes:
    from marginlab.experiment.page_settings import is_about_words
    from marginlab.export.formats import KINDS, caveat

    for option in ("scene", "notes"):
        if getattr(arguments, option):
            raise InputError(f"--{option} is for a deck, and this is a single run")
    if is_about_words(arguments.source):
        return words_content(arguments, ending)
    subject = subject_of(arguments)
    content = KINDS[kind].make(subject, ending, reported)
    if words := caveat(subject, kind):
        print(f"marginlab: {words}", file=sys.stderr)
    return content


def words_content(arguments: Namespace, ending: str) -> bytes:
    from marginlab.experiment.page_settings import STEP
    from marginlab.export.words import ENDINGS, linked_words, words_file

    if ending not in ENDINGS or arguments.kind or arguments.vary:
        raise InputError("a run on words is exported as a page (.html) or as its weights (.csv)")
    subject, language, step = linked_words(arguments.source)
    if subject.settings.corpus == "own":
        raise InputError("a link cannot carry your own texts; export them from the page")
    step = step if arguments.step is None else STEP.parse(arguments.step)
    return words_file(subject, ending, catalogue(arguments.lang or language), step)


def deck_in(source: str) -> Deck | None:
    from marginlab.experiment.link import parse
    from marginlab.export.subject import page_of
    from marginlab.lecture.deck import load_deck
    from marginlab.lecture.shelf import SHELF, deck_named
    from marginlab.lecture.slips import check_names

    if source.lower().endswith((".toml", ".toml.txt")):  # Notepad adds the second ending
        return load_deck(Path(source))
    page = page_of(source)
    name = parse(source).get("deck", ["talk"])[-1] if page == "lecture" else page
    if page == "lecture":
        check_names("deck", [name], SHELF)
    return deck_named(name) if name in SHELF.keys() - {"questions"} else None


def deck_content(deck: Deck, arguments: Namespace, ending: str) -> bytes:
    from marginlab.experiment.link import parse
    from marginlab.export.decks import ENDINGS, deck_file
    from marginlab.lecture.slips import unknown
    from marginlab.lecture.staging import remarks_on

    if ending not in ENDINGS or arguments.kind:
        raise InputError(
            "a deck is exported as a page or a handout, so OUT must end in .html or .pdf"
        )
    language = arguments.lang or parse(arguments.source).get("lang", ["en"])[-1]
    if language not in LANGUAGES:
        raise InputError(f"the link's lang cannot be {language!r}")
    only = deck.index_of(arguments.scene) if arguments.scene else None
    if arguments.scene and only is None:
        raise unknown("--scene", arguments.scene, deck.ids)
    content = deck_file(deck, ending, language, only, reported, arguments.notes)
    if only is None and (remarks := remarks_on(deck, catalogue(language))):
        print(remarks, file=sys.stderr)
    return content


def kind_for(ending: str, asked: str | None) -> str:
    from marginlab.export.formats import KINDS

    offered = {asked: KINDS[asked]} if asked else KINDS
    for name, kind in offered.items():
        if ending in kind.endings:
            return name
    known = dict.fromkeys(f".{each}" for kind in offered.values() for each in kind.endings)
    problem = f"cannot write a .{ending} file" if ending else "OUT has no ending"
    raise InputError(f"{problem}{f' with --{asked}' if asked else ''}; use {', '.join(known)}")


def subject_of(arguments: Namespace) -> Subject:
    from marginlab.experiment.page_settings import STEP
    from marginlab.experiment.saved import load
    from marginlab.export.subject import Subject, linked_subject, swept

    source: str = arguments.source
    is_link = "://" in source or ("=" in source and not source.lower().endswith(".json"))
    subject = linked_subject(source) if is_link else Subject(load(source))
    if arguments.vary:
        subject = swept(subject, arguments.vary)
    return replace(
        subject,
        language=arguments.lang or subject.language,
        step=subject.step if arguments.step is None else STEP.parse(arguments.step),
        dark=arguments.dark,
        curves=not arguments.no_curves,
    )


def reported(items: Sequence[Any]) -> Iterator[Any]:
    """A counter that rewrites its own line, on a terminal only."""
    for done, item in enumerate(items, start=1):
        if sys.stderr.isatty():
            print(f"{done} of {len(items)}", end="\r", file=sys.stderr)
        yield item
