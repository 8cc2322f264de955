"""A run on words as the player reads it, as files, and in decks."""

import csv
import io
import json
from statistics import NormalDist

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.feature_extraction.text import CountVectorizer

import marginlab
from learners import LEARNERS, measure, train
from marginlab.cli import main
from marginlab.data.corpus import BUNDLED, Corpus, bundled_corpus
from marginlab.experiment.link import from_link
from marginlab.experiment.page_settings import WordsSettings
from marginlab.export.handout import handout
from marginlab.export.words import weights_csv
from marginlab.figures.engine import evaluate
from marginlab.lecture.deck import Deck
from marginlab.lecture.script import scenes
from marginlab.lecture.slides import slide_of
from marginlab.lecture.staging import whole_show
from marginlab.shows.words import words_show
from marginlab.text import catalogue
from marginlab.views.linked import linked_page
from marginlab.views.words import Words
from marginlab.words.curves import measure_words
from marginlab.words.experiment import TextExperiment
from marginlab.words.tokens import TOKENS, counted
from tests.learners.test_sparse import OFFERED

TEXT = catalogue()
LOOKUPS = """((steps, sentence) => {
  const [run] = show.runs;
  const lexicon = load("core/lexicon.js").lexiconOf(run);
  const all = [...lexicon.vocabulary.keys()];
  const { stage } = load("picture/figure.js").staged(show);
  return steps.map((step) => {
    stage.timeline.seek(step);
    const area = { left: 0, top: 0, right: 500, bottom: 100 };
    const { X, inside } = load("picture/score-axis.js").scoreAxis(stage, run, area, 16);
    const next = load("core/lexicon.js").stringsOf(run.words.training.texts)[run.touched[step]];
    return {
      weights: [...lexicon.weightsAt(step), lexicon.bias(step)],
      doubts: all.map((word) => lexicon.doubt(word, step)),
      uses: all.map((word) => lexicon.uses(word, step)),
      strongest: [1, -1].map((label) => lexicon.strongest(label, step, 8)),
      asked: lexicon.read(sentence, step),
      arrival: lexicon.read(next ?? "", step, true).score,
      X, inside,
    };
  });
})"""


@pytest.mark.parametrize("algo", [*OFFERED, "svm&shrink_bias=0&alpha=0.3&bias=1&tie=negative"])
def test_the_player_reads_the_records_own_numbers_at_any_step(algo):
    subject = linked_page(f"corpus=mail&passes=1&algo={algo}").subject
    trace, steps, sentence = subject.run(), [0, 1, 37, 239], "Win a FREE free zeppelin, today!"
    found = evaluate(words_show(subject, TEXT), f"{LOOKUPS}(...{json.dumps([steps, sentence])})")
    cut = CountVectorizer(vocabulary=trace.vocabulary, analyzer=TOKENS["words"])
    present = cut.transform(trace.texts).toarray() > 0
    for step, seen in zip(steps, found, strict=True):
        w, variances = trace.state_at(step)
        assert_allclose(seen["weights"], w, atol=1e-12)
        assert_allclose(np.square(seen["doubts"]), 1 if variances is None else variances[:-1])
        assert seen["uses"] == present[trace.order[:step]].sum(axis=0).tolist()
        for label, words in zip((1, -1), seen["strongest"], strict=True):
            largest = np.sort(label * w[:-1])[::-1][:8]
            assert_allclose(label * w[words], largest[largest > 1e-12])
        assert_allclose(seen["asked"]["score"], trace.scores(sentence, step)[0], atol=1e-12)
        assert not next(p for p in seen["asked"]["pieces"] if p.get("word") == "zeppelin")["known"]
        assert_allclose(seen["arrival"], trace.sample_scores[step], atol=1e-12)
        scores, drawn = trace.scores(trace.texts, step), np.array(seen["X"][::2])
        assert_allclose(drawn, scores.clip(-abs(drawn).max(), abs(drawn).max()), atol=1e-12)
        has_margin = trace.learner.band.kind == "target" and trace.learner.band.is_drawn
        assert seen["inside"] == has_margin * (abs(scores) < 1 - 1e-9).sum()


