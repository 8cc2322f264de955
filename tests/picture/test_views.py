"""One feature, many features and many classes: each picture against the trace itself."""

import numpy as np
import pytest
from sklearn.metrics import confusion_matrix

from learners import LEARNERS, MULTICLASS
from marginlab.data.own import Own, checked_points
from marginlab.experiment import Experiment
from marginlab.experiment.link import query_string, to_query
from marginlab.export.subject import linked_subject
from marginlab.figures.engine import evaluate
from tests.picture.drawn import Drawn, direction, rings_of

IRIS = "data=iris&positive=virginica&negative=versicolor&all_features=1&standardise=1&passes=1"
WINE = "data=wine&all_features=1&all_classes=1&standardise=1&passes=1"
COLOURS = ["negative", "positive", *(f"class{k}" for k in range(2, 10))]


def own(algo, features, classes, count=30):
    random = np.random.RandomState(features)
    y = np.arange(count) % classes
    X = (random.randn(count, features) + 1.5 * random.randn(classes, features)[y]).round(2)
    names = [f"f{j}" for j in range(features)] + [f"c{k}" for k in range(classes)]
    points = checked_points(X, y if classes > 2 else 2 * y - 1, names)
    learner = {**LEARNERS, **MULTICLASS}[algo]()
    return query_string(to_query(Experiment(learners=(learner,), source=Own(points=points))))


def classes_under(drawn, places):
    """The class whose colour lies under each place."""
    fills = drawn.shapes("regions", "fill")
    under = np.array([drawn.covers(fill, places) for fill in fills])
    assert (under.sum(axis=0) == 1).all()
    return np.array([COLOURS.index(fill["colour"]) for fill in fills])[under.argmax(axis=0)]


@pytest.mark.parametrize("features", [1, 4])
@pytest.mark.parametrize("algo", LEARNERS)
def test_every_point_is_on_its_true_side_and_ringed_as_in_the_trace(algo, features):
    drawn = Drawn(own(algo, features, 2), step := 3 if algo == "batch_perceptron" else 9)
    trace, step = drawn.trace, min(step, drawn.trace.steps)
    scores = trace.scores(trace.X, step)
    clear = abs(scores) > 0.02 * abs(scores).max()
    assert (classes_under(drawn, drawn.places[clear]) == (scores[clear] > 0)).all()
    assert (drawn.marked(*drawn.layers["rings"]) == rings_of(trace, step)).all()
    assert (drawn.low < drawn.places).all() and (drawn.places < drawn.high).all()
    if features == 1:
        assert (drawn.places[:, 0] == trace.X[:, 0]).all()


def test_a_point_stands_at_its_distance_against_the_widest_remaining_direction():
    drawn = Drawn(f"algo=pa1&{IRIS}", 70)
    X, (*w, b) = drawn.trace.X, drawn.trace.weights[70]
    normal, length = w / np.linalg.norm(w), np.linalg.norm(w)
    assert drawn.places[:, 0] == pytest.approx((X @ w + b) / length)
    rest = (X - X.mean(axis=0)) @ (np.eye(4) - np.outer(normal, normal))
    assert abs(drawn.places[:, 1]) == pytest.approx(abs(rest @ np.linalg.svd(rest)[2][0]), abs=1e-6)
    assert abs(drawn.corners(*drawn.shapes("band", "line"))[:, 0]) == pytest.approx(1 / length)
    assert "ghost" not in drawn.layers  # another hyperplane is no line in this view


@pytest.mark.parametrize("algo", MULTICLASS)
def test_each_class_has_its_region_its_arrow_and_its_own_shape(algo):
    drawn = Drawn(f"algo={algo}&data=clusters&classes=5", 50)
    trace, probes = drawn.trace, drawn.probes()
    assert (classes_under(drawn, probes) == trace.scores(probes, 50).argmax(axis=1)).all()
    best = np.sort(trace.scores(drawn.corners(*drawn.layers["boundary"]), 50))
    assert best[:, -1] == pytest.approx(best[:, -2])
    arrows = np.array([direction(each) for each in drawn.shapes("arrow", "fill")]) * [1, -1]
    w = trace.weights[50, :, :2]
    assert arrows / abs(arrows).max() == pytest.approx(w / abs(w).max())


