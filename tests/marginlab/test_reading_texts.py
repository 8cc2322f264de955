import csv
import io
import random

import numpy as np
import pytest
from openpyxl import Workbook

from marginlab.data.corpus import MAX_TEXTS
from marginlab.data.points import DataError
from marginlab.data.reading.texts import TextFile, corpus_of, read_texts
from marginlab.text import catalogue

TEXTS = ["Win now, or never", "See you at six", "Free cash; call us", "Lunch today?"]
LABELS = ["spam", "ham", "spam", "ham"]
AWKWARD = ['She said "no", twice', "Two\nlines\n\nor more", "a\tb; c", '"Quoted"']


def lines(pattern, top="", labels=LABELS, end="\n"):
    rows = enumerate(zip(labels, TEXTS, strict=True), start=1)
    return top + "".join(pattern.format(n=n, y=y, x=x) + end for n, (y, x) in rows)


def read(content, **options):
    return read_texts(content.encode(), **options)


def refused(content, **options):
    with pytest.raises(DataError) as caught:
        read_texts(content.encode() if isinstance(content, str) else content, **options)
    assert catalogue("ja").error(caught.value) != str(caught.value)
    return caught.value


def workbook(**sheets):
    book, file = Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize(
    "top", ["", "My mail\n", "My mail\n\n", "\ufeff", "# saved in May, by me\n", "sep=,\n"]
)
@pytest.mark.parametrize(
    ("pattern", "header"),
    [
        ("{y}\t{x}", "label\ttext"),
        ("{x}\t{y}", "Message\tCategory"),
        ("{y},{x}", "v1,v2"),
        ("{x},{y}", "text,label"),
        ("{y};{x}", "ラベル;本文"),
        ("{y}|{x}", "kind|words"),
        ('"{y}","{x}"', '"label","text"'),
        ('"{y}"\t"{x}"', '"label"\t"text"'),
        (" {y} , {x}", "label , text"),
        ("{n},{y},{x}", "id,label,text"),
        ("{n},{x},{y}", ",text,label"),
        ("{y},m{n},{x}", "label,id,text"),
        ("{y},{x},2024-05-0{n}", "label,text,date"),
        ("{y},{x},,", "label,text,,"),
        ("{x}\t{y}\ttrain\t", "text\tkind\tpart\t"),
        ("{y},{x}\n,\n", "label,text"),
    ],
)
def test_a_file_reads_alike_however_it_was_saved(pattern, header, top):
    for above in (top, f"{top}{header}\n"):
        for end in ("\n",) if top else ("\n", "\r\n", "\r"):
            corpus = read(lines(pattern, above).replace("\n", end))
            assert (corpus.texts, corpus.y.tolist()) == (TEXTS, [1, -1, 1, -1])
            assert corpus.classes == ("ham", "spam")


@pytest.mark.parametrize(
    ("typed", "texts"),
    [
        ("spam,Win now, or never\nham,Hi, mum", ["Win now, or never", "Hi, mum"]),
        ("Win now, or never,1\nHi, mum,0", ["Win now, or never", "Hi, mum"]),
        ('spam,Say, "yes", now\nham,"Hi" to you', ['Say, "yes", now', '"Hi" to you']),
        ("spam\tWin\tnow\nham\tHi", ["Win\tnow", "Hi"]),
        ("spam,Win\tnow\nham,Hi", ["Win\tnow", "Hi"]),
        ("spam,Win; now\nham,Hi; mum", ["Win; now", "Hi; mum"]),
        ("spam: Win, now\nham: Hi", ["Win, now", "Hi"]),
        ("spam, Win now, 2024-05-01\nham, Hi, 2024-05-02", ["Win now", "Hi"]),
        ("Mine, May\n\n1,Win now,2024-05-01\n0,Hi,2024-05-02", ["Win now", "Hi"]),
        ("<html>Win</html>\t1\nHi\t0", ["<html>Win</html>", "Hi"]),
        ("[[Win]] now\t1\nHi\t0", ["[[Win]] now", "Hi"]),
        ("+1 Win now\n-1 Hi", ["Win now", "Hi"]),
        ("迷惑、当選です、今すぐ\n正常，また明日", ["当選です、今すぐ", "また明日"]),
        ('spam,"Win, now"\nham, Hi', ["Win, now", "Hi"]),
        ("```csv\nspam,Win\nham,Hi\n```\n", ["Win", "Hi"]),
        ("positive,ok\nnegative,NA", ["ok", "NA"]),
        ("dog,nice message\ncat,purr", ["nice message", "purr"]),
        ("text,spam\nWin,1\nHi,0", ["Win", "Hi"]),
        ("1,spam,Win\n2,ham,Hi", ["Win", "Hi"]),
        ("label,text\nspam,Win\nlabel,text\nham,Hi", ["Win", "Hi"]),
        ('"Win  \t1\nA\x85b\u2028c"  \t0', ['"Win  ', 'A\x85b\u2028c"  ']),
        ('"Win\t1\nHi"\t0', ['"Win', 'Hi"']),
        ("__label__good a fine, long film\n__label__bad dull", ["a fine, long film", "dull"]),
        ("__label__2 , fine\n\ndull __label__1", ["fine", "dull"]),
        ('1\t"Win, now"\n-1\tA "b"', ['"Win, now"', 'A "b"']),
    ],
)
def test_short_typed_files_keep_their_texts(typed, texts):
    corpus = read(typed)
    assert (corpus.texts, corpus.y.tolist()) == (texts, [1, -1])


