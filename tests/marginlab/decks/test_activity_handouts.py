"""The handout of a scene in which the room draws or gives points shows what its screen does."""

import numpy as np
import pytest

from marginlab.export import handout
from marginlab.figures.files import laid_out
from marginlab.lecture.deck import deck_of
from marginlab.lecture.staging import whole_show
from marginlab.text import catalogue


@pytest.fixture
def printed(monkeypatch):
    """The shapes of each figure in a scene's handout, by layer."""

    def figures_of(*later, **beat):
        figures = []

        def noted(*arguments):
            figures.append(laid_out(*arguments))
            return figures[-1]

        monkeypatch.setattr(handout, "laid_out", noted)
        run = "algo=perceptron&separation=1&n=14"
        scene = {"headline": "H", "run": run, "beat": [beat, *later]}
        handout.handout(whole_show(deck_of({"scene": [scene]}), catalogue()))
        return [each["backdrop"] + each["frames"][0] for each in figures]

    return figures_of


def shapes_in(groups, key=None):
    return [shape for group in groups if key in (None, group["key"]) for shape in group["shapes"]]


def words_in(groups):
    return " ".join(shape.get("text", "") for shape in shapes_in(groups))


def test_the_street_runs_up_to_the_nearest_points_and_no_learner_is_named(printed):
    blank, street, _ = printed(draw=True)
    assert not shapes_in(blank, "reference")
    assert "Perceptron" not in words_in(street) and "Step" not in words_in(street)
    points = np.reshape([x for shape in shapes_in(street, "points") for x in shape["at"]], (-1, 2))
    [edges] = [shape["paths"] for shape in shapes_in(street, "reference") if shape.get("dash")]
    assert len(edges) == 2
    for start, end in np.reshape(edges, (2, 2, 2)):
        normal = (end - start)[::-1] * [1, -1] / np.linalg.norm(end - start)
        assert np.abs((points - start) @ normal).min() < 0.01


def test_stand_ins_are_printed_in_the_units_that_the_room_is_asked_for(printed):
    [figure] = printed(gather=[100, 200, 0, 1], axes=["height", "share"])
    assert {"height", "share", "140"} <= {*words_in(figure).split()}
    assert "Perceptron" not in words_in(figure)


def test_the_street_is_gone_from_the_beat_after_a_drawing(printed):
    *_, fresh, after = printed({"at": "end"}, draw=True)
    assert shapes_in(fresh, "reference") and not shapes_in(after, "reference")
