import numpy as np
import pytest

from marginlab import DataError, from_link
from marginlab.checking import judging
from marginlab.checking.table import judged_table
from marginlab.checking.wording import changes

POINTS = "data=own&shuffle=0&passes=2&points=1_2_1~2_-1_-1~-1_1_-1~3_3_1~0_-2_-1"
PA = from_link(f"{POINTS}&algo=pa")
RIGHT = PA.run().weights


def printed(rows, cell="{:.4f}", joint=" ", line="{cells}"):
    return "\n".join(
        line.format(t=t, cells=joint.join(map(cell.format, w))) for t, w in enumerate(rows, 1)
    )


@pytest.mark.parametrize(
    "pasted",
    [
        printed(RIGHT[1:]),
        printed(RIGHT, "{:.2f}", "\t"),
        "Run 1\n\nstep,w1,w2,b\r\n"
        + printed(RIGHT[1:], "{:.6g}", ",", "{t},{cells}")
        + "\n\nDone: 4 updates",
        printed(RIGHT[1:], joint=";").replace(".", ","),
        printed(RIGHT[1:], "{:.3E}", ", ", "Step {t}: w = [{cells}]").replace("-", "−"),
        printed(RIGHT[1:], line="[1] {cells}"),
        "\n".join(f"w[0]={a:.5f} w[1]={b:.5f} b={c:.5f}" for a, b, c in RIGHT[1:]),
        "\n".join(map(str, RIGHT[1:])),
        printed(RIGHT[1:][PA.run().updated]),
        printed(RIGHT[5::5]),
        "Run on 2027-01-15\nstep b w1 w2 loss\n"
        + printed(np.roll(RIGHT[1:], 1, 1), line="{t} {cells} 9"),
    ],
)
def test_right_weights_pass_as_programs_print_them(pasted):
    verdict = judged_table(PA, pasted)
    assert verdict.difference is None and verdict.is_whole


PRINTOUTS = [
    "Epoch {t}: w=[{a:.4f}, {b:.4f}] b={c:.4f} errors=3",
    "errors: 3, bias: {c:.3f}, weights: [{a:.3f} {b:.3f}], lr=0.1",
    "w = [{a:.4f} {b:.4f}]\nb = {c:.4f}\n",
    "--- step {t} ---\nx = [1, 2, 1], y = -1\nBias: {c:.4f}\nWeights: {a:.4f}, {b:.4f}\nloss 0.5",
    "t={t} x=(3, 3) w·x + b = 7 old w = [9, 9] Δw = [1, 1] new w = [{a}, {b}] new b = {c}",
    "w: [9, 9] -> [{a}, {b}], b: 9 -> {c} (2 mistakes)",
    "w=[9, 9] b=9 => w=[{a}, {b}] b={c}",
    '{{"step": {t}, "w": [{a}, {b}], "b": {c}, "accuracy": 0.6}}',
    "w=array([{a}, {b}], dtype=float32) b=np.float64({c}) t={t}",
    "w = [np.float64({a}), np.float64({b}), np.float64({c})] after {t} steps",
    "coef_ [[{a} {b}]] intercept_ [{c}] n_iter_ {t}",
    "Weights after step {t}: [{a}, {b}], bias after step {t}: {c}, 3 errors",
    "b={c}, w2={b}, w1={a}, errors=0",
    "w0={c} w1={a} w2={b} k={t}",
    "w₁ ＝ {a}\nw₂ ＝ {b}\nb ＝ {c}",
    "iter {t} w1 {a} w2 {b} b {c} err 2",
    "theta = [{a}, {b}], theta_0 = {c}, step {t}",
    "w_{t} = ({a}, {b}); b_{t} = {c}; y = 1",
    "w =\n\n   {a:.4f}\n   {b:.4f}\n\nb =\n\n   {c:.4f}\n",
    '[1] "w: {a} {b}"\n[1] "b: {c}"',
    "{t} 回目 重み：[{a}, {b}] バイアス：{c} 誤り：2",
]


def printout(line, rows):
    return "\n".join(line.format(t=t, a=a, b=b, c=c) for t, (a, b, c) in enumerate(rows, 1))


@pytest.mark.parametrize("line", PRINTOUTS)
def test_named_weights_are_read_wherever_they_stand(line, monkeypatch):
    monkeypatch.setattr(judging, "MOST_WORK", 0)  # A typo has no cause to search for.
    for rows, after in ((RIGHT[1:], "step"), (RIGHT[5::5], "pass"), (RIGHT[-1:], "last")):
        verdict = judged_table(PA, printout(line, rows))
        assert (verdict.difference, verdict.after, verdict.is_whole) == (None, after, True)
    typo = RIGHT[1:].copy()
    typo[6, 2] += 0.01
    assert judged_table(PA, printout(line, typo)).difference.step == 7


def test_named_weights_may_have_decimal_commas_a_start_and_a_summary():
    line = "w=[{a:.4f}; {b:.4f}] b={c:.4f} errors=3"
    body, end = printout(line, RIGHT[1:]), printout(f"Final: {line}", RIGHT[-1:])
    start = "Initial w=[0; 0] b=0"
    table = printed(RIGHT[1:])
    for parts in ([body.replace(".", ",")], [start, body, end], [start, end], [table, end]):
        verdict = judged_table(PA, "\n".join(parts))
        assert verdict.difference is None and verdict.is_whole
    with pytest.raises(DataError, match="Line 2 has fewer"):
        judged_table(PA, "w=[1, 2] b=3\nw=[1, 2]\nw=[1, 2] b=3")