@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("order", [1, -1])
def test_what_a_csv_writer_wrote_comes_back_whole(separator, quoting, order):
    texts, file = [*AWKWARD, "long, " * 30_000, " padded "], io.StringIO()
    rows = [[k % 2, text][::order] for k, text in enumerate(texts)]
    csv.writer(file, delimiter=separator, quoting=quoting).writerows(rows)
    assert read(file.getvalue()).texts == texts


def test_an_unquoted_text_may_hold_any_number_of_commas():
    texts = ["win, " * 5_000 + "now", "hi, " * 50 + "mum"]
    assert read(f"spam,{texts[0]}\nham,{texts[1]}").texts == texts


def test_a_workbook_is_read_from_the_sheet_that_has_texts():
    texts = [*AWKWARD[:2], "long " * 2_000, "42"]
    rows = [[None, k, text, k % 2] for k, text in enumerate([*texts[:3], 42])]
    about = [["Author", "A teacher"], ["Year", "This one"]]
    content = workbook(about=about, mail=[["Mail"], [], [None, "id", "text", "label"], *rows])
    corpus = read_texts(content)
    assert (corpus.texts, corpus.classes) == (texts, ("0", "1"))
    assert corpus.notes[0] == "The sheet mail was read."
    assert refused(content, sheet="post").code == "no_sheet"


def test_the_notes_say_what_was_assumed_in_either_language(tmp_path):
    path = tmp_path / "mail"
    path.write_text("Mail\nid,label,text,\n7,spam,Win, now,\n\n8,ham,Hi,\n")
    corpus, notes = corpus_of(TextFile(path.read_bytes()).labelled)
    assert corpus.notes == (
        "Rows above the table were passed over: 1.",
        "Row 2 is the header.",
        "Empty rows were passed over: 4.",
        "In these rows, an extra separator was taken as part of the text: 3.",
        "The text is text; the label is label.",
        "These columns were left out: id.",
        "spam is +1, and ham is −1.",
    )
    assert not any(note.written(catalogue("ja")).isascii() for note in notes)
    with path.open() as file:
        assert read_texts(path) == read_texts(file) == corpus


def test_spellings_of_a_class_are_one_and_it_is_named_as_written():
    corpus = read(lines("{y}\t{x}", labels=["+1", "-1", "1.0", "−1"]))
    assert (corpus.y.tolist(), corpus.classes) == ([1, -1, 1, -1], ("-1", "+1"))
    corpus = read(lines("{y},{x}", labels=["Spam", "ham", "SPAM", "Ham"]), positive="HAM")
    assert (corpus.y.tolist(), corpus.classes) == ([-1, 1, -1, 1], ("Spam", "ham"))


def test_a_second_file_takes_the_classes_of_the_first():
    assert read("Hi\tHAM", classes=("spam", "ham")).y.tolist() == [1]
    assert read("v1,v2\n1.0,Hi\n1,Bye", classes=("-1", "+1")).y.tolist() == [1, 1]
    error = refused("spam,Win\n\nmaybe,Hi", classes=("not spam", "spam"))
    assert (error.code, error.details["row"]) == ("unknown_label", "3")


def test_one_class_is_set_against_the_rest_in_both_files():
    content = lines("{y},{x}", labels=["sport", "art", "sport", "law"])
    error = refused(content)
    assert (error.details["names"], error.details["row"]) == ("art, law, sport", "4")
    first = read(content, positive="sport")
    assert first.y.tolist() == [1, -1, 1, -1]
    second = read("food,Soup\nSport,A goal\nart,A play\nart,A song", classes=first.classes)
    assert second.y.tolist() == [-1, 1, -1, -1]


@pytest.mark.parametrize(("top", "choices"), [("", (0, 2)), ("junk,text,read\n", ("junk", "read"))])
def test_of_two_possible_label_columns_the_user_chooses(top, choices):
    content = top + "1,Win now,no\n0,See you,no\n1,Free cash,yes\n0,At lunch,yes"
    assert refused(content).details["names"].replace("#", "") == ", ".join(map(str, choices))
    assert [read(content, label=k).y.tolist() for k in choices] == [[1, -1, 1, -1], [-1, -1, 1, 1]]


def test_a_class_can_be_left_out_of_both_files():
    content = lines("{y},{x}", labels=["pos", "neutral", "neg", "Neutral"])
    corpus = read(content, leave_out=["neutral"])
    assert (corpus.texts, corpus.y.tolist(), corpus.classes) == (
        TEXTS[::2],
        [1, -1],
        ("neg", "pos"),
    )
    assert corpus.notes[-1].endswith("(2): 2, 4.")
    assert read(content, positive="pos", negative="neg") == corpus
    assert read(content, classes=corpus.classes, leave_out=["neutral", "absent"]) == corpus


