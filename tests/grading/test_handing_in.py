import csv
import io
import json
import struct
import tracemalloc
from zipfile import ZIP_BZIP2, ZipFile

import openpyxl
import pytest

from marginlab.grading.archives import MOST_FILES
from marginlab.grading.assignment import assigned
from marginlab.grading.documents import zipped
from marginlab.grading.handing_back import commonest_slips, handed_back, to_look_at
from marginlab.grading.results import MOST_ATTEMPTS, results_of
from marginlab.text import catalogue
from tests.grading.solver import worked
from tests.students import answer_file, class_of, one_slip, signed

TEXT = catalogue()
ASSIGNMENT = assigned(class_of(8), "fixture", ["perceptron"])
SHEETS = ASSIGNMENT.sheets
GOOD = [answer_file(sheet) for sheet in SHEETS]


def changed(k, code=None, **fields):
    document = json.loads(GOOD[k][1]) | fields
    return signed(document, code) if code else json.dumps(document).encode()


def rejects_of(results):
    rejects = [*results.strays, *(r for each in results.students for r in each.rejects)]
    return {each.file.partition("/")[2]: each.why for each in rejects}


def test_no_missing_repeated_damaged_or_foreign_file_is_scored_0():
    inside = {
        **dict(GOOD[:3]),
        "copy.json": b"\xef\xbb\xbf" + GOOD[1][1],
        "second try.json": answer_file(SHEETS[2], spoil=one_slip)[1],
        GOOD[3][0]: GOOD[3][1][:90],
        "last week.json": answer_file(assigned(class_of(5), "other").sheets[4])[1],
        "blank.json": changed(6, SHEETS[6].code, answers={}),
        "odd.json": changed(7, SHEETS[7].code, answers={"perceptron": [{"score": 1}]}),
        "swapped.json": changed(7, SHEETS[7].code, id="00001"),
        "essay.pdf": b"%PDF-1.4\x00",
        "__MACOSX/._copy.json": b"\x00",
    }
    results = results_of(ASSIGNMENT, [("all.zip", zipped(inside))])
    statuses = ["marked"] * 2 + ["repeated", "unusable", "unusable", "missing"] + ["unusable"] * 2
    assert [each.status for each in results.students] == statuses
    listed = str(to_look_at(results, TEXT))
    assert all(name in listed for name in inside if name != GOOD[0][0] and "MACOSX" not in name)
    content = handed_back(results)["gradebook.csv"].decode("utf-8-sig")
    book = list(csv.DictReader(io.StringIO(content)))
    assert [row["total"] for row in book] == ["5", "5", *[""] * 6]
    assert book[0]["file"] == f"all.zip/{GOOD[0][0]}"


def paper_rows(sheet, seal):
    lines = ["sheet,problem,step,score,updates,w1,w2,b,seal"]
    for t, row in enumerate(worked(sheet.tasks[0], spoil=one_slip).rows, 1):
        boxes = (row.get(name, "") for name in ("score", "updates", "w1", "w2", "b"))
        lines.append(",".join([sheet.number, "perceptron", str(t), *boxes, seal]))
    return "\n".join(lines).encode()


@pytest.mark.parametrize("has_handed_in", [False, True])
def test_a_file_made_without_the_code_changes_nobodys_mark_or_feedback(has_handed_in):
    spoilt = {"perceptron": [{"score": "1"}]}
    forged = {
        "own code.json": changed(0, SHEETS[1].code, answers=spoilt),
        "edited.json": changed(0, answers=spoilt),
        "dated back.json": changed(0, saved="2020-01-01T00:00:00.000Z"),
        "no proof.json": changed(0, proof=None),
        "odd proof.json": changed(0, proof="é"),
        "version 1.json": changed(0, version=1, code=SHEETS[0].number, answers=spoilt),
        "paper.csv": paper_rows(SHEETS[0], ""),
        "another's seal.csv": paper_rows(SHEETS[0], ASSIGNMENT.seal(SHEETS[1].number)),
        f"cut off {SHEETS[0].number}.json": b"{",
    }
    own = GOOD[:1] * has_handed_in
    before, after = results_of(ASSIGNMENT, own), results_of(ASSIGNMENT, [*own, *forged.items()])
    assert after.students[0].total == (5 if has_handed_in else None)
    pages = [{k: v for k, v in handed_back(r).items() if "feedback" in k} for r in (before, after)]
    assert pages[0] == pages[1]
    assert all(name in " ".join(row[2] for row in to_look_at(after, TEXT)) for name in forged)
    sealed = paper_rows(SHEETS[2], ASSIGNMENT.seal(SHEETS[2].number))
    assert results_of(ASSIGNMENT, [("paper.csv", sealed)]).students[2].total == 4


def test_answers_copied_from_another_sheet_are_pointed_out():
    copied = changed(1, SHEETS[1].code, answers=json.loads(GOOD[0][1])["answers"])
    noted = to_look_at(results_of(ASSIGNMENT, [GOOD[0], ("copied.json", copied)]), TEXT)
    assert "from: 00002" in noted[0][2] and "from: 00001" in noted[1][2]


