"""Homework in a course's own notation, with any number of features and classes."""

import csv
import io
import re

import numpy as np
import pytest

from learners import EVERY_LEARNER, InputError
from marginlab.analysis.step_table import step_table_csv
from marginlab.experiment.link import from_link, query_string, to_query
from marginlab.export.subject import linked_subject
from marginlab.export.tables import steps_csv
from marginlab.homework.courses import COURSES, course_of, switches_of
from marginlab.homework.start import start_in, start_text
from marginlab.homework.worked import homework_show
from marginlab.shows.notation import in_notation
from marginlab.text import LANGUAGES
from marginlab.work.edits import loses_work

OWN = "data=own&shuffle=0&passes=1"


def table_of(experiment):
    table = homework_show(experiment, "en")["table"]
    return table, [dict(zip(table.headings, row, strict=True)) for row in table.rows]


def following(course, link):
    return from_link(f"{OWN}&{link}").adjusted(**switches_of(COURSES[course]))


def test_each_course_is_told_from_the_others():
    assert [course_of(training) for training in COURSES.values()] == list(COURSES)


def test_with_labels_of_plus_and_minus_one_t_minus_o_doubles_the_step():
    _, (row,) = table_of(following("mitchell", "eta=0.1&points=2_3_1"))
    assert (row["t − o"], row["After\n(w₀, w₁, w₂)"]) == ("2", "(0.2, 0.4, 0.6)")


def test_a_fixed_threshold_is_written_as_theta_and_stays():
    experiment = start_in("-0.1, 0.4, 0.4", following("threshold", "eta=0.2&points=1_-1_1"))
    table, (row,) = table_of(experiment)
    assert (row["t"], row["o"], row["t − o"]) == ("1", "0", "1")
    assert "w = (0.1, 0.2), θ = 0.4" in table.result


def test_the_exported_table_is_in_the_notation_on_screen():
    link = f"{OWN}&eta=0.5&points=2_3_-1&labels=zero_one&bias_form=first"
    (row,) = csv.DictReader(io.StringIO(steps_csv(linked_subject(link))))
    assert [row[name] for name in ("t", "o", "w0", "w1", "w2")] == ["0", "1", "-0.5", "-1", "-1.5"]
    assert not {"y", "b"} & row.keys()


def test_seven_decimals_are_given_in_full():
    table, _ = table_of(from_link(f"{OWN}&points=3.0841436_1_-1"))
    assert "−3.0841436" in table.result


def test_named_rows_of_a_start_add_the_classes_that_have_no_point():
    experiment = from_link(f"{OWN}&algo=multi_perceptron&bias=0&points=-2_3_1_2")
    experiment = start_in("0: -2, 2, 1; 1: 0, 3, 4; 2: 1, 4, -2", experiment)
    trace = experiment.run()
    assert trace.sample_scores.tolist() == [[11, 13, 8]]
    assert trace.weights[-1, :, :3].tolist() == [[-2, 2, 1], [2, 0, 3], [-1, 7, -1]]
    assert start_in(start_text(experiment), experiment) == experiment
    assert from_link(query_string(to_query(experiment))) == experiment


@pytest.mark.parametrize(
    ("link", "typed", "sides"),
    [
        ("points=1_2_3_1", "1, 2", ["2", "4"]),
        ("algo=softmax&data=clusters", "1, 2, 3; 4, 5, 6", ["2 × 3", "3 × 3"]),
        ("algo=softmax&data=clusters", "A: 1 2 3; B: 4 5 6; oak: 7 8 9", ["oak", "C"]),
    ],
)
def test_a_start_that_does_not_fit_names_both_sides(link, typed, sides):
    with pytest.raises(InputError) as refusal:
        start_in(typed, from_link(link if "data" in link else f"{OWN}&{link}")).run()
    assert all(side in str(refusal.value) for side in sides)


@pytest.mark.parametrize("key", EVERY_LEARNER)
@pytest.mark.parametrize("points", ["1_-1~2_1~3_1", "1_0_2_1_-1~2_1_0_3_1~0_3_1_1_1"])
def test_every_learner_has_a_table_in_every_course(key, points):
    for k, course in enumerate(COURSES):
        experiment = following(course, f"algo={key}&points={points}")
        show, trace = homework_show(experiment, LANGUAGES[k % 2]), experiment.run()
        assert np.shape(show["table"].rows) == (trace.steps, len(show["table"].headings))
        assert step_table_csv(trace, experiment.convention).count("\n") == trace.steps + 1


@pytest.mark.parametrize(("key", "is_said"), [("adaline", True), ("perceptron", False)])
def test_a_learner_that_cannot_follow_the_course_s_rule_says_so(key, is_said):
    table, _ = table_of(following("raschka_pytorch", f"algo={key}&points=1_2_1"))
    assert ("labels ±1" in table.conditions) == is_said


def test_a_start_can_be_typed_before_the_points():
    started = start_in("1, 2, 3, 4", from_link(OWN))
    with_points = started.with_source(from_link(f"{OWN}&points=1_1_1_1").source)
    assert with_points.run().weights[0].tolist() == [1, 2, 3, 4]


@pytest.mark.parametrize("key", [k for k, kind in EVERY_LEARNER.items() if kind().takes_initial])
@pytest.mark.parametrize("points", ["1_-1~2_1", "1_2_3_-1~3_1_1_1"])
def test_through_the_origin_the_arithmetic_has_no_entry_for_a_bias(key, points):
    experiment = from_link(f"{OWN}&algo={key}&bias=0&points={points}")
    trace, d = experiment.run(explain=True), experiment.points.dimension
    workings = in_notation(trace.workings, trace, experiment.convention)
    assert workings.values.get("x", workings.values["w"]).shape[-1] == d
    for line in workings.lines:
        for name, index in re.findall(r"\{(x|w)\[(\d+)\]\}", line.text):
            assert int(index) < workings.values[name][0].size


def test_drawing_a_third_class_loses_no_work():
    two, three = (from_link(f"{OWN}&points={p}") for p in ("1_1_-1~2_1_-1", "1_1_0~2_1_0~3_3_2"))
    assert not loses_work(two, three) and loses_work(three, from_link(OWN))
