"""What a run on words says of a text is what its weights give."""

import json

import numpy as np
import pytest

from learners import LEARNERS
from marginlab.data.corpus import Corpus
from marginlab.figures.engine import evaluate
from marginlab.shows.building import show_of
from marginlab.shows.words import describe_words
from marginlab.text import catalogue
from marginlab.words.curves import measure_words
from marginlab.words.training import train_texts

TEXT = catalogue("en")
SPLIT = [
    "織田 信長 は 戦国 時代 の 武将 。",
    "京都 は 日本 の 都市 で あ る 。",
    "戦 の 時 i 大名 2",
]


def random_texts(seed):
    """Over so few words that most texts repeat one."""
    random = np.random.RandomState(seed)
    texts = [" ".join(random.choice(list("abcdef"), random.randint(7))) for _ in range(15)]
    return texts, random.choice([-1.0, 1.0], 15)


@pytest.mark.parametrize("tokens", ["spaces", "words"])
def test_japanese_without_spaces_is_cut_by_the_known_words(tokens):
    y = np.array([1.0, -1, 1])
    trace = train_texts(LEARNERS["pa"](), SPLIT, y, tokens=tokens, passes=2)
    cuts = {
        "信長は戦国時代の武将、大名である。": "信長 は 戦国 時代 の 武将 、 大名 で あ る 。",
        "織田信長 は戦国の大名": "織田 信長 は 戦国 の 大名",
        "ipad2の謎の都市": "ipad2 の 謎 の 都市",
        "京都市 は 日本 の 都 で あ る": "は 日本 の で あ る",  # it has its own cuts, which stay
    }
    assert trace.scores(cuts).tolist() == trace.scores(cuts.values()).tolist()
    assert len({*trace.scores(cuts), trace.bias()}) == 5

    show = show_of([describe_words(trace, TEXT, Corpus(SPLIT, y))], TEXT, "words")
    reading = 'load("core/lexicon.js").lexiconOf(show.runs[0]).read(text, 6)'
    read = evaluate(show, f"{json.dumps([*cuts])}.map((text) => {reading})")
    assert [each["score"] for each in read] == pytest.approx(trace.scores(cuts))
    assert ["".join(piece["shown"] for piece in each["pieces"]) for each in read] == [*cuts]


@pytest.mark.parametrize("seed", range(6))
def test_an_averaged_learners_mistakes_are_those_of_its_mean(seed):
    texts, y = random_texts(seed)
    options = {"passes": 3, "shuffle": True, "bias": seed % 2 == 0, "initial": {"a": seed // 3}}
    trace = train_texts(LEARNERS["averaged"](), texts, y, **options)
    wrong = [trace.predict(texts[i], t)[0] != y[i] for t, i in enumerate(trace.order)]
    run = describe_words(trace, TEXT, Corpus(texts, y))
    assert run["wrongBefore"].tolist() == wrong != trace.mistakes.tolist()


@pytest.mark.parametrize("key", ["cw", "cw_var", "scw1"])
def test_a_repeated_word_counts_squared_in_the_variance_of_a_score(key):
    texts, y = random_texts(0)
    trace = train_texts(LEARNERS[key](), texts, y, bias=False)
    X = np.array([[text.split().count(word) for word in trace.vocabulary] for text in texts])
    assert X.max() > 1
    band, losses = trace.learner.band, []
    for step in range(trace.steps + 1):
        variances = X**2 @ [*trace.word_variances(step).values()]
        asked = band.positive * variances ** (band.power / 2)
        losses.append(np.maximum(0, asked - y * trace.scores(texts, step)).mean())
    assert measure_words(trace)["objective"] == pytest.approx(losses)
