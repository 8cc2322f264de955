"""The plane's geometry, held against the traces that it is drawn from."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from learners import LEARNERS
from marginlab.figures.engine import evaluate
from marginlab.lecture.script import NAMES
from tests.picture.drawn import Drawn, direction, is_probabilistic, rings_of
from tests.samples import CANCELLING, with_one

DATA = "data=overlap&n=24&passes=2"
STEP = 31


def first_update(link, after=2):
    return int(np.flatnonzero(Drawn(link, 0).trace.updated[after:])[0]) + after + 1


def tolerance(drawn):
    """A curve is drawn through samples a few pixels apart."""
    curved = drawn.trace.weights is None or drawn.trace.learner.band.power
    return 0.02 if curved else 1e-9


def asked_for(trace, X, side, step):
    """The score at the edge of the band on one side, as the manual gives it."""
    band = trace.learner.band
    if band.kind == "gap":
        return np.full(len(X), (trace.y * trace.scores(trace.X, step)).min())
    spread = np.linalg.norm(with_one(X) @ trace.factors[step], axis=1) if band.power else 1.0
    return (band.positive if side > 0 else band.negative) * spread**band.power * np.ones(len(X))


# A vote's score jumps at its boundary, so `test_particulars.py` checks that picture.
SMOOTH = [key for key in LEARNERS if key != "voted"]


@pytest.mark.parametrize("key", [*SMOOTH, "smo&kernel=poly&degree=3", "uneven&margin_pos=3"])
def test_every_learners_picture_is_its_model(key):
    data = "n=24&passes=2&separation=1.2" if key in ("perceptron", "logistic") else DATA
    step = 12 if "smo" in key else 2 if "batch" in key or "logistic_" in key else STEP
    drawn = Drawn(f"algo={key}&{data}", step)
    trace, limit, probes = drawn.trace, tolerance(drawn), drawn.probes()
    scores = trace.scores(probes, step)
    limit *= max(1, np.abs(scores).max() / 5)

    boundary = drawn.corners(*drawn.layers["boundary"])
    assert len(boundary) >= 2
    assert_allclose(trace.scores(boundary, step), 0, atol=limit)

    clear = np.abs(scores) > limit
    for colour, side in (("positive", scores >= 0), ("negative", scores < 0)):
        fills = [shape for shape in drawn.layers["regions"] if shape["colour"] == colour]
        coats = sum(drawn.covers(shape, probes).astype(int) for shape in fills)
        assert (coats == side)[clear].all()

    below, above = (asked_for(trace, probes, side, step) for side in (-1, 1))
    if trace.learner.band.is_drawn and not is_probabilistic(trace) and above.min() > 0:
        strips, edges = drawn.shapes("band", "fill"), drawn.corners(*drawn.shapes("band", "line"))
        assert len(strips) == (trace.learner.band.kind != "fit")
        at_edge = trace.scores(edges, step)
        wanted = np.where(at_edge > 0, *(s * asked_for(trace, edges, s, step) for s in (1, -1)))
        assert_allclose(at_edge, wanted, atol=limit)
        clear = np.minimum(abs(scores - above), abs(scores + below)) > limit
        inside = (-below < scores) & (scores < above)
        assert all((drawn.covers(strip, probes) == inside)[clear].all() for strip in strips)
    else:
        assert not drawn.layers["band"]

    assert (drawn.marked(*drawn.layers["rings"]) == rings_of(trace, step)).all()
    for colour, label in (("positive", 1), ("negative", -1)):
        shapes = [shape for shape in drawn.layers["points"] if shape["colour"] == colour]
        assert (drawn.marked(*shapes) == (trace.y == label)).all()
        assert all((shape["glyph"] is None) == (label == 1) for shape in shapes)


@pytest.mark.parametrize("size", [(500, 400), (900, 200), (150, 700)])
def test_w_is_perpendicular_to_the_line_on_screen_and_points_to_the_positive_side(size):
    drawn = Drawn(f"algo=pa1&{DATA}", STEP, size=size)
    along = np.subtract(*np.reshape(drawn.layers["boundary"][0]["paths"][0], (2, 2)))
    (arrow,) = drawn.shapes("arrow", "fill")
    w = direction(arrow)
    assert abs(w @ along) < 1e-9 * np.linalg.norm(w) * np.linalg.norm(along)
    (note,) = [s["text"] for s in drawn.shapes("arrow", "label") if "×" in s["text"]] or ["×1"]
    assert_allclose(w / drawn.scale / float(note.split("×")[1]), drawn.trace.weights[STEP, :2])


def test_an_update_is_the_sum_of_its_arrows_and_leaves_the_old_line_behind():
    link = f"algo=pa&{DATA}"
    step = first_update(link)
    drawn = Drawn(link, step)
    old, change = map(direction, drawn.shapes("update", "fill"))
    (new,) = map(direction, drawn.shapes("arrow", "fill"))
    before, after = drawn.trace.weights[step - 1 : step + 1, :2]
    assert_allclose(old + change, new)
    assert_allclose(old / new, before / after)
    assert_allclose(
        drawn.trace.scores(drawn.corners(*drawn.layers["ghost"]), step - 1), 0, atol=1e-9
    )
    assert "before" in drawn.legend


def test_the_sample_is_the_one_of_this_step_in_the_colour_of_its_verdict():
    trace = Drawn(DATA, 0).trace
    for mistake, colour in ((True, "alert"), (False, "update")):
        t = int(np.flatnonzero(trace.mistakes == mistake)[2])
        halo, *_ = (drawn := Drawn(DATA, t + 1)).shapes("sample", "markers")
        assert halo["colour"] == colour and np.flatnonzero(drawn.marked(halo)) == [trace.order[t]]
        assert ("before" in drawn.legend) == mistake


def test_a_scored_sample_is_tied_to_the_nearest_place_on_the_line_that_judges_it():
    drawn = Drawn("algo=averaged&data=overlap", 56, phase=2)
    working, tie = drawn.shapes("sample", "line")
    w, (sample, foot) = drawn.trace.iterates[56], drawn.data(tie["paths"][0])
    assert_allclose(with_one(np.vstack([drawn.corners(working), foot])) @ w, 0, atol=1e-9)
    assert_allclose(sample, drawn.trace.X[drawn.trace.order[56]])
    assert_allclose((sample - foot) @ [w[1], -w[0]], 0, atol=1e-9)


def test_slack_runs_from_each_point_that_falls_short_to_its_own_edge():
    drawn = Drawn(f"algo=svm&margin=1.5&{DATA}", STEP, slack=True)
    trace, ends = drawn.trace, drawn.data(drawn.layers["slack"][0]["paths"]).reshape(-1, 2, 2)
    short = trace.y * trace.scores(trace.X, STEP) < 1.5
    assert_allclose(ends[:, 0], trace.X[short])
    assert_allclose(trace.scores(ends[:, 1], STEP), 1.5 * trace.y[short])


def test_rings_grow_with_alpha_and_are_square_at_the_bound():
    drawn = Drawn(f"algo=smo&C=2&{DATA}", 10_000)
    alphas, rings = drawn.trace.alphas, drawn.layers["rings"]
    assert (drawn.marked(*[ring for ring in rings if ring["glyph"]]) == (alphas == 2)).all()
    sizes = sum(ring["radius"] * drawn.marked(ring) for ring in rings)[alphas.argsort()]
    assert (np.diff(sizes) >= 0).all() and len(set(sizes)) > 3


def test_support_vectors_are_marked_where_they_cancel_to_no_line():
    drawn = Drawn(CANCELLING, 10_000)
    assert not drawn.trace.weights[-1, :2].any()
    assert drawn.marked(*drawn.layers["rings"]).sum() == np.count_nonzero(drawn.trace.alphas) == 9


def test_the_wedge_is_where_the_update_changed_the_prediction():
    step = int(np.flatnonzero(Drawn(DATA, 0).trace.mistakes)[2]) + 1
    probes = (drawn := Drawn(DATA, step)).probes()
    before, after = (drawn.trace.scores(probes, t) > 0 for t in (step - 1, step))
    negative, positive = (drawn.covers(shape, probes) for shape in drawn.layers["swept"])
    assert (positive == after & ~before).all() and (negative == before & ~after).all()
    assert (before != after).any()


def test_rings_fade_as_they_multiply_and_then_go():
    def strongest(n):
        rings = Drawn(f"algo=svm&data=overlap&n={n}", n).layers["rings"]
        return max((each["opacity"] for each in rings), default=0)

    assert 1 >= strongest(10) > strongest(100) > strongest(2000) == 0


def test_the_shade_is_the_probability():
    drawn = Drawn(f"algo=logistic&{DATA}", STEP)
    probes = drawn.probes()
    shade = sum(shape["opacity"] * drawn.covers(shape, probes) for shape in drawn.layers["regions"])
    sureness = np.abs(2 / (1 + np.exp(-drawn.trace.scores(probes, STEP))) - 1)
    assert_allclose(shade / 0.24, sureness, atol=0.026)


def test_the_fan_spreads_as_the_belief_does():
    drawn = Drawn(f"algo=arow&{DATA}", STEP)
    X = with_one(drawn.corners(*drawn.layers["fan"]))
    w, sigma = drawn.trace.weights[STEP], drawn.trace.covariances[STEP]
    deviations = X @ w / np.sqrt(np.einsum("ni,ij,nj->n", X, sigma, X))
    assert len(X) == 56 and 0.75 < deviations.std() < 1.25 and abs(deviations.mean()) < 0.4

    factor = drawn.trace.factors[STEP]
    assert_allclose(factor @ factor.T, sigma)
    lines = w + np.array(evaluate({}, 'load("picture/layers/fan.js").DRAWS')) @ factor.T
    assert_allclose((X * np.repeat(lines, 2, axis=0)).sum(axis=1), 0, atol=1e-9)


@pytest.mark.parametrize("size", [(900, 200), (150, 700)])
def test_the_first_view_holds_every_point(size):
    drawn = Drawn(f"algo=pa&{DATA}", 0, size=size)
    assert ((drawn.low < drawn.trace.X) & (drawn.high > drawn.trace.X)).all()


def test_the_best_line_is_the_textbooks():
    drawn = Drawn("data=own&points=3_3_1~4_3_1~1_1_-1&reference=1", 0)
    assert_allclose(drawn.corners(*drawn.layers["reference"]).sum(axis=1), [4, 4], atol=1e-5)


@pytest.mark.parametrize("key", ["pa", "kernel_pa"])
def test_the_trail_is_the_line_before_each_update_and_fades_with_age(key):
    drawn = Drawn(f"algo={key}&{DATA}", STEP, trail=True, ghost=False)
    trail, updates = drawn.layers["trail"], np.flatnonzero(drawn.trace.updated[:STEP])[:0:-1]
    assert len(trail) == min(len(updates), 20 if key == "pa" else 5) > 4
    for shape, t in zip(trail, updates, strict=False):
        assert_allclose(drawn.trace.scores(drawn.corners(shape), t), 0, atol=tolerance(drawn))
    assert (np.diff([shape["opacity"] for shape in trail]) < 0).all()
    assert trail[-1]["opacity"] < trail[0]["opacity"] / 5
    assert "earlier lines (fainter: older)" in drawn.legend
    assert "trail" not in Drawn(DATA, STEP).layers


def test_the_trail_leaves_the_previous_boundary_to_its_own_layer():
    link = f"algo=pa&{DATA}"
    step = first_update(link, after=10)
    both, alone = (Drawn(link, step, trail=True, ghost=ghost).layers for ghost in (True, False))
    lines = [shape["paths"] for shape in both["ghost"] + both["trail"]]
    assert lines == [shape["paths"] for shape in alone["trail"]]


def test_a_race_draws_each_run_in_its_colour_beside_the_run_without_the_flip():
    drawn = Drawn(f"algo=pa&algo=svm&{DATA}&flip=3&view=overlay", STEP, slot=0)
    unflipped = drawn.experiment.with_value("flip", ()).run()
    assert [shape["colour"] for shape in drawn.layers["boundary"]] == ["run0", "run1"]
    assert_allclose(unflipped.scores(drawn.corners(drawn.layers["ghost"][0]), STEP), 0, atol=1e-9)
    assert np.flatnonzero(drawn.marked(*drawn.layers["flips"])) == [2]
    ring, point = drawn.shapes("sample", "markers")  # The runs share one sample.
    assert ring["at"] == point["at"] and not drawn.layers["regions"]


def test_a_sweep_draws_every_stop_at_the_same_step():
    drawn = Drawn(f"algo=pa1&{DATA}&vary=C", STEP)
    [paths] = [shape["paths"] for shape in drawn.layers["sweep"]]
    assert len(np.unique(np.round(paths), axis=0)) == len(paths)  # Equal lines would look darker.
    for path, C in ((paths[0], 0.001), (paths[-1], 100)):
        other = drawn.experiment.with_value("C", C).run()
        assert_allclose(other.scores(drawn.data(path), STEP), 0, atol=1e-9)


def test_the_legend_lists_only_what_is_drawn():
    assert Drawn("algo=svm", 0).legend == ["+1", "−1"]
    assert Drawn("algo=svm", 180, band=False).legend == ["+1", "−1", "support vectors"]


def test_the_registry_and_the_catalogue_name_the_same_layers():
    keys = evaluate({}, 'load("picture/plane.js").OPTIONAL.map(({ key }) => key)')
    assert sorted(keys) == sorted(NAMES["layers"])
