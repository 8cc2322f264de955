"""Which columns are taken, and when the reader says that it cannot tell."""

import warnings
from argparse import ArgumentParser

import pytest

import marginlab
from marginlab import DataError, read_points
from marginlab.cli import trace as trace_command
from tests.files import matlab, workbook

A, B = [1.5, 3.5, 2.5, 0.5, 4.5, 5.5], [2.5, 1.5, 4.5, 1.25, 0.5, 3.5]
C = [7.5, 9.5, 8.25, 6.5, 5.25, 0.75]
LABELS, FLAG = [1, 0, 1, 0, 0, 1], [1, 1, 0, 0, 1, 0]
WORDS = ["M" if label else "B" for label in LABELS]
X, Y = [list(point) for point in zip(A, B, strict=True)], [2 * label - 1 for label in LABELS]
SURVIVORS = "Survived,Age,Fare,Port / 0,22,7.25,S / 1,38,71.3,C / 1,26,7.9,S / 0,35,8.05,C"


def lines(text):
    return text.replace(" / ", "\n").encode()


def table(header, *columns):
    rows = [",".join(map(str, row)) for row in zip(*columns, strict=True)]
    return "\n".join([header, *rows] if header else rows).encode()


def read(data, **options):
    """The points, and the text of each warning."""
    with warnings.catch_warnings(record=True, action="always") as caught:
        points = read_points(data, **options)
    return points, [str(warning.message) for warning in caught]


SERIALS = [842302, 8670, 842517, 85715, 9047, 8510426]
SHUFFLED = [17, 4, 52, 9, 30, 11]
PARTS = ["train", "test", "train", "train", "test", "val"]
CLEAR = {
    "serial numbers, some short": table("", SERIALS, WORDS, A, B),
    "short serial numbers before the label": table(
        "", [8670, 1204, 9913, 4471, 3052, 7718], WORDS, A, B
    ),
    "row numbers with a gap": table("", [1, 2, 4, 5, 6, 7], A, B, LABELS),
    "pandas' index": table(",a,b,c", SHUFFLED, A, B, LABELS),
    "R's header, one cell short": table("a,b,c", SHUFFLED, A, B, LABELS),
    **{
        f"an ID called {name}": table(f"{name},a,b,chd", SHUFFLED, A, B, LABELS)
        for name in (
            *("row.names", "rownames", "PassengerId", "userid", "ID_REF", "Unnamed: 0", "S.No"),
            *("Sample code number", "patient", "Serial No.", "obs", "学籍番号"),
        )
    },
    "an ID in the middle": table("a,case_no,b,c", A, SHUFFLED, B, LABELS),
    "an ID before the label": table("id,d,a,b", SHUFFLED, WORDS, A, B),
    "dates as a spreadsheet counts them": table(
        "day,a,b,c", [45296 + k for k in SHUFFLED], A, B, LABELS
    ),
    "a measured output beside the label": table("a,b,output,label", A, B, C, LABELS),
    "names": table("who,a,b,c", "pqrstu", A, B, LABELS),
    **{
        f"a flag called {name}": table(f"a,b,c,{name}", A, B, LABELS, FLAG)
        for name in ("is_train", "isTest", "train", "split", "in_validation", "holdout", "test_set")
    },
    "y, and then a flag": table("a,b,y,is_train", A, B, LABELS, FLAG),
    "y, and then anything with two values": table("a,b,y,smokes", A, B, LABELS, FLAG),
    "x and y, and then a flag": table("a,x,y,is_train", A, B, LABELS, FLAG),
    "a split in words": table("", A, B, LABELS, PARTS),
    "folds first": table("cv_fold,a,b,c", [0, 1, 2, 0, 1, 2], A, B, LABELS),
    "folds last": table("a,b,c,Fold", A, B, WORDS, [0, 1, 2, 0, 1, 2]),
    "a named label among two-valued columns": table("a,b,sex,Label,z", A, B, FLAG, WORDS, FLAG),
    "a column that is mostly missing": table("z,a,b,c", [1.5, "", "", "", "", 2], A, B, LABELS),
    "more features": table("a,b,c,d,e", A, B, C, SHUFFLED, LABELS),
    "the label first": table("", Y, A, B, C),
    "Xval with yval": matlab(X=[[c, c] for c in C], Xval=X, yval=LABELS),
    "X with y, beside others of their length": matlab(
        Xval=[[c, c] for c in C], yval=FLAG, X=X, y=Y
    ),
}


