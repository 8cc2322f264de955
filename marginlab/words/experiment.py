"""An experiment's learners and training, on a corpus in place of its points."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace

import numpy as np

from learners.options import MAX_STEPS
from marginlab.cache import cached, cached_property
from marginlab.data.corpus import Corpus, bundled_corpus
from marginlab.data.points import Points
from marginlab.data.preparation import split_off
from marginlab.experiment import Experiment
from marginlab.experiment.link import Query, part_query, to_query
from marginlab.experiment.page_settings import WordsSettings
from marginlab.words.tokens import counted
from marginlab.words.training import TextTrace, most_steps, train_texts

MOST_SENT_WORDS = 5_000_000  # over all steps of all runs; the browser is sent their weights
UNSPACED = re.compile(r"[\u3040-\u30ff\u3400-\u9fff]")
GLANCE = 200  # texts
# The training's settings that mean something on words.
TRAINING = ("passes", "until_clean", "shuffle", "order", "bias", "tie")


@dataclass(frozen=True)
class TextExperiment:
    experiment: Experiment
    settings: WordsSettings
    own: Corpus | None = None  # for `corpus=own`

    @property
    def whole(self) -> Corpus:
        if self.settings.corpus != "own":
            return bundled_corpus(self.settings.corpus)
        return self.own or Corpus([], np.zeros(0))

    @cached_property
    def corpus(self) -> Corpus:
        """Texts that come without a test set can hold out a share."""
        whole, preparation = self.whole, self.experiment.preparation
        if whole.held_out or not preparation.hold_out:
            return whole
        rows = Points(np.arange(len(whole), dtype=float)[:, None], whole.y)
        kept = split_off(rows, preparation.hold_out, preparation.split)
        unseen = whole.take(kept.held_out.X[:, 0].astype(int)) if kept.held_out else None
        return replace(whole.take(kept.X[:, 0].astype(int)), held_out=unseen)

    @property
    def tokens(self) -> str:
        chosen = self.settings.tokens
        return suitable_tokens(self.whole) if chosen == "auto" else chosen

    @property
    def query(self) -> Query:
        """It always names the corpus, which tells it from a link to points."""
        query = to_query(self.experiment) | {"corpus": [self.settings.corpus]}
        del query["data"]
        return query | part_query(self.settings)

    def each(self) -> list[TextExperiment]:
        return [replace(self, experiment=single) for single in self.experiment.each()]

    def run(self, *, explain: bool = False, runs: int = 1) -> TextTrace:
        """Train the first learner, as one of `runs` that share the limits."""
        corpus, training = self.corpus, self.experiment.training
        return train_texts(
            *(self.experiment.learner, corpus.texts, corpus.y),
            tokens=self.tokens,
            passes=None if training.until_clean else training.passes,
            shuffle=training.shuffle,
            seed=training.order,
            bias=training.bias,
            tie=training.tie,
            max_steps=max(1, step_limit(corpus, self.tokens) // runs),
            explain=explain,
        )


@cached
def step_limit(corpus: Corpus, tokens: str) -> int:
    return most_steps(counted(corpus.texts, tokens)[0], MAX_STEPS, MOST_SENT_WORDS)


def suitable_tokens(corpus: Corpus) -> str:
    """Japanese and Chinese go by pairs of characters, unless they have been split already."""
    sample = "".join(text[:GLANCE] for text in corpus.texts[:GLANCE])
    if 4 * len(UNSPACED.findall(sample)) <= len(sample):
        return "words"
    return "spaces" if 8 * sample.count(" ") > len(sample) else "characters"
