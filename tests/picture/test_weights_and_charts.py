import numpy as np
import pytest
from numpy.testing import assert_allclose

from marginlab.export.subject import linked_subject
from marginlab.figures.engine import evaluate
from tests.picture.drawn import Drawn, direction

DATA = "data=overlap&n=24&passes=2"


@pytest.mark.parametrize("key", ["arow", "cw"])
def test_the_ellipse_is_two_standard_deviations_of_sigma(key):
    drawn = Drawn(f"algo={key}&{DATA}", 9, "weights")
    away = drawn.data(drawn.shapes("belief", "line")[0]["paths"]) - drawn.trace.weights[9, :2]
    precision = np.linalg.inv(drawn.trace.covariances[9, :2, :2])
    assert_allclose(np.einsum("ni,ij,nj->n", away, precision, away), 4)


def test_pa_moves_w_along_its_path_to_the_edge_of_the_weights_that_satisfy_the_sample():
    trace = Drawn(f"algo=pa&{DATA}", 0).trace
    step = int(np.flatnonzero(trace.updated)[3]) + 1
    drawn, i = Drawn(f"algo=pa&{DATA}", step, "weights"), trace.order[step - 1]
    assert_allclose(
        drawn.data(drawn.shapes("path", "line")[0]["paths"]),
        trace.weights[: step + 1, :2],
        atol=1e-12,
    )
    change = direction(drawn.shapes("path", "fill")[0]) / drawn.scale
    assert_allclose(change, np.diff(trace.weights[step - 1 : step + 1, :2], axis=0)[0])
    probes = drawn.probes()
    satisfied = trace.y[i] * (probes @ trace.X[i] + trace.weights[step, 2]) >= 1
    assert (drawn.covers(drawn.shapes("demand", "fill")[0], probes) == satisfied).all()


@pytest.mark.parametrize("key", ["svm&alpha=0.3&shrink_bias=0", "logistic"])
def test_a_contour_is_a_level_of_the_loss(key):
    drawn = Drawn(f"algo={key}&{DATA}", 30, "weights")
    trace, loss = drawn.trace, drawn.trace.learner.loss
    for contour in drawn.shapes("contours", "line")[3:8]:
        w = drawn.corners(contour)
        signed = trace.y * (w @ trace.X.T + trace.weights[30, 2])
        levels = loss.of_samples(signed, trace.learner.band.positive).mean(axis=1)
        levels += loss.l2 * (w * w).sum(axis=1) / 2
        assert np.ptp(levels) < 0.01 * levels.mean()


def test_a_chart_passes_through_its_values_and_reads_the_one_at_the_playhead():
    subject = linked_subject(f"algo=svm&{DATA}")
    curves = subject.experiment.points.measure(subject.experiment.run())
    groups, top, readings = evaluate(
        subject.show(),
        """(() => {
      const [charts, plots] = [load("picture/chart.js"), load("picture/plots.js")];
      const { stage } = load("picture/figure.js").staged(show);
      const plot = plots.overTime(stage, plots.runPlots(stage)[1]);
      const area = { left: 0, top: 0, right: 480, bottom: 100 };
      const { view, at } = charts.chartOf(plot, area, 16);
      return [at(7), view.up[1], charts.readingsOf(plot, 7)];
    })()""",
    )
    future, past, cursor = groups
    assert past["clip"]["right"] == future["clip"]["left"] == 70 and future["opacity"] < 0.5
    for name, line, dot in zip(
        ("error", "held_out"), past["shapes"], cursor["shapes"][2:], strict=True
    ):
        wanted = np.column_stack([10 * curves.steps, 100 - 100 * curves[name] / top])
        assert_allclose(np.reshape(line["paths"][0], (-1, 2))[:49], wanted)
        assert_allclose(dot["at"], wanted[7])
    assert readings[1][0] == f"held-out {round(100 * curves['held_out'][7], 1):g}%"


def test_the_numbers_on_the_axes_stand_at_their_places():
    shapes = evaluate(
        {},
        """load("picture/axes.js").planeAxes(
      new (load("picture/view.js").View)(
        { left: 50, top: 0, right: 450, bottom: 300 }, [-1.5, 2.5], [3.5, 6.5], 16)).shapes""",
    )
    at = {shape["text"]: shape["at"] for shape in shapes if shape.get("text")}
    assert_allclose([at[text][0] for text in ("−1", "0", "2")], [100, 200, 400], atol=0.5)
    assert_allclose([at[text][1] for text in ("4", "6")], [250, 50], atol=0.5)
