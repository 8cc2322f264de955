"""Checks that run over the whole registry."""

import re
from types import SimpleNamespace

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from learners import EVERY_LEARNER, LEARNERS, MULTICLASS, measure, train
from learners.workings import PLACEHOLDER
from tests.samples import clouds, two_clouds, with_one

every_learner = pytest.mark.parametrize("key", LEARNERS)
ONLINE = [key for key, learner in LEARNERS.items() if learner.is_online]
STEPPING = [key for key, learner in EVERY_LEARNER.items() if not learner().is_solver]
STARTABLE = [key for key, learner in EVERY_LEARNER.items() if learner.takes_initial]


def samples_for(key, n=24, d=2, **settings):
    return clouds(n, d, 3 if key in MULTICLASS else None, **settings)


def start_for(key, d=2):
    """No weight is 0, and each class has a bias of its own."""
    start = np.random.RandomState(0).uniform(-0.5, 0.5, (3, d + 1))
    return start if key in MULTICLASS else start[0]


def close(a, b):
    return np.allclose(a, b, atol=1e-9)


def errors_of(w, trace):
    return np.sum((with_one(trace.X) @ w >= 0) != (trace.y > 0))


def pull_of_mistakes(s):
    wrong = s.trace.predicted(s.trace.scores(s.trace.X, s.t)) != s.trace.y
    return s.trace.y[wrong] @ with_one(s.trace.X)[wrong]


def total_vote(s, step):
    return step * s.trace.scores(s.trace.X, step)


# What holds after an update: m and m2 are the margins before and after, v and v2 the variances.
INVARIANTS = {
    "perceptron": lambda s: close(s.m2, s.m + s.eta * s.q),
    "averaged": lambda s: close((s.t + 1) * s.w2, s.trace.iterates[1 : s.t + 2].sum(axis=0)),
    "voted": lambda s: close(
        total_vote(s, s.t + 1) - total_vote(s, s.t),
        np.sign(with_one(s.trace.X) @ s.trace.iterates[s.t + 1]),
    ),
    "pocket": lambda s: (
        errors_of(s.w2, s.trace) == min(errors_of(w, s.trace) for w in s.trace.iterates[: s.t + 2])
    ),
    **dict.fromkeys(
        ["logistic_gd", "logistic_newton"],
        lambda s: np.diff(measure(s.trace)["objective"])[s.t] <= 1e-15,
    ),
    "batch_perceptron": lambda s: close(s.w2 - s.w, s.eta * pull_of_mistakes(s)),
    "adaline": lambda s: close(1 - s.m2, (1 - s.m) * (1 - s.eta * s.q)),
    "pegasos": lambda s: close((s.t + 1) * s.m2, s.t * s.m + s.q / s.alpha),
    "uneven": lambda s: close(s.m2, s.m + s.eta * s.q),
    "svm": lambda s: close(s.m2, (1 - s.eta * s.alpha) * s.m + s.eta * s.q),
    "fobos_l1": lambda s: (s.w2 * (s.w + s.eta * s.y * s.x) >= 0).all(),
    "fobos_l2": lambda s: close(s.m2 * (1 + s.eta * s.alpha), s.m + s.eta * s.q),
    "logistic": lambda s: close(s.m2, s.m + s.eta * s.q / (1 + np.exp(s.m))),
    "pa": lambda s: close(s.m2, 1),
    "pa1": lambda s: close(s.m2, min(1, s.m + s.C * s.q)),
    "pa2": lambda s: close(1 - s.m2, (1 - s.m) / (1 + 2 * s.C * s.q)),
    "mira": lambda s: s.t == 0 or (close(s.m2, min(0, s.m + s.q)) and s.w2 @ s.w2 <= s.w @ s.w),
    "alma": lambda s: s.w2 @ s.w2 <= 1 + 1e-12 and s.m2 > s.m,
    "cw": lambda s: close(s.m2, s.phi * s.v2**0.5),
    "cw_var": lambda s: close(s.m2, s.phi * s.v2),
    "arow": lambda s: close([1 - s.m2, s.v2], np.array([1 - s.m, s.v]) * s.r / (s.v + s.r)),
    "scw1": lambda s: (
        close(s.m2, s.phi * s.v2**0.5) or (s.size == s.C and s.m2 < s.phi * s.v2**0.5)
    ),
    "scw2": lambda s: close(s.phi * s.v2**0.5 - s.m2, s.size / (2 * s.C)),
    "kernel_perceptron": lambda s: close(s.m2, s.m + 2),
    "kernel_pa": lambda s: close(s.m2, min(1, s.m + 2 * s.C)),
    "smo": lambda s: close(s.trace.alphas_at(np.array([s.t + 1])) @ s.trace.y, 0),
}


