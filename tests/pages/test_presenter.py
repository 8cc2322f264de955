"""Notes reach the holder of the key, and nobody else by any route."""

import io
import json

import pytest
from pypdf import PdfReader

from marginlab.cli import main
from marginlab.lecture import shelf
from marginlab.player.packing import pack
from marginlab.service import replied
from pages.site import presenter
from pages.site.key_link import without_key
from pages.site.presenter import COOKIE, cookie_for, is_presenter, presenter_key
from tests.pages.asking import ask, request
from tests.snapshots import embedded

SECRET = "whisper"
DECK = f"[[scene]]\nheadline = 'Public'\nnotes = '*{SECRET}* $x$'\n"


@pytest.fixture
def deck(tmp_path, monkeypatch):
    (path := tmp_path / "week.toml").write_text(DECK)
    monkeypatch.setitem(shelf.SHELF, "week", shelf.DeckFile(path))
    return path


def readable(content):
    if content.startswith(b"%PDF"):
        return "".join(page.extract_text() for page in PdfReader(io.BytesIO(content)).pages)
    return (embedded(content) if b"await embed(" in content else content).decode("latin-1")


def all_that_is_served(key):
    cookies = f"{COOKIE}={cookie_for(key)}" if key else ""
    stamp = json.loads(ask("week", "outline", cookies=cookies).body)["entries"][0]["key"]
    asked = [("outline", ""), ("document", ""), ("toml", ""), ("image", "image=week.toml")]
    asked += [("scene", ""), *[("scene", f"scene=1&stamp={stamp}")] * 2]
    asked += [(ending, query) for ending in ("html", "pdf") for query in ("", "notes=1")]
    replies = {each: ask("week", *each, cookies=cookies) for each in asked}
    assert {reply.headers["Cache-Control"] for reply in replies.values()} == {"no-store"}
    found = {each: readable(reply.body) for each, reply in replies.items()}
    message = {"page": "lecture", "link": "deck=week"}
    opening = replied(message, {}, is_presenter({COOKIE: cookie_for(key)}))
    return found | {("page", ""): readable(pack(opening))}


def test_only_the_key_gets_notes_and_a_file_has_them_only_if_they_are_asked_for(deck):
    for key in (presenter_key(), "", "wrong", presenter_key()):
        told = {each for each, words in all_that_is_served(key).items() if SECRET in words}
        kinds = {(wanted, "notes" in query) for wanted, query in told}
        expected = {("scene", False), ("page", False), ("html", True), ("pdf", True)}
        assert kinds == (expected if key == presenter_key() else set())


@pytest.mark.parametrize("notes", [f'"{SECRET} \\q"', f"'$\\frac{{{SECRET}$'", f"['{SECRET}']"])
def test_the_message_about_a_broken_note_is_private_too(deck, notes):
    shelf.SHELF["week"].read()
    deck.write_text(f"[[scene]]\nheadline = 'Public'\nnotes = {notes}\n\n")
    cookies = f"{COOKIE}={cookie_for(presenter_key())}"
    told = [ask("week", wanted, cookies=cookies).body for wanted in ("outline", "scene")]
    assert SECRET.encode() in b"".join(told)
    assert SECRET not in "".join(all_that_is_served("").values())


@pytest.mark.parametrize("ending", ["html", "pdf"])
def test_the_command_writes_notes_only_with_its_flag(deck, ending):
    out = deck.with_suffix(f".{ending}")
    for flags in ([], ["--scene", "1"], ["--notes"], ["--notes", "--scene", "1"]):
        assert main(["export", str(deck), str(out), *flags]) == 0
        words = readable(out.read_bytes())
        assert "Public" in words and (SECRET in words) == ("--notes" in flags)


def test_a_bundled_deck_gives_its_notes_to_everyone():
    assert json.loads(ask("talk", "scene", "scene=2").body[4:].split(b',"correction"')[0] + b"}")[
        "notes"
    ]


def test_the_key_outlives_a_restart_and_only_its_owner_can_read_it(tmp_path, monkeypatch):
    monkeypatch.delenv("MARGINLAB_KEY")
    monkeypatch.setattr(presenter.Path, "home", lambda: tmp_path)
    first, second = presenter_key.__wrapped__(), presenter_key.__wrapped__()
    assert first == second and len(first) >= 32
    assert (tmp_path / ".marginlab/key").stat().st_mode & 0o077 == 0
    monkeypatch.setattr(presenter.Path, "home", lambda: tmp_path / "gone")
    assert presenter_key.__wrapped__() not in ("", first)


def test_the_key_leaves_the_address_and_a_wrong_one_changes_nothing():
    right, wrong, empty = (
        without_key(request(f"algo=pa&key={key}&algo=svm"))
        for key in (presenter_key(), "%E2%9C%93", "")
    )
    assert {reply.headers["Location"] for reply in (right, wrong, empty)} == {"./?algo=pa&algo=svm"}
    cookie = right.headers["Set-Cookie"]
    assert "HttpOnly" in cookie and "Path" not in cookie and presenter_key() not in cookie
    assert "Set-Cookie" not in wrong.headers and "Max-Age=0" in empty.headers["Set-Cookie"]
