"""Each format's own ways, and the formats that are only named."""

import bz2
import gzip
import io
import json
import lzma
import pickle
from datetime import date

import numpy as np
import pytest
from scipy.io import savemat
from scipy.io.arff import loadarff
from sklearn.datasets import dump_svmlight_file, load_svmlight_file

from marginlab import DataError, read_points
from marginlab.data.reading.labelled_lines import libsvm_grid
from tests.files import (
    OLD_EXCEL,
    matlab,
    npz,
    ods,
    ods_row,
    parts_of,
    saved,
    workbook,
    zipped,
)

pytestmark = pytest.mark.filterwarnings("error::UserWarning")

X = np.array([[1.5, 2.25], [-0.5, 1.0], [3.5, 0.0], [0.25, -2.5]])
Y = np.array([1, -1, 1, -1])
WORDS = np.array(["yes", "no", "yes", "no"])
WHOLE = np.column_stack([X, Y])
CELLS = [["a", "b", "kind"], *WHOLE.tolist()]
OTHER = [["p", "q", "r"], [9, 8, 1], [7, 6, 0], [5, 4, 0]]
ARFF = """% A comment, with "quotes", commas and 1, 2, 3
% (a), 1936, 1988, 2, 3
@relation trial

@attribute a numeric
@attribute 'b, in cm' real
@attribute kind {no,yes}

@data
1.5,2.25,yes
-0.5,1,no
% between the rows
3.5,0,yes
0.25,-2.5,no
"""
ARFF_HEAD = ARFF.partition("@data")[0] + "@data\n"
TSV = "a\tb\tnote\tkind\n1.5\t2.25\t{}\tyes\n-0.5\t1\tok\tno\n3.5\t0\t{}\tyes\n0.25\t-2.5\tso\tno\n"


def formatted(address):
    return workbook(lambda book: setattr(book["data"][address], "number_format", "0%"), data=CELLS)


def hiding(book):
    book.worksheets[0].sheet_state, book.active = "hidden", 1


def strict(data):
    old, new = b"schemas.openxmlformats.org/%s/2006/", b"purl.oclc.org/ooxml/%s/"
    parts = parts_of(data)
    for space in (b"spreadsheetml", b"officeDocument"):
        parts = {name: part.replace(old % space, new % space) for name, part in parts.items()}
    return zipped(parts)


SAME_POINTS = {
    "ARFF": ARFF,
    "ARFF in upper case, with CRLF": ARFF.upper().replace("\n", "\r\n"),
    "ARFF with spaces and tabs": ARFF.replace(",", " ,\t").replace("@", "  @"),
    "ARFF with a missing value": ARFF + "?,1,yes\n2,2,?\n",
    "ARFF with weights and remarks": ARFF.replace("yes\n", "yes, {2} % twice\n"),
    "ARFF in Japanese": ARFF.replace("yes", "赤").replace("no", "白"),
    "ARFF, sparse": ARFF_HEAD
    + "{0 1.5, 1 2.25, 2 yes}\n{0 -0.5,1 1}\n{0 3.5, 2 'yes'}\n{0 .25, 1 -2.5}",
    "ARFF with strings and dates": '@relation r\n@attribute "the note" string\n'
    '@attribute day date "yyyy-MM-dd HH:mm"\n@attribute a real\n@attribute b real\n'
    "@attribute class{'not so', 'so'}\n@data\n"
    + "".join(
        f"'it\\'s {a}, 5% {{or so}}',\"2020-01-0{k + 1} 12:00\",{a},{b},'{kind}'\n"
        for k, ((a, b), kind) in enumerate(zip(X, ["so", "not so"] * 2, strict=True))
    ),
    "npz": saved(np.savez, X=X, y=Y),
    "npz, unnamed": saved(np.savez, X, Y),
    "npz, unsigned": npz(data=X.astype(">f4"), target=(Y > 0).astype(np.uint8)),
    "npz, other names": npz(classes=WORDS, measured=X, names=np.array(["a", "b"]), seed=1),
    "npz, bytes": npz(features=X.T, labels=WORDS.astype("S")),
    "npz, vectors": npz(x=X[:, 0], y=X[:, 1], z=Y > 0),
    "npz, split": npz(X_test=np.ones((9, 2)), y_test=np.ones(9), X_train=X, y_train=Y),
    "npz, split evenly": npz(test_x=-X, test_y=-Y, train_x=X, train_y=Y[:, None]),
    "npz, with a pickle beside": npz(X=X, y=Y, about=np.array({"seed": 1})),
    "npy": saved(np.save, WHOLE),
    "npy, transposed": saved(np.save, WHOLE.T),
    "npy, wider than long": saved(np.save, np.column_stack([X, X * 3, X * 5, Y])),
    "npy, text": saved(np.save, np.column_stack([X, WORDS])),
    "npy, records": saved(np.save, np.rec.fromarrays([*X.T, WORDS], names="a,b,kind")),
    "xls": OLD_EXCEL,
    "ods": ods(*map(ods_row, WHOLE), ods_row([None], down=1_048_000, across=1024)),
    "xlsx with a format far down": formatted("C1048576"),
    "xlsx with a format far across": formatted("XFD1"),
    "xlsx with a hidden first sheet": workbook(hiding, old=OTHER, data=CELLS),
    "xlsx with a cover": workbook(cover=[["Version", 2, 2024]], blank=[], data=CELLS),
    "xlsx, strict": strict(workbook(data=CELLS)),
    "xlsx with dates": workbook(
        data=[[date(2020, 1, k + 1), *row] for k, row in enumerate(CELLS[1:])]
    ),
    "TSV with quotes inside a cell": TSV.format('"big" one', 'a 5" nail'),
    "TSV with quotes that never close": TSV.format('"big one', '"small one'),
    "CSV with quotes inside a cell": TSV.format('"big" one', '"two,\nlines"').replace("\t", ","),
    "LIBSVM with exponents": "".join(f"{y:e} 1:{a:e} 2:{b:e}\r" for a, b, y in WHOLE),
}