@pytest.mark.parametrize(
    ("course", "line"),
    [
        ("bias_form=first", "w=[{a}, {b}] b={c} errors=1"),
        ("bias_form=first", "w=[{c}, {a}, {b}] errors=1"),
        ("bias_form=threshold", "theta={c} w=[{a}, {b}] errors=1"),
        ("bias=0", "w=[{a}, {b}] b={c} errors=1"),
        ("bias=0", "w0={a} w1={b} errors=1"),
    ],
)
def test_a_named_bias_finds_its_place_in_any_course(course, line):
    experiment = from_link(f"{POINTS}&algo=pa&{course}")
    rows = experiment.run().weights[1:] * [1, 1, -1 if "threshold" in course else 1]
    assert judged_table(experiment, printout(line, rows)).difference is None


def test_final_weights_that_are_wrong_get_their_cause():
    rooted = run(PA, lambda w, x, y: w + max(0, 1 - y * w @ x) / np.sqrt(x @ x) * y * x)
    verdict = judged_table(PA, printed(rooted[-1:]))
    assert (verdict.after, verdict.difference.cause.slip.key) == ("last", "norm_root")
    # The weights of step 1 are right as a first row, and wrong as the result.
    assert not judged_table(PA, printed(RIGHT[1:2])).difference
    assert judged_table(PA, "Final weights:\n" + printed(RIGHT[1:2])).difference.step == 10


@pytest.mark.parametrize(("algo", "tie"), [("perceptron", "tie_ignored"), ("pa", "only_mistakes")])
@pytest.mark.parametrize("pasted", ["0 0 0\n" * 10, "Final w=[0. 0.] b=0"])
def test_rows_of_zeros_get_both_causes_with_the_tie_first(algo, tie, pasted):
    verdict = judged_table(from_link(f"{POINTS}&algo={algo}"), pasted)
    assert (verdict.difference.cause.slip.key, verdict.rival.slip.key) == (tie, "never")


def run(experiment, update):
    rows = [np.zeros(3)]
    for x, y in list(zip(experiment.points.X, experiment.points.y, strict=True)) * 2:
        rows.append(update(rows[-1], np.append(x, 1), y))
    return rows[1:]


def test_a_slip_is_named_at_its_step_and_nothing_else_is():
    rooted = run(PA, lambda w, x, y: w + max(0, 1 - y * w @ x) / np.sqrt(x @ x) * y * x)
    found = judged_table(PA, printed(rooted)).difference
    assert (found.step, found.cause.slip.key) == (1, "norm_root")
    typo = RIGHT[1:].copy()
    typo[6, 1] += 0.001
    found = judged_table(PA, printed(typo)).difference
    assert (found.step, found.cause) == (7, None)
    assert not judged_table(PA, printed(RIGHT[1:3])).is_whole


def test_another_courses_conventions_are_named():
    experiment = from_link(f"{POINTS}&algo=perceptron")
    rows = run(experiment, lambda w, x, y: w + y * x * (y * w @ x <= 0))
    verdict = judged_table(experiment, printed(np.roll(rows, 1, axis=1), "{:g}"))
    assert changes(verdict.rule, verdict.difference.cause) == {
        "tie": "mistake",
        "bias_form": "first",
    }


def test_a_convention_does_not_hide_a_slip_that_fits_as_well():
    experiment = from_link("data=own&shuffle=0&points=1_2_1~2_-1_-1~-1_0_-1&algo=perceptron")
    verdict = judged_table(experiment, "0 0 0\n-2 1 1\n-1 1 2")
    assert verdict.difference.cause.training.bias_form == "threshold"
    assert verdict.rival.slip.key == "bias_label"


def test_many_classes_come_on_one_line_or_on_a_line_each():
    experiment = from_link("algo=multi_perceptron&data=stripes&n=6&passes=1")
    weights = experiment.run().weights[1:]
    for rows in (weights.reshape(6, -1), weights.reshape(-1, 3)):
        assert judged_table(experiment, printed(rows)).difference is None
    matrices = (f"W =\n{W[:, :2]}\nb = {W[:, 2]} errors = 2" for W in weights)
    lines = (f"class {k}: w={w[:2]} b={w[2]} n=2" for W in weights for k, w in enumerate(W))
    for pasted in (matrices, lines):
        assert judged_table(experiment, "\n".join(pasted)).difference is None


@pytest.mark.parametrize(
    ("pasted", "words"),
    [
        ("import os", "No line holds 3 numbers"),
        ("1 2 3\n1 2\n1 2 3", "Line 2 has fewer"),
        ("1,1,,3\n2,1,2,3\n3,1,2,3", "Line 1 has fewer"),
        ("1 2 3\nnan nan nan", "Line 2 holds"),
        ("1 2 3\n1/0 2 1e999", "Line 2 holds"),
        ("1 2 3\n" * 6000, "more than 5,000 steps"),
    ],
    ids=range(6),
)
def test_what_is_no_table_gets_its_cause(pasted, words):
    with pytest.raises(DataError, match=words):
        judged_table(PA, pasted)
