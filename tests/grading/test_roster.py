import csv
import io
from datetime import date, time

import pytest
from openpyxl import Workbook

from marginlab.data.points import DataError
from marginlab.data.reading.formats import read_grid
from marginlab.grading.roster import MAX_STUDENTS, id_key, read_roster
from marginlab.text import LANGUAGES, catalogue

CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Quiz (12)
,,,,,Manual Posting
    Points Possible,,,,,10.00
"A, Student",501,007,sa,ML 1,7.5
"B, Student",502,008,sb,ML 1,8
"Student, Test",599,,0a1b2c,ML 1,
"""
MOODLE = "First name,Surname,ID number,Email address\nStudent,A,,a@x.test\nStudent,B,,b@x.test"
PAIRS = [("007", "Student A"), ("008", "Student B")]
MAILS = [("a@x.test", "Student A"), ("b@x.test", "Student B")]
LISTS = {
    "Canvas": (CANVAS, [("007", "A, Student"), ("008", "B, Student")]),
    "Moodle": (MOODLE, MAILS),
    "Blackboard": (
        "Last Name,First Name,Username,Student ID\nA,Student,sa,007\nB,Student,sb,008",
        PAIRS,
    ),
    "Brightspace": (
        "OrgDefinedId,Username,Last Name,First Name,End-of-Line Indicator\n"
        "#007,#sa,A,Student,#\n#008,#sb,B,Student,#",
        PAIRS,
    ),
    "Classroom": (
        "Last Name,First Name,Email Address,Quiz\nDate,,,3 Jan\nPoints,,,100\n"
        "A,Student,a@x.test,90\nB,Student,b@x.test,",
        MAILS,
    ),
    "Japanese": (
        "履修者名簿\n科目,機械学習\nNo.,学籍番号,氏名（カナ）,氏　名\n"
        "1,B007,ヤマダ ハナコ,山田　花子\n2,,,\n,合計,,1名",
        [("B007", "山田　花子")],
    ),
    "family name first": ("学生番号,名,姓\n007,花子,山田", [("007", "山田 花子")]),
    "plain": ("Email,ID,Name\na@x.test,007,Student A\nb@x.test,008,Student B", PAIRS),
    "no header": ("007,Student A\n008,Student B", PAIRS),
    "counted, with roles": ("1,Student A,007,Student\n2,Student B,008,Student", PAIRS),
    "a remark below": ("ID,Name\n007,Student A\n008,Student B\nPrinted on 3 January", PAIRS),
    "addresses": ("a@x.test\nb@x.test", [("a@x.test", ""), ("b@x.test", "")]),
    "names": ("Name\nDate Student\nطالب ب", [("Date Student", ""), ("طالب ب", "")]),
    "names in two parts": ("First name,Last name\nStudent,A", [("Student A", "")]),
}


def pairs(content, **choices):
    content = content.encode() if isinstance(content, str) else content
    return [(student.id, student.name) for student in read_roster(content, **choices).students]


def said(text):
    notes = read_roster(text.encode()).notes
    assert all(note.written(catalogue(language)) for note in notes for language in LANGUAGES)
    return " ".join(note.written(catalogue()) for note in notes)


def delimited(rows, separator=","):
    out = io.StringIO()
    csv.writer(out, delimiter=separator).writerows(rows)
    return out.getvalue().encode("utf-8-sig")


def workbook(rows, first_column="General", cover=None):
    book = Workbook()
    for row in rows:
        book.active.append(row)
    for cell in book.active["A"]:
        cell.number_format = first_column
    if cover:
        book.create_sheet("Cover", 0).append(cover)
    book.save(out := io.BytesIO())
    return out.getvalue()


@pytest.mark.parametrize(("text", "expected"), LISTS.values(), ids=LISTS)
def test_a_list_is_read_however_it_is_saved(text, expected):
    rows = list(csv.reader(io.StringIO(text)))
    assert pairs(text) == pairs(workbook(rows)) == expected
    for separator in ",;\t":
        assert pairs(delimited([["Class list"], [], *rows, ["", ""]], separator)) == expected


@pytest.mark.parametrize(
    "text",
    [
        "STUDENT_ID;NAME\n007;Student A\nSTUDENT_ID;NAME\n008;Student B",
        'sep=,\nid,name\n="007",Student A\n="008",Student B',
        "007 Student A\n008、Student B",
    ],
)
def test_other_spellings(text):
    assert pairs(text) == PAIRS


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-be", "utf-32"])
def test_excels_unicode_text(encoding):
    assert pairs("ID\tName\r\n007\tZoë 山田\r\n".encode(encoding)) == [("007", "Zoë 山田")]


def test_canvas_in_another_order_or_with_a_no_break_space():
    rows = [row[::-1] for row in csv.reader(io.StringIO(CANVAS))]
    assert pairs(delimited(rows)) == pairs(CANVAS) == pairs(CANVAS.replace("s P", "s\xa0P"))


def test_notes_name_the_columns_and_the_skipped_rows():
    assert "column SIS User ID, and names from column Student" in said(CANVAS)
    assert "(3): 2, 3, 6." in said(CANVAS)
    repeated = "ID,Name,Section\ns1,Student A,1\nS1,Student A,2"
    assert pairs(repeated) == [("s1", "Student A")]
    assert "repeat a student (1): 3." in said(repeated)


def test_a_column_with_a_gap_gives_way_to_the_next():
    text = CANVAS.replace("008", "")
    assert [id for id, _ in pairs(text)] == ["sa", "sb"]
    assert "SIS User ID was not taken" in said(text)


def test_columns_can_be_chosen():
    assert pairs(CANVAS, id="sis login id", name="4") == [("sa", "ML 1"), ("sb", "ML 1")]
    assert pairs("Who,Tag\nStudent A,aa", id="TAG", name="who") == [("aa", "Student A")]


def test_numbers_in_a_workbook():
    rows = [["ID", "Name"], [7, "Student A"], [123456789012345, "Student B"]]
    assert [id for id, _ in pairs(workbook(rows))] == ["7", "123456789012345"]
    padded = workbook(rows, "000000", cover=["Course", "ML101"])
    assert [id for id, _ in pairs(padded)] == ["000007", "123456789012345"]
    with pytest.raises(DataError, match="rounded"):
        pairs(workbook([["ID"], [1234567890123450]]))


@pytest.mark.parametrize(
    ("text", "code", "words", "can_choose"),
    [
        ("ID,Name\n1,Student A\n1,Student B", "roster_same_id", "Rows 2, 3", True),
        ("7,Student,A\n7,Student,B", "roster_same_id", "Rows 1, 2", True),
        ("ID,Name\n1,Student A\n,Student B", "roster_missing_id", "(1): 3", True),
        (",Student A\n2,Student B\n3,Student C", "roster_missing_id", "(1): 1", True),
        ("N/A,Student A\n2,Student B\n3,Student C", "roster_missing_id", "(1): 1", True),
        ("ID,Email\n1.23E+11,a@x.test", "roster_rounded", "row 2", True),
        ("Name,Section\nStudent A,1", "roster_no_id", "Name, Section", True),
        ("x,y,label\n0.5,1.5,1\n2.5,3.5,0", "roster_no_id", "x, y, label", True),
        (f"ID\n{'7' * 101}", "roster_long_id", "row 2", True),
        (f"ID,Name\n7,{'a' * 201}", "roster_long_name", "row 2", False),
        ("Name,ID\nA, Student,7", "ragged", "row 2", False),
        ('ID,Name\n7,"Student A\n8,Student B', "open_quote", "row 2", False),
        ("ID,Name", "no_rows", "no rows", False),
        (",,\n,,", "empty", "empty", False),
        ("%PDF-1.7", "foreign", "PDF", False),
    ],
)
def test_a_refusal_names_its_cause(text, code, words, can_choose):
    with pytest.raises(DataError) as caught:
        pairs(text)
    assert caught.value.code == code and words in str(caught.value)
    assert (caught.value.details.get("about") == "id") == can_choose


@pytest.mark.parametrize("about", ["id", "name"])
def test_an_unknown_column_offers_the_headers(about):
    with pytest.raises(DataError, match="no column Tag") as caught:
        pairs("ID,Name,Mark,Mark\n7,Student A,1,2", **{about: "Tag"})
    details = caught.value.details
    assert (details["about"], details["choices"]) == (about, ("ID", "Name", "2", "3"))


def test_the_limit_on_students():
    def listing(count):
        return "\n".join(f"s{k},Student {k}" for k in range(count))

    assert len(pairs(listing(MAX_STUDENTS))) == MAX_STUDENTS
    for count in (MAX_STUDENTS + 1, 100 * MAX_STUDENTS):
        with pytest.raises(DataError, match="past the limit"):
            pairs(listing(count))


def test_the_grid_leaves_answers_as_typed():
    def text_cells(content):
        return list(read_grid(content).lines())

    assert text_cells(b"007;1/3;-0,5\n;;\n008; 2 ;1,5") == [
        (1, ["007", "1/3", "-0,5"]),
        (3, ["008", "2", "1,5"]),
    ]
    assert text_cells(b'007,"1;2"') == [(1, ["007", "1;2"])]
    book = workbook([[], [7, date(2026, 1, 3), time(1, 3), -0.5, 2.0]], "000")
    assert text_cells(book) == [(2, ["007", "2026-01-03", "01:03:00", "-0.5", "2"])]


def test_id_key():
    assert id_key(" Ｂ００７\u3000x\t") == "b007x"
    assert id_key("ß") != id_key("ss") and id_key("007") != id_key("7")