def test_ten_classes_differ_by_shape_and_by_colour():
    marks = Drawn(own("softmax", 2, 10), 5).shapes("points", "markers")
    assert len({str(each["glyph"]) for each in marks}) == 10
    assert [each["colour"] for each in marks] == COLOURS


def test_the_right_class_is_pulled_along_x_and_the_predicted_one_pushed():
    link = "algo=multi_perceptron&data=clusters"
    trace = Drawn(link, 0).trace
    step = int(np.flatnonzero(trace.updated)[2]) + 1
    moves = {each["colour"]: direction(each) for each in Drawn(link, step).layers["update"]}
    x = trace.X[trace.order[step - 1]] * [1, -1]
    assert moves["update"] / np.hypot(*moves["update"]) == pytest.approx(x / np.hypot(*x))
    assert moves["alert"] == pytest.approx(-moves["update"])


@pytest.mark.parametrize("link", [f"algo=softmax&{WINE}", own("multi_mira", 4, 2)])
def test_up_to_three_classes_keep_their_true_regions_in_any_number_of_features(link):
    drawn = Drawn(link, 12)
    said = drawn.trace.scores(drawn.trace.X, 12).argmax(axis=1)
    assert (classes_under(drawn, drawn.places) == said).all()


def test_among_more_classes_a_point_stands_at_its_distance_from_its_nearest_rival():
    drawn = Drawn(own("softmax", 4, 5), 40)
    W, X, y = drawn.trace.weights[40], drawn.trace.X, drawn.trace.y.astype(int)
    for x, k, (across, _) in zip(X, y, drawn.places, strict=True):
        leads = np.delete(W[k] - W, k, axis=0)
        ways = (leads @ [*x, 1]) / np.linalg.norm(leads[:, :-1], axis=1)
        assert across == pytest.approx(ways.min())


def staged(link, step, script):
    start = 'const { stage } = load("picture/figure.js").staged(show); stage.timeline.seek'
    return evaluate(linked_subject(link).show(), f"(() => {{ {start}({step}); {script} }})()")


def test_the_confusion_matrix_is_that_of_the_held_out_points():
    link = f"algo=multi_perceptron&{WINE}&hold_out=0.3"
    script = 'return load("core/measures.js").confusionAt(stage, stage.run)'
    experiment = linked_subject(link).experiment
    unseen = experiment.points.held_out
    said = experiment.run().scores(unseen.X, 15).argmax(axis=1)
    assert staged(link, 15, script) == confusion_matrix(unseen.y, said).tolist()


def test_held_out_points_are_hollow_and_in_the_same_view():
    drawn = Drawn(f"algo=pa1&{IRIS}&hold_out=0.2", 30)
    hollow = [each for each in drawn.layers["points"] if "width" in each]
    across = drawn.data([value for each in hollow for value in each["at"]])[:, 0]
    scores = drawn.trace.scores(drawn.experiment.points.held_out.X, 30)
    length = np.linalg.norm(drawn.trace.weights[30, :-1])
    assert len(across) == 20 and np.sort(across) == pytest.approx(np.sort(scores) / length)


def test_each_bar_is_named_and_as_long_as_its_weight():
    link, area = f"algo=logistic&{IRIS}", "{ left: 0, top: 0, right: 500, bottom: 300 }"
    shapes = staged(link, 30, f'return load("picture/bars.js").bars(stage, stage.run, {area}, 16)')
    lengths = np.array(
        [s["paths"][0][2] - s["paths"][0][0] for s in shapes["shapes"] if s["kind"] == "fill"]
    )
    w = linked_subject(link).experiment.run().weights[30]
    assert lengths / abs(lengths).max() == pytest.approx(w / abs(w).max())
    names = [each["text"] for each in shapes["shapes"] if each.get("colour") == "ink"]
    assert names == ["sepal length", "sepal width", "petal length", "petal width", "bias"]


def test_a_batch_moves_once_while_its_rival_goes_through_a_pass():
    link = "compare?algo=perceptron&algo=batch_perceptron&data=overlap&n=20"
    script = "return [19, 20, 59, 60].map((step) => stage.stepOf(stage.runs[1], step))"
    assert staged(link, 0, script) == [0, 1, 2, 3]
