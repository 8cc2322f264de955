"""Each inequality and identity in a why picture, drawn and written, against other solvers."""

import json
from itertools import combinations

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.optimize import linprog, minimize
from scipy.spatial import ConvexHull
from sklearn.metrics import hinge_loss, log_loss
from sklearn.metrics.pairwise import polynomial_kernel
from sklearn.svm import SVC

from learners import EVERY_LEARNER, InputError
from learners.geometry import augment
from marginlab.analysis.stream import best_fixed_line
from marginlab.data.points import Points
from marginlab.experiment.link import from_link
from marginlab.experiment.page_settings import WHY_PICTURES
from marginlab.export.subject import linked_subject
from marginlab.figures.engine import evaluate
from tests.picture.drawn import Drawn
from tests.picture.why import AREA, why_pictures

SEEDS = range(8)
WRITTEN = {"rtol": 6e-3, "atol": 1e-9}  # three digits


def widest_direction(pulls):
    """The hard-margin problem through the origin, by SLSQP."""
    limits = {"type": "ineq", "fun": lambda w: pulls @ w - 1, "jac": lambda _: pulls}
    start = linprog(np.zeros(pulls.shape[1]), -pulls, -np.ones(len(pulls)), bounds=(None, None)).x
    w = minimize(lambda w: w @ w / 2, start, jac=lambda w: w, constraints=limits, tol=1e-12).x
    return w / np.linalg.norm(w), 1 / np.linalg.norm(w)


@pytest.mark.parametrize("seed", SEEDS)
def test_each_update_keeps_the_proofs_inequalities(seed):
    algo = ["perceptron", "averaged", "pocket&eta=0.3", "perceptron&labels=difference"][seed % 4]
    bias = seed % 2 or seed < 2
    link = f"algo={algo}&data=narrow&n=20&seed={seed}&separation={1 if bias else 2}&passes=30"
    link += "" if bias else "&bias=0&standardise=1"
    steps = np.flatnonzero(from_link(link).run().updated) + 1
    trace, pictures = why_pictures(link, "proof", steps.tolist())
    pulls = augment(trace.X, bias) * trace.y[:, None]
    (u, gap), radius = widest_direction(pulls), np.linalg.norm(pulls, axis=1).max()
    sums = pulls[trace.order[steps - 1]].cumsum(axis=0)
    for k, (picture, w) in enumerate(zip(pictures, sums, strict=True), start=1):
        chain = [k * gap, w @ u, np.linalg.norm(w), np.sqrt(k) * radius]
        assert_allclose(picture.said("kγ ≤"), chain, **WRITTEN)
        assert (np.diff(chain) >= -1e-6).all()
        *_, gained, least = picture.said("grew by")
        grown, most = picture.said("changed by")
        assert gained >= least and grown <= most
        assert_allclose([least, most], [gap, radius**2], **WRITTEN)
        assert_allclose(picture.said("So k")[2], (radius / gap) ** 2, **WRITTEN)
    is_log = any("powers" in shape.get("text", "") for shape in picture.groups["axes"])
    along, length, tip = (
        (10**place if is_log else place)[0]
        for place in (picture.drawn("markers", name)[-1] for name in ("update", "accent", "alert"))
    )
    for colour, limit in (("update", lambda k: k * gap), ("accent", lambda k: k**0.5 * radius)):
        (curve,) = picture.drawn("line", colour, dashed=True)
        across, up = (10**curve if is_log else curve).T
        assert_allclose(up, limit(np.abs(across)), rtol=1e-4, atol=1e-6)
    bound = (radius / gap) ** 2
    assert_allclose([*along, *length, *tip], [k, chain[1], k, chain[2], bound, bound * gap], 1e-4)


def test_the_plane_shows_the_largest_radius_and_the_widest_gap():
    drawn = Drawn("algo=perceptron&bias=0&standardise=1&n=20&separation=1", 5, bound=True)
    X, y = drawn.trace.X, drawn.trace.y
    u, gap = widest_direction(augment(X, False) * y[:, None])
    circle, middle = drawn.shapes("bound", "line")
    assert_allclose(np.linalg.norm(drawn.corners(circle), axis=1), np.linalg.norm(X, axis=1).max())
    assert_allclose(drawn.corners(middle) @ u[:2], 0, atol=1e-5)
    strip, probes = drawn.shapes("bound", "fill")[1], drawn.probes()
    assert (drawn.covers(strip, probes) == (np.abs(probes @ u[:2]) < gap)).all()