@pytest.mark.parametrize(
    "save",
    [
        "\n\n".join,
        lambda texts: "\r\n".join(["text", *(f'"{text}"' for text in texts)]),
        lambda texts: "title,text,topic\n" + "".join(f'a,"{text}",news\n' for text in texts),
        lambda texts: "".join(f"1\t{text}\n" for text in texts),
    ],
)
def test_each_class_may_have_a_file_of_its_own(save):
    corpus = read_texts({"spam": save(TEXTS[::2]).encode(), "ham": save(TEXTS[1::2]).encode()})
    assert (corpus.texts, corpus.y.tolist()) == (TEXTS[::2] + TEXTS[1::2], [1, 1, -1, -1])


def test_files_with_labels_are_not_taken_for_classes():
    with pytest.raises(DataError, match="train has labels of its own"):
        read_texts(dict.fromkeys(["train", "test"], lines("{y},{x}").encode()))


def test_the_text_and_the_header_can_be_chosen():
    content = "label,subject,body\nspam,Win,Win it all now\nham,Hi,See you at six"
    assert read(content).texts[0] == "Win it all now"
    assert read(content, text="Subject").texts == read(content, text=1).texts == ["Win", "Hi"]
    assert len(read("label,text\nham,Hi", header=False)) == 2
    assert len(read(lines("{y},{x}"), header=True)) == 3


@pytest.mark.parametrize(
    ("content", "options", "code", "said"),
    [
        ("spam,Win\nSPAM,Cash", {}, "one_text_class", "rows 1–2"),
        ("Win now\nSee you", {}, "texts_alone", "row 1"),
        (lines("{x}"), {}, "texts_alone", "row 1"),
        (lines("{n}\t{x}"), {}, "no_label_column", "row 1"),
        (lines("{y},{x}", labels=["", "ham", "spam", "?"]), {}, "missing_label", ": 1, 4."),
        (lines("{x}\t{y}", labels=["", "0", "1", "0"]), {}, "missing_label", ": 1."),
        (lines("{y}\t{x}") + "No label here", {}, "missing_label", ": 5."),
        (lines("{y},{x}") + "\nham, ", {}, "empty_text", ": 6."),
        (lines("{y},{x}", "spam,\n"), {}, "empty_text", ": 1."),
        (lines("{y},{x}", "spma,Win a prize today\n"), {}, "which_positive", "row 1"),
        ("spam,Win\nham\tHi there\nham,Bye", {}, "missing_label", ": 2."),
        ("Title\nSee you\nWin now, or never\nHi, mum", {}, "texts_alone", "row 1"),
        ("label,text\n", {}, "no_rows", "header"),
        (",,\n,,", {}, "empty", "empty"),
        ("1.5,2.5,1\n0.5,3.5,0", {}, "only_numbers", "row 1"),
        (lines("{y},{x}"), {"label": "kind"}, "no_column", "kind"),
        (lines("{y},{x}"), {"label": 0, "text": 0}, "text_is_label", "different"),
        (lines("{y},{x}"), {"positive": "eggs"}, "no_class", "eggs"),
        (lines("{y},{x}"), {"classes": "all"}, "bad_class_pair", "all"),
        ("spam,当選".encode("cp932"), {}, "not_text", "UTF-8"),
        ("ham,Hi\rspam,Win £100".encode("cp1252"), {}, "not_text", "Row 2"),
        ("spam,Win £100 now".encode("cp1252"), {}, "not_text", "Windows-1252"),
        *((b"1,a", {"encoding": name}, "bad_encoding", "cp932") for name in ("a\0", "", "zlib")),
        ("__label__a __label__b Hi\n__label__a Win", {}, "several_labels", "Row 1"),
        (b'{"label": 1, "text": "Win"}', {}, "foreign", "JSON"),
        (b"PK\x03\x04 cut short", {}, "damaged", "ZIP"),
    ],
)
def test_a_refusal_names_its_cause(content, options, code, said):
    error = refused(content, **options)
    assert error.code == code and said in str(error)


def test_arrays_are_not_opened():
    file = io.BytesIO()
    np.savez(file, texts=np.array(TEXTS, dtype=object))
    assert refused(file.getvalue()).code == "foreign"


def test_any_jumble_is_read_or_refused():
    pieces = ["spam", "0", "1", "text", "label", "a b", '"', '""', " ", *",,,;\t\t\n\n\n"]
    chance = random.Random(0)
    options = [{}, {"header": True}, {"label": 1}, {"text": 2}, {"classes": ("0", "1")}]
    for _ in range(500):
        jumble = "".join(chance.choices(pieces, k=chance.randrange(25)))
        try:
            corpus = read(jumble, **chance.choice(options))
        except DataError:
            continue
        assert len(corpus.texts) == len(corpus.y) and set(corpus.y) <= {-1, 1}


def test_texts_past_the_limits_are_refused():
    assert refused(b"1\ta\n0\tb\n" * MAX_TEXTS).code == "many_texts"
    assert refused(b"1\t" + b"a" * 20 * 2**20).code == "too_big"
