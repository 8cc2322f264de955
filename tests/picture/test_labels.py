"""Names on the picture: beside what they name, over no point, and not again in the legend."""

import json

import numpy as np
import pytest

from learners import LEARNERS
from marginlab.experiment.first_run import FIRST_RUN, FIRST_STEP
from marginlab.experiment.link import query_string, to_query
from marginlab.export.subject import linked_subject
from marginlab.figures.engine import evaluate
from tests.picture.drawn import Drawn


def labels_of(drawn):
    return {shape["text"]: shape for shape in drawn.shapes("labels", "label")}


@pytest.mark.parametrize("key", LEARNERS)
def test_no_name_covers_a_point_and_the_sample_has_its_number_and_verdict(key):
    drawn = Drawn(f"algo={key}&n=20&seed=413", 4, labels=True)
    labels, trace = labels_of(drawn), drawn.trace
    for each in (drawn, Drawn(f"algo={key}&data=overlap&n=100", 40, labels=True)):
        for text, label in labels_of(each).items():
            half = np.array([0.22 * len(text), 0.5]) * label["size"]
            assert (np.abs(each.pixels(each.trace.X) - label["at"]) > half).any(axis=1).all(), text
    assert {"line", "boundary", "pocket"} & labels.keys()
    if trace.learner.is_online:
        colour = labels[f"point {trace.order[3] + 1}"]["colour"]
        assert colour == ("alert" if trace.mistakes[3] else "update")


@pytest.mark.parametrize("size", [(500, 400), (330, 520)])
def test_the_margins_arrow_runs_square_from_the_line_to_the_edge_of_the_band(size):
    drawn = Drawn("algo=svm&eta=0.3&n=20&seed=413", 60, size=size, labels=True)
    tips = drawn.data([shape["paths"][0][:2] for shape in drawn.shapes("labels", "fill")])
    assert np.abs(drawn.trace.scores(tips)) == pytest.approx([0, 1], abs=1e-9)
    assert np.linalg.norm(tips[1] - tips[0]) == pytest.approx(
        1 / np.hypot(*drawn.trace.weights[60, :2])
    )
    assert {"margin", "support vector"} <= labels_of(drawn).keys() and drawn.legend == ["+1", "−1"]


def test_a_crowd_leaves_the_names_to_the_legend():
    drawn = Drawn("algo=svm&n=300", 900, labels=True)
    assert not labels_of(drawn) and "support vectors" in drawn.legend


@pytest.mark.parametrize(("layout", "options"), [("frames", [[0], True]), ("filmstrip", [[0, 1]])])
def test_a_figures_note_is_outside_its_plane(layout, options):
    call = f'load("picture/figure.js").{layout}(show, ...{json.dumps(options)}).frames[0]'
    groups = evaluate(linked_subject("algo=pa").show(), call)
    note = next(group for group in groups if group["key"] == "note")["shapes"][0]
    assert "No line" in note["text"]
    assert note["at"][1] + note["size"] / 2 <= groups[0]["clip"]["top"]


def test_the_first_picture_names_its_line_and_margin_beside_a_narrow_street():
    drawn = Drawn(query_string(to_query(FIRST_RUN)), FIRST_STEP, labels=True)
    names = {shape["text"] for shape in drawn.shapes("labels", "label")}
    assert {"line", "margin", "support vector"} <= names


def covered_by(label, pixels):
    half = np.array([0.22 * len(label["text"]), 0.5]) * label["size"]
    return (np.abs(pixels - label["at"]) <= half).all(axis=1).any()


@pytest.mark.parametrize("step", [1, 3, 5, 45, 120])
@pytest.mark.parametrize("link", ["algo=svm&eta=1&n=40&seed=413", "algo=pa&n=40", "n=40"])
def test_no_words_lie_on_a_point_the_line_or_the_margins_edge(link, step):
    drawn = Drawn(link, step, labels=True)
    lines = drawn.layers["boundary"] + drawn.shapes("band", "line")
    ends = [np.reshape(path, (2, 2)) for shape in lines for path in shape["paths"]]
    marks = np.vstack([drawn.pixels(drawn.trace.X), *(np.linspace(*each, 300) for each in ends)])
    labels = [each for key in ("labels", "arrow", "update") for each in drawn.shapes(key, "label")]
    assert labels and not [each["text"] for each in labels if covered_by(each, marks)]


def test_the_ground_that_is_said_to_have_changed_sides_has():
    drawn = Drawn(query_string(to_query(FIRST_RUN)), FIRST_STEP, labels=True)
    place = drawn.data(labels_of(drawn)["changed sides"]["at"])
    assert drawn.trace.scores(place, FIRST_STEP - 1) * drawn.trace.scores(place, FIRST_STEP) < 0


def test_the_arrow_stands_on_a_line_that_only_cuts_a_corner():
    link = "data=own&points=3_2_1~0_-1_-1~2_4_1~4_7_1&tie=mistake&shuffle=0&passes=1"
    drawn = Drawn(link, 1, size=(330, 520))
    tail = np.reshape(drawn.shapes("arrow", "fill")[0]["paths"][0], (-1, 2))[3:5].mean(axis=0)
    assert drawn.trace.scores(drawn.data(tail), 1) == pytest.approx(0, abs=1e-9)


@pytest.mark.parametrize("step", [2, 3, 5, 20, 46])
def test_the_sample_is_always_named_and_before_stands_outside_the_wedge(step):
    drawn = Drawn("algo=svm&eta=1&n=40&seed=3331", step, labels=True, size=(440, 480))
    labels, trace = labels_of(drawn), drawn.trace
    assert f"point {trace.order[step - 1] + 1}" in labels
    for place in [drawn.data(labels["before"]["at"])] if "before" in labels else []:
        assert trace.scores(place, step - 1) * trace.scores(place, step) > 0


@pytest.mark.parametrize("size", [(330, 330), (400, 440), (480, 530)])
@pytest.mark.parametrize("step", [2, 5, 20, 46, 120])
def test_no_thread_to_a_name_runs_through_another_point(step, size):
    drawn = Drawn("algo=svm&eta=1&n=40&seed=3331", step, labels=True, size=size)
    threads = [path for shape in drawn.shapes("labels", "line") for path in shape["paths"]]
    for ends in np.reshape(threads, (-1, 2, 2)):
        places = np.linspace(*ends, 50)[10:, None]
        assert np.linalg.norm(places - drawn.pixels(drawn.trace.X), axis=2).min() > 4
