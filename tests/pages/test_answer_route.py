"""`POST /answer`: what it refuses, and whose data it uses."""

import json
from itertools import repeat

import pytest

from marginlab.player.packing import unpack
from marginlab.service.messages import MAX_BYTES, MAX_JSON, own_data
from pages.site.answer_route import answer
from tests.pages.asking import call
from tests.views.tab import Tab

MINE, THEIRS = "a" * 32, "b" * 32
PAGE = {"page": "playground", "link": "algo=pa&n=5"}


@pytest.fixture(autouse=True)
def new_server():
    own_data.clear()


def framed(text, *contents):
    return len(text).to_bytes(4, "little") + text + b"".join(contents)


def posted(message, sent=None):
    sizes = {name: len(content) for name, content in (sent or {}).items()}
    text = json.dumps({"sent": sizes} | message).encode()
    return call(answer, "POST", body=framed(text, *(sent or {}).values()))


def test_an_answer_is_that_of_the_function_and_is_never_stored():
    reply = posted(PAGE)
    (run,), (expected,) = unpack(reply.body)["show"]["runs"], Tab("/?algo=pa&n=5").show["runs"]
    assert (run["weights"] == expected["weights"]).all()
    assert reply.headers["Cache-Control"] == "no-store"


@pytest.mark.parametrize(
    "changes",
    [
        *({"page": page} for page in ("", "nowhere", None, ["playground"])),
        *({"link": link} for link in (7, None, "n=5&" * 30_000, "n=\ud800")),
        *({"actions": each} for each in ({}, [1], [{"id": 1}], [{"id": "refresh"}] * 51)),
        {"actions": [{"id": "blobs.0.n", "value": float("nan")}]},
        *({"remembered": each} for each in ([], {"a": 1}, dict.fromkeys(range(501), ""))),
        *({"choices": {"open": 1}}, {"unfolded": "type"}, {"hasShow": 1}, {"language": []}),
        *({"order": each} for each in (None, {"kind": 1}, {"kind": "page", "dark": "yes"})),
        {"page": "work", "order": {"kind": "page", "ending": "html"}},
        *({"own": {"points": name}} for name in ("", "1", "A" * 32, 7)),
        *({"own": {"points": MINE}, "sent": {MINE: size}} for size in (-1, 1, "0", 0.0)),
        {"sent": {MINE: 0}},
    ],
    ids=lambda changes: json.dumps(changes)[:40],
)
def test_a_malformed_message_is_refused_in_words(changes):
    reply = posted(PAGE | changes)
    assert (reply.status_code, reply.media_type) == (400, "text/plain") and len(reply.body) > 20


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"\x01",
        *map(framed, [b"", b"{", b"\xff\xfe", b"[]", b"null", b"[" * 9999, b"1" * 9999]),
    ],
    ids=range(9),
)
def test_a_body_that_is_no_message_is_refused_in_the_users_language(body):
    english, japanese = (call(answer, "POST", query, body) for query in ("", "lang=ja"))
    assert english.status_code == japanese.status_code == 400 and not japanese.body.isascii()


def test_a_body_that_is_too_large_is_told_the_limit_and_is_not_read_to_its_end():
    endless, long_message = repeat(b"a" * 2**20), (MAX_JSON + 1).to_bytes(4, "little")
    many_values = framed(b"[" + b"0," * 2_000_000 + b"0]")
    for body in (endless, long_message, many_values):
        reply = call(answer, "POST", body=body)
        assert reply.status_code == 413 and f"{MAX_BYTES // 2**20} MB".encode() in reply.body


def test_own_data_is_sent_once_and_again_to_a_server_that_lacks_it_and_reaches_nobody_else():
    tab = Tab("/?data=own").type([[k, 271828, k % 2] for k in range(210)])
    (piece,) = tab.store.values()
    content, link = piece["content"].encode(), tab.address.partition("?")[2]

    def reply(name, sent=None, **rest):
        own = {"points": name} if name else {}
        return unpack(posted({"page": "playground", "link": link, "own": own} | rest, sent).body)

    assert reply(MINE) == {"missing": "points"}
    for sent in ({MINE: content}, None):
        assert reply(MINE, sent)["show"]["runs"][0]["points"]["X"][0, 1] == 271828

    # Another browser knows at most the address, which names the piece but not its data.
    for name in (THEIRS, *tab.store, piece["digest"].ljust(32, "0")):
        assert reply(name) == {"missing": "points"}
        assert reply(name, order={"kind": "archive", "ending": "zip"}) == {"missing": "points"}
    assert reply(None)["show"]["layout"] == "blank"
    assert "refusal" in reply(None, order={"kind": "page", "ending": "html"})

    own_data.clear()
    assert reply(MINE) == {"missing": "points"}


def test_data_that_the_page_does_not_need_is_not_asked_for():
    assert "show" in unpack(posted(PAGE | {"own": {"texts": MINE, "homework": THEIRS}}).body)