@pytest.mark.parametrize("name", CLEAR)
def test_a_clear_file_is_read_without_a_warning(name):
    points, said = read(CLEAR[name])
    assert (points.X.tolist(), points.y.tolist(), said) == (X, Y, [])


@pytest.mark.parametrize("header", ["x,y,out", "x,y,and", "x1,x2,y", "p,q,r", ""])
def test_a_truth_table_has_its_label_last(header):
    points, said = read(table(header, [0, 0, 1, 1], [0, 1, 0, 1], [0, 0, 0, 1]))
    assert points.X.tolist() == [[0, 0], [0, 1], [1, 0], [1, 1]]
    assert (points.y.tolist(), said) == ([-1, -1, -1, 1], [])


@pytest.mark.parametrize("text", ["3,3,1 / 4,3,1 / 1,1,-1", "1,3,3 / 1,4,3 / -1,1,1"])
def test_small_whole_features_are_no_rivals_to_the_label(text):
    points, said = read(lines(text))
    assert (points.X.tolist(), points.y.tolist(), said) == (
        [[3, 3], [4, 3], [1, 1]],
        [1, 1, -1],
        [],
    )


@pytest.mark.parametrize(
    ("header", "first"),
    [
        ("NO,b,c,d", A),  # nitric oxide
        ("lipid,b,c,d", A),
        ("test,b,c,d", [61, 75, 48, 90, 83, 55]),
        ("salary,b,c,d", [35000, 52000, 41000, 78000, 66000, 29000]),
        ("", [35000, 52000, 41000, 78000, 66000, 29000]),
        ("x1,x2,x3,y", [1, 2, 3, 4, 5, 6]),
    ],
)
def test_a_measurement_is_not_mistaken_for_an_id(header, first):
    points, said = read(table(header, first, B, C, LABELS))
    assert (points.X[:, 0].tolist(), said) == (first, [])


@pytest.mark.parametrize(
    ("data", "taken", "other"),
    [
        (lines(SURVIVORS), "Survived", "Port"),
        (table("a,famhist,b,chd", A, [["no", "ok"][k] for k in FLAG], B, LABELS), "chd", "famhist"),
        (table("", FLAG, A, B, LABELS), "#3", "#0"),
        (table("sex,a,b,z", [1, 2, 2, 1, 1, 2], A, B, WORDS), "z", "sex"),
        (table("class,a,b,target", FLAG, A, B, LABELS), "target", "class"),
        (table("survived,a,b,class", LABELS, A, B, "pqrpqr"), "class", "survived"),
        (table("sex,a,b,grade", FLAG, A, B, [1, 2, 3, 1, 2, 3]), "sex", "grade"),
        (table("p,a,q", FLAG, A, LABELS), "q", "p"),
        (table("a,b,sex,target", A, B, FLAG, C), "sex", "target"),
        (table("age,size,z", A, "SMLSML", LABELS), "size", "z"),
        (table("x,y,z,other", A, LABELS, B, FLAG), "other", "y"),
        (matlab(A=X, p=FLAG, q=LABELS), "q", "p"),
    ],
)
def test_a_second_possible_label_is_named_until_one_is_chosen(data, taken, other):
    _, said = read(data)
    assert said == [
        f"The label is taken to be {taken}, but it could also be: {other}. Say which with label="
    ]
    assert read(data, label=taken.removeprefix("#"))[1] == []


def test_many_classes_at_the_end_outweigh_a_pixel_that_is_nearly_always_off():
    rows = range(120)
    data = table("", A * 20, [int(k == 7) for k in rows], B * 20, [k % 4 for k in rows])
    points, said = read(data)
    assert (points.classes, len(points), said) == (("0", "1"), 60, [])