@every_learner
@pytest.mark.parametrize(("d", "seed"), [(2, 0), (2, 1), (2, 2), (1, 0), (3, 0), (30, 0)])
def test_the_invariant_holds_after_each_update(key, d, seed):
    X, y = two_clouds(40, apart=0.7, seed=seed) if d == 2 else clouds(12, d, seed=seed)
    trace = train(LEARNERS[key](), X, y, passes=1 if key in ONLINE else 5)
    assert trace.weights is None or trace.weights.shape == (trace.steps + 1, d + 1)
    assert trace.updated.any()
    for t in np.flatnonzero(trace.updated):
        i = trace.order[t]
        x = with_one(X)[i]
        s = SimpleNamespace(trace=trace, t=t, x=x, y=y[i], q=x @ x, **trace.learner.values)
        s.m, s.m2 = (y[i] * trace.scores(X[i], step)[0] for step in (t, t + 1))
        s.size, s.phi = trace.step_sizes[t], trace.learner.band.positive
        if trace.weights is not None:
            s.w, s.w2 = trace.weights[t : t + 2]
        if trace.covariances is not None:
            before, after = trace.covariances[t : t + 2]
            s.v, s.v2 = x @ before @ x, x @ after @ x
            assert np.linalg.eigvalsh(after).min() > 0
            assert np.linalg.eigvalsh(before - after).min() > -1e-12
        assert INVARIANTS[key](s), f"step {t + 1}"


@pytest.mark.parametrize("key", MULTICLASS)
@pytest.mark.parametrize("d", [1, 3, 30])
def test_a_multi_class_step_helps_the_right_class_at_the_cost_of_the_others(key, d):
    X, y = clouds(24, d, classes=4)
    trace = train(MULTICLASS[key](), X, y)
    assert trace.weights.shape == (25, 4, d + 1) and trace.scores(X).shape == (24, 4)
    assert close(trace.weights.sum(axis=1), 0) and trace.updated.any()
    for t, x in enumerate(with_one(X)):
        before, after = trace.weights[t : t + 2] @ x
        assert close(trace.sample_scores[t], before)
        assert np.flatnonzero(after > before).tolist() == [y[t]] * int(trace.updated[t])
        assert key in ("softmax", "multi_svm") or trace.updated[t] == trace.mistakes[t]


@pytest.mark.parametrize("key", EVERY_LEARNER)
def test_features_that_are_always_0_change_nothing(key):
    X, y = samples_for(key)
    wide = np.column_stack([np.zeros((len(y), 14)), X, np.zeros((len(y), 14))])
    narrow_run, wide_run = (train(EVERY_LEARNER[key](), each, y, passes=2) for each in (X, wide))
    assert_allclose(wide_run.scores(wide), narrow_run.scores(X), atol=1e-5)
    if key != "smo":  # where rounding may choose another pair
        assert_array_equal(wide_run.updated, narrow_run.updated)
        curves = measure(wide_run)
        for name, expected in measure(narrow_run).series.items():
            assert name == "gap" or np.allclose(curves[name], expected, equal_nan=True), name


@pytest.mark.parametrize("key", [key for key in STEPPING if key in LEARNERS])
@pytest.mark.parametrize("d", [1, 3])
def test_a_tie_that_predicts_minus_1_mirrors_one_that_predicts_plus_1(key, d):
    X, y = clouds(16, d)
    X = np.round(X)  # a grid is full of ties
    runs = [
        train(LEARNERS[key](), X, sign * y, tie=tie, passes=2, explain=True)
        for sign, tie in ((1, "positive"), (-1, "negative"))
    ]
    assert_array_equal(runs[0].updated, runs[1].updated)
    assert_array_equal(runs[0].mistakes, runs[1].mistakes)
    assert_allclose(runs[0].scores(X), -runs[1].scores(X), atol=1e-12)
    first, second = (measure(run, (X, run.y)) for run in runs)
    assert_array_equal(first["held_out"], second["held_out"])
    assert_allclose(first["recall_positive"], second["recall_negative"])
    assert (first["recall_positive"][0], second["recall_positive"][0]) == (1, 0)
    if key in ONLINE:
        said = [run.workings.values["prediction"] for run in runs]
        assert_array_equal(said[0], -said[1])


