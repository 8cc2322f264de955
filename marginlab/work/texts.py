"""A user's own texts as a piece for their tab to store. `docs/your-work.md` has the format."""

import json
from typing import Any

import numpy as np

from marginlab.cache import cached
from marginlab.data.corpus import Corpus
from marginlab.data.own import plain_name
from marginlab.experiment import saved
from marginlab.words.training import checked_texts

FORMAT = "marginlab-texts"
VERSION = 1
SIGNS = {"+": 1.0, "-": -1.0}


@cached
def texts_piece(corpus: Corpus) -> str:
    def part(some: Corpus) -> dict[str, object]:
        return {"texts": some.texts, "labels": "".join("-+"[int(y > 0)] for y in some.y)}

    document = {"format": FORMAT, "version": VERSION, "classes": corpus.classes}
    document |= {"training": part(corpus), "held_out": corpus.held_out and part(corpus.held_out)}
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

    return part(document["training"], document["held_out"] and part(document["held_out"]))