def test_y_with_three_classes_is_the_label_rather_than_a_flag():
    points, said = read(table("a,b,y,is_train", A, B, [1, 2, 3, 1, 2, 1], FLAG))
    assert (points.classes, len(points), said) == (("1", "2"), 5, [])


def test_the_warning_has_its_own_category_and_points_at_the_caller():
    with pytest.warns(marginlab.AmbiguityWarning) as caught:
        points = read_points(lines(SURVIVORS))
    assert caught[0].filename == __file__
    assert points.features == ("Age", "Fare")


@pytest.mark.parametrize("header", ["a,b,c,label / ", ""])
def test_having_two_values_counts_against_a_feature_only_among_many_rows(header):
    rows = " / 3,3,9,yes / 4,3,8,yes / 1,1,7.5,no"
    points, said = read(lines(header + rows))
    assert (points.X.tolist(), said) == ([[3, 3], [4, 3], [1, 1]], [])
    assert read(lines(header + rows * 6))[0].X[:3].tolist() == [[3, 9], [4, 8], [1, 7.5]]


def test_naming_a_class_settles_the_label():
    points, said = read(lines(SURVIVORS), positive="C")
    assert (points.y.tolist(), said) == ([-1, 1, -1, 1], [])


@pytest.mark.parametrize(
    ("data", "other"),
    [
        (table("", [2104, 1416, 1534, 8521, 3007, 1985], A, B, LABELS), "#0 & #1"),
        (table("age,a,b,c", [20, 21, 23, 24, 26, 27], A, B, LABELS), "age & a"),
        (matlab(P=X, Q=[[c, -c] for c in C], z=LABELS), "Q1 & Q2"),
    ],
)
def test_other_possible_features_are_named(data, other):
    points, (said,) = read(data)
    assert points.X.tolist() == X and said.endswith(f"{other}. Say which with features=")


def test_the_command_warns_in_plain_words(tmp_path, capsys):
    (file := tmp_path / "survivors.csv").write_bytes(lines(SURVIVORS))
    trace_command.add_arguments(parser := ArgumentParser())
    assert trace_command.run(parser.parse_args([str(file), "--algo", "pa"])) == 0
    printed = capsys.readouterr()
    assert printed.err.count("Port") == 1 and printed.out.startswith("step,")
    assert printed.err.endswith(
        "Warning: The label is taken to be Survived, but it could also be: Port. "
        "Say which with --label.\n"
    )


def test_features_that_are_left_out_are_named():
    points, _ = read(CLEAR["more features"])
    assert any(note.endswith("left out (2): c, d.") for note in points.notes)


@pytest.mark.parametrize(
    ("cell", "value"),
    [
        *[("54%", 0.54), ("0.7 %", 0.007), ("-5%", -0.05), ("５４％", 0.54), ("%54", 0.54)],
        *[("$35,000", 35000), ("-$1,200.50", -1200.5), ("$-3", -3), ("($1,200)", -1200)],
        *[
            ("£7", 7),
            ("12,50 €", 12.5),
            ("€1.234,50", 1234.5),
            ("35.000 €", 35000),
            ("$3.499", 3.499),
        ],
        *[("¥1,000", 1000), ("1,000円", 1000), ("₹12,34,567", 1234567), ("R$ 9,90", 9.9)],
        *[("US$ 20", 20), ("20 USD", 20), ("CHF 1'200", 1200), ("99 kr", 99), ("2‰", 0.002)],
    ],
)
def test_money_and_shares_are_numbers(cell, value):
    points, _ = read(f'a,b,kind\n"{cell}",1,yes\n2,3,no\n'.encode())
    assert points.X.tolist() == [[value, 1], [2, 3]]
    assert f"In a, {cell} is read as {value}." in points.notes


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (table("a,b,c", A, [f"{b} cm" for b in B], LABELS), "column b holds cells such as 2.5 cm"),
        (table("a,b,c", A, [f"{k % 3} kg" for k in range(6)], LABELS), "column b holds"),
        (table("who,c", "pqrstu", LABELS), "column who holds cells such as p"),
        (lines("sky,wind,play / sunny,weak,no / rain,strong,yes"), "No column holds numbers.*sky"),
        (lines("sunny,no / rain,yes"), "No column holds numbers"),
        (table("a,b,c", A, B, C), "No column looks like classes. The nearest is c"),
        (table("id,a,b,c", range(6), A, B, C), "No column looks like classes"),
        (table("who,a,b", "pqrstu", A, B), "The nearest is who, which holds p, q"),
        (lines("text\tc / It was 1 of 2\t1 / Fine\t0 / Not so\t0"), "column text holds"),
    ],
)
def test_a_refusal_names_the_column(data, cause):
    with pytest.raises(DataError, match=cause):
        read_points(data)