@pytest.mark.parametrize("key", STARTABLE)
@pytest.mark.parametrize("d", [1, 2, 30])
def test_a_held_bias_never_moves_and_counts_in_every_score(key, d):
    (X, y), start = samples_for(key, d=d), start_for(key, d)
    trace = train(EVERY_LEARNER[key](), X, y, passes=2, initial=start, learn_bias=False)
    for states in (each for each in (trace.weights, trace.iterates) if each is not None):
        assert_array_equal(states[0], start)
        assert (states[..., -1] == start[..., -1]).all()
    assert (states != start).any()
    if trace.sample_scores is not None:
        expected = np.einsum("t...j,tj->t...", states[:-1], with_one(X)[trace.order])
        assert_allclose(trace.sample_scores, expected, atol=1e-12)


@pytest.mark.parametrize("key", STARTABLE)
def test_a_zero_x_that_a_held_bias_gets_wrong_does_no_harm(key):
    start = [[1, 1], [1, -1]] if key in MULTICLASS else [1, -1]
    trace = train(EVERY_LEARNER[key](), [[0]], [1], initial=start, learn_bias=False)
    assert trace.status in ("converged", "pass_limit") and np.isfinite(trace.scores([[1]])).all()


@pytest.mark.parametrize("key", STEPPING)
def test_a_bias_held_at_0_is_no_bias(key):
    X, y = samples_for(key, d=3)
    held, none = (
        train(EVERY_LEARNER[key](), X, y, **{off: False}) for off in ("learn_bias", "bias")
    )
    assert_array_equal(held.scores(X), none.scores(X))


@pytest.mark.parametrize("key", ["pa", "cw", "cw_var"])
@pytest.mark.parametrize("d", [1, 2, 30])
def test_an_exact_rule_reaches_its_target_under_a_held_bias(key, d):
    X, y = clouds(6, d)
    trace = train(LEARNERS[key](), X, y, initial=start_for(key, d), learn_bias=False)
    assert trace.updated.any()
    for t in np.flatnonzero(trace.updated):
        target = trace.targets_at(np.array([t + 1]))[0, t]
        assert y[t] * trace.scores(X[t], t + 1)[0] == pytest.approx(target)


@pytest.mark.parametrize("key", EVERY_LEARNER)
def test_the_same_seed_gives_the_same_trace_and_inputs_stay_untouched(key):
    X, y = samples_for(key)
    X.flags.writeable = y.flags.writeable = False
    learner = EVERY_LEARNER[key]()
    state = dict(vars(learner))
    first = train(learner, X, y, passes=2, shuffle=True, seed=5)
    second = train(learner, X, y, passes=2, shuffle=True, seed=5, explain=True)
    assert vars(learner) == state
    assert_array_equal(first.order, second.order)
    assert_array_equal(first.scores(X), second.scores(X))


def evaluate(text, values):
    """Work out a line of the arithmetic as a student would, from the text that is shown."""
    text = re.sub(r"\|(\{\w+\})\|", r"abs(\1)", text)
    text = PLACEHOLDER.sub(
        lambda found: f"values['{found[1]}']" + (f".flat[{found[2]}]" if found[2] else ""), text
    )
    text = re.sub(r"ᵀ·(.*)·", r"@\1@", text)
    for sign, python in {"·": "*", "⊙": "*", "−": "-", "²": "**2", "⁴": "**4", "√": "sqrt"}.items():
        text = text.replace(sign, python)
    functions = {"max": np.maximum, "sqrt": np.sqrt, "ln": np.log, "exp": np.exp, "sign": np.sign}
    functions |= {"σ": lambda z: 1 / (1 + np.exp(-z)), "Σ": np.sum}
    return eval(re.sub(r"Σ(values\S+)", r"Σ(\1)", text), functions, {"values": values})


def check_arithmetic(trace):
    workings = trace.workings
    assert workings.lines == trace.learner.arithmetic()
    for t in range(trace.steps):
        values = workings.constants | {name: rows[t] for name, rows in workings.values.items()}
        checked = set()
        for line in workings.lines:
            names = [name for name, _ in PLACEHOLDER.findall(line.text)]
            if line.when == ("stays" if trace.updated[t] else "moves"):
                continue
            if any(np.isnan(values[name]).any() for name in names):
                continue
            *_, numbers, result = ["", *line.text.split(",   ")[-1].split(" = ")]
            if "{" in numbers and "…" not in numbers:
                assert_allclose(evaluate(numbers, values), evaluate(result, values), atol=1e-9)
            checked.add(line.topic)
        only_shrinks = trace.learner.family == "gradient" and not trace.updated[t]
        assert "step" in checked or trace.learner.descends or only_shrinks
        if trace.learner.is_multiclass and not trace.updated[t]:
            continue
        assert checked & {"weights", "coefficient", "pulled"}
        check_result(trace, t, values)