@pytest.mark.parametrize("seed", SEEDS)
def test_a_cycle_is_claimed_exactly_where_whole_numbers_repeat(seed):
    random = np.random.RandomState(seed)
    X, y = random.randint(-3, 4, (6, 2)), np.tile([1, -1], 3)
    X[1] = X[0]  # so that nothing separates them
    points = "~".join("_".join(map(str, row)) for row in np.column_stack([X, y]))
    link = f"algo=perceptron&data=own&points={points}&passes=300"
    trace, (picture,) = why_pictures(f"{link}&shuffle=0", "proof")
    ends = [tuple(w) for w in trace.weights[::6]]
    again = next(k for k, w in enumerate(ends) if w in ends[:k])
    first = ends.index(ends[again])
    said = picture.said("repeat for ever")
    assert said[0] == again and said[-1] == trace.updated[6 * first : 6 * again].sum()
    assert_allclose(said[1:4], ends[again])
    shuffled = why_pictures(link, "proof")[1][0].text
    assert "that premise fails" in shuffled and "for ever" not in shuffled


def reach(points, direction, most):
    """How far the reduced hull goes in a direction, by linear programme."""
    ones = np.ones((1, len(points)))
    return -linprog(-points @ direction, A_eq=ones, b_eq=[1], bounds=(0, most)).fun


def nearest_means(sides, most):
    (first, second), split = sides, len(sides[0])
    signed = np.vstack([first, -second])
    totals = {"type": "eq", "fun": lambda a: [a[:split].sum() - 1, a[split:].sum() - 1]}
    start = np.concatenate([np.full(len(side), 1 / len(side)) for side in sides])
    shares = minimize(
        lambda a: np.sum((a @ signed) ** 2),
        start,
        jac=lambda a: 2 * signed @ (a @ signed),
        bounds=[(0, most)] * len(signed),
        constraints=totals,
        tol=1e-14,
        options={"maxiter": 1000},
    ).x
    return shares @ signed


@pytest.mark.parametrize("seed", SEEDS)
def test_the_street_bisects_the_nearest_points_of_the_convex_hulls(seed):
    link = f"algo=smo&kernel=linear&C=inf&n=24&seed={seed}&separation=0.9"
    trace, (picture,) = why_pictures(link, "hulls")
    sides = [trace.X[trace.y == label] for label in (1, -1)]
    for side, colour in zip(sides, ("positive", "negative"), strict=True):
        (outline,) = picture.drawn("fill", colour)
        corners = side[ConvexHull(side).vertices]
        assert_allclose(np.unique(outline.round(9), axis=0), np.unique(corners, axis=0), atol=1e-8)
    (ends,), (line,) = picture.drawn("markers", "alert"), picture.drawn("line", "ink")
    link = nearest_means(sides, 1)
    assert_allclose(ends[0] - ends[1], link, atol=1e-4)
    assert_allclose(*(np.linalg.norm(line - end, axis=1) for end in ends), atol=1e-4)
    distance = np.linalg.norm(link)
    assert_allclose(picture.said("bisects"), [1, distance / 2, distance, 2], **WRITTEN)


