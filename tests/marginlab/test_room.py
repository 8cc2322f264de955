"""A room without a browser: what phones are given, what they can send, and who can lead."""

import asyncio
import csv
import io
import json
import shlex
import sys

import numpy as np
import pytest
from starlette.applications import Starlette
from starlette.routing import Route
from starlette.testclient import TestClient

from marginlab.lecture.deck import deck_of
from marginlab.lecture.shelf import LECTURES, deck_named
from marginlab.lecture.slides import slide_of
from marginlab.player.packing import unpack
from marginlab.room import live, polls
from marginlab.room.scenes import up_to_question
from marginlab.text import catalogue
from marginlab.work.points import points_in
from pages.site import room_routes, welcome
from pages.site.presenter import COOKIE, cookie_for, presenter_key

RUN = "algo=perceptron&n=12"
QUESTION = {"choices": ["=1+1", "no"], "answer": 2, "reveal": "**The secret** is out"}
DECK = {
    "scene": [
        {"id": "vote", "headline": "V", "notes": "*Private*", "run": RUN, **QUESTION},
        {"id": "draw", "headline": "D", "run": RUN, "draw": True},
        {"id": "gather", "headline": "G", "run": RUN, "classes": ["cat", "dog"]}
        | {"beat": [{"gather": [0, 10, 0, 10]}, {"at": "end"}]},
    ]
}
BLANK = {"version": 1, "deck": "mine", "shown": {}, "polls": {}}


class Class:
    def __init__(self):
        route = Route("/{code}/{wanted}", room_routes.room_route, methods=["GET", "POST", "PUT"])
        self.client, self.epoch = TestClient(Starlette(routes=[route])), ""
        self.key = {"Cookie": f"{COOKIE}={cookie_for(presenter_key())}"}

    @property
    def state(self):
        return room_routes.rooms["BCDFGH"].state

    @property
    def record(self):
        kept = {key: vars(poll) for key, poll in self.state.polls.items()}
        return json.loads(json.dumps(BLANK | {"shown": self.state.shown, "polls": kept}))

    def put(self, wanted, message, code="BCDFGH"):
        return self.client.put(f"/{code}/{wanted}", json=message, headers=self.key)

    def open(self, record=BLANK):
        message = {"name": "mine", "own": DECK, "record": record}
        self.epoch = self.put("open", message).json()["epoch"]

    def lead(self, scene, beat=0, **order):
        orders = [{"scene": scene, "beat": beat, "poll": f"mine/{scene}/0", "serial": 0} | order]
        assert self.put("lead", {"epoch": self.epoch, "orders": orders}).status_code == 204

    def answer(self, device, scene, answer, serial=0):
        message = {"device": f"{device:016x}", "poll": f"mine/{scene}/0", "serial": serial}
        body = json.dumps(message | {"answer": answer})
        return self.client.post("/BCDFGH/answer", content=body).status_code

    def scene(self, id):
        reply = self.client.get(f"/BCDFGH/scene?id={id}")
        return reply.content if reply.status_code == 200 else None


@pytest.fixture
def room(monkeypatch):
    monkeypatch.setattr(room_routes, "rooms", {})
    monkeypatch.setattr(room_routes, "way_in", dict)
    with (made := Class()).client:
        made.open()
        yield made


def test_a_phone_gets_no_note_and_no_answer_until_the_reveal(room):
    room.lead("vote")
    assert [room.answer(1, "vote", [0]), room.answer(2, "vote", [0])] == [204, 204]
    assert room.answer(1, "vote", [1]) == 204
    before = room.scene("vote")
    assert b"secret" not in before and b'"answer"' not in before and not unpack(before)["results"]
    assert room.scene("draw") is None

    room.lead("vote", do="reveal")
    assert unpack(tallied := room.scene("vote"))["results"] == {"0": [[[0], [1]]]}
    assert b"secret" not in tallied
    assert [room.answer(1, "vote", [0]), room.answer(1, "vote", [1])] == [409, 204]

    for _ in range(2):  # The second is a repeat, after a lost reply.
        room.lead("vote", do="again")
    assert not unpack(room.scene("vote"))["results"]
    assert [room.answer(1, "vote", [1]), room.answer(2, "vote", [1], serial=1)] == [409, 204]
    room.lead("vote", 1)
    after = room.scene("vote")
    assert unpack(after)["results"] == {"0": [[[0], [1]], [[1]]]}
    assert b"secret" in after and b"Private" not in before + after and room.scene("draw")

    table = [*csv.DictReader(io.StringIO(room.put("csv", room.record).content.decode("utf-8-sig")))]
    rows = [(row["round"], row["answer"], row["right"]) for row in table]
    assert rows == [("1", "'=1+1", "0"), ("1", "no", "1"), ("2", "no", "1")]


