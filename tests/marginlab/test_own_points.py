import csv
import io
from argparse import ArgumentParser

import numpy as np
import pytest

from learners import LEARNERS, InputError, train
from marginlab import Experiment, Points
from marginlab.analysis.step_table import step_table_csv
from marginlab.cli import trace as trace_command
from marginlab.data.own import Own, drawn_points
from marginlab.data.typed import TypedTable
from marginlab.experiment.link import from_link, query_string, to_query
from tests.samples import EXERCISES, two_clouds


def edits(added=(), edited=None, deleted=()):
    rows = [dict(zip(("x1", "x2", "y"), row, strict=False)) for row in added]
    return {"added_rows": rows, "edited_rows": edited or {}, "deleted_rows": list(deleted)}


def test_a_link_carries_small_sets_exactly_with_their_names():
    X, y = two_clouds(201)
    names = ("長さ & <b>", "a_b~c"), ("no", "yes?")
    small = Experiment(source=Own(points=Points(X[:200], y[:200], *names)))
    assert from_link(query_string(to_query(small))) == small
    large = Experiment(source=Own(points=Points(X, y)))
    assert "points" not in to_query(large) and not large.source.fits_in_link


@pytest.mark.parametrize("text", ["1_2", "1_2_3", "1_nan_1", "1e99_1_1", "x", "1_2_1%09a"])
def test_bad_points_in_a_link_are_refused(text):
    with pytest.raises(InputError, match="points"):
        from_link(f"data=own&points={text}")


@pytest.mark.parametrize("drawing", [None, {"X": [1], "y": [1], "names": "abcd"}, {"X": []}])
def test_a_bad_drawing_is_refused(drawing):
    with pytest.raises(InputError, match="drawing"):
        drawn_points(drawing)


def test_a_typed_table_takes_a_paste_and_waits_for_unfinished_rows():
    table = TypedTable.of(Own().points)
    pasted = [("a", "b", "kind"), ("1,5", "−1/4", "Yes"), ("2", "3", "no"), ("4",)]
    points = table.edit(edits(pasted))
    assert (points.X.tolist(), points.y.tolist()) == ([[1.5, -0.25], [2, 3]], [1, -1])
    assert table.notes[0].values["rows"] == "6, 9"  # after the blank rows

    table = TypedTable.of(points)
    assert table.edit(edits(edited={1: {"x2": "9"}}, deleted=[0])).X.tolist() == [[2, 9]]
    with pytest.raises(InputError, match="more than two labels"):
        table.edit(edits([("0", "0", "2")]))


@pytest.mark.parametrize("key", LEARNERS)
def test_the_step_table_of_every_learner_ends_at_its_model(key):
    X, y = two_clouds(12)
    linear = {"kernel": "linear"} if "kernel" in LEARNERS[key].params else {}
    trace = train(LEARNERS[key](**linear), X, y, passes=2)
    rows = list(csv.DictReader(io.StringIO(step_table_csv(trace))))
    suffix = "_mean" if "b_mean" in rows[0] else ""
    assert len(rows) == trace.steps
    ending = [float(rows[-1][name + suffix]) for name in ("w1", "w2", "b")]
    assert ending == pytest.approx(trace.weights[-1])
    for row in rows if trace.learner.is_online else []:
        w1, w2, b = (float(row[f"{name}_before"]) for name in ("w1", "w2", "b"))
        x1, x2 = float(row["x1"]), float(row["x2"])
        assert float(row["score"]) == pytest.approx(w1 * x1 + w2 * x2 + b, abs=1e-9)


def trace_of(file, *flags):
    parser = ArgumentParser()
    trace_command.add_arguments(parser)
    return trace_command.run(parser.parse_args([str(file), *map(str, flags)]))


@pytest.mark.parametrize("case", EXERCISES, ids=lambda case: case["name"])
def test_the_trace_command_reproduces_the_textbooks(case, tmp_path, capsys):
    file, options = tmp_path / "points.csv", case["options"]
    np.savetxt(file, np.column_stack([case["X"], case["y"]]), delimiter=",")
    flags = [f"--set={name}={value}" for name, value in case["params"].items()]
    if options:
        flags += ["--tie", options["tie"], "--initial", *options["initial"]]
        flags += ["--passes", options["passes"]] if options["passes"] else ["--until-clean"]
        flags += [] if options["bias"] else ["--no-bias"]
    assert trace_of(file, "--algo", case["algo"], *flags) == 0

    printed = capsys.readouterr()
    last = list(csv.DictReader(io.StringIO(printed.out)))[-1]
    if "weights" in case["expect"]:
        ending = [float(last[name]) for name in ("w1", "w2", "b")]
        assert ending == pytest.approx(case["expect"]["weights"], abs=1e-5)
    else:
        assert float(last["alpha_i"]) == pytest.approx(0.125, abs=1e-5)
    assert "the label is #2" in printed.err


@pytest.mark.parametrize(
    ("flags", "cause"),
    [(["nope"], "no learner"), (["pa", "--C", "1"], "no parameter 'C'"), (["pa"], "opened")],
)
def test_the_trace_command_names_what_is_wrong(flags, cause, tmp_path):
    with pytest.raises(InputError, match=cause):
        trace_of(tmp_path / "missing.csv", "--algo", *flags)
