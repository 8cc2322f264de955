"""A labelled set of texts, and the ones that come with the app."""

from __future__ import annotations

import json
from dataclasses import dataclass, replace
from functools import cache
from hashlib import sha256
from pathlib import Path

import numpy as np

from learners.geometry import Floats, Ints
from marginlab.cache import cached_property

MAX_TEXTS = 200_000
CORPORA = Path(__file__).with_name("corpora")
BUNDLED = ("dozen", "mail", "dozen_ja", "mail_ja")


@dataclass(frozen=True, eq=False, repr=False)
class Corpus:
    """Compares by content, so that it can be part of a cache key."""

    texts: list[str]
    y: Floats  # −1 or +1
    classes: tuple[str, ...] = ("", "")  # the names of −1 and +1, if they have any
    notes: tuple[str, ...] = ()  # what a reader skipped or assumed
    held_out: Corpus | None = None  # never trained on

    def __len__(self) -> int:
        return len(self.texts)

    def __repr__(self) -> str:
        return f"<Corpus of {len(self):,} texts, {int((self.y > 0).sum()):,} of them +1>"

    def take(self, rows: Ints) -> Corpus:
        return replace(self, texts=[self.texts[i] for i in rows], y=self.y[rows])

    @cached_property
    def identity(self) -> str:
        unseen = self.held_out and self.held_out.identity
        content = json.dumps([self.texts, self.y.tolist(), self.classes, unseen])
        return sha256(content.encode()).hexdigest()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Corpus) and self.identity == other.identity

    def __hash__(self) -> int:
        return hash(self.identity)


@cache
def bundled_corpus(name: str) -> Corpus:
    """Each line of its file is `train` or `test`, `+` or `-`, and a text, between tabs."""
    lines = (CORPORA / f"{name}.tsv").read_text(encoding="utf-8").splitlines()
    rows = [line.split("\t") for line in lines if not line.startswith("#")]
    classes = ("通常", "スパム") if name.endswith("_ja") else ("not spam", "spam")

    def part(use: str) -> Corpus:
        own = [row for row in rows if row[0] == use]
        y = np.array([1.0 if sign == "+" else -1.0 for _, sign, _ in own])
        return Corpus([text for *_, text in own], y, classes)

    return replace(part("train"), held_out=part("test") or None)
