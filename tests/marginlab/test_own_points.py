import csv
import io
import json

import numpy as np
import pytest

from learners import LEARNERS, InputError, train
from marginlab import Experiment, Points, read_points
from marginlab.analysis.step_table import step_table_csv
from marginlab.data.clouds import Blobs
from marginlab.data.own import Own, drawn_points
from marginlab.data.pasting import Paste, rows_after, whole_table
from marginlab.data.typed import TypedTable, rows_in
from marginlab.data.typed_numbers import values_for
from marginlab.experiment.link import from_link, query_string, to_query
from marginlab.experiment.saved import from_json
from tests.files import matlab
from tests.samples import ROOT, two_clouds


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


def test_released_files_and_links_keep_their_held_out_points():
    X, y = [[1.5, 2], [3, 0.5], [0, 1]], [1, 0, 0]
    points = read_points(matlab(X=X, y=y, Xval=[[9, 8], [5, 4]], yval=[0, 1]))
    fixtures = ROOT / "tests/fixtures"
    (link,) = json.loads((fixtures / "links-v2.json").read_text())
    assert from_json((fixtures / "experiment-v3.json").read_bytes()).points == points
    assert from_link(link).points == points and len(points.held_out) == 2


def test_a_table_takes_the_names_of_its_own_classes():
    table = TypedTable.of(Points(np.eye(2), np.array([-1.0, 1]), classes=("yes", "no")))
    points = table.retyped([*table.rows, *rows_in([["1", "1", "YES"], ["2", "2", "no"]])]).points
    assert points.y.tolist() == [-1, 1, -1, 1] and points.classes == ("yes", "no")


@pytest.mark.parametrize(
    ("param", "entry", "values"),
    [
        (LEARNERS["pa1"].C, "０．５", [0.5]),
        (LEARNERS["pa1"].C, "1,000", [1000]),
        (LEARNERS["pa1"].C, "0,125", [0.125]),
        (LEARNERS["pa1"].C, "1,250", [1.25, 1250]),
        (LEARNERS["pa1"].C, "1 1/4", [1.25]),
        (LEARNERS["smo"].C, "inf", [np.inf]),
        (Blobs.n, "1,250", [1250]),
        (Blobs.n, "１ ０００", [1000]),
        (Blobs.separation, "1,250", [1.25]),
        (Blobs.n, "many", []),
    ],
)
def test_a_number_box_reads_what_people_type(param, entry, values):
    assert values_for(param, entry) == values