@pytest.mark.parametrize("name", [*LECTURES, "start"])
def test_every_bundled_question_takes_votes_and_gives_nothing_away(name):
    deck = deck_named(name)
    asking = [k for k, t in enumerate(deck.tables) if any(f"'{key}'" in repr(t) for key in KEYS)]
    for slide in (slide_of(deck, k, catalogue()) for k in asking):
        for k, press in enumerate(slide["beats"]):
            assert (press.get("asks") == "vote") == bool(press["choices"] and "answer" not in press)
            if "asks" not in press:
                continue
            cut = up_to_question(slide, k)
            assert cut["beats"] == slide["beats"][: k + 1]
            step = max(p["step"] for p in cut["beats"] if p["picture"] == press["picture"])
            runs = (each["pictures"][press["picture"]]["runs"] for each in (cut, slide))
            for mine, whole in zip(*runs, strict=True):
                if whole["weights"] is not None and not whole.get("finished"):
                    assert mine["curveSteps"][-1] <= step
                    assert (mine["weights"][: step + 1] == whole["weights"][: step + 1]).all()
                    assert (mine["weights"][step:] == mine["weights"][step : step + 1]).all()


KEYS = ("ask", "choices", "vote", "draw", "gather")


def test_the_street_and_the_fresh_points_wait_for_the_reveal(room):
    room.lead("draw")
    (picture,) = unpack(room.scene("draw"))["slide"]["pictures"]
    assert picture["reference"] is None and "fresh" not in picture["runs"][0]
    room.lead("draw", 1)
    (picture,) = unpack(room.scene("draw"))["slide"]["pictures"]
    assert picture["reference"]["margin"] > 0 and len(picture["runs"][0]["fresh"]["y"]) == 400


def test_the_rooms_points_are_learnt_from_and_kept_without_the_dropped_one(room):
    rows = [[1, 1, -1], [2, 1, -1], [3, 9, 1], [8, 8, 1], [10, 10, -1]]
    room.lead("gather")
    assert {room.answer(k, "gather", row) for k, row in enumerate(rows)} == {204}
    room.lead("gather", 1, do="drop", device=f"{4:016x}")
    run = unpack(room.scene("gather"))["slide"]["pictures"][-1]["runs"][0]
    X = run["points"]["X"] * run["units"]["spread"] + run["units"]["mean"]
    assert np.allclose(np.column_stack([X, run["points"]["y"]]), rows[:4])
    piece = room.put("points", room.record["polls"]["mine/gather/0"]).json()
    kept = points_in("points", piece["content"].encode()).points
    assert kept.X.tolist() == [row[:2] for row in rows[:4]] and kept.classes == ("cat", "dog")


@pytest.mark.parametrize(
    ("scene", "answer"),
    [
        *(("vote", each) for each in ([2], [-1], [0.5], ["0"], [True], [], "A", None, [[0]])),
        *(("draw", each) for each in ([1, 1, 1, 1], [0, 0, 1], [0, 0, 1, np.nan], [0, 0, 1, 1e99])),
        *(("gather", each) for each in ([1, 11, 1], [1, 1, 0], [1, "<b>", 1], [np.inf, 1, 1])),
    ],
)
def test_only_the_numbers_that_a_question_takes_are_counted(room, scene, answer):
    room.lead(scene)
    assert room.answer(1, scene, answer) == 400
    assert room.state.polls[f"mine/{scene}/0"].rounds == [{}]


def test_only_the_key_leads(room):
    room.lead("vote")
    message = {"epoch": room.epoch, "orders": [{"scene": "vote", "beat": 1}]}
    for wanted in ("open", "lead", "close", "csv", "points"):
        assert room.client.put(f"/BCDFGH/{wanted}", json=message).status_code == 403
        posted = room.client.post(f"/BCDFGH/{wanted}?whole", json=message, headers=room.key)
        assert posted.status_code == 400
    for wanted in ("events?whole", "scene?whole&id=vote"):
        assert room.client.get(f"/BCDFGH/{wanted}").status_code == 403
    assert room.state.beat == 0


