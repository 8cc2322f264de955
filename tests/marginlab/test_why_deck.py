"""What the deck `why` says about its runs is true of them, and its keys catch their slips."""

import re

import numpy as np
import pytest
from numpy.testing import assert_allclose

from marginlab.analysis.separation import is_separable, mistake_bound
from marginlab.analysis.stream import best_fixed_line
from marginlab.export.handout import handout
from marginlab.export.subject import linked_subject
from marginlab.figures.files import laid_out
from marginlab.lecture.deck import Deck
from marginlab.lecture.script import scenes
from marginlab.lecture.slides import slide_of
from marginlab.lecture.staging import whole_show
from marginlab.player.bundle import WEB
from marginlab.text import catalogue
from tests.decks import bundled_show
from tests.marginlab.test_newcomers import angle, shown
from tests.samples import ROOT


def staged(name, beat):
    """The run on screen, where the script moves a slider."""
    (scene,) = (each for each in bundled_show("why", "en")["scenes"] if each["id"] == name)
    press = scene["beats"][beat - 1]
    picture = scene["pictures"][press["picture"]]
    return picture["runs"][picture["sweep"]["chosen"] if press["stop"] is None else press["stop"]]


def test_every_scene_has_notes_a_time_and_a_link_from_its_why_picture():
    deck = scenes(deck="why")
    assert all(scene.notes and scene.minutes for scene in deck)
    source = "".join(file.read_text("utf-8") for file in WEB.glob("picture/why/*.js"))
    linked = re.findall(r'"([\w-]+)"', "".join(re.findall(r"scenes: \[.*?\]", source)))
    assert sorted(linked) == sorted([*(scene.id for scene in deck), "probability", "endless"])
    assert set(catalogue().section("player.why.scene")) == set(linked)
    plan = f"{len(deck)} scenes and {sum(scene.minutes for scene in deck)} minutes"
    assert plan in (ROOT / "docs/teacher/lectures.md").read_text("utf-8")


def test_the_lift():
    rings, xor = shown("why", "plane", 2), shown("why", "xor", 3)
    for lifted in (rings, xor):
        assert not is_separable(lifted.experiment.flat.points, True) and lifted.error == 0
    X, y = rings.points.X, rings.points.y
    assert X[y > 0, 2].max() < X[y < 0, 2].min() and shown("why", "plane").error >= 0.4
    assert np.abs(xor.w[:2]).max() < 0.2 * xor.w[2]
    for other in ("bowl", "trough"):
        assert not is_separable(xor.experiment.with_value("features", other).points, True)
    explicit, kernel = (each.trace.scores(each.points.X) for each in shown("why", "kernel", 3))
    assert_allclose(explicit, kernel)
    three, bias = shown("why", "three"), shown("why", "bias", 3)
    sideways = three.w[:2] * np.ptp(three.points.X[:, :2], axis=0)
    assert_allclose(np.degrees(np.arctan(-sideways[1] / sideways[0])), -29.4, atol=0.1)
    assert three.error == bias.error == 0 and not is_separable(bias.points, False)


def test_why_the_perceptron_stops():
    end = shown("why", "squeeze", 5)
    assert shown("why", "promises").error > 0 and end.trace.updated.sum() == 7 and end.error == 0
    assert int(mistake_bound(end.points, False)) == 18
    wide, narrow = staged("narrow", 1), staged("narrow", 2)
    assert (wide["updated"].sum(), narrow["updated"].sum()) == (2, 61)
    assert narrow["bound"] > 50 * wide["bound"] and narrow["status"] == "converged"
    cycle = shown("why", "cycle")
    assert cycle.trace.updated.all() and not cycle.trace.weights[4].any()
    assert not is_separable(cycle.points, True)


