"""Formats that are not read, so that a refusal can name them and say what to save instead."""

import re
import zlib
from contextlib import suppress

from marginlab.data.reading.notes import refusal

R_DATA = rb"RD[ABX][23]\n|[ABX]\n\0\0\0[\2\3]"
# Version 4 has no signature: five small integers, and the name of the first variable.
OLD_MATLAB = rb"([\0-\x34]\0\0\0.{8}[\0\1]\0\0\0.\0\0\0|\0\0[\3\4].{9}\0\0\0[\0\1]\0\0\0.)\w+\0"
# How each starts, the refusal, and the format's name.
SIGNATURES = (
    (R_DATA, "r_data", ""),
    (OLD_MATLAB, "old_matlab", "MATLAB 4"),
    (rb"# Created by Octave(?>.*?\n# name: ){2}", "old_matlab", "Octave (text)"),
    (rb"Octave-1-[LB]", "old_matlab", "Octave (binary)"),
    (rb"\x1f\x8b", "compressed", "gzip"),
    (rb"BZh\d1AY", "compressed", "bzip2"),
    (rb"\xfd7zXZ", "compressed", "xz"),
    (rb"7z\xbc\xaf", "archive", "7z"),
    (rb"Rar!\x1a", "archive", "RAR"),
    (rb".{257}ustar[\0 ][0 ][0\0]", "archive", "tar"),
    (rb"PAR1\x15", "foreign", "Parquet"),
    (rb"ARROW1\0|FEA1\0", "foreign", "Feather"),
    (rb"\x89HDF", "foreign", "HDF5"),
    (rb"\x80[\2-\5]", "foreign", "Python pickle"),
    (rb"\$FL[23]@", "foreign", "SPSS (.sav)"),
    (rb"<stata_dta>|[\x71-\x73][\1\2]\x01", "foreign", "Stata (.dta)"),
    (rb"\0{12}\xc2\xea\x81\x60|HEADER RECORD\*{7}", "foreign", "SAS"),
    (rb"SQLite format", "foreign", "SQLite"),
    (rb"%PDF-", "foreign", "PDF"),
    (rb"\{\\rtf", "foreign", "RTF"),
    (rb'\s*+(\{\s*+"|\[\s*+[\[{])', "foreign", "JSON"),
    (rb"\s*+<\?xml", "foreign", "XML"),
    (rb"\s*+<(?i:!doctype html|html|table)", "foreign", "HTML"),
)
# A text may start like these too, but its row then ends in a label.
ENDINGS = {"JSON": (b"]", b"}"), "XML": (b">",), "HTML": (b">",)}
GLANCE = 2**16  # bytes


def refuse_foreign(data: bytes) -> None:
    start, end = data[:GLANCE], data[-GLANCE:].rstrip()
    with suppress(zlib.error):  # R packs its files with gzip
        if re.match(R_DATA, zlib.decompressobj(wbits=31).decompress(start, 8)):
            raise refusal("r_data")
    for signature, code, kind in SIGNATURES:
        if re.match(signature, start, re.DOTALL) and end.endswith(ENDINGS.get(kind, b"")):
            raise refusal(code, kind=kind)
