"""What the deck `fit` says about its runs is true of them."""

import numpy as np
from numpy.testing import assert_allclose
from scipy.special import expit

from marginlab.analysis.evaluation import of_scores
from marginlab.lecture.script import scenes
from tests.decks import bundled_show
from tests.samples import ROOT


def staged(name, beat=1, index=0):
    """The run on screen, its picture, and the press."""
    (scene,) = (each for each in bundled_show("fit", "en")["scenes"] if each["id"] == name)
    press = scene["beats"][beat - 1]
    picture = scene["pictures"][press["picture"]]
    return picture["runs"][index if press["stop"] is None else press["stop"]], picture, press


def errors(*place):
    curves = staged(*place)[0]["curves"]
    return curves["error"][-1], curves.get("held_out", [np.nan])[-1]


def test_every_scene_has_notes_and_a_time():
    deck = scenes(deck="fit")
    assert all(scene.notes and scene.minutes for scene in deck)
    plan = f"{len(deck)} scenes and {sum(scene.minutes for scene in deck)} minutes"
    assert plan in (ROOT / "docs/teacher/lectures.md").read_text("utf-8")


def test_from_a_score_to_a_probability():
    newton, descent = staged("newton")[0], staged("descent")[0]
    far, near = (expit(newton["weights"][-1] @ [*staged("ask", k)[2]["point"], 1]) for k in (1, 2))
    assert far > 0.999 and round(near, 1) == 0.6 and errors("probability")[0] > 0
    strides = np.linalg.norm(np.diff(descent["weights"], axis=0), axis=1)
    assert len(strides) == 60 and (np.diff(strides) < 0).all() and strides[-1] > 0.01
    assert newton["curves"]["objective"][5] < descent["curves"]["objective"][-1]
    assert (newton["steps"], newton["status"]) == (11, "optimal")
    endless = staged("endless")[0]
    assert endless["unbounded"] and endless["curves"]["error"][2] == 0
    assert (np.diff(np.linalg.norm(endless["weights"][:-1], axis=1)) > 0).all()
    assert staged("endless", 3)[0]["status"] == "optimal"


def test_overfitting():
    assert errors("degree", 1)[0] > errors("degree", 2)[0] > errors("degree", 3)[0] == 0
    line, cubic, wild = (errors("overfit", 2, k)[1] for k in range(3))
    assert cubic < line < wild
    assert len({staged("overfit", 2, k)[0]["points"]["y"].tobytes() for k in range(3)}) == 1


def test_the_penalty():
    small, middling, large = (errors("penalty", beat) for beat in (1, 2, 3))
    assert small[0] < middling[0] < large[0] and middling[1] < min(small[1], large[1])
    circle, diamond = (staged("shapes", 2, k)[0]["weights"][-1] for k in (0, 1))
    assert diamond[1] == 0 < abs(circle[1]) < 0.4 * abs(circle[0])
    l2 = np.array([run["weights"][-1, :-1] for run in staged("paths")[1]["runs"]])
    assert l2.shape[1] == 13 and l2.all() and (np.diff(np.linalg.norm(l2, axis=1)) < 0).all()
    assert np.count_nonzero(staged("paths", 2)[0]["weights"][-1, :-1]) == 2


def test_why_accuracy_misleads():
    def measured(name, beat):
        run, _, press = staged(name, beat)
        w, unseen = run["weights"][-1], run["unseen"]
        return of_scores(unseen["X"] @ w[:-1] + w[-1], unseen["y"], press["cutoff"])

    usual, lower, lowest = (
        measured("accuracy", 2),
        measured("threshold", 1),
        measured("threshold", 2),
    )
    assert round(1 - usual.error, 2) == 0.96 and usual.confusion.tolist() == [[945, 5], [37, 13]]
    assert_allclose([lower.recall, lower.precision], [0.68, 0.37], atol=0.005)
    assert lowest.confusion[:, 1].tolist() == [130, 42]


def test_choosing():
    run, picture, _ = staged("folds")
    assert run["points"]["X"].shape == (120, 30) and errors("folds")[0] == 0
    found, best = picture["sweep"]["validation"], staged("folds", 3)[2]["stop"]
    assert best == found["errors"].argmin()
    assert_allclose(found["errors"][[0, best]], [0.1, 0.1 / 3])
    assert (found["errors"][1:] < found["errors"][best] + found["spreads"][best]).all()
    few, many = errors("more", 1), errors("more", 2)
    assert few[0] == 0 and few[1] > 0.2 and abs(many[0] - many[1]) < 0.01 and many[1] < 0.12
