"""Small files that describe vast tables, read under a cap on memory and on the processor's time."""

import json
import re
import struct
import subprocess
import sys
import zipfile
import zlib

import numpy as np
import pytest
from scipy.sparse import csc_matrix

from tests.files import OLD_EXCEL, matlab, npz, ods, ods_row, raw_workbook, saved, workbook, zipped
from tests.samples import ROOT

pytestmark = pytest.mark.skipif(
    sys.platform != "linux", reason="only Linux caps a process's memory"
)

# Each file is read in a fork, which may grow by 500 MB. Its time is generous, for slow machines.
CAPPED = """
import json, os, resource, sys
import scipy.io
from marginlab import DataError, read_points

for path in sys.argv[1:]:
    if os.fork() == 0:
        size = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
        resource.setrlimit(resource.RLIMIT_AS, (size + 500 * 2**20,) * 2)
        resource.setrlimit(resource.RLIMIT_CPU, (6, 6))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        try:
            outcome = f"{len(read_points(path))} points."
        except DataError as error:
            outcome = str(error)
        print(json.dumps([os.path.basename(path), outcome]), flush=True)
        os._exit(0)
    os.wait()
"""
POINTS = b"1.5,2.5,1\n3.5,0.5,0\n"
ROW = "<row><c><v>1.5</v></c><c><v>2.5</v></c><c><v>1</v></c></row>"
CELLS = r"limit (is about|of) [\d,]+ cells"


def npy_header(shape, kind="<f8"):
    header = {"shape": shape, "fortran_order": False, "descr": kind}
    return saved(np.lib.format.write_array_header_1_0, header)


def matlab_cells(count):
    """One cell array of so many empty cells."""
    start = struct.pack("<10I", 6, 8, 1, 0, 5, 8, count, 1, 0x10001, ord("c"))
    body = start + struct.pack("<II", 14, 0) * count
    packed = zlib.compress(struct.pack("<II", 14, len(body)) + body, 1)
    return matlab()[:128] + struct.pack("<II", 15, len(packed)) + packed


def old_excel_with_far_cell():
    first_label = b"\xfd\0\x0a\0\0\0\0\0"  # the record's type and size, then its row and column
    return OLD_EXCEL.replace(first_label, first_label[:4] + struct.pack("<HH", 65_535, 255))


def arff(attributes, rows):
    declared = "".join(f"@attribute a{k} real\n" for k in range(attributes))
    return f"@relation r\n{declared}@data\n{rows}".encode()


CASES = {
    "mat of many sparse variables": (
        lambda: matlab(True, **{f"v{k}": csc_matrix((12_500, 2_000)) for k in range(30)}),
        CELLS,
    ),
    "mat of variables that each fit": (
        lambda: matlab(True, **{f"v{k}": csc_matrix((5_000, 2_000)) for k in range(30)}),
        CELLS,
    ),
    "mat of zeros": (
        lambda: matlab(True, X=np.zeros((8_000_000, 2), np.uint8)),
        "8,000,000 rows, past the limit",
    ),
    "mat of empty cells": (lambda: matlab_cells(3_000_000), "too many variables or parts"),
    "xlsx with a far cell": (
        lambda: raw_workbook(
            ROW * 59 + '<row r="99999"><c r="XFD99999"><v>1</v></c></row>', "A1:D59"
        ),
        CELLS,
    ),
    "xlsx with a far cell that calamine would allow": (
        lambda: raw_workbook(ROW * 59 + '<row r="99999"><c r="ALL99999"><v>1</v></c></row>'),
        CELLS,
    ),
    "xlsx of 99,000 by 100": (
        lambda: raw_workbook(("<row>" + "<c><v>1</v></c>" * 100 + "</row>") * 99_000),
        CELLS,
    ),
    "xlsx with a row of empty cells": (
        lambda: raw_workbook(ROW + "<row>" + "<c/>" * 12_000_000 + "</row>"),
        CELLS,
    ),
    "xlsx with one long string in every cell": (
        lambda: raw_workbook(
            '<row><c t="s"><v>0</v></c></row>' * 20_000, shared=f"<si><t>{'a' * 2**20}</t></si>"
        ),
        "400 MB",
    ),
    "xlsx of many sheets": (
        lambda: workbook(**{f"s{k}": [] for k in range(200)}, last=[[1.5, 2, 1], [3.5, 4, 0]]),
        "^2 points",
    ),
    "zip of many parts": (
        lambda: zipped({f"xl/{k}": "" for k in range(4_000)}),
        "too many variables or parts",
    ),
    "xls with a far cell": (old_excel_with_far_cell, CELLS),
    "ods of repeats": (lambda: ods(ods_row([1.5], down=90_000, across=1_000)), CELLS),
    "ods of the most repeats": (lambda: ods(ods_row([1.5], down=2**20, across=2**14)), CELLS),
    "npy of a vast shape": (lambda: npy_header((10**9, 10**9)), CELLS),
    "npy of vast texts": (lambda: npy_header((4, 3), "<U100000000"), CELLS),
    "npz of arrays that each fit": (
        lambda: npz(**{f"a{k}": np.zeros((9_000, 2_000), bool) for k in range(3)}),
        CELLS,
    ),
    "npz in bzip2": (lambda: zipped({"X.npy": npy_header((4, 3))}, zipfile.ZIP_BZIP2), "Unpack"),
    "CSV with one wide line": (lambda: b"," * 1_999 + b"\n" + POINTS * 6_500, "^13000 points"),
    "CSV with one wide title": (lambda: b"t," * 1_999 + b"\n" + POINTS * 6_500, "^13000 points"),
    "CSV of one line": (lambda: b"1," * 9_000_000, CELLS),
    "CSV with CR line ends": (lambda: POINTS.replace(b"\n", b"\r") * 950_000, "past the limit"),
    "CSV of long cells": (lambda: (b"1" * 130_000 + b"x," + POINTS[:10]) * 140, "^140 points"),
    "LIBSVM with a vast index": (lambda: b"+1 1:1 99999999999:1\n", "columns, past the limit"),
    "ARFF of empty sparse rows": (lambda: arff(2_000, "{}\n" * 100_000), CELLS),
    "ARFF of many attributes": (lambda: arff(100_000, "{}"), "columns, past the limit"),
}


@pytest.fixture(scope="module")
def outcomes(tmp_path_factory):
    folder = tmp_path_factory.mktemp("costly")
    for name, (make, _) in CASES.items():
        (folder / name).write_bytes(make())
    command = [sys.executable, "-c", CAPPED, *map(str, folder.iterdir())]
    printed = subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, check=True).stdout
    return dict(map(json.loads, printed.splitlines()))


@pytest.mark.parametrize("name", CASES)
def test_a_costly_file_gets_its_points_or_is_told_the_limit(name, outcomes):
    assert re.search(CASES[name][1], outcomes.get(name, "it ran out of memory or of time"))
