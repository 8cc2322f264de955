"""Puts a site together, in memory."""

import json
import zlib
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any
from unittest.mock import patch

from learners import InputError
from marginlab import palette
from marginlab.lecture.deck import any_words
from marginlab.lecture.shelf import SHELF, deck_for, served
from marginlab.player.bundle import WEB, bundle, script_json
from marginlab.service import navigation_in, words_in
from marginlab.shows.thumbnails import thumbnails
from marginlab.static_site import packs
from marginlab.static_site.decks import RecordedDeck, published, recorded
from marginlab.static_site.files import FOLDER, Files
from marginlab.static_site.notices import notices
from marginlab.static_site.openings import openings
from marginlab.static_site.own_code import own_code
from marginlab.static_site.pages import SITE_PAGES
from marginlab.text import LANGUAGES, catalogue
from marginlab.text.markup import rendered

OFFLINE_SCRIPT, LICENCES = "marginlab-offline.js", "marginlab-licences.txt"


def site(own_learners: Sequence[Path] = ()) -> dict[str, bytes]:
    """Each file by its path, with the decks that are on the shelf. The pages come last."""
    files, learners = Files(), own_code(own_learners)
    with ThreadPoolExecutor(1) as beside:  # V8 and xz run without the interpreter's lock.
        runtime = beside.submit(runtime_files, files)
        decks = {name: record_of(name, files) for name in SHELF if name != "questions"}
        own_decks = {name: decks[name] for name in served()}
        recordings = recordings_of(own_decks, files)
        python = runtime.result()
    rare = [python.pop(role) for role in packs.RARE]
    course = {"decks": own_decks, "learners": learners[0], "rare": rare}
    taught = learners[1] | {"course/course.json": json.dumps(course).encode()}
    index = {
        "python": python | {"course": files.add("course", packs.packed(taught))},
        "scenes": {name: deck["scenes"] for name, deck in decks.items()},
        **recordings,
        "plotly": files.add("plotly", packs.plotly()),
        "editor": files.add("editor", packs.editor()),
        "rare": rare,
        "pages": [*SITE_PAGES],
        "menus": {language: navigation_in(language) for language in LANGUAGES},
        "words": {language: site_words(language) for language in LANGUAGES},
        "offline": OFFLINE_SCRIPT,
        "licences": LICENCES,
        "sizes": {name: len(content) for name, content in sorted(files.contents.items())},
    }
    start = f'load("site/main.js").start({script_json(index)}, import.meta.url);\n'
    script = files.add_plain("lab", "js", (bundle("site/main.js") + start).encode())
    return {
        **{f"{FOLDER}/{name}": content for name, content in sorted(files.contents.items())},
        OFFLINE_SCRIPT: (WEB / "site" / "offline.js").read_text(encoding="utf-8").encode(),
        LICENCES: notices(),
        **dict(page_file(name, f"{FOLDER}/{script}") for name in SITE_PAGES),
    }


def runtime_files(files: Files) -> dict[str, str]:
    return {role: files.add(role, content) for role, content in packs.python_files().items()}


def record_of(name: str, files: Files) -> RecordedDeck:
    try:
        return recorded(deck_for(name, is_presenter=False), files)
    except InputError as error:
        raise InputError(f"{SHELF[name].path.name}:\n{error}") from None


def recordings_of(own_decks: Mapping[str, RecordedDeck], files: Files) -> dict[str, Any]:
    """The pages are recorded with the decks as the browser's Python will have them."""

    def read(name: str) -> bytes:
        return zlib.decompress(files.contents[name], wbits=31)

    with patch.dict(SHELF, {name: published(deck, read) for name, deck in own_decks.items()}):
        return {
            "openings": openings(files),
            "labWords": {each: files.add_packed("words", words_in(each)) for each in LANGUAGES},
            "thumbnails": files.add_packed("thumbnails", thumbnails()),
        }


def site_words(language: str) -> dict[str, str]:
    text = catalogue(language)
    return text.section("site") | {"name": text("app.name")}


def page_file(name: str, script: str) -> tuple[str, bytes]:
    text, is_front = catalogue(), name == "playground"
    decks = [any_words(deck_for(each, False).title, "en") for each in served()[:1]]
    html = rendered(
        "site.html",
        language="en",
        title=" – ".join(filter(None, [*decks, text("app.name")])),
        root="./" if is_front else "../",
        script=script,
        palettes={"light": palette.LIGHT, "dark": palette.DARK},
        icon=(WEB / "icon.svg").read_text(encoding="utf-8").strip(),
        failures=[catalogue(language)("site.no_script") for language in LANGUAGES],
    )
    return "index.html" if is_front else f"{name}/index.html", html.encode()