@pytest.mark.parametrize("seed", SEEDS)
def test_reduced_hulls_are_those_of_libsvms_dual(seed):
    C = [0.02, 0.1, 0.5, 2][seed % 4]
    link = f"algo=smo&kernel=linear&C={C}&n=24&seed={seed}&data=overlap"
    trace, (picture,) = why_pictures(link, "hulls")
    machine = SVC(kernel="linear", C=C, tol=1e-9).fit(trace.X, trace.y)
    total = np.abs(machine.dual_coef_).sum() / 2
    sides = [trace.X[trace.y == label] for label in (1, -1)]
    assert_allclose(picture.said("shrink"), 100 * C / total, atol=0.06)
    for side, colour in zip(sides, ("positive", "negative"), strict=True):
        (outline,) = picture.drawn("fill", colour)
        for direction in np.random.RandomState(seed).normal(size=(6, 2)):
            wanted = reach(side, direction, C / total)
            assert_allclose((outline @ direction).max(), wanted, atol=3e-3)
    (ends,) = picture.drawn("markers", "alert")
    assert_allclose(ends[0] - ends[1], nearest_means(sides, C / total), atol=2e-3)
    assert_allclose(total * (ends[0] - ends[1]), machine.coef_[0], atol=2e-3)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_arrows_and_the_cases_are_libsvms(seed):
    link = f"algo=smo&kernel=linear&n=16&seed={seed}&data=overlap"
    trace, (picture,) = why_pictures(link, "sum")
    machine = SVC(kernel="linear", tol=1e-9).fit(trace.X, trace.y)
    arrows = picture.drawn("fill", "positive") + picture.drawn("fill", "negative")
    drawn = np.array([corners[0] - corners[3:5].mean(axis=0) for corners in arrows])
    wanted = machine.dual_coef_.T * machine.support_vectors_
    visible = wanted[np.linalg.norm(wanted, axis=1) * picture.view["scale"] > 1]
    assert_allclose(np.sort(drawn, axis=0), np.sort(visible, axis=0), atol=1e-3)
    assert_allclose(picture.drawn("fill", "ink")[0][0], machine.coef_[0], atol=1e-3)

    _, (start, end) = why_pictures(link, "kkt", [0, trace.steps])
    bound = np.isclose(np.abs(machine.dual_coef_), 1).sum()
    counts = [end.said(case)[-1] for case in ("outside", "its edge", "inside it")]
    assert counts == [16 - len(wanted), len(wanted) - bound, bound] and "optimum" in end.text
    assert start.said("Not yet")[0] > 0
    blue = end.drawn("markers", "positive")[0]
    assert_allclose(blue[:, 0], machine.decision_function(trace.X[trace.y > 0]), atol=1e-3)


def solved_step(trace, t):
    """The problem that defines the step, handed to SLSQP: w′, and the nearest w with m = 1."""
    learner, size = trace.learner, trace.X.shape[1] + trace.options.moves_bias
    pull = (augment(trace.X) * trace.y[:, None])[trace.order[t]]
    w, m = trace.weights[t], trace.weights[t] @ pull
    metric = np.linalg.inv(trace.covariances[t] if learner.is_gaussian else np.eye(len(w)))
    price = {
        "pa": lambda left: 1e4 * left,
        "pa1": lambda left: learner.C * left,
        "pa2": lambda left: learner.C * left**2,
        "arow": lambda left: left**2 / (2 * learner.r),
    }[learner.key]

    def solve(price):
        def cost(z):
            return z[:-1] @ metric[:size, :size] @ z[:-1] / 2 + price(z[-1])

        enough = {"type": "ineq", "fun": lambda z: m + z[:-1] @ pull[:size] + z[-1] - 1}
        free = [(None, None)] * size + [(0, None if price(1) < 1e3 else 0)]
        return minimize(cost, np.zeros(size + 1), bounds=free, constraints=enough, tol=1e-14).x[:-1]

    return solve(price), solve(lambda left: 1e4 * left), pull[:size], m


