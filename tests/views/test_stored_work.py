"""What browsers have stored. The fixtures stand for users' work: never edit them."""

import json
import random

import pytest

from marginlab import from_link
from marginlab.homework.progress import PracticeState
from marginlab.work.practice import practice_in
from tests.samples import ROOT
from tests.views.tab import Tab

PROGRAM = "/exercises?view=program&data=own&points=1_2_-1~2_0_1&shuffle=0&passes=1"
PLACES = {
    "points": "/?data=own",
    "texts": "/words?corpus=own",
    "practice": "/exercises?view=practice&rule=pa&problem=2",
    "output": PROGRAM,
}


def fixture(name):
    return (ROOT / "tests/fixtures" / f"{name}.json").read_text("utf-8")


def holding(kind, content, address=None):
    piece = {"kind": kind, "content": content, "link": "", "digest": "", "name": ""}
    return Tab(address or PLACES[kind], {"stored": piece})


def migrated(texts, unsent=()):
    tab = Tab("/work")
    tab.files["old"] = json.dumps(texts).encode()
    return tab.act("migrate", [*unsent])


def with_texts(*names):
    """The first release of texts kept them on a bench of their own, the newest first."""
    work = json.loads(fixture("work-v2"))
    index = json.loads(work["index"])
    bench = index["benches"]["experiment"] | {"experiment": {"link": "algo=arow&data=blobs"}}
    index["benches"] = {"words": bench | {"corpora": names}}
    return {"index": json.dumps(index)} | {name: fixture(name) for name in names}


def test_points_of_version_1_open_with_their_cells_as_they_were_typed():
    tab = holding("points", fixture("points-v1"))
    points = tab.experiment.points
    assert (points.X.tolist(), points.y.tolist()) == ([[1, 2.5], [3, 0.5]], [1, -1])
    assert (points.features, points.classes) == (("長さ", "b"), ("elm", "oak"))
    assert points.held_out.X.tolist() == [[9, 8]]
    assert tab.cells[:3] == [["1", "5/2", "oak"], ["3", "0.5", "elm"], ["7", "", ""]]


def test_homework_of_version_1_knows_whose_start_it_has():
    content = fixture("points-v1").replace("0.5_-1&", "0.5_-1%09a%09b%09elm%09oak&")
    tab = holding("homework", content, "/exercises?data=own&b=-1")
    assert tab.type(tab.cells[:2]).experiment.training.b == -1
    assert tab.type("5,5,1 6,6,-1").experiment.training.b == 0


def test_practice_of_version_1_goes_on_at_its_step():
    content = fixture("practice-v1")
    assert practice_in(content.encode())["pa-2"] == PracticeState(2, 1, (-0.72, 1.42, 1.86))
    assert holding("practice", content).find("pa-2-2-reveal")["kind"] == "button"


def test_output_of_version_1_is_judged():
    assert "step 2" in holding("output", fixture("output-v1")).said("warning")


def test_texts_of_version_1_open():
    corpus = holding("texts", fixture("texts-v1")).own
    assert corpus.texts == ['Minutes of "today"', "無料の賞品", "<b>Win</b>"]
    assert (corpus.y.tolist(), corpus.classes) == ([-1, 1, 1], ("work", "=spam"))
    assert (corpus.held_out.texts, corpus.held_out.y.tolist()) == (["Free lunch"], [-1])


@pytest.mark.parametrize("kind", PLACES)
def test_a_piece_that_is_damaged_or_newer_says_so_and_is_left_as_it_is(kind):
    content = fixture(f"{kind}-v1")
    said = set()
    for wrong in (content[:-9], content.replace('"version":1', '"version":99')):
        tab = holding(kind, wrong)
        said.add(tab.said("warning"))
        assert tab.store["stored"]["content"] == wrong
    assert len(said) == 2 and "" not in said


@pytest.mark.parametrize(
    ("kind", "edit"),
    [
        ("points", lambda tab: tab.type("1,1,1")),
        ("practice", lambda tab: tab.act("pa-2-0-reveal")),
        ("output", lambda tab: tab.submit({"pasted": "1 2 3"})),
    ],
)
def test_work_beside_a_newer_piece_does_not_take_its_place(kind, edit):
    newer = fixture(f"{kind}-v1").replace('"version":1', '"version":99')
    tab = edit(holding(kind, newer))
    assert tab.store["stored"]["content"] == newer and len(tab.store) == 2