def test_the_dual():
    alphas = shown("why", "arrows").trace.alphas
    assert (len(alphas), (alphas > 0).sum()) == (20, 3)
    start, outside, pushing = (staged("drag", k) for k in (1, 2, 3))
    assert_allclose(outside["weights"][-1], start["weights"][-1], atol=1e-5)
    assert outside["points"]["X"][0, 0] > start["points"]["X"][0, 0] + 1.5
    assert angle(pushing["weights"][-1], start["weights"][-1]) > 15
    hard, soft = (staged("reduced", k)["curves"]["width"][-1] for k in (1, 2))
    assert soft > 2 * hard and not is_separable(shown("why", "reduced", 3).points, True)
    trace = shown("why", "cases").trace
    assert set(trace.alphas[trace.y * trace.scores(trace.X) < 0]) == {1}


def test_projections_and_losses():
    step = shown("why", "circle", 3)
    assert step.before < 0 and np.isclose(step.after, 1)
    pa, capped, damped = shown("why", "cap")
    assert max(angle(pa.change, each.change) for each in (capped, damped)) < 1e-6
    assert capped.after < damped.after < 1
    ellipse = shown("why", "ellipse", 3)
    assert angle(ellipse.change, ellipse.y * ellipse.x) > 40
    assert shown("why", "stand-ins").before < -0.5 and shown("why", "pull", 2).before > 2.5


def test_why_learn_online():
    race = shown("why", "keeping-up")
    pa, averaged, arow = (each.trace.misclassified()[0].sum() for each in race)
    points, line = race[0].points, best_fixed_line(race[0].points)
    fixed = (points.y * (points.X @ line[:2] + line[2]) < 0).sum()
    assert len(points) == 400 and 10 * pa < min(averaged, arow, fixed)
    wrong = np.array([each.trace.misclassified()[0] for each in shown("why", "jump")])
    assert wrong[:, :200].sum(axis=1).max() < 5 and wrong[0, 200:].sum() < 5
    assert wrong[1:, 200:].sum(axis=1).min() > 40


@pytest.mark.parametrize(
    ("keys", "complaint"),
    [
        ({"build": "some", "panels": ["lift"]}, "number of parts"),
        ({"build": 2}, "no beat shows this"),
        ({"turn": [0, 120], "panels": ["lift"]}, "from 0 to 90"),
        ({"value": 1}, "does nothing without"),
        ({"value": 500, "vary": "eta"}, "from 0.001 to 10"),
        ({"drag": [9, 0, 0]}, "from 1 to 8"),
        ({"drag": [1.5, 0, 0]}, "from 1 to 8"),
        ({"drag": [1, 1e50, 0]}, "large"),
        ({"drag": [1, 0, 0], "vary": "eta"}, "does not go with"),
        ({"drag": [1, 0, 0], "run": "data=iris&all_features=1"}, "two features"),
        ({"minutes": -1}, "from 0 to 600"),
        ({"run": "why=prof"}, "proof"),
        ({"beat": [{"say": "?"}, {"answer": 1}]}, "does nothing without"),
        ({"beat": [{"choices": ["a", "b"]}, {"answer": 3}]}, "from 1 to 2"),
    ],
)
def test_slips(keys, complaint):
    slide = slide_of(Deck([{"headline": "H", "run": "n=8"} | keys]), 0, catalogue())
    assert complaint in " ".join(slide["problems"])


def test_an_answer_on_the_next_beat_takes_one_press():
    beats = [{"choices": ["a", "b"]}, {"answer": "b", "at": 3}]
    slide = slide_of(Deck([{"headline": "H", "run": "n=8", "beat": beats}]), 0, catalogue())
    found = [(press["choices"], press.get("answer"), press["step"]) for press in slide["beats"]]
    assert found == [(["a", "b"], None, 0), (["a", "b"], 1, 3)]


def test_a_figure_and_a_handout_have_the_why_picture_and_its_numbers():
    show = linked_subject("algo=perceptron&why=proof").show()
    (frame,) = laid_out(show, "frames", [180], True)["frames"]
    words = " ".join(shape.get("text", "") for group in frame for shape in group["shapes"])
    assert f"(R/γ)² = {show['runs'][0]['bound']:.3g}" in words and "Update 6" in words
    scene = {"headline": "H", "run": "algo=pa&n=8", "at": 1}
    sizes = [
        len(handout(whole_show(Deck([scene | {"panels": panels}]), catalogue())))
        for panels in ([], ["projection"])
    ]
    assert sizes[1] > sizes[0] + 5000