def test_each_limit_is_refused(room, monkeypatch):
    room.lead("vote")
    monkeypatch.setattr(polls, "MOST_DEVICES", 2)
    monkeypatch.setattr(room_routes, "MOST_ROOMS", 1)
    monkeypatch.setattr(live, "time", type("Still", (), {"monotonic": lambda: 7}))
    assert [room.answer(k, "vote", [0]) for k in (1, 2, 3)] == [204, 204, 503]
    assert [room.answer(1, "vote", [1]) for _ in range(10)][-2:] == [204, 429]
    assert room.answer(2, "vote", [1]) == 204 and room.answer(2, "vote", [0] * 999) == 413
    assert room.put("open", {"name": "talk", "record": BLANK}, "ZZZZZZ").status_code == 507


def test_a_record_makes_the_room_again_and_replaces_a_stale_one(room):
    room.lead("vote")
    room.answer(1, "vote", [1])
    record, old = room.record | {"epoch": room.epoch}, room.epoch
    room.answer(2, "vote", [0])
    room.open(record)  # The server has not lost it, so its newer answer stays.
    assert room.epoch == old and len(room.state.polls["mine/vote/0"].rounds[0]) == 2
    room.open(record | {"epoch": "of another replica"})
    assert room.put("lead", {"epoch": old, "orders": []}).status_code == 404
    assert room.state.polls["mine/vote/0"].counted == [[[1]]]


def test_a_room_leaves_the_server_when_closed_or_idle(room, monkeypatch):
    room.put("close", {})
    assert not room_routes.rooms and room.answer(1, "vote", [0]) == 404
    room.open()
    monkeypatch.setattr(room_routes, "SWEEP_SECONDS", 0)

    async def sweep():
        task = asyncio.create_task(room_routes.sweep_rooms())
        await asyncio.sleep(0.01)
        task.cancel()

    for hours, count in ((3.9, 1), (0.2, 0)):
        room_routes.rooms["BCDFGH"].used -= 3600 * hours
        room.client.portal.call(sweep)
        assert len(room_routes.rooms) == count


def test_without_a_room_the_stand_ins_lie_within_the_limits():
    gather, _, learn = (slide := slide_of(deck_of(DECK), 2, catalogue()))["beats"]
    run = slide["pictures"][learn["picture"]]["runs"][0]
    X = run["points"]["X"] * run["units"].spread + run["units"].mean
    assert np.allclose(X, gather["gathering"]["X"]) and X.min() > 0 and X.max() < 10


def test_leafing_through_an_unanswered_question_does_not_spoil_it(room):
    room.lead("vote", 1)
    room.lead("vote")
    assert room.answer(1, "vote", [0]) == 204 and b"secret" not in room.scene("vote")


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"draw": True}, "run"),
        ({"draw": True, "points": [[1, 2, 3, 1], [3, 2, 1, -1]]}, "two features"),
        ({"draw": True, "run": "algo=pa&algo=svm"}, "one learner"),
        ({"draw": True, "run": RUN, "ask": 2}, "does not go with"),
        ({"gather": [5, 0, 0, 1], "run": RUN}, "from a lower value"),
        ({"gather": True, "run": "words?algo=pa"}, "two features"),
    ],
)
def test_an_activity_that_cannot_work_says_why(keys, words):
    (problem,) = slide_of(deck_of({"scene": [{"headline": "H", **keys}]}), 0, catalogue())[
        "problems"
    ]
    assert words in problem


@pytest.mark.parametrize(
    ("started", "flag"),
    [
        ("python -m streamlit run app.py", "--server.address=0.0.0.0"),
        ("python -m marginlab --lecture 'week 5.toml'", "--host=0.0.0.0"),
    ],
)
def test_the_command_that_opens_the_server_keeps_its_decks(started, flag, monkeypatch):
    monkeypatch.setattr(
        sys, "orig_argv", [*shlex.split(started), flag.partition("=")[0], "localhost"]
    )
    assert welcome.way_in()["command"] == f"{started} {flag}"