def test_archives_inside_archives_are_read():
    own = zipped({"week 5/" + GOOD[0][0]: GOOD[0][1], "photo.jpg": b"\xff\xd8"})
    sections = zipped({"a.zip": zipped({"Student 1/work.zip": own}), **dict(GOOD[1:])})
    results = results_of(ASSIGNMENT, [("all.zip", sections)])
    assert [each.total for each in results.students] == [5] * 8
    assert rejects_of(results) == {"a.zip/Student 1/work.zip/photo.jpg": "foreign"}


def lying_about_its_size():
    archive = bytearray(zipped({"a.json": bytes(60 * 2**20)}))
    struct.pack_into("<I", archive, archive.rindex(b"PK\x01\x02") + 24, 100)
    return bytes(archive)


def with_bzip2():
    with ZipFile(out := io.BytesIO(), "w", ZIP_BZIP2) as archive:
        archive.writestr("a.json", b"{}")
    return out.getvalue()


def nested(depth):
    return zipped({"in.zip": nested(depth - 1)}) if depth else b"{}"


TOO_MUCH = {
    "damaged": (lying_about_its_size, "damaged"),
    "large": (lambda: zipped({"a.json": b"[" + b"[]," * 2**20, "b": bytes(21 * 2**20)}), "50 kB"),
    "many": (lambda: zipped(dict.fromkeys(map(str, range(MOST_FILES)), b"")), "10,000 files"),
    "deep": (lambda: nested(9), "4 deep"),
    "packed": (with_bzip2, "compression"),
    "tables": (lambda: zipped({"a.csv": b"sheet,problem,step\n" + b",,\n" * 2**21}), "1 MB"),
}


@pytest.mark.parametrize("why", TOO_MUCH)
def test_a_file_past_a_limit_is_not_expanded_and_costs_nobody_else_anything(why):
    make, limit = TOO_MUCH[why]
    own = {f"{name}.zip": zipped({name: content}) for name, content in GOOD}
    archive = zipped({"0.zip": make(), **own})
    tracemalloc.start()
    results = results_of(ASSIGNMENT, [("all.zip", archive)])
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 20 * 2**20 and [each.total for each in results.students] == [5] * 8
    assert set(rejects_of(results).values()) == {why}
    assert all("all.zip/0.zip" in row[2] and limit in row[2] for row in to_look_at(results, TEXT))


def test_nested_archives_share_one_budget(monkeypatch):
    monkeypatch.setattr("marginlab.grading.archives.MOST_BYTES", 2**20)
    inner = zipped({"photo.jpg": b"\xff\xd8" * 200_000})
    archive = zipped({**{f"{k}.zip": inner for k in range(5)}, **dict(GOOD)})
    results = results_of(ASSIGNMENT, [("all.zip", archive)])
    assert sorted(rejects_of(results).values()) == ["foreign"] * 2 + ["many"] * 3
    assert [each.total for each in results.students] == [5] * 8


def test_only_a_students_last_attempts_are_marked():
    files = [
        (f"{k}.json", changed(0, SHEETS[0].code, answers={"perceptron": [{"score": str(k)}]}))
        for k in range(10, 12 + MOST_ATTEMPTS)
    ]
    result = results_of(ASSIGNMENT, files).students[0]
    assert len(result.attempts) == MOST_ATTEMPTS
    assert [each.file for each in result.rejects] == ["10.json", "11.json"]


def test_no_character_in_an_answer_or_a_name_spoils_a_file():
    odd = "\uffff\ufffe\ud800\x1b[2J"
    answers = changed(0, SHEETS[0].code, answers={"perceptron": [{"score": odd}]})
    results = results_of(ASSIGNMENT, [(f"{odd}.json", answers), (odd, b"?")])
    files = handed_back(results)
    sheet = openpyxl.load_workbook(io.BytesIO(files["gradebook.xlsx"])).active
    assert sheet["D2"].value == 0 and "[2J" in sheet["G2"].value
    assert "\x1b" not in str(to_look_at(results, TEXT)[-1][2])


def test_made_up_weights_are_pointed_out_in_the_gradebook_and_to_the_student():
    def no_work(t, part, value):
        return {"decision": False, "weights": [0, -8, -16]}.get(part, value)

    files = handed_back(results_of(ASSIGNMENT, [answer_file(SHEETS[0], spoil=no_work)]))
    first = next(csv.DictReader(io.StringIO(files["gradebook.csv"].decode("utf-8-sig"))))
    assert first["total"] == "0" and "step 1 do not come from the rule" in first["notes"]
    assert "No mark: the weights" in files[f"feedback/00001-{SHEETS[0].number}.html"].decode()


def test_the_summary_names_the_slip_that_the_class_made_most():
    files = [answer_file(sheet, slips=frozenset(["pull_bias"])) for sheet in SHEETS[:4]]
    results = results_of(ASSIGNMENT, files)
    students, _, problem, slip = commonest_slips(results, TEXT)[0]
    assert (students, problem) == ("4", "Perceptron") and "bias is forgotten" in slip
    feedback = handed_back(results)[f"feedback/00001-{SHEETS[0].number}.html"].decode()
    assert "bias is forgotten" in feedback and GOOD[0][0] in feedback
