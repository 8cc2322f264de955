import io
import random
import struct
import zipfile
import zlib

import numpy as np
import pytest
from scipy.sparse import csc_matrix

from marginlab import DataError, read_points
from tests.files import matlab, workbook

X = [[1.5, 2.25], [-0.5, 1.0], [3.5, 0.0], [0.25, -2.5]]
Y = [1, -1, 1, -1]
CLEAN = "a,b,kind\n1.5,2.25,yes\n-0.5,1,no\n3.5,0,yes\n0.25,-2.5,no\n"
ROWS = CLEAN.split("\n", 1)[1]
LIBSVM = "+1 1:1.5 2:2.25 \n-1 1:-0.5 2:1\n+1 1:3.5\n-1 1:0.25 2:-2.5 # note\n"


def read(text, **options):
    return read_points(text.encode() if isinstance(text, str) else text, **options)


def labelled(negative, positive):
    return ROWS.replace("yes", positive).replace("no", negative)


CELLS = [["a", "b", "label"], *([*x, y > 0] for x, y in zip(X, Y, strict=True))]
UNSIGNED = np.array([[1], [0], [1], [0]], dtype=np.uint8)
SAME_POINTS = {
    "clean": CLEAN,
    "no header": ROWS,
    "tabs and CRLF": CLEAN.replace(",", "\t").replace("\n", "\r\n"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "aligned with spaces": "  " + CLEAN.replace(",", " \t  "),
    "comma and space": CLEAN.replace(",", ", "),
    "decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "decimal commas, no header": ROWS.replace(",", ";").replace(".", ","),
    "decimal commas and spaces": ROWS.replace(",", " ").replace(".", ","),
    "tuples": "".join(f"({row}),\n" for row in labelled("-", "+").split()),
    "pairs, and then labels": "".join(f"({a}, {b}) {y}\n" for (a, b), y in zip(X, Y, strict=True)),
    "pairs with decimal commas": "".join(
        f"{y}: [{a}; {b}]\n".replace(".", ",") for (a, b), y in zip(X, Y, strict=True)
    ),
    "UTF-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "byte-order mark": "\ufeff" + ROWS,
    "title": "Trial 3, spring\n\n" + CLEAN,
    "padded title and footer": "Trial,,\n,,\n" + CLEAN + "Source: lab,,\n",
    "title but no header": "My points\n" + ROWS,
    "commented header": "# a b kind\n" + ROWS.replace(",", " "),
    "empty rows": CLEAN.replace("no\n", "no\n\n,,\n"),
    "trailing commas": CLEAN.replace("\n", ",\n"),
    "typeset numbers": CLEAN.replace("-", "−").replace("3.5", "３．５"),
    "accountants' minus": CLEAN.replace("-0.5", "(0.5)").replace("-2.5", "2.5-"),
    "letter case": CLEAN.replace("yes", " YES", 1).replace("no", "No", 1),
    "0/1": labelled("0", "1"),
    "±1": labelled("-1.0", "+1"),
    "1/2": labelled("1", "2"),
    "3/4": labelled("3", "4"),
    "9/10": labelled("9", "10"),
    "signs": labelled("-", "+"),
    "booleans": labelled("FALSE", "True"),
    "label first": "".join(f"{y},{a},{b}\n" for (a, b), y in zip(X, Y, strict=True)),
    "label between": "".join(f"{a},{y},{b}\n" for (a, b), y in zip(X, Y, strict=True)),
    "ID, constant and unused gaps": "Id,year,a,b,note,kind\n"
    + "".join(f"{k},2020,{X[k][0]},{X[k][1]},{'?' * (k % 2)},{Y[k]}\n" for k in range(4)),
    "serial numbers": "".join(f"{1000025 + 77 * k},{r}\n" for k, r in enumerate(ROWS.split())),
    "LIBSVM": LIBSVM,
    "Excel": workbook(about=[["No data here"]], data=[["Trial"], [], *CELLS]),
    "MATLAB, unsigned": matlab(X=X, y=UNSIGNED, Xval=np.ones((9, 2)), yval=np.ones(9)),
    "MATLAB, transposed": matlab(True, X=np.transpose(X), y=Y),
    "MATLAB, one matrix": matlab(data=np.column_stack([X, Y])),
    "MATLAB, sparse, with names": matlab(
        meas=csc_matrix(X), species=np.array(["b", "a", "b", "a"], dtype=object)
    ),
}


@pytest.mark.parametrize("name", SAME_POINTS)
def test_every_way_of_saving_gives_the_same_points(name):
    points = read(SAME_POINTS[name])
    assert (points.X.tolist(), points.y.tolist()) == (X, Y)


@pytest.mark.parametrize("row", ["{},5 {}", "{1} {0},5", "{},5\t{}", "{},5; {}", "{}.5,not {}"])
def test_a_decimal_comma_is_no_separator(row):
    points = read("\n".join(map(row.format, [1, 2, 0], ["yes", "no", "yes"])))
    assert (points.X.tolist(), points.y.tolist()) == ([[1.5], [2.5], [0.5]], [1, -1, 1])


def test_names_are_kept_and_the_positive_class_is_named(tmp_path):
    file = tmp_path / "花.csv"
    text = labelled("白", "赤")
    file.write_text("長さ,Größe,種類\n" + text, encoding="utf-8")
    points = read_points(file, features=("Größe", 0))
    assert (points.features, points.classes) == (("Größe", "長さ"), ("白", "赤"))
    assert points.X[0].tolist() == [2.25, 1.5]
    assert "赤 is +1, and 白 is −1." in points.notes
    assert read(text.encode("cp932"), encoding="cp932").classes == ("白", "赤")


def test_of_three_classes_two_are_picked_or_one_is_set_against_the_rest():
    text = CLEAN + "7,8,maybe\n"
    assert len(read(text)) == 4 and "maybe" in read(text).notes[-1]
    assert read(text, positive="No", negative="maybe").y.tolist() == [1, 1, -1]
    assert read(text, positive="maybe").y.tolist() == [-1, -1, -1, -1, 1]
    assert read(text, negative="maybe").y.tolist() == [1, 1, 1, 1, -1]


def test_each_skipped_row_is_named_with_its_reason():
    points = read(CLEAN + "\n?,1,yes\n2,oops,no\n3,3,\ninf,1,no\n")
    assert points.X.tolist() == X
    assert points.notes[-4:] == (
        "Rows skipped for a missing value in kind (1): 9.",
        "Rows skipped for a missing value in a (1): 7.",
        "Rows skipped as a holds no usable number, such as inf (1): 10.",
        "Rows skipped as b holds no usable number, such as oops (1): 8.",
    )


def test_the_header_and_the_decimal_mark_can_be_overruled():
    assert read(labelled("0", "1"), header=True).X.tolist() == X[1:]
    doubtful = "1,234\t5\tyes\n2,500\t6\tno\n"
    assert read(doubtful, decimal=",").X[:, 0].tolist() == [1.234, 2.5]
    assert read(doubtful, decimal=".").X[:, 0].tolist() == [1234, 2500]
    assert read("1.234,5;1;yes\n1.000;0,5;no").X[:, 0].tolist() == [1234.5, 1000]


def test_too_many_points_are_refused_and_a_subsample_keeps_their_order():
    text = "".join(f"{k}.5,1.{k},{k % 2}\n" for k in range(20_001))
    with pytest.raises(DataError, match="20,001 points"):
        read(text)
    points = read(text, subsample=100)
    assert len(points) == 100 and (np.diff(points.X[:, 0]) > 0).all()
    assert np.array_equal(points.y, np.where(points.X[:, 0] % 2 > 1, 1, -1))


def zip_bomb():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(201 * 2**20))
    return file.getvalue()


