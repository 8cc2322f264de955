"""A user's own texts as a piece for their tab to store. `docs/your-work.md` has the format."""

import json
from dataclasses import replace
from typing import Any

import numpy as np

from marginlab.cache import cached
from marginlab.data.corpus import Corpus, Handling
from marginlab.data.own import plain_name
from marginlab.data.preparation import Preparation
from marginlab.experiment import saved
from marginlab.experiment.page_settings import WordsSettings
from marginlab.words.training import checked_texts

FORMAT = "marginlab-texts"
VERSION = 2
SIGNS = {"+": 1.0, "-": -1.0}


def texts_piece(corpus: Corpus) -> str:
    return piece_of(corpus, corpus.left_with)  # Corpora compare by their content alone.


@cached
def piece_of(corpus: Corpus, left_with: Handling | None) -> str:
    def part(some: Corpus) -> dict[str, object]:
        return {"texts": some.texts, "labels": "".join("-+"[int(y > 0)] for y in some.y)}

    document = {"format": FORMAT, "version": VERSION, "classes": corpus.classes}
    document |= {"training": part(corpus), "held_out": corpus.held_out and part(corpus.held_out)}
    document |= {"left_with": left_with._asdict()} if left_with else {}
    return json.dumps(document, ensure_ascii=False, separators=(",", ":"))


def texts_in(piece: str) -> Corpus:
    """Raises `InputError`, or the error of whichever part is of the wrong kind."""
    document = saved.versioned(piece.encode(errors="replace"), FORMAT, VERSION)
    negative, positive = map(plain_name, document["classes"])

    def part(entry: Any, held_out: Corpus | None = None) -> Corpus:
        texts, y = (
            checked_texts(entry["texts"]),
            np.array([SIGNS[sign] for sign in entry["labels"]]),
        )
        if len(texts) != len(y):
            raise saved.damaged("its texts and labels differ in number")
        return Corpus(texts, y, (negative, positive), held_out=held_out)

    corpus = part(document["training"], document["held_out"] and part(document["held_out"]))
    if "left_with" not in document:
        return corpus
    tokens, hold_out, split = Handling(**document["left_with"])
    preparation = Preparation(hold_out=hold_out, split=split)
    checked = Handling(WordsSettings.tokens.check(tokens), preparation.hold_out, preparation.split)
    return replace(corpus, left_with=checked)