@pytest.mark.parametrize("algo", ["pa", "pa1", "pa2", "arow"])
@pytest.mark.parametrize(
    "data",
    ["bias=0", "bias=1", "learn_bias=0&b=0.5", "data=iris&all_features=1&standardise=1"],
)
def test_the_ball_touches_where_a_solver_says_with_or_without_a_bias(algo, data):
    link = f"algo={algo}&{data}&passes=1" + "&data=overlap&n=20" * ("iris" not in data)
    steps = np.flatnonzero(from_link(link).run().updated)[:8] + 1
    trace, pictures = why_pictures(link, "projection", steps.tolist())
    if algo == "arow" and "iris" in data:
        assert all("at most two features" in each.text and not each.groups for each in pictures)
        return
    for picture, step in zip(pictures, steps, strict=True):
        change, nearest, pull, m = solved_step(trace, step - 1)
        (after,), (before,) = picture.drawn("markers", "ink")
        ((touch,),), (edge,) = picture.drawn("markers", "accent"), picture.drawn("line", "update")
        lengths = np.linalg.norm([after - before, touch - before], axis=1)
        assert_allclose(lengths, np.linalg.norm([change, nearest], axis=1), rtol=1e-3)
        if len(change) == 2:
            assert_allclose([before, after], trace.weights[step - 1 : step + 1, :2], atol=1e-9)
        # The edge gives the signed score of every place in the picture.
        normal = (edge[1] - edge[0]) @ [[0, 1], [-1, 0]]
        slope = normal * (1 - m) / (normal @ (edge[0] - before))
        assert_allclose(m + (after - before) @ slope, m + change @ pull, atol=1e-3)
        (ball,) = picture.drawn("line", "accent")
        assert_allclose((m + (ball - before) @ slope).max(), 1)
        if "%" in picture.text:
            assert_allclose(picture.said("%")[-1], 100 * change @ pull / (1 - m), atol=0.11)


def test_the_losses_are_scikit_learns_and_each_pull_is_minus_a_slope():
    def losses(m):
        logistic = log_loss([1], [1 / (1 + np.exp(-m))], labels=[0, 1])
        hinges = [hinge_loss([1, -1], [s, -s]) for s in (m + 1, m)]
        return np.array([m < 0, *hinges, logistic, (1 - m) ** 2 / 2])

    trace, pictures = why_pictures("algo=svm&data=overlap&n=30&passes=1", "slopes", range(2, 31))
    for t, picture in enumerate(pictures, start=1):
        m = trace.sample_scores[t] * trace.y[trace.order[t]]
        pulls = (losses(m - 1e-6) - losses(m + 1e-6)) / 2e-6
        assert_allclose(picture.said("hinge:")[2:], pulls, **WRITTEN | {"atol": 1e-6})
    for k, colour in enumerate(["muted", "run3", "accent", "class4", "class3"]):
        (curve,) = picture.drawn("line", colour)
        low = curve[(curve[:, 1] < 4) & (np.abs(curve[:, 0]) > 1e-6)][::5]
        assert_allclose(low[:, 1], [losses(m)[k] for m in low[:, 0]], atol=1e-9)
    (blue,), signed = picture.drawn("markers", "positive"), trace.scores(trace.X[trace.y > 0])
    assert_allclose(blue, [[m, losses(m)[2]] for m in signed], atol=1e-9)


MAPS = {
    "features=bowl": lambda a, b: [a, b, a * a + b * b],
    "features=saddle": lambda a, b: [a, b, a * b],
    "features=trough&standardise=1": lambda a, b: [a, b, a * a],
    "features=cone": lambda a, b: [a * a, b * b, 2**0.5 * a * b],
    "features=raw": lambda a, b: [a, b, 1 + 0 * a],
}


@pytest.mark.parametrize("lift", MAPS)
@pytest.mark.parametrize("seed", range(3))
def test_the_plane_cuts_the_surface_where_the_score_is_0(lift, seed):
    link = f"algo=pa1&data={['rings', 'xor', 'moons'][seed]}&seed={seed}&n=40&{lift}"
    turn = np.random.RandomState(seed).uniform([-180, 0], [180, 80]).tolist()
    trace, (picture,) = why_pictures(link, "lift", turn=turn)
    flat, solid, w = from_link(link).flat.points.X, picture.solid, trace.weights[-1]
    w = np.append(w, 0) if len(w) == 3 else w
    assert_allclose(picture.places, np.column_stack(MAPS[lift](*flat.T)), atol=1e-12)
    assert_allclose(augment(np.array(solid["wall"])) @ w, 0, atol=1e-9)
    cut = np.vstack(solid["cut"]["above"])
    assert np.abs(augment(cut) @ w).max() < 0.02 * np.abs(augment(picture.places) @ w).max()
    if lift != "features=cone":
        assert_allclose(cut, np.column_stack(MAPS[lift](*cut.T[:2])), atol=1e-9)
        assert picture.said("wrong side")[0] == (trace.y * trace.scores(trace.X) < 0).sum()

    # The eye looks along the direction that the picture flattens; the wall hides what is behind.
    rows = np.array([solid["right"], solid["down"]])
    assert_allclose(rows @ solid["eye"], 0, atol=1e-9)
    assert solid["eye"][2] >= 0
    pixels = (picture.places - solid["middle"]) @ rows.T + solid["origin"]
    shapes = picture.groups["standing"]
    wall = next(k for k, shape in enumerate(shapes) if shape["kind"] == "fill")
    is_near = augment(picture.places) @ w * (w[:3] @ solid["eye"]) > 0
    for some, rows_of in ((shapes[:wall], ~is_near), (shapes[wall:], is_near)):
        at = np.reshape([value for shape in some for value in shape.get("at", [])], (-1, 2))
        assert_allclose(np.sort(at, axis=0), np.sort(pixels[rows_of], axis=0))


