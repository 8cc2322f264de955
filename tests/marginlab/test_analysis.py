"""Separability, sweeps, repeats and the diagnosis."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.optimize import minimize

from learners import LEARNERS, InputError
from marginlab import Experiment, Points, cache
from marginlab.analysis.diagnosis import diagnose, error_of
from marginlab.analysis.luck import repeat, reseeded
from marginlab.analysis.outcome import outcome
from marginlab.analysis.separation import is_separable, mistake_bound, reference_line
from marginlab.analysis.sweep import error_map, stops_along
from marginlab.data.own import Own
from marginlab.experiment.link import from_link
from marginlab.player.packing import pack
from marginlab.shows.experiments import race_show, single_show, sweep_show
from marginlab.text import catalogue
from tests.samples import two_clouds, with_one

TEXT = catalogue("en")


def shortest_separator(pulls, penalised):
    constraints = {"type": "ineq", "fun": lambda w: pulls @ w - 1}
    start = np.zeros(pulls.shape[1])
    return minimize(lambda w: w[:penalised] @ w[:penalised], start, constraints=constraints).x


@pytest.mark.parametrize("seed", range(4))
def test_the_best_line_and_the_bound_match_a_numerical_solver(seed):
    experiment = from_link(f"data=narrow&seed={seed}&until_clean=1")
    points = experiment.points
    pulls = with_one(points.X) * points.y[:, None]
    best, reference = shortest_separator(pulls, 2), reference_line(points, True)
    assert_allclose(reference.weights, best, rtol=1e-3, atol=1e-3)
    assert reference.margin == pytest.approx(1 / np.hypot(*best[:2]), rel=1e-3)
    unit = shortest_separator(pulls, 3)
    bound = mistake_bound(points, True)
    assert bound == pytest.approx((pulls**2).sum(axis=1).max() * unit @ unit, rel=1e-4)
    assert experiment.run().updated.sum() <= bound


@pytest.mark.parametrize("scale", [1e-6, 1, 1e6])
def test_separability_and_the_best_line_do_not_depend_on_scale(scale):
    points = Points(np.array([[3, 3], [4, 3], [1, 1.0]]) * scale, np.array([1, 1, -1.0]))
    assert is_separable(points, True) and not is_separable(points, False)
    assert reference_line(points, True).margin == pytest.approx(2**0.5 * scale, rel=1e-5)


def test_without_a_separating_line_there_is_no_bound_and_a_soft_reference():
    points = from_link("data=overlap").points
    exact = from_link("data=overlap&algo=smo&kernel=linear").run().weights[-1]
    assert mistake_bound(points, True) is None and reference_line(points, True).margin is None
    assert_allclose(reference_line(points, True).weights, exact, atol=1e-3)


@pytest.mark.parametrize(
    ("link", "status"),
    [
        ("", "converged"),
        ("algo=svm", "pass_limit"),
        ("algo=svm&margin=0", "stalled"),
        ("data=xor", "not_separable"),
        ("algo=cw&data=xor&passes=30", "collapsed"),
        ("algo=smo&data=xor", "optimal"),
        ("algo=smo&kernel=linear&C=inf&data=overlap", "no_hard_margin"),
        ("algo=smo&kernel=linear&C=1e6&data=overlap", "iteration_cap"),
    ],
)
def test_every_run_ends_in_a_plain_status(link, status):
    assert outcome(from_link(link).run(max_steps=3000)) == status
    assert f"status.{status}" in TEXT.entries


def test_stops_span_the_range_hold_still_and_respect_the_step_limit():
    experiment = from_link("algo=pa1")
    stops = list(stops_along(experiment, "C"))
    assert 28 <= len(stops) <= 30 and (stops[0], stops[-1]) == (0.001, 100)
    assert np.diff(np.log10(stops)).max() < 0.35
    assert list(stops_along(experiment.with_value("C", stops[3]), "C")) == stops
    assert 0.0777 in stops_along(experiment.with_value("C", 0.0777), "C")
    for link, name in [("algo=pa1&n=2000&passes=10", "C"), ("", "n"), ("", "passes")]:
        runs = stops_along(from_link(link), name).values()
        assert len(runs) > 5 and sum(run.least_steps for run in runs) <= 200_000
    assert max(stops_along(from_link("algo=svm&alpha=0.5"), "eta")) < 2
    with pytest.raises(InputError, match="lower passes"):
        race_show(from_link("algo=pa&algo=pa1&algo=pa2&n=20000&passes=4"), TEXT)


@pytest.mark.parametrize(
    ("link", "name", "reason"),
    [
        ("", "eta", "only_rescales"),
        ("algo=averaged", "eta", "only_rescales"),
        ("w1=1", "eta", None),
        ("algo=svm", "eta", None),
        ("algo=uneven&balance=0.9&n=1", "margin_neg", "no_effect"),
    ],
)
def test_a_parameter_that_changes_nothing_says_why(link, name, reason):
    note = sweep_show(from_link(link), name, TEXT)["sweep"]["note"]
    assert note == (TEXT(f"explore.{reason}") if reason else "")


def test_each_cell_of_the_heat_map_is_its_own_run():
    experiment = from_link("algo=svm&data=overlap&n=20&passes=1")
    found = error_map(experiment, "eta", "alpha")
    etas, alphas, errors = found.columns, found.rows, found.errors
    assert (np.isnan(errors) == (np.outer(alphas, etas) >= 1)).all()
    trace = experiment.with_values(eta=etas[3], alpha=alphas[8]).run()
    held_out = experiment.points.held_out
    assert errors[8, 3] == np.mean((trace.scores(held_out.X) >= 0) != (held_out.y > 0))
    with pytest.raises(InputError, match="both classes"):
        error_map(from_link("algo=smo&n=1"), "C", "gamma")


def test_over_many_seeds_the_learners_come_in_their_known_order():
    link = "algo=perceptron&algo=svm&algo=pa&algo=arow&separation=1&n=100&passes=1"
    study = repeat(from_link(link), 30)
    perceptron, svm, pa, arow = study.by_noise[:, :, study.noise_levels.index(0.1)].mean(axis=1)
    assert 0.1 <= min(svm, arow) <= max(svm, arow) < 0.12 and min(perceptron, pa) > 0.15
    assert_allclose(study.by_step[:, :, -1], study.by_noise[:, :, 0])
    with pytest.raises(InputError, match="lower seeds"):
        repeat(from_link(link.replace("n=100", "n=5000")), 50)


@pytest.mark.parametrize(
    ("link", "topic", "remedy"),
    [
        ("algo=svm&data=imbalanced&n=200", "imbalance", "resample"),
        ("algo=pa&data=xor", "separability", "product"),
        ("algo=pa&bias=0&seed=35", "separability", "bias"),
        ("algo=cw&noise=0.1&n=100&separation=1&seed=11", "conflicts", "learner"),
        ("algo=pa&data=wine", "scale", "standardise"),
        ("algo=svm&data=narrow&passes=1&n=30", "convergence", "passes"),
    ],
)
def test_each_cause_is_found_and_its_remedy_helps(link, topic, remedy):
    experiment = from_link(link)
    (finding,) = (found for found in diagnose(experiment) if found.topic == topic)
    offer = next(offer for offer in finding.remedies if offer.key == remedy)
    assert finding.verdict != "fine" and error_of(offer.experiment) < error_of(experiment)


def test_a_healthy_run_has_nothing_holding_it_back():
    assert {finding.verdict for finding in diagnose(from_link(""))} == {"fine"}


def test_the_cache_is_bounded_in_bytes():
    blocks = cache.cached(lambda k: np.zeros(2**21))
    first = blocks(0)
    assert blocks(0) is first
    for k in range(1, 2 + cache.MAX_BYTES // first.nbytes):
        blocks(k)
    assert cache.entries.currsize <= cache.MAX_BYTES and blocks(0) is not first


@pytest.mark.parametrize("data", ["blobs", "iris"])
def test_a_flip_counts_in_every_repeat_of_the_race(data):
    plain, flipped = (from_link(f"algo=pa&algo=pa1&data={data}{flip}") for flip in ("", "&flip=49"))
    changed = reseeded(plain, 3).points.y != reseeded(flipped, 3).points.y
    assert np.flatnonzero(changed).tolist() == [48]
    without, with_flip = repeat(plain, 3), repeat(flipped, 3)
    assert (without.by_step != with_flip.by_step).any()
    assert data == "iris" or (without.by_noise != with_flip.by_noise).any()


def test_the_last_error_of_a_study_is_at_the_end_though_noise_changes_the_resampling():
    experiment = from_link("algo=pa&algo=pa1&resample=1&seed=0&order=0")
    study = repeat(experiment, 2)
    for k, noise in enumerate(study.noise_levels):
        noisy = experiment.with_value("noise", noise)
        held_out = noisy.points.held_out
        wrong = (noisy.run().scores(held_out.X) >= 0) != (held_out.y > 0)
        assert study.by_noise[0, 0, k] == wrong.mean()


def test_a_study_counts_what_a_kernel_costs_and_says_when_it_cuts_a_run_short():
    def never(_):
        raise AssertionError("training began")

    four = "&".join(f"algo=smo&C.{k}={100 * k}" for k in (1, 2, 3, 4))
    with pytest.raises(InputError, match="limit of 1,000,000"):
        repeat(from_link(f"{four}&n=830&passes=1"), 50, never)
    assert repeat(from_link("algo=pa&algo=smo&n=20"), 2).cut_short == 0
    study = repeat(from_link("algo=pa&algo=smo&C=1e6&data=overlap&n=20"), 50, lambda runs: runs[:4])
    assert 0 < study.cut_short <= 12


def test_a_large_kernel_gets_fewer_stops_and_cells():
    experiment = from_link("algo=smo&n=2000")
    assert 5 < len(stops_along(experiment, "C")) < 12
    cells = []
    with pytest.raises(InputError):  # as none of them is trained
        error_map(experiment, "C", "gamma", lambda listed: cells.extend(listed) or [])
    assert 9 <= len(cells) <= 25


def test_without_a_bias_only_lines_through_the_origin_are_ruled_out():
    endings = [
        single_show(from_link(link), TEXT)["runs"][0]["ending"] for link in ("bias=0", "data=xor")
    ]
    assert ["through the origin" in ending for ending in endings] == [True, False]


def test_an_smo_that_is_stopped_shows_the_line_that_it_was_heading_for(monkeypatch):
    monkeypatch.setattr("learners.smo.MAX_LINEAR_ITERATIONS", 50, raising=False)
    X, y = two_clouds(30, apart=0.5, seed=11)
    learner = LEARNERS["smo"](kernel="linear", C=50)
    show = single_show(Experiment((learner,), Own(points=Points(X, y))), TEXT)
    assert "best line" in show["runs"][0]["ending"] and show["reference"].cost == 50

    def primal(w):
        return w[:2] @ w[:2] / 2 + 50 * np.maximum(0, 1 - y * (with_one(X) @ w)).sum()

    best = minimize(primal, np.zeros(3), method="Nelder-Mead", options={"xatol": 1e-8})
    assert primal(show["reference"].weights) == pytest.approx(best.fun, rel=1e-3)


@pytest.mark.parametrize("size", ["1e-160", "1e-310", "5e-324"])
@pytest.mark.parametrize("setting", ["bias=1", "bias=0", "algo=pa&standardise=1"])
def test_tiny_points_can_be_shown_with_their_best_line(size, setting):
    experiment = from_link(f"data=own&points={size}_{size}_1~-{size}_0_-1&{setting}")
    show = single_show(experiment, TEXT, reference=True)
    assert pack(show) and diagnose(experiment)
    if (size, setting) == ("1e-160", "bias=1"):
        assert show["reference"].margin == pytest.approx(5**0.5 / 2 * 1e-160, rel=1e-5, abs=0)