@pytest.mark.parametrize("tokens", TOKENS)
def test_a_typed_sentence_is_cut_as_a_training_text_is(tokens):
    texts = [
        *("Don’t_stop 'til 3.5€ NOW!", "İstanbul ΟΔΟΣ straße ½ x²", "a\x85b\u3000c\ufeffd\x1fe"),
        *("無料 です。😀𠮷", "得", "", "  ", "e\u0301 हिन्दी", "<b>&amp;</b>"),
    ]
    script = f"show.texts.map((text) => load('core/tokens.js').piecesOf(text, '{tokens}'))"
    for text, pieces in zip(texts, evaluate({"texts": texts}, script), strict=True):
        assert [piece["word"] for piece in pieces if "word" in piece] == TOKENS[tokens](text)


@pytest.mark.parametrize("key", ["perceptron", "averaged", "svm", "fobos_l1", "logistic", "pa1"])
def test_the_curves_are_those_of_the_same_counts_as_points(key):
    corpus = bundled_corpus("dozen")
    run = marginlab.train_texts(LEARNERS[key](), corpus.texts, corpus.y, passes=3)
    cut = CountVectorizer(vocabulary=run.vocabulary, analyzer=TOKENS["words"])
    X, unseen = (cut.transform(part.texts).toarray() for part in (corpus, corpus.held_out))
    dense = measure(train(LEARNERS[key](), X, corpus.y, passes=3), (unseen, corpus.held_out.y))
    counts, _ = counted(corpus.held_out.texts, "words", run.vocabulary)
    for name, values in measure_words(run, (counts, corpus.held_out.y)).series.items():
        assert_allclose(values, dense[name], atol=1e-12)


def test_a_word_that_is_said_twice_has_four_times_the_variance_in_the_loss():
    texts, y = ["win win win now", "now now lunch", "win lunch lunch"], np.array([1, -1, -1])
    run = marginlab.train_texts(LEARNERS["cw"](), texts, y)
    cut = CountVectorizer(vocabulary=run.vocabulary, analyzer=TOKENS["words"])
    X = np.column_stack([cut.transform(texts).toarray(), np.ones(3)])
    w, variances = run.state_at()
    losses = np.maximum(0, NormalDist().inv_cdf(0.9) * np.sqrt(X**2 @ variances) - y * (X @ w))
    assert losses.any() and X.max() == 3
    assert_allclose(measure_words(run).series["objective"][-1], losses.mean())


@pytest.mark.parametrize("name", BUNDLED)
def test_a_bundled_corpus_can_be_learnt_but_not_perfectly(name):
    subject = linked_page(f"corpus={name}&shuffle=0").subject
    unseen = subject.corpus.held_out
    assert subject.tokens == {"dozen_ja": "spaces", "mail_ja": "characters"}.get(name, "words")
    assert 0.7 < (subject.run().predict(unseen.texts) == unseen.y).mean() < 1
    assert not set(unseen.texts) & set(subject.corpus.texts)


def test_the_talk_shows_arow_moving_a_rare_word_most_and_pa_all_alike():
    beat = next(scene for scene in scenes() if scene.id == "confidence").beats[-1]
    pa, arow = (single.run() for single in linked_page(beat.run).subject.each())
    words = TOKENS["words"](pa.texts[beat.at - 1])
    moves = [
        {
            word: run.word_weights(beat.at - 1)[word] - run.word_weights(beat.at)[word]
            for word in words
        }
        for run in (pa, arow)
    ]
    assert_allclose(list(moves[0].values()), 0.161, atol=5e-4)
    assert_allclose([moves[1]["april"], moves[1]["your"]], [0.186, 0.028], atol=5e-4)


