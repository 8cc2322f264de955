"""Copy as Python, and the two tables."""

import csv
import io

import numpy as np
import pandas as pd
import pytest

import marginlab
from learners import LEARNERS
from marginlab.data.own import Own
from marginlab.experiment import Experiment
from marginlab.export.formats import MAKERS, file_name
from marginlab.export.subject import Subject, linked_subject
from marginlab.export.tables import steps_csv
from marginlab.shows.runs import named_points
from marginlab.views.exporting import ENDINGS
from marginlab.views.snippet import python_snippet
from tests.samples import two_clouds


def made(subject, kind):
    return MAKERS[kind](subject, ENDINGS[kind][0], iter)


def own(n, features=("a", "b")):
    X, y = two_clouds(n)
    return Subject.of(Experiment(source=Own(points=marginlab.Points(X, y, features))))


def assert_snippet_makes_the_runs_on_screen(subject):
    names = {}
    exec(python_snippet(subject.page), names)
    show = subject.show()
    runs = [show["runs"][show["sweep"]["chosen"]]] if "sweep" in show else show["runs"]
    for trace, run in zip(names.get("traces") or [names["trace"]], runs, strict=True):
        np.testing.assert_array_equal(trace.X, run["points"]["X"])
        np.testing.assert_array_equal(trace.totals, run["totals"])
        np.testing.assert_array_equal(trace.weights, run["weights"])


@pytest.mark.parametrize(
    "link",
    [
        *(f"algo={key}&n=20&noise=0.1&order=4" for key in LEARNERS),
        "algo=smo&kernel=poly&degree=3&C=inf&n=20",
        "algo=svm&shrink_bias=0&bias=0&w1=0.3&tie=mistake&shuffle=0&lang=ja",
        "algo=pa&data=iris&standardise=1&features=squares&flip=2.9&subsample=30",
        "algo=perceptron&algo=smo&algo=pa1&C.3=2&until_clean=1&n=10",
        "algo=pa1&C=0.5&n=10&vary=C",
        "algo=perceptron&labels=difference&tie=negative&learn_bias=0&b=-1&n=10",
        "algo=pegasos&data=wine&all_features=1&all_classes=1&pair=3.1&hold_out=0.3",
        "algo=softmax&algo=multi_mira&data=iris&all_features=1&all_classes=1&hold_out=0.2",
        "algo=multi_perceptron&data=clusters&initial=0_0_1~0_0_0~1_0_0&class_names=C~A~B",
        "algo=multi_mira&data=own&points=1_2_3_2&bias=0&initial=1_0_0_0~0_1_0_0~0_0_-1_0",
    ],
)
def test_the_snippet_makes_the_run_on_screen(link):
    assert_snippet_makes_the_runs_on_screen(linked_subject(link))


@pytest.mark.parametrize("n", [5, 500])
def test_the_snippet_for_own_points_is_short_and_holds_no_names(n, tmp_path, monkeypatch):
    subject = own(n, features=('"); raise SystemExit #', "b"))
    monkeypatch.chdir(tmp_path)
    (tmp_path / file_name(subject, "experiment", "json")).write_bytes(made(subject, "experiment"))
    assert_snippet_makes_the_runs_on_screen(subject)
    assert (
        "SystemExit" not in python_snippet(subject.page) and len(python_snippet(subject.page)) < 600
    )


def test_the_points_read_back(tmp_path):
    subject = own(30, features=("身長", "weight, kg"))
    (file := tmp_path / "points.csv").write_bytes(made(subject, "points"))
    points = marginlab.read_points(file)
    np.testing.assert_allclose(points.X, subject.experiment.points.X, rtol=1e-15)
    assert points.y.tolist() == subject.experiment.points.y.tolist()
    assert points.features == ("身長", "weight, kg")


@pytest.mark.parametrize("name", ["=1+1", "+1", "-A1", "@SUM(A1)", "\t=1", "＝1", "a;=1", 'a",=1'])
@pytest.mark.parametrize("delimiter", ",;")
def test_a_name_cannot_become_a_formula(name, delimiter):
    table = made(own(4, features=(name, name)), "points").decode("utf-8-sig")
    header = next(csv.reader(io.StringIO(table), delimiter=delimiter))
    assert not any(cell.lstrip().startswith(tuple("=+-@＝")) for cell in header)


def test_a_comparison_s_step_table_names_each_learner():
    subject = linked_subject("algo=pa&algo=smo&n=10&passes=2")
    table = pd.read_csv(io.BytesIO(made(subject, "steps")))
    pa, smo = (single.run() for single in subject.experiment.each())
    assert table.groupby("learner").size().to_dict() == {"1:pa": 20, "2:smo": smo.steps}
    np.testing.assert_allclose(table[["w1", "w2", "b"]][:20], pa.weights[1:])


@pytest.mark.parametrize("link", ["algo=pa&n=10", "algo=pa&algo=smo&n=10&lang=ja"])
def test_the_snippet_says_what_to_install_and_prints_each_run(link, capsys):
    subject = linked_subject(link)
    exec(snippet := python_snippet(subject.page), {})
    printed = capsys.readouterr().out
    assert "pip install" in snippet.splitlines()[0] and printed.isascii()
    assert printed.count("Held-out error") == len(subject.experiment.learners)


def test_a_step_table_names_many_features_and_classes():
    subject = linked_subject("algo=multi_perceptron&data=iris&all_features=1&all_classes=1")
    points = named_points(subject.experiment, subject.text)
    row = next(csv.DictReader(io.StringIO(steps_csv(subject))))
    i, (feature, kind) = int(row["point"]) - 1, (points.features[2], points.classes[1])
    assert float(row[f"x3 ({feature})"]) == points.X[i, 2]
    assert row["y_name"] == points.classes[int(points.y[i])]
    assert f"w3_class1 ({feature}, {kind})" in row and f"score_class1 ({kind})" in row


def test_two_sets_of_own_points_are_saved_under_two_names():
    subjects = [linked_subject(f"data=own&points={x}_1_1~0_0_-1") for x in (1, 2, 1)]
    first, second, again = (file_name(subject, "experiment", "json") for subject in subjects)
    assert first == again != second