@pytest.mark.parametrize("lift", list(MAPS)[:4])
def test_the_playgrounds_curve_is_the_lifted_boundary(lift):
    drawn = Drawn(f"algo=svm&data=rings&{lift}", 180)
    assert_allclose(drawn.places, drawn.experiment.flat.points.X)
    probes = drawn.probes()
    scores = drawn.trace.scores(np.column_stack(MAPS[lift](*probes.T)))
    is_blue, is_clear = drawn.covers(drawn.shapes("regions", "fill")[0], probes), abs(scores) > 0.02
    assert (is_blue == (scores > 0))[is_clear].all() and 0 < is_blue.mean() < 1


@pytest.mark.parametrize(("gamma", "coef0"), [(1, 0), (0.5, 0), (0.5, 1), (2, 0.3)])
def test_the_kernel_is_the_inner_product_of_the_lifted_points(gamma, coef0):
    link = f"algo=kernel_pa&kernel=poly&gamma={gamma}&coef0={coef0}&data=rings&n=20&passes=1"
    trace, pictures = why_pictures(link, "lift", range(21))
    gram = polynomial_kernel(trace.X, degree=2, gamma=gamma, coef0=coef0)
    for picture in pictures:
        i, j = picture.said("Points")[:2].astype(int) - 1
        *features, product = picture.said("φ(x)·φ(z)")
        assert_allclose([picture.said("k(x, z)")[-1], product], gram[i, j], rtol=6e-4)
        assert_allclose(np.dot(*np.split(np.array(features), 2)), product, rtol=0.01, atol=0.03)
    assert bool(picture.groups) == (coef0 == 0)
    if not coef0:
        assert_allclose(picture.places @ picture.places.T, gram, atol=1e-9)
        scores = augment(np.array(picture.solid["wall"]))
        w = np.linalg.lstsq(augment(picture.places), trace.scores(trace.X))[0]
        assert_allclose(scores @ w, 0, atol=1e-6)


@pytest.mark.parametrize("seed", range(30))
def test_no_line_beats_the_best_fixed_one(seed):
    """On a coarse grid, so that many points are repeated or in line."""
    random = np.random.RandomState(seed)
    X, y = random.randint(-2, 3, (8, 2)) / 10, random.choice([-1.0, 1.0], 8)
    pulls = augment(X) * y[:, None]

    def is_separable(rows):
        free = (None, None)
        return linprog(np.zeros(3), -pulls[list(rows)], -np.ones(len(rows)), bounds=free).success

    right = int((pulls @ best_fixed_line(Points(X, y)) > 0).sum())
    assert not any(map(is_separable, combinations(range(8), right + 1)))


@pytest.mark.parametrize("algo", ["pa", "averaged", "voted", "arow", "kernel_perceptron"])
def test_a_stream_is_judged_by_what_predicts_before_each_sample_is_learnt(algo):
    link = f"algo={algo}&data=drift&n=130&sudden=1"
    trace, (picture,) = why_pictures(link, "stream")
    assert trace.order.tolist() == list(range(130))
    said = [trace.predicted(trace.scores(x, t))[0] for t, x in enumerate(trace.X)]
    wrong = np.array(said) != trace.y
    (curve,) = picture.drawn("line", "run0")
    assert_allclose(curve[:, 1], [wrong[max(0, t - 40) : t].sum() for t in range(1, 131)], 0, 1e-9)
    fixed = trace.y * (augment(trace.X) @ best_fixed_line(Points.of(trace))) < 0
    assert picture.said("fixed line:").tolist() == [wrong.sum(), fixed.sum()]


