import json

import pytest

from marginlab.lecture import shelf
from marginlab.lecture.deck import load_deck
from marginlab.lecture.slides import slide_of
from marginlab.player.packing import pack
from marginlab.text import catalogue
from tests.pages.asking import ask
from tests.samples import ROOT

FIXTURE = ROOT / "tests/fixtures/deck-v1.toml"


def test_an_uploaded_deck_gives_the_scenes_of_its_file():
    document = json.loads(ask("mine", "document", body=FIXTURE.read_bytes()).body)["deck"]
    staged = pack(slide_of(load_deck(FIXTURE), 1, catalogue("ja")))
    assert ask("mine", "scene", "scene=own&lang=ja", document).body == staged


def test_an_unknown_key_is_told_and_the_scenes_are_kept():
    reply = json.loads(ask("mine", "document", body=b'titel = "a"\n[[scene]]\nx = 2026-01-01').body)
    assert "Did you mean “title”" in reply["problems"][0] and len(reply["deck"]["scene"]) == 1


def test_a_served_deck_gives_its_scenes_but_not_its_source(monkeypatch):
    monkeypatch.setitem(shelf.SHELF, "week", shelf.DeckFile(FIXTURE))
    statuses = [
        ask("week", wanted).status_code for wanted in ("outline", "scene", "document", "toml")
    ]
    assert statuses == [200, 200, 400, 400] and ask("talk", "document").status_code == 200


@pytest.mark.parametrize(
    ("name", "wanted", "query", "body"),
    [
        ("nowhere", "scene", "", None),
        ("talk", "scene", "scene=99", None),
        ("mine", "scene", "", None),
        *(("mine", "scene", "", body) for body in (b"\xff", b"[" * 99_999, [1], {"scene": 3})),
        ("mine", "toml", "", {"scene": [{"headline": "\ud800"}]}),
        ("mine", "html", "", {"scene": [{"headline": None}]}),
        ("mine", "document", "", b"\x89PNG"),
    ],
    ids=range(10),
)
def test_a_bad_request_gets_words(name, wanted, query, body):
    reply = ask(name, wanted, query, body)
    assert (reply.status_code, reply.media_type) == (400, "text/plain") and reply.body


def test_a_scene_may_be_kept_only_under_its_present_key():
    entry = json.loads(ask("talk", "outline").body)["entries"][3]
    kept, fresh = (
        ask("talk", "scene", f"scene={entry['id']}&stamp={key}") for key in (entry["key"], "older")
    )
    assert kept.body == fresh.body
    assert kept.headers["Cache-Control"].startswith("public")
    assert fresh.headers["Cache-Control"] == "no-store"
