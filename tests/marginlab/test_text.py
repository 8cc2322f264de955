import re
from string import Formatter

import pytest

from learners import LEARNERS
from marginlab.data import SOURCES
from marginlab.data.preparation import Preparation
from marginlab.experiment import Training
from marginlab.homework.problems import DRILLS
from marginlab.service import words_in
from marginlab.text import LANGUAGES, catalogue
from tests.samples import ROOT

ENGLISH = catalogue("en").entries


def placeholders(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name}


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_language_has_every_key_with_the_same_placeholders(language):
    entries = catalogue(language).entries
    assert entries.keys() == ENGLISH.keys()
    assert [
        key for key in entries if placeholders(entries[key]) != placeholders(ENGLISH[key])
    ] == []


def test_japanese_leaves_no_sentence_in_english():
    entries = catalogue("ja").entries
    same = [key for key, text in ENGLISH.items() if text == entries[key] and text.endswith(".")]
    assert same == []


def test_every_learner_has_a_card_and_every_setting_a_line_of_help():
    for key in LEARNERS:
        assert all(
            f"learner.{key}.{part}" in ENGLISH
            for part in ("name", "idea", "solves", "use", "paper")
        )
    assert all(f"source.{key}" in ENGLISH for key in SOURCES)
    assert all(f"param.rule.options.{key}" in ENGLISH for key in DRILLS)
    for kind in (*LEARNERS.values(), *SOURCES.values(), Preparation, Training):
        for name in kind.params.keys() - {"flip", "points"}:  # these two are set on the plane
            assert f"param.{name}.label" in ENGLISH and f"param.{name}.help" in ENGLISH


@pytest.mark.parametrize(
    ("language", "misuse"),
    [
        ("en", r"(?i)margin (of \d|m\b)|target margin|^(error|recall)\b"),
        ("ja", r"マージン ?(\d|m\b)|目標マージン|^(誤り率|再現率)"),
    ],
)
def test_a_signed_score_is_not_called_a_margin_nor_a_rate_named_without_its_points(
    language, misuse
):
    chapters = [file.read_text("utf-8") for file in ROOT.glob("marginlab/lecture/decks/*.toml")]
    # The tab holds a chart of each kind of error, under its full name.
    # The evaluation names its points once, under its curves.
    excused = ("player.tab.errors", "player.evaluation.found")
    texts = [text for key, text in catalogue(language).entries.items() if key not in excused]
    assert [found[0] for text in texts + chapters if (found := re.search(misuse, text))] == []


def keys_in(pattern, *globs):
    files = (file for each in globs for file in ROOT.glob(each))
    return {key for file in files for key in re.findall(pattern, file.read_text("utf-8"))}


@pytest.mark.parametrize(
    ("call", "globs", "known"),
    [
        (r"\btext", ["pages/**/*.py", "marginlab/**/*.py"], ENGLISH),
        (
            r"stage\.text",
            ["web/**/*.js"],
            catalogue().section("player") | catalogue().section("editor"),
        ),
        (r"lab\.text", ["web/**/*.js"], words_in("en")["lab"]),
        (r"this\.text", ["web/app/lab.js"], words_in("en")["lab"]),
    ],
    ids=["python", "player", "lab", "the lab itself"],
)
def test_every_key_that_the_code_spells_out_reaches_it(call, globs, known):
    used = keys_in(call + r'\(\s*"([\w.]+)"', *globs)
    assert used and used - known.keys() == set()


def test_every_word_that_is_sent_for_the_lab_is_used():
    """A key is spelled out, or its start is, as in `capture.${key}`."""
    globs = "web/**/*.js", "pages/**/*.py", "marginlab/**/*.py"
    spelled = keys_in(r'"([\w.]+)"', *globs)
    stems = keys_in(r'[`"]((?:\w+\.)+)\$?\{', *globs)
    sent = [key for key in words_in("en")["lab"] if not key.startswith(("own.", "controls."))]
    assert [key for key in sent if not (key in spelled or key.startswith((*stems,)))] == []


def test_every_error_that_a_deck_can_have_has_its_words():
    source = "".join(file.read_text("utf-8") for file in ROOT.glob("marginlab/lecture/*.py"))
    codes = set(re.findall(r'DeckError\(\s*[^,()]+,\s+"(\w+)"', source))
    assert len(codes) > 30 and {f"deck_error.{code}" for code in codes} <= ENGLISH.keys()


def test_the_editors_words_replace_none_of_the_players():
    assert not catalogue().section("editor").keys() & catalogue().section("player").keys()