def test_a_share_is_held_out_of_each_class():
    own = Corpus([f"t{k}" for k in range(50)], np.repeat([1.0, -1.0], [10, 40]))
    split = TextExperiment(from_link("hold_out=0.2"), WordsSettings(corpus="own"), own).corpus
    assert sorted(split.texts + split.held_out.texts) == sorted(own.texts)
    assert [(split.held_out.y == label).sum() for label in (1, -1)] == [2, 8]
    assert all(
        (int(text[1:]) < 10) == (y > 0) for text, y in zip(split.texts, split.y, strict=True)
    )


def test_words_stay_text_in_the_csv():
    own = Corpus(["=1+1 @home -2 plain", "plain ;=x"], np.array([1.0, -1.0]))
    settings = WordsSettings(corpus="own", tokens="spaces")
    page = Words(settings, from_link("algo=arow"), corpus=own)
    subject = page.subject
    head, *rows, bias = csv.reader(io.StringIO(weights_csv(page)))
    assert head == ["word", "weight", "variance"] and float(bias[1]) == subject.run().bias()
    assert {row[0] for row in rows} == {"'=1+1", "'@home", "-2", "plain", ";'=x"}
    assert float(rows[-1][1]) == subject.run().word_weights()[";=x"]


def test_the_command_exports_weights_and_a_page(tmp_path, capsys):
    link = "words?algo=perceptron&corpus=dozen&shuffle=0"
    assert main(["export", link, str(tmp_path / "w.csv"), "--step", "1"]) == 0
    assert "free,-1.0" in (tmp_path / "w.csv").read_text("utf-8-sig")
    assert main(["export", link, str(tmp_path / "w.html")]) == 0
    assert main(["export", link, str(tmp_path / "w.png")]) == 1
    assert main(["export", "corpus=own", str(tmp_path / "w.csv")]) == 1
    assert "own texts" in capsys.readouterr().err


def test_a_notebook_shows_one_run_with_its_code_or_a_race():
    runs = [marginlab.train_texts(LEARNERS[key](), ["a b", "b"], [1, -1]) for key in ("pa", "cw")]
    assert "tau = loss / q" in "".join(
        marginlab.show(runs[0]).show["runs"][0]["workings"]["source"]
    )
    assert repr(marginlab.show(runs)) == "<Margin Lab player: PA, CW>"
    with pytest.raises(ValueError, match="same texts"):
        marginlab.show([runs[0], marginlab.train_texts(LEARNERS["pa"](), ["c"], [1])])


def deck_of(**keys):
    files = {"mail.csv": "text,label\nfree cash,spam\nlunch today,work\n"}
    return Deck([{"headline": "H", "run": "words?algo=pa"} | keys], files=files)


def test_a_deck_brings_its_own_texts_and_prints_them():
    deck = deck_of(file="mail.csv", positive="spam", at=2)
    slide = slide_of(deck, 0, TEXT)
    (run,) = slide["pictures"][0]["runs"]
    assert slide["beats"][0]["panels"] == ["text", "strongest"] and not slide["problems"]
    assert run["points"]["classes"] == ("work", "spam") and run["steps"] == 6
    assert handout(whole_show(deck, TEXT)).startswith(b"%PDF")


@pytest.mark.parametrize(
    ("keys", "complaint"),
    [
        ({"panels": ["plane"]}, "is for points"),
        ({"run": "algo=pa", "panels": ["strongest"]}, "from the page Words"),
        ({"vary": "eta"}, "is for points"),
        ({"ask": 1}, "is for points"),
        ({"run": "corpus=male"}, "male"),
        ({"run": "corpus=own"}, "file"),
        ({"run": "corpus=mail&algo=smo"}, "one by one"),
        ({"run": ["corpus=mail", "corpus=dozen"]}, "one address"),
        ({"file": "mail.csv", "label": "lable"}, "lable"),
    ],
)
def test_slips_in_a_deck(keys, complaint):
    assert complaint in " ".join(slide_of(deck_of(**keys), 0, TEXT)["problems"])