def check_result(trace, t, values):
    """The weights on screen are the recorded ones, but for 0 in place of a held bias."""

    def seen(states):
        w = states[t + 1].copy()
        w[..., -1] *= trace.options.moves_bias
        return w

    if "w_next" in values:
        trained = trace.weights if trace.iterates is None else trace.iterates
        assert_array_equal(values["w_next"], seen(trained))
    for name in values.keys() & {"mean_next", "pocket_next"}:
        assert_array_equal(values[name], seen(trace.weights))
    if "w_y_next" in values:
        rows = [int(values["y"]), int(values["prediction"])]
        assert_array_equal([values["w_y_next"], values["w_p_next"]], seen(trace.weights)[rows])


@pytest.mark.parametrize(
    ("key", "params", "bias"),
    [(key, {}, True) for key in EVERY_LEARNER]
    + [(key, {}, False) for key in STEPPING]
    + [
        (key, {name: value}, True)
        for name, value in (("shrink_bias", False), ("decay", "sqrt"), ("decay", "linear"))
        for key in ONLINE
        if name in LEARNERS[key].params
    ]
    + [("pegasos", {"project": True}, True), ("multi_mira", {"C": 0.1}, True)],
)
def test_the_arithmetic_on_screen_gives_the_next_weights(key, params, bias):
    X, y = samples_for(key) if key in MULTICLASS else two_clouds(30, apart=0.9, seed=1)
    check_arithmetic(train(EVERY_LEARNER[key](**params), X, y, bias=bias, explain=True))


@pytest.mark.parametrize(
    ("key", "d", "held"),
    [(key, d, False) for key in EVERY_LEARNER for d in (1, 3, 30)]
    + [(key, 2, True) for key in STEPPING],
)
def test_the_arithmetic_holds_for_any_number_of_features_and_a_held_bias(key, d, held):
    X, y = samples_for(key, 6, d)
    start = start_for(key, d) if key in STARTABLE else None
    options = {"initial": start, "learn_bias": not held, "explain": True}
    trace = train(EVERY_LEARNER[key](), X, y, **options)
    check_arithmetic(trace)
    assert max(len(line.text) for line in trace.workings.lines) < 140


@pytest.mark.parametrize(
    ("key", "text"),
    [
        ("pa", "w·x = {w[0]}·{x[0]} + {w[1]}·{x[1]} + {w[2]}·{x[2]} + … + {w[6]}·{x[6]} + {w[7]}"),
        (
            "softmax",
            "{w[16]}·{x[0]} + {w[17]}·{x[1]} + {w[18]}·{x[2]} + … + {w[22]}·{x[6]} + {w[23]}",
        ),
    ],
)
def test_a_long_sum_keeps_its_first_and_last_terms(key, text):
    trace = train(EVERY_LEARNER[key](), *samples_for(key, d=7), explain=True)
    assert text in [line.text for line in trace.workings.lines if line.topic == "score"][-1]


@pytest.mark.parametrize("key", EVERY_LEARNER)
def test_the_lit_lines_are_those_that_ran(key):
    trace = train(EVERY_LEARNER[key](), *samples_for(key), explain=True)
    source, paths = trace.workings.source, trace.workings.paths
    assert source[0].startswith("def update") and len(source) <= 13
    for updated, path in zip(trace.updated, trace.workings.path_of_step, strict=True):
        last = source[paths[path][-1]].strip()
        assert last.startswith("return")
        assert (
            last in ("return step", "return tau", "return float(taus[y])")
            or last.startswith("return 0.0") != updated
        )


def awkward(name):
    random = np.random.RandomState(0)
    X, y = random.randn(100, 2), random.choice([-1, 1], 100)
    return {
        "random labels": (X, y),
        "opposite duplicates": (np.tile(X[:1], (100, 1)), np.resize([1, -1], 100)),
        "zero vector": (X * (np.arange(100) % 3 > 0)[:, None], y),
        "tiny": (X * 1e-6, y),
        "huge": (X * 1e6, y),
    }[name]