ROWS = [["a", "b", "kind"], *([*x, word] for x, word in zip(X, WORDS, strict=True))]


def annotated(row, column, *notes, rows=ROWS):
    """The table with a block of notes whose first cell is at that place."""
    cells = [list(line) for line in rows] + [[] for _ in range(row + len(notes) - len(rows))]
    for line, note in zip(cells[row:], notes, strict=False):
        line += [None] * (column - len(line)) + list(note)
    return cells


STATISTICS = ("mean", 3.0), ("sd", 1.9)
ANNOTATED = {
    "beside": annotated(1, 4, *STATISTICS),
    "beside the header": annotated(0, 4, ("what", "value"), *STATISTICS, ("n", 6)),
    "beside, with no header": annotated(0, 4, *STATISTICS, rows=ROWS[1:]),
    "beside and longer": annotated(1, 5, *[(f"fact {k}", k) for k in range(8)]),
    "beside and wider": annotated(1, 4, ("", "a", "b", "c"), ("mean", 1, 2, 3), ("sd", 4, 5, 6)),
    "to the left": [
        [*note, None, *row]
        for note, row in zip([*STATISTICS, *[(None, None)] * 5], ROWS, strict=True)
    ],
    "below": annotated(8, 0, *STATISTICS),
    "below, as wide": annotated(8, 0, ("first", 3.0, 1), ("second", 1.9, 0)),
    "right below": annotated(7, 0, (18, 13.75, "Total")),
    "a source": annotated(7, 0, ("Source", "the lab")),
    "an empty column within": [[a, b, None, kind] for a, b, kind in ROWS],
    "sums under an ID": [
        ["id", "a", "b", "c"],
        *([k, *x, label] for k, (x, label) in enumerate(zip(X, LABELS, strict=True))),
        ["max", 5.5, 4.5, 1],
    ],
}


@pytest.mark.parametrize("saved", ["workbook", "padded", "unpadded"])
@pytest.mark.parametrize("name", ANNOTATED)
def test_notes_around_a_table_are_passed_over(name, saved):
    rows = ANNOTATED[name]
    width = max(map(len, rows)) if saved == "padded" else 0
    padded = [[*row, *[None] * (width - len(row))] for row in rows]
    text = "\n".join(",".join("" if c is None else str(c) for c in row) for row in padded)
    points, said = read(workbook(data=rows) if saved == "workbook" else text.encode())
    assert (points.X.tolist(), points.y.tolist(), said) == (X, Y, [])
    assert points.features == (("x₁", "x₂") if "no header" in name else ("a", "b"))


def test_notes_that_touch_a_sheets_table_are_passed_over_and_can_still_be_asked_for():
    data = workbook(data=annotated(1, 3, *STATISTICS))
    points, said = read(data)
    assert (points.X.tolist(), points.y.tolist(), said) == (X, Y, [])
    assert "Columns beside the table were passed over as notes: #3, #4." in points.notes
    assert read(data, label=3)[0].classes == ("mean", "sd")


@pytest.mark.parametrize("classes", [["good", "average"] * 3, ["Y"] * 5 + ["N"]])
def test_a_class_with_the_name_of_a_statistic_keeps_its_last_row(classes):
    assert read(table("a,b,c", A, B, classes))[0].X.tolist() == X