def test_a_stream_shows_only_what_has_come_with_the_old_points_fainter():
    drawn = Drawn("algo=pa&data=drift&n=200", 150)
    shapes = drawn.shapes("points", "markers")
    strengths = sum(shape["opacity"] * drawn.marked(shape) for shape in shapes)
    assert not strengths[150:].any() and not strengths[:50].any() and strengths[149] == 1
    assert (np.diff(strengths[:150]) >= 0).all()
    truth = drawn.experiment.source.boundaries()
    assert ((truth * augment(drawn.trace.X)).sum(axis=1) * drawn.trace.y > 0).all()
    assert_allclose(drawn.corners(*drawn.shapes("truth", "line")) @ truth[149, :2], 0, atol=1e-9)


@pytest.mark.parametrize(
    ("link", "key", "reason"),
    [
        ("algo=smo&kernel=linear&C=inf&data=xor&n=12", "hulls", "hulls overlap"),
        ("algo=smo&kernel=linear&C=inf&data=xor&n=12", "kkt", "no optimum"),
        ("algo=smo&kernel=linear&data=own&points=1_0_1~-1_0_1~0_1_-1~0_-1_-1", "hulls", "w = 0"),
        ("algo=smo&kernel=linear&C=inf&data=own&points=1_1_1~2_2_-1~3_3_-1", "hulls", "bisects"),
        ("algo=perceptron&w1=1", "proof", "starts from w = 0"),
        ("algo=perceptron&data=own&points=0_0_1~0_0_-1&bias=0", "proof", "cannot move"),
        ("algo=perceptron&data=own&points=1_1_1", "lift", "no plane while w is 0"),
        ("algo=pa&data=own&points=0_0_1&bias=0", "projection", "no w can change"),
        ("algo=svm", "sum", "is not a sum"),
        ("algo=softmax", "slopes", "two classes"),
    ],
)
def test_where_a_why_picture_fails_it_says_why(link, key, reason):
    assert reason in why_pictures(link, key)[1][0].text


EVERYTHING = f"""(() => {{
  const {{ stage }} = load("picture/figure.js").staged(show);
  const {{ WHY_PICTURES, drawWhy }} = load("picture/why/index.js");
  return Object.keys(WHY_PICTURES).flatMap((key) => [0, 1, 1e9].map((step) => {{
    stage.timeline.seek(step);
    const {{ groups, words }} = drawWhy(key, stage, {AREA}, 16);
    const shapes = groups.flatMap((group) => group.shapes);
    const pixels = shapes.flatMap((shape) => shape.paths?.flat() ?? [...shape.at]);
    const text = [...words, ...shapes.map((shape) => shape.text ?? "")].join("");
    return {{ key, text, finite: pixels.every(Number.isFinite) }};
  }}));
}})()"""
AWKWARD = ["1_1_1", "0_0_1~0_0_-1", "1_1_1~2_2_1~3_3_-1", "1_1~2_-1", "1_2_3_1~1_2_4_-1"]


@pytest.mark.parametrize("algo", [*EVERY_LEARNER, "smo&kernel=linear"])
def test_every_learner_on_awkward_points_gets_a_picture_or_a_sentence(algo):
    seed = sum(algo.encode())
    for data in (f"own&points={AWKWARD[seed % 5]}", "drift&n=9&features=bowl"):
        try:
            show = linked_subject(f"algo={algo}&data={data}").show()
        except InputError:
            continue
        found = evaluate(show, EVERYTHING)
        assert {each["key"] for each in found} == {*WHY_PICTURES, "losses"}
        for each in found:
            broken = any(mark in each["text"] for mark in ("NaN", "undefined", "–", "why."))
            assert each["finite"] and each["text"] and not broken, json.dumps(each)