@every_learner
@pytest.mark.parametrize(
    "name", ["random labels", "opposite duplicates", "zero vector", "tiny", "huge"]
)
def test_awkward_data_stays_finite(key, name):
    X, y = awkward(name)
    learner = LEARNERS[key]()
    bias = name != "zero vector" or learner.is_solver
    # A covariance shrinks at every update, so its trouble takes many thousands of steps to come.
    passes = 200 if learner.is_gaussian and name != "tiny" else 10
    trace = train(learner, X, y, passes=passes, shuffle=True, bias=bias)
    curves = measure(trace, steps=np.linspace(0, trace.steps, 20).astype(int))
    assert np.isfinite(trace.scores(X)).all() and np.isfinite(curves["objective"]).all()
    if learner.is_gaussian and name not in ("tiny", "huge"):
        assert np.abs(trace.weights).max() < 20


@pytest.mark.parametrize("key", MULTICLASS)
@pytest.mark.parametrize("name", ["opposite duplicates", "zero vector", "tiny", "huge"])
def test_many_classes_stay_finite_too(key, name):
    X = awkward(name)[0]
    trace = train(MULTICLASS[key](), X, np.arange(100) % 3, passes=5, bias=name != "zero vector")
    assert np.isfinite(trace.scores(X)).all() and np.isfinite(measure(trace)["objective"]).all()


@pytest.mark.parametrize("key", ["kernel_perceptron", "kernel_pa", "smo"])
@pytest.mark.parametrize("kernel", ["linear", "poly"])
@pytest.mark.parametrize("name", ["opposite duplicates", "tiny", "huge"])
def test_the_other_kernels_stay_finite_too(key, kernel, name):
    X, y = awkward(name)
    trace = train(LEARNERS[key](kernel=kernel), X, y, passes=10, max_steps=3000)
    assert np.isfinite(trace.scores(X)).all()


@pytest.mark.parametrize("key", ONLINE)
@pytest.mark.parametrize("n", [1, 5])
def test_one_point_or_one_class_is_enough(key, n):
    X = two_clouds(n)[0] + 3
    assert (train(LEARNERS[key](), X, -np.ones(n), passes=3).scores(X) < 0).all()


@every_learner
def test_curves_match_a_naive_count(key):
    X, y = two_clouds(30, apart=0.8)
    held_out = two_clouds(50, apart=0.8, seed=9)
    trace = train(LEARNERS[key](), X, y, passes=2)
    curves = measure(trace, held_out)
    assert_array_equal(curves.steps, np.arange(trace.steps + 1))
    for step in range(0, trace.steps + 1, 7):
        said = np.where(trace.scores(held_out[0], step) >= 0, 1, -1)
        assert curves["error"][step] == np.mean(np.where(trace.scores(X, step) >= 0, 1, -1) != y)
        assert curves["held_out"][step] == np.mean(said != held_out[1])
        assert curves["recall_positive"][step] == np.mean(said[held_out[1] > 0] == 1)
        assert curves["support"][step] == trace.ringed(step).sum()


@pytest.mark.parametrize("key", MULTICLASS)
@pytest.mark.parametrize("holds_out", [False, True])
def test_multi_class_curves_match_a_naive_count(key, holds_out):
    X, y = clouds(30, 3, classes=4)
    judged, truth = (X[y != 1] + 0.3, y[y != 1]) if holds_out else (X, y)  # a class may be absent
    trace = train(MULTICLASS[key](), X, y, passes=2)
    curves = measure(trace, (judged, truth) if holds_out else None)
    assert curves.confusion.shape == (61, 4, 4) and ("held_out" in curves.series) == holds_out
    for step in range(0, 61, 5):
        scores = with_one(X) @ trace.weights[step].T
        said = (with_one(judged) @ trace.weights[step].T).argmax(axis=1)
        counts = [[np.sum((truth == i) & (said == j)) for j in range(4)] for i in range(4)]
        assert curves.confusion[step].tolist() == counts
        assert curves["error"][step] == np.mean(scores.argmax(axis=1) != y)
        assert curves["held_out" if holds_out else "error"][step] == np.mean(said != truth)
        balanced = np.mean([np.mean(said[truth == k] != k) for k in set(truth)])
        assert curves["balanced"][step] == pytest.approx(balanced)
        top = np.log(np.exp(scores).sum(axis=1)) if key == "softmax" else scores.max(axis=1)
        own = scores[range(30), y]
        if key == "multi_svm":
            top = own + np.maximum(0, 1 + scores - own[:, None]).sum(axis=1) - 1
        assert curves["objective"][step] == pytest.approx(np.mean(top - own))
        leads = [row[k] - np.delete(row, k).max() for row, k in zip(scores, y, strict=True)]
        assert close(trace.signed(trace.scores(X, step), trace.y), leads)
