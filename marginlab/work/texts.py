"""A user's own texts as a piece of work."""

from typing import Any

import numpy as np

from marginlab.cache import cached
from marginlab.data.corpus import Corpus
from marginlab.data.own import plain_name
from marginlab.words.training import checked_texts
from marginlab.work.pieces import Piece, piece_of, reading

FORMAT = "marginlab-texts"
VERSION = 2
SIGNS = {"+": 1.0, "-": -1.0}


def texts_piece(corpus: Corpus) -> Piece:
    def part(some: Corpus) -> dict[str, object]:
        return {"texts": some.texts, "labels": "".join("-+"[int(y > 0)] for y in some.y)}

    document = {"format": FORMAT, "version": VERSION, "classes": corpus.classes}
    document |= {"training": part(corpus), "held_out": corpus.held_out and part(corpus.held_out)}
    return piece_of("texts", document, len(corpus))


@cached
def texts_in(content: bytes) -> Corpus:
    with reading("texts", content, FORMAT, VERSION) as document:
        negative, positive = map(plain_name, document["classes"])

        def part(entry: Any, held_out: Corpus | None = None) -> Corpus:
            texts = checked_texts(entry["texts"])
            y = np.array([SIGNS[sign] for _, sign in zip(texts, entry["labels"], strict=True)])
            return Corpus(texts, y, (negative, positive), held_out=held_out)

        return part(document["training"], document["held_out"] and part(document["held_out"]))
