"""Files with one feature or many, and with more than two classes."""

import pytest

from marginlab import AmbiguityWarning, DataError, read_points
from tests.files import matlab

pytestmark = pytest.mark.filterwarnings("error::marginlab.AmbiguityWarning")

TREES = "id,height,site,girth,evergreen,age,species\n" + "".join(
    f"{k},{k * 7 % 11 + 0.5},north,{k * 3 % 7 + 0.25},{k % 2},1,{name}\n"
    for k, name in enumerate(["oak", "fir", "elm"] * 7, start=1)
)


def read(text, **choices):
    return read_points(text.encode(), **choices)


def test_all_is_every_usable_column_and_every_class():
    points = read(TREES, features="all", classes="all")
    assert points.features == ("height", "girth", "evergreen")
    assert (points.classes, points.y[:3].tolist()) == (("elm", "fir", "oak"), [2, 1, 0])
    said = " ".join(points.notes)
    assert all(reason in said for reason in ("an ID: id", "constant: age", "text: site"))


def test_unasked_it_is_two_features_and_two_classes():
    assert read(TREES).X.shape == (14, 2)


@pytest.mark.parametrize(
    "content",
    [
        "1,5 2 yes\n3 0,5 no",
        "1,5, 2, +\n3, 0,5, -",
        "(1.5,2,+)\n(3,0.5,-)",
        "(1.5, 2, +), (3, 0.5, -)",
        "((1.5, 2), +1), ((3, 0.5), -1)",
        "(1.5, 2) +1; (3, 0.5) -1",
        "(1.5, 2) -> +\n(3, 0.5) -> -",
    ],
)
def test_points_are_read_as_a_textbook_prints_them(content):
    points = read_points(content.encode())
    assert (points.X.tolist(), points.y.tolist()) == ([[1.5, 2], [3, 0.5]], [1, -1])


def test_a_square_matrix_to_test_on_lies_as_the_first_does():
    content = matlab(X=[[1.5, 3, 5], [2, 4, 0]], y=[1, 0, 0], Xval=[[9, 7], [8, 6]], yval=[0, 1])
    assert read_points(content).held_out.X.tolist() == [[9, 8], [7, 6]]


@pytest.mark.parametrize(
    ("features", "names"),
    [("girth", ("girth",)), (1, ("height",)), ([5, "girth", 0], ("age", "girth", "id"))],
)
def test_any_number_of_features_can_be_named(features, names):
    assert read(TREES, features=features).features == names


@pytest.mark.parametrize(
    "text",
    [
        "1,-1\n2,1\n3,1",
        "x,y\n1,0\n2,1\n3,1",
        "hours,result\n1,fail\n\n2,pass\n3,pass",
        "no;1,0\nyes;2,0\nyes;3,0",
        "id,x,label\n7,1,a\n8,2,b\n9,3,b",
        "who,x,label\np,1,a\nq,2,b\nr,3,b",
        "-1 1:1\n+1 1:2\n+1 1:3",
    ],
)
def test_a_file_may_have_one_feature(text):
    points = read(text)
    assert (points.X.tolist(), points.y.tolist()) == ([[1], [2], [3]], [-1, 1, 1])


def test_row_numbers_do_not_join_a_lone_feature():
    text = "".join(f"{k},{k * 7 % 11 + 0.5},{k % 2}\n" for k in range(30))
    assert read(text, features="all").dimension == 1


def test_in_an_exercise_a_feature_may_be_constant_and_one_that_counts_is_in_doubt():
    assert read("1,2,5,1\n1,0,-2,-1\n1,3,4,1", features="all").dimension == 3
    with pytest.warns(AmbiguityWarning, match="#0 & #1 & #2"):
        read("1,2,3,1\n2,0,1,-1\n3,5,5,1\n4,1,0,-1", features="all")


@pytest.mark.parametrize("labels", ["0 1 2", "1 2 3", "-1 0 1", "a b c"])
def test_classes_need_not_recur(labels):
    text = "4,2,{}\n3,5,{}\n7,1,{}".format(*labels.split())
    assert read(text, classes="all").classes == tuple(labels.split())


def test_two_classes_stay_signed_and_a_lone_one_keeps_its_name():
    assert read("4,2,a\n3,5,b", classes="all").y.tolist() == [-1, 1]
    assert read("4,3,2", classes="all").classes == ("", "2")


@pytest.mark.parametrize(
    ("text", "choices", "cause"),
    [
        (TREES, {"features": []}, "one or more"),
        (TREES, {"features": [1, 3, 1]}, "different columns"),
        (TREES, {"classes": 3}, "only be 'all', not 3"),
        (TREES, {"classes": "all", "positive": "oak"}, "Either keep all"),
        (TREES, {"classes": "all", "label": "id"}, "21 classes, past the limit of 10"),
        ("id,a,b\n1,.5,2.5\n2,1.5,3.5\n3,2.5,0.5", {"classes": "all"}, "No column looks like"),
        ("a,b,c,y\n1,,3,0\n4,5,,1", {"features": ["a", "b", "c"]}, "these columns: b, c"),
    ],
    ids=lambda value: "",
)
def test_a_refusal_names_its_cause(text, choices, cause):
    with pytest.raises(DataError, match=cause):
        read(text, **choices)
