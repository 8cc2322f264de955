import csv
import io
import json

import numpy as np
import pytest

from learners import LEARNERS, InputError, train
from marginlab import Experiment, Points, read_points
from marginlab.analysis.step_table import step_table_csv
from marginlab.data.own import Own, drawn_points
from marginlab.data.pasting import Paste, rows_after, whole_table
from marginlab.data.typed import TypedTable, rows_in
from marginlab.experiment.link import from_link, query_string, to_query
from marginlab.experiment.saved import from_json, to_json
from marginlab.export.subject import Subject
from marginlab.export.tables import points_csv
from marginlab.text import catalogue
from marginlab.work.bench import Bench, own_points
from marginlab.work.stored import Work, from_pieces, to_pieces
from tests.files import matlab
from tests.samples import ROOT, clouds, two_clouds


def test_a_link_carries_small_sets_exactly_with_their_names():
    X, y = two_clouds(201)
    names = ("長さ & <b>", "a_b~c"), ("no", "yes?")
    small = Experiment(source=Own(points=Points(X[:200], y[:200], *names)))
    assert from_link(query_string(to_query(small))) == small
    large = Experiment(source=Own(points=Points(X, y)))
    assert "points" not in to_query(large) and not large.source.fits_in_link


@pytest.mark.parametrize(
    "text", ["1", "1_2_10", "1_2_1~3_1", "1_1_-1~1_2_2", "1_nan_1", "1e99_1_1", "x", "1_2_1%09a"]
)
def test_bad_points_in_a_link_are_refused(text):
    with pytest.raises(InputError, match="points"):
        from_link(f"data=own&points={text}")


@pytest.mark.parametrize("drawing", [None, {"X": [1], "y": [1], "names": "abcd"}, {"X": []}])
def test_a_bad_drawing_is_refused(drawing):
    with pytest.raises(InputError, match="drawing"):
        drawn_points(drawing)


def pasted(text, row=0, column=0, cells=(["", "", ""],)):
    return rows_after(rows_in(list(cells)), Paste(text, row, column))


@pytest.mark.parametrize(
    ("text", "features"),
    [
        ("height\tweight\tsport\n170\t60\trun\n165\t55\trun\n190\t110\tsumo", ("height", "weight")),
        ("label height weight\n0 170 60\n0 165 55\n1 190 110", ("height", "weight")),
        ("run,170,60\nrun,165,55\nsumo,190,110", ("x₁", "x₂")),
    ],
)
def test_a_pasted_table_with_a_header_or_its_label_first_is_read_as_a_file(text, features):
    points = whole_table(Paste(text, 0, 0))
    assert points.X.tolist() == [[170, 60], [165, 55], [190, 110]]
    assert (points.y.tolist(), points.features) == ([-1, -1, 1], features)
    assert not whole_table(Paste(text, 3, 0)) and not whole_table(Paste("1,2,a\n3,4,b", 0, 0))


def test_a_typed_table_takes_a_paste_and_waits_for_unfinished_rows():
    table = TypedTable.of(Own().points).retyped(pasted("a;b;kind\n1,5;−1/4;Yes\n2;3;no\n4", row=5))
    assert (table.points.X.tolist(), table.points.y.tolist()) == ([[1.5, -0.25], [2, 3]], [1, -1])
    assert table.notes[0].values["rows"] == "6, 9"  # after the blank rows
    assert "more than two labels" in str(table.retyped(pasted("1,1,a\n2,2,b\n3,3,c")).reading)


@pytest.mark.parametrize(
    ("text", "column", "expected"),
    [
        ("(1,1,+)\n(-1,1,-)", 2, "1|1|+ -1|1|-"),
        ("((1, 2), -1)", 1, "1|2|-1 7|8|b"),
        ("1,5 2 yes\r\n", 0, "1,5|2|yes 7|8|b"),
        ("1,5 yes\n2,5 no", 0, "1,5|yes 2,5|no"),
        ("1,100,200", 0, "1|100|200 7|8|b"),
        ("2 2/3\t1 1/2\t1", 0, "2_2/3|1_1/2|1 7|8|b"),
        ("1 2 3\t1", 0, "1|2|3|1"),
        ("1,5\n1 000", 1, "5|1,5|a 7|1_000|b"),
        ("not spam\nspam", 2, "5|6|not_spam 7|8|spam"),
        ("9\t10\n11\t12", 1, "5|9|10 7|11|12"),
        ("3,0\n4,1", 0, "3|0 4|1"),
    ],
)
def test_a_paste_is_split_as_a_file_is_and_goes_in_whole_or_at_the_cursor(text, column, expected):
    rows = pasted(text, 0, column, [["5", "6", "a"], ["7", "8", "b"]])
    assert " ".join("|".join(row.values()).replace(" ", "_") for row in rows) == expected