@pytest.mark.parametrize("name", SAME_POINTS)
def test_every_format_gives_the_same_points(name):
    data = SAME_POINTS[name]
    points = read_points(data.encode() if isinstance(data, str) else data)
    assert (points.X.tolist(), points.y.tolist()) == (X.tolist(), Y.tolist())


@pytest.mark.parametrize("zero_based", [True, False])
def test_libsvm_agrees_with_scikit_learn(zero_based):
    random, file = np.random.RandomState(0), io.BytesIO()
    X, y = random.normal(size=(40, 6)) * (random.rand(40, 6) < 0.3), random.randint(3, size=40)
    dump_svmlight_file(X, y, file, zero_based=zero_based, comment="a: b", query_id=np.arange(40))
    X, y = load_svmlight_file(io.BytesIO(file.getvalue()))
    np.testing.assert_array_equal(libsvm_grid(file.getvalue().decode()).rows, np.c_[y, X.toarray()])


@pytest.mark.parametrize("row", ["1 2:1 1:1", "1 1:1 1:2", "1 -1:1", "1 1:1 2", "1 1:x", "1 1:2:3"])
def test_a_broken_row_of_libsvm_is_refused(row):
    with pytest.raises(DataError, match="LIBSVM"):
        read_points(f"1 1:1 2:2\n-1 1:3 2:4\n1 1:5\n{row}\n".encode())


def test_arff_agrees_with_scipy():
    rows, about = loadarff(io.StringIO(ARFF))
    points = read_points(ARFF.encode())
    assert list(points.features) == about.names()[:2]
    assert points.X.tolist() == [[a, b] for a, b, _ in rows.tolist()]


def test_repeated_rows_of_an_ods_are_each_a_point():
    points = read_points(ods(ods_row([1.5, 2.5, 1], down=3), ods_row([0.5, 4.5, 0])))
    assert points.y.tolist() == [1, 1, 1, -1]


def test_a_hidden_sheet_or_another_matrix_can_be_asked_for():
    assert read_points(workbook(hiding, old=OTHER, data=CELLS), sheet="old").features == ("p", "q")
    assert read_points(SAME_POINTS["npz, split evenly"], sheet="test_x").X.tolist() == (-X).tolist()


def test_text_in_a_sheet_has_its_own_decimal_mark_which_leaves_real_numbers_alone():
    points = read_points(workbook(data=[["1.200", 1.234, "yes"], ["35.000,5", 2.5, "no"]]))
    assert points.X.tolist() == [[1200, 1.234], [35000.5, 2.5]]


class Trap:
    def __reduce__(self):
        return pytest.fail, ("a pickle was loaded",)


R_DATA = b"RDX3\nX\n\0\0\0\3" + bytes(40)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (gzip.compress(R_DATA), "R data file.*write.csv"),
        (gzip.compress(R_DATA[5:]), "R data file"),
        (R_DATA, "R data file"),
        (bz2.compress(R_DATA), "bzip2.*R data"),
        (lzma.compress(R_DATA), "xz.*R data"),
        (gzip.compress(b"1,2,3"), "gzip. Unpack"),
        (saved(savemat, {"X": X, "y": Y}, format="4"), "MATLAB 4.*-v7"),
        (b"# Created by Octave\n# name: X\n 1 2\n# name: y\n 1\n", "Octave.*-v7"),
        (zipped({"points.csv": "1,2,3"}), "ZIP archive"),
        (zipped({"word/document.xml": ""}), "Word"),
        (b"PAR1\x15\x04", "Parquet.*CSV"),
        (json.dumps(WHOLE.tolist()).encode(), "JSON"),
        (pickle.dumps(Trap()), "pickle"),
        (saved(np.save, np.array([Trap()])), "pickles, which are never loaded"),
        (npz(X=X, y=np.array([Trap()] * 4)), "never loaded: y"),
        (npz(images=np.ones((4, 3, 3))), "no matrix"),
        (saved(np.save, WHOLE)[:-9], "cannot be read as NumPy"),
        (saved(np.save, WORDS).replace(b"y\0\0\0", b"\xff" * 4), "cannot be read as NumPy"),
        (workbook(data=CELLS)[:-99], "cannot be read as ZIP"),
        (zipped({"xl/workbook.xml": "<"}), "cannot be read as Excel"),
        (workbook(data=[]), "empty"),
        (ARFF_HEAD.encode(), "no rows"),
        ((ARFF + "1,2\n").encode(), "row 15 has 2 cells"),
        ((ARFF + "{7 1}\n").encode(), "Row 15 is not a sparse row"),
        (b'a,b,c\n1,2,x\n3,"4,y\n5,6,x\n', "row 3 opens a quote"),
        (matlab(words="none"), "No column holds numbers"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_the_format_or_the_row(data, cause):
    with pytest.raises(DataError, match=cause):
        read_points(data)