def test_a_tabs_work_of_version_1_is_migrated():
    tab = migrated(json.loads(fixture("work-v1")))
    assert tab.language == "ja" and not tab.said("warning")
    earlier, left = tab.contents("points")
    assert earlier.X.tolist() == [[3, 3], [4, 3], [1, 1]] and left.classes == ("白", "赤")
    (practice,) = (tab.store[id]["content"].encode() for id in tab.ids("practice"))
    assert practice_in(practice) == {"pa-2": PracticeState(2, 1, (-0.72, 1.42, 1.86))}

    assert tab.open("/").experiment == from_link("algo=pa1&C=0.5&data=moons&flip=3.17")
    assert tab.use("algo.0", "svm").experiment.learner.eta == 0.05
    assert "view=overlay" in tab.open("/compare").link
    assert tab.open("/exercises").find("exercise")["value"] == "li_hang"
    assert len(tab.ids("homework")) == 1  # The textbook's points are not the user's work.
    assert [row[1] for row in tab.use("exercise", "mine").cells[:5]] == ["5/2", "0", "1", "2", ""]


def test_a_tabs_work_of_version_2_is_migrated_with_its_held_out_points():
    points = migrated(json.loads(fixture("work-v2"))).open("/").experiment.points
    (link,) = json.loads(fixture("links-v2"))
    assert points == from_link(link).points and points.held_out.X.tolist() == [[9, 8], [5, 4]]


def test_texts_are_migrated_with_how_they_were_cut_and_split():
    tab = migrated(with_texts("texts-v2", "texts-v1"))
    assert [corpus.classes for corpus in tab.contents("texts")] == [
        ("work", "=spam"),
        ("ham", "spam"),
    ]
    tab.open(f"/words?{tab.store[tab.ids('texts')[-1]]['link']}")
    assert tab.own.texts == ["See you", "Win now"] and not tab.said("warning")
    assert {"algo=arow", "tokens=spaces", "hold_out=0.5", "split=7"} <= {*tab.link.split("&")}


def test_pasted_weights_and_edits_that_never_reached_the_server_are_migrated():
    work = json.loads(fixture("work-v1"))
    index = json.loads(work["index"])
    index["benches"]["homework"]["pasted"] = "printed"
    drawing = {"X": [8, 9], "y": [1], "names": ["a", "b", "", ""]}
    unsent = [
        {"to": "player-playground", "event": "edit", "value": drawing},
        {"to": "homework-points", "event": "rows", "value": [["6", "7", "-1"]]},
    ]
    tab = migrated(work | {"index": json.dumps(index), "printed": "-1 -2 -1\n1 -2 5"}, unsent)
    newest = [tab.contents(kind)[-1].X.tolist() for kind in ("points", "homework")]
    assert newest == [[[8, 9]], [[6, 7]]] and "step 2" in tab.open(f"{PROGRAM}&lang=en").said(
        "warning"
    )


def test_a_missing_or_damaged_part_costs_only_itself():
    work = json.loads(fixture("work-v1"))
    del work["04165885666c7969"]
    tab = migrated(work)
    assert tab.said("warning") and [len(each) for each in tab.contents("points")] == [3]
    texts = with_texts("texts-v2", "texts-v1")
    tab = migrated(texts | {"texts-v1": texts["texts-v1"].replace('"-++"', '"-+"')})
    assert tab.said("warning") and [each.classes for each in tab.contents("texts")] == [
        ("ham", "spam")
    ]


@pytest.mark.parametrize("index", ['{"format": "marginlab-work", "version": 3}', "x", 1, None])
def test_work_that_cannot_be_read_says_so(index):
    tab = migrated({"index": index})
    assert tab.said("warning") and not tab.store


def test_damaged_work_is_refused_or_usable():
    chance, junk = random.Random(0), ["", "null", "[]", "{}", "-1", "1e999", '"x"', "[[]]", "true"]
    for _ in range(100):
        work = json.loads(fixture("work-v1"))
        name = chance.choice(["index"] * 4 + [*work])
        text, at = work[name], chance.randrange(len(work[name]))
        start = text.find(":", at) + 1
        end = min(text.find(mark, start) % len(text) for mark in ",}")
        tab = migrated(work | {name: text[:start] + chance.choice(junk) + text[end:]})
        assert tab.said("warning") or tab.store
        assert all(len(each) for kind in ("points", "homework") for each in tab.contents(kind))
