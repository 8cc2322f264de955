"""The presenter's folder of decks: who can write it, what a save keeps, and who is served."""

import json
import os
import tomllib
from urllib.parse import urlencode

import pytest

from marginlab.lecture import shelf
from pages.site.folder_routes import deck_folder
from pages.site.presenter import COOKIE, cookie_for
from tests.pages.asking import KEY, ask, call
from tests.views.tab import Tab


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("MARGINLAB_DECKS", str(tmp_path / "decks"))
    yield tmp_path / "decks"
    shelf.filed.cache_clear()


def sent(method, headline=None, cookies=KEY, **query):
    deck = {"scene": [{"headline": headline, "notes": "whisper"}]}
    body = json.dumps(deck).encode() if headline else b""
    return call(deck_folder, method, urlencode(query), body, cookies)


def saved(headline, entry=None, title="Week 5", **query):
    known = {key: entry[key] for key in ("name", "stamp")} if entry else {}
    return json.loads(sent("PUT", headline, title=title, **known, **query).body)


def headlines(folder):
    """Of every file there, so that one which is left over is noticed too."""
    files = (path for path in folder.rglob("*") if path.is_file() and path.suffix != ".shared")
    return {
        path.relative_to(folder).as_posix(): tomllib.loads(path.read_text())["scene"][0]["headline"]
        for path in files
    }


def test_a_deck_is_an_ordinary_file_that_is_listed_read_and_saved_over(folder):
    entry = saved("Second", saved("First"))
    assert headlines(folder) == {"week-5.toml": "Second"}
    assert json.loads(sent("GET").body) == {"folder": str(folder), "decks": [entry]}
    assert json.loads(sent("GET", name="week-5").body)["deck"]["scene"][0]["headline"] == "Second"


@pytest.mark.parametrize(
    "cookies", ["", f"{COOKIE}={cookie_for('wrong')}", f"{COOKIE}=the-tests-key"]
)
@pytest.mark.parametrize("method", ["GET", "PUT", "PATCH", "DELETE"])
def test_only_the_key_reaches_the_folder(folder, method, cookies):
    entry = saved("Mine")
    reply = sent(method, "Theirs", cookies, **entry | {"shared": "true"})
    assert (reply.status_code, reply.body) == (403, b"")
    assert [path.name for path in folder.iterdir()] == ["week-5.toml"]
    assert headlines(folder) == {"week-5.toml": "Mine"}


def test_a_save_from_a_stale_copy_goes_beside_the_newer_file(folder):
    first = saved("First")
    saved("From one tab", first)
    other = saved("From another", first)
    assert headlines(folder) == {"week-5.toml": "From one tab", "week-5-2.toml": "From another"}
    (folder / "week-5-2.toml").write_text("[[scene]]\nheadline = 'By hand'\n")
    assert saved("Later", other)["name"] == "week-5-3"
    assert headlines(folder)["week-5-2.toml"] == "By hand"


def test_a_save_that_is_sent_twice_makes_one_file(folder):
    first = saved("First")
    assert saved("Second", first) == saved("Second", first) and len(headlines(folder)) == 1


def test_a_save_that_fails_halfway_leaves_the_deck_whole(folder, monkeypatch):
    entry = saved("First")

    def full(_):
        assert (
            tomllib.loads((folder / "week-5.toml").read_text())["scene"][0]["headline"] == "First"
        )
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    reply = sent("PUT", "Second", **entry)
    assert reply.status_code == 400 and b"No space left" in reply.body
    assert headlines(folder) == {"week-5.toml": "First"}


@pytest.mark.parametrize("body", [b"", b"[1", b'{"scene": 3}'])
def test_what_is_no_deck_replaces_none(folder, body):
    reply = call(deck_folder, "PUT", urlencode(saved("First")), body, KEY)
    assert reply.status_code == 400 and headlines(folder) == {"week-5.toml": "First"}


def test_no_name_or_title_leads_out_of_the_folder_or_takes_a_bundled_decks_place(folder):
    (outside := folder.parent / "outside.toml").write_text("[[scene]]\nheadline = 'Outside'\n")
    for method in ("GET", "PATCH", "DELETE"):
        assert sent(method, name="../outside").status_code == 404
    saved("A", {"name": "../outside", "stamp": ""}, "../outside")
    saved("B", title="Talk")
    assert headlines(folder) == {"outside.toml": "A", "talk-2.toml": "B"}
    assert "Outside" in outside.read_text()


def test_a_deck_is_served_to_others_only_while_it_is_shared_and_never_with_its_notes():
    def served(cookies=""):
        replies = [ask("week-5", each, cookies=cookies) for each in ("outline", "scene", "html")]
        page = Tab("/lecture?deck=week-5", is_presenter=bool(cookies))
        found = [reply.status_code == 200 for reply in replies] + [not page.said("warning")]
        assert (b"whisper" in replies[1].body) == bool(cookies)
        return set(found)

    saved("Mine")
    assert served() == {False} and served(KEY) == {True}
    sent("PATCH", name="week-5", shared="true")
    assert served() == {True}
    sent("PATCH", name="week-5", shared="false")
    assert served() == {False}


def test_a_new_title_renames_the_file_unless_its_address_has_been_shared(folder):
    entry = saved("A", saved("A"), "Week 6", rename=1)
    sent("PATCH", name="week-6", shared="true")
    saved("B", entry, "Week 7", rename=1)
    assert headlines(folder) == {"week-6.toml": "B"}


def test_a_deleted_deck_can_be_found_again_and_does_not_share_its_successor(folder):
    for headline in ("First", "Second"):
        assert not saved(headline)["shared"]
        sent("PATCH", name="week-5", shared="true")
        sent("DELETE", name="week-5")
    assert headlines(folder) == {"deleted/week-5.toml": "First", "deleted/week-5-2.toml": "Second"}