def test_a_files_held_out_points_survive_a_link_the_tab_a_saved_file_and_typing():
    X, y = [[1.5, 2], [3, 0.5], [0, 1]], [1, 0, 0]
    points = read_points(matlab(X=X, y=y, Xval=[[9, 8], [7, np.nan], [5, 4]], yval=[0, 1, 1]))
    assert (points.held_out.X.tolist(), points.held_out.y.tolist()) == ([[9, 8], [5, 4]], [-1, 1])
    bench = bench_for("perceptron")
    bench.use_points(points)
    experiment = bench.experiment
    assert experiment.points.held_out == points.held_out
    assert from_link(query_string(to_query(experiment))) == experiment
    assert from_json(to_json(experiment).encode()) == experiment
    fixtures = ROOT / "tests/fixtures"
    assert from_json((fixtures / "experiment-v3.json").read_bytes()).points == points
    (link,) = json.loads((fixtures / "links-v2.json").read_text())
    stored = from_pieces(json.loads((fixtures / "work-v2.json").read_text()))
    assert from_link(link).points == stored.benches["experiment"].experiment.points == points
    assert from_pieces(to_pieces(Work({"main": bench}))).benches["main"].experiment == experiment
    assert typed(bench, "1.5,2,1 3,7,0").held_out == points.held_out
    assert not typed(bench, "1.5,1 3,0").held_out
    assert "no longer fit" in bench.table.notes[0].written(catalogue())


@pytest.mark.parametrize("key", LEARNERS)
def test_the_step_table_of_every_learner_ends_at_its_model(key):
    X, y = two_clouds(12)
    linear = {"kernel": "linear"} if "kernel" in LEARNERS[key].params else {}
    trace = train(LEARNERS[key](**linear), X, y, passes=2)
    rows = list(csv.DictReader(io.StringIO(step_table_csv(trace))))
    suffix = next((kept for kept in ("_mean", "_pocket") if f"b{kept}" in rows[0]), "")
    assert len(rows) == trace.steps
    ending = [float(rows[-1][name + suffix]) for name in ("w1", "w2", "b")]
    assert ending == pytest.approx((trace.iterates if trace.weights is None else trace.weights)[-1])
    for row in rows if trace.learner.is_online else []:
        w1, w2, b = (float(row[f"{name}_before"]) for name in ("w1", "w2", "b"))
        x1, x2 = float(row["x1"]), float(row["x2"])
        assert float(row["score"]) == pytest.approx(w1 * x1 + w2 * x2 + b, abs=1e-9)


def typed(bench, text):
    bench.type_rows(rows_in([row.split(",") for row in text.split()]))
    return own_points(bench.experiment)


def bench_for(key):
    return Bench(from_link(f"algo={key}&data=own"))


@pytest.mark.parametrize(
    ("d", "labels"), [(1, "-1 1"), (5, "-1 1"), (1, "-1 0 1"), (2, "1 2 3"), (4, "a b c 猫")]
)
def test_points_of_any_shape_survive_a_link_the_tab_a_file_and_a_download(d, labels):
    names, bench = labels.split(), bench_for("softmax")
    X, y = clouds(20, d, len(names))
    rows = (",".join([*map(str, x), names[k]]) for x, k in zip(X, y, strict=True))
    points, experiment = typed(bench, " ".join(rows)), bench.experiment
    assert (points.X == X).all() and (points.class_numbers == y).all()

    assert from_link(query_string(to_query(experiment))) == experiment
    assert from_json(to_json(experiment).encode()) == experiment
    kept = from_pieces(to_pieces(Work({"main": bench}))).benches["main"]
    assert (kept.experiment, kept.table.text) == (experiment, bench.table.text)
    download = points_csv(Subject(experiment)).encode()
    assert read_points(download, features="all", classes="all") == points


def test_a_third_label_waits_for_a_multi_class_learner():
    bench = bench_for("perceptron")
    assert not len(typed(bench, "1,2,a 3,4,b 5,0,c"))
    assert "a, b, c" in str(bench.table.reading)
    bench.choose_learner("multi_perceptron")
    assert bench.experiment.points.classes == ("a", "b", "c")


def test_a_single_row_keeps_its_label_among_the_classes_of_the_start():
    bench = bench_for("multi_perceptron")
    typed(bench, "-2,3,1,2")
    bench.set_value("initial", [[-2, 2, 1, 0], [0, 3, 4, 0], [1, 4, -2, 0]])
    assert bench.experiment.run().weights[-1, 1:, :3].tolist() == [[2, 0, 3], [-1, 7, -1]]


def test_a_new_column_replaces_nothing_and_a_removed_one_can_be_brought_back():
    bench = bench_for("perceptron")
    plane = typed(bench, "1,2,1 3,4,-1")
    assert typed(bench, "1,2,0,1 3,4,0,-1").dimension == 3 and not bench.earlier
    typed(bench, "1,2,1 3,4,-1")
    assert typed(bench, "1,1 3,-1").dimension == 1
    assert [own_points(each) for each in bench.earlier] == [plane]
