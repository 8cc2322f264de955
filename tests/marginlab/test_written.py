import json
import random
import subprocess
import sys

import pytest

from marginlab.homework.written import READABLE, NumberForm, is_empty, written_in

NUMBERS = {
    "- 10": -10,
    "− 1/4": -0.25,
    "1 / -4": -0.25,
    "-2 1/2": -2.5,
    "ー７７": -77,
    "－０．５": -0.5,
    "2½": 2.5,
    "-½": -0.5,
    "+3.": 3,
    "2,667": 2.667,
    "≈ -.5": -0.5,
    "1.5/6": 0.25,
    "5e-2": 0.05,
}


@pytest.mark.parametrize(("entry", "value"), NUMBERS.items())
def test_a_number_is_read_as_its_writer_meant_it(entry, value):
    assert written_in(entry).value == value


@pytest.mark.parametrize("entry", ["1/0", "1 2", "2026-01-03", "1.2.3", "--1", "nan", "9" * 40])
def test_what_is_no_number_is_not_guessed_at(entry):
    assert written_in(entry) is None


def test_a_browser_accepts_exactly_what_the_marker_reads():
    pieces = [*"0123 /.,-+−—ー－≈~½e⁄／３．\u00a0\u3000٣x", "10", "e-3"]
    choose = random.Random(0)
    entries = ["".join(choose.choices(pieces, k=choose.randint(0, 6))) for _ in range(20_000)]
    entries += NUMBERS
    script = (
        f"const readable = new RegExp({json.dumps(READABLE)}, 'u');"
        f"JSON.stringify({json.dumps(entries)}.map((entry) => readable.test(entry.trim())))"
    )
    # V8 has a process to itself, as it may only be entered from the thread that started it.
    run = "import py_mini_racer as v8\nwith v8.MiniRacer() as js: print(js.eval(input()))"
    said = subprocess.check_output([sys.executable, "-c", run], input=script, text=True)
    read = [is_empty(entry) or written_in(entry) is not None for entry in entries]
    assert json.loads(said) == read and 2000 < sum(read) < 18_000


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        (["1/3", "2", "0.5", "1/4"], "(−14/143, 1/8)"),
        (["0.3", "2"], "(−0.1, 0.13)"),
        (["0,333"], "(−0,098; 0,125)"),
    ],
)
def test_feedback_writes_numbers_as_the_student_does(typed, shown):
    assert NumberForm.shown_by(map(written_in, typed)).vector([-14 / 143, 1 / 8]) == shown
