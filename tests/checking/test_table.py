import numpy as np
import pytest

from marginlab import DataError, from_link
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
