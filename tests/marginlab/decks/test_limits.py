"""What a deck can be made to cost. Work is counted here; `benchmarks/` takes the times."""

import io
import json
import tempfile

import numpy as np
import pytest
from PIL import Image
from pypdf import PdfReader
from ziamath.nodes.mnode import Mnode
from ziamath.nodes.mrow import Mrow

from learners import InputError
from marginlab.export import decks, print_images
from marginlab.export.decks import deck_file
from marginlab.lecture import formula_rows
from marginlab.lecture.deck import Deck, deck_of, document_in, json_document_in
from marginlab.lecture.formulas import formula
from marginlab.lecture.images import data_address
from marginlab.lecture.limits import check_source
from marginlab.lecture.slides import slide_of
from marginlab.text import catalogue

uncached = formula.__wrapped__


def nested(shape, depth):
    return shape.replace("@", nested(shape, depth - 1)) if depth else "x"


def png(image):
    image.save(out := io.BytesIO(), "png")
    return data_address("image/png", out.getvalue())


@pytest.mark.parametrize(
    "shape",
    [
        r"\left(1+\frac{1}{@}\right)",
        r"\sqrt{@}",
        r"a_{@}^2",
        r"a\\{@}",
        r"\phantom{@}",
        r"\xrightarrow{@}",
    ],
)
def test_twice_as_deep_a_formula_is_at_most_four_times_the_work(shape, monkeypatch):
    made, start = [], Mnode.__init__
    monkeypatch.setattr(Mnode, "__init__", lambda *a, **k: made.append(1) or start(*a, **k))
    counts = []
    for depth in (4, 8):
        made.clear()
        uncached(nested(shape, depth), True)
        counts.append(len(made))
    assert counts[1] <= 4.5 * counts[0]


@pytest.mark.parametrize(
    "latex",
    [
        nested(r"\left(1+\frac{1}{@}\right)", 2),
        r"\min\left(C,\frac{\ell}{\|x\|^2}\right)",
        r"\left[\sum_{i=1}^n \sqrt{\left|\frac{a_i}{b}\right|}\right]^2",
        r"f = \begin{cases} \left(\frac12\right) & x > 0 \\ 0 \end{cases}",
    ],
)
def test_a_formula_looks_as_ziamath_alone_would_draw_it(latex, monkeypatch):
    ours = uncached(latex, True)
    monkeypatch.setattr(Mrow, "_get_height_nostretch", formula_rows.measure)
    assert uncached(latex, True) == ours


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"formula": nested(r"\sqrt{@}", 64)}, "about 21 levels"),
        ({"formula": r"\left(\rule{1em}{1000em}\right)"}, "limit of 50 em"),
        ({"formula": r"\overbrace{\hspace{99in}}"}, "limit of 50 em"),
        ({"say": "*a " * 300 + "b* " * 300}, "more than 20 levels"),
        ({"say": " ".join(f"$x_{{{k}}}$" for k in range(1500))}, "limit of 6,000"),
        ({"formula": nested(r"\sqrt{@}", 30).replace("x", "a+" * 380)}, "limit of 6,000"),
        ({"beat": [{"say": f"*{k}* " * 2000} for k in range(9)]}, "limit of 60,000"),
        ({"run": "n=4", "zoom": [1e17, 1e17 + 16, 0, 1]}, "too narrow"),
        ({"run": "n=4", "at": "3"}, "Write 3 without them"),
        ({"run": "n=4", "play": "2.5"}, "Write 2.5 without them"),
        ({"file": "a.csv", "encoding": "a\0"}, "encoding"),
        ({"image": "many.svg"}, "200,000 shapes"),
    ],
    ids=range(12),
)
def test_a_scene_past_a_limit_names_it(keys, words):
    files = {"a.csv": "1,2,1\n0,0,-1"}
    files["many.svg"] = f'<svg xmlns="http://www.w3.org/2000/svg">{"<g/>" * 200_001}</svg>'
    slide = slide_of(Deck([{"headline": "H", **keys}], files=files), 0, catalogue())
    assert words in slide["problems"][0]


@pytest.mark.parametrize(
    ("read", "content", "words"),
    [
        (document_in, b"a = [" + b"[]," * 300_000 + b"]", "500,000 values"),
        (json_document_in, b'{"a": [' + b"[]," * 300_000 + b"[]]}", "500,000 values"),
        (document_in, (b"1." * 50 + b"1 = 1\n") * 11_000, "500,000 values"),
        (document_in, b"a = " + b"[" * 300 + b"]" * 300, "20 levels"),
        (json_document_in, b'{"a": ' + b"[" * 600 + b"]" * 600 + b"}", "20 levels"),
        (document_in, b"a = 0x" + b"f" * 5000, "100 digits"),
        (document_in, 'title =\u00a0"a"'.encode(), r"Line 1 .* column 8 \(U\+00A0 no-break"),
        (document_in, "\ntitle = “a”".encode(), "Line 2 has curly quotes"),
    ],
    ids=range(8),
)
def test_a_file_past_a_limit_or_with_a_hidden_error_names_it(read, content, words):
    with pytest.raises(InputError, match=words):
        read(content)


def test_data_in_a_string_and_the_most_points_are_within_the_limit_on_values():
    table = "1.5,2.5,'[\"a\"]'\n" * 150_000
    check_source(json.dumps({"files": {"a": table}, "points": [[1.5, -2.5, 1]] * 20_000}).encode())
    check_source(f"a = '''{table}'''\n# {',' * 600_000}".encode())


def test_an_image_is_stored_once_however_many_scenes_show_it():
    noise = np.random.RandomState(0).randint(0, 256, (300, 300, 3), dtype=np.uint8)
    files, scene = {"a.png": png(Image.fromarray(noise))}, {"headline": "", "image": "a.png"}
    for ending in ("html", "pdf"):
        one, many = (len(deck_file(Deck([scene] * k, files=files), ending, "en")) for k in (1, 8))
        assert one > noise.size and many - one < noise.size / 10


def test_a_handout_shrinks_its_images_and_counts_their_pixels_first(monkeypatch):
    large = png(Image.new("RGB", (4000, 1000), "red"))
    inside = f'<image width="4" height="1" href="{large}"/>'
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 4 1">{inside}</svg>'
    scenes = [{"headline": "", "image": name} for name in ("a.png", "b.svg")]
    deck = Deck(scenes, files={"a.png": large, "b.svg": svg})
    printed = [
        each.image for each in PdfReader(io.BytesIO(deck_file(deck, "pdf", "en"))).pages[0].images
    ]
    assert {(each.size, each.convert("RGB").getpixel((9, 9))) for each in printed} == {
        ((1600, 400), (255, 0, 0))
    }
    monkeypatch.setattr(print_images, "MAX_DECODED_PIXELS", 7_000_000)
    with pytest.raises(InputError, match="limit of 7 million pixels"):
        deck_file(deck, "pdf", "en")


def test_a_machine_that_cannot_make_a_handout_says_why(monkeypatch):
    deck = deck_of({"scene": [{"headline": "H"}]})
    monkeypatch.setattr(tempfile, "tempdir", "/no/such/folder")
    with pytest.raises(InputError, match="handout cannot be made"):
        deck_file(deck, "pdf", "en")
    monkeypatch.setattr(decks, "find_spec", lambda _: None)
    with pytest.raises(InputError, match="need the package typst"):
        deck_file(deck, "pdf", "en")
    assert deck_file(deck, "html", "en")