def matlab_bomb():
    packed = zlib.compress(bytes(201 * 2**20), 1)
    return matlab()[:128] + struct.pack("<II", 15, len(packed)) + packed


@pytest.mark.parametrize(
    ("data", "options", "cause"),
    [
        (b"", {}, "empty"),
        (b"\x89PNG\r\n\x1a\n\x00", {}, "binary"),
        (bytes(64), {}, "binary"),
        (labelled("白", "赤").encode("cp932"), {}, "not UTF-8"),
        (CLEAN + "1,5,2,yes\n", {}, "ragged: row 6 has 4 cells"),
        ("1 2\n" + ROWS.replace(",", " "), {}, "ragged: row 1 has 2 cells"),
        ("1,2\n3,4\n", {}, "No column looks like classes"),
        ("1\n3\n", {}, "Two columns"),
        ("a,b,kind\n", {}, "no rows"),
        (CLEAN + '1,2,"yes\n', {}, "cannot be read as CSV"),
        ("1,234\t5\tyes\n2,500\t6\tno\n", {}, "1,234 could mark"),
        ("1,2,cat\n3,4,cat\n", {}, "only one class"),
        (CLEAN, {"label": "colour"}, "no column colour"),
        (CLEAN, {"features": (0, 7)}, "no column 7"),
        (CLEAN, {"features": (0, 0)}, "different columns"),
        (CLEAN, {"positive": "cat"}, "no class cat"),
        (CLEAN, {"features": (0, 2), "label": 1}, "kind has no usable numbers"),
        ("+1 1:1 999999999:1\n", {}, "columns, past the limit"),
        (b"\xd0\xcf\x11\xe0" + bytes(99), {}, "old .xls"),
        (b"MATLAB 7.3".ljust(126) + b"IM", {}, "-v7"),
        (lambda: b"1,2,1\n" * 4_000_000, {}, "20 MB"),
        (lambda: b"1,2,1\n" * 300_000, {}, "300,000 lines"),
        # A real matrix that is flagged as complex makes SciPy crash.
        (matlab(X=X, y=Y).replace(b"\6\0\0\0\0\0\0\0", b"\6\x08" + bytes(6), 1), {}, "damaged"),
        (zip_bomb, {}, "200 MB"),
        (matlab_bomb, {}, "200 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) and "\n" not in value else "",
)
def test_a_refusal_names_its_cause(data, options, cause):
    with pytest.raises(DataError, match=cause):
        read(data() if callable(data) else data, **options)


def damaged(data, generator):
    data = bytearray(data)
    for _ in range(generator.randint(1, 4)):
        at = generator.randrange(len(data) + 1)
        junk = generator.choice([b"", generator.randbytes(1), *map(str.encode, '\n",;\t #:-e9')])
        data[at : at + generator.choice([0, 1, 1, 1, 9])] = junk
    return bytes(data)


@pytest.mark.filterwarnings("ignore::marginlab.AmbiguityWarning")
def test_damaged_files_give_usable_points_or_a_data_error():
    generator, read_well = random.Random(0), 0
    for original in SAME_POINTS.values():
        data = original.encode() if isinstance(original, str) else original
        for _ in range(15):
            try:
                points = read_points(damaged(data, generator))
            except DataError:
                continue
            assert np.isfinite(points.X).all() and set(points.y) <= {-1, 1}
            read_well += 1
    assert read_well > 100
