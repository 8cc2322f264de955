"""The work that a tab of an earlier release holds in `sessionStorage`, as today's pieces.

Its `index` has a bench for each kind of page. A bench lists experiments, each a link and the name
of a text with its points. The tab's notes may hold edits that never reached the server.
"""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any, TypeVar

from marginlab.data.own import Own, drawn_points
from marginlab.data.typed import TypedTable, rows_in
from marginlab.experiment import Experiment, saved
from marginlab.experiment.link import query_string, read_link, to_query
from marginlab.homework.progress import progress_in
from marginlab.work.edits import own_points
from marginlab.work.output import output_piece
from marginlab.work.pieces import DAMAGE, DamagedPiece, Piece, reading
from marginlab.work.points import points_piece
from marginlab.work.practice import practice_piece
from marginlab.work.texts import texts_in, texts_piece

T = TypeVar("T")

FORMAT = "marginlab-work"
VERSION = 2
MOST_ENTRIES = 200  # of one kind, which is far more than a tab ever held
BENCHES = {"experiment": ("points", "playground"), "homework": ("homework", "exercises")}


def link_of(experiment: Experiment) -> str:
    return query_string(to_query(experiment))


class OldWork:
    """A damaged part is left out, and the rest is kept. Pieces are listed oldest first."""

    def __init__(self, texts: Mapping[str, str], unsent: Iterable[Any] = ()) -> None:
        self.texts, self.is_whole = texts, True
        self.pieces: list[Piece] = []
        self.memory: dict[str, str] = {}
        with reading(
            "work", texts.get("index", "").encode(errors="replace"), FORMAT, VERSION
        ) as index:
            benches, self.language = dict(index["benches"]), str(index.get("language"))
        self.memory["welcome"] = "1" * (index.get("welcome") is True)
        views = self.each(
            lambda pair: (f"page.{pair[0]}", str(pair[1])), lambda: index["views"].items()
        )
        self.memory |= dict(views)
        self.each(lambda name: self.take_points(name, benches[name]), benches.keys)
        self.each(self.take_texts, lambda: filter(None, [benches.get("words")]))
        solved = self.each(
            lambda pair: (pair[0], progress_in(pair[1])), lambda: index["practice"].items()
        )
        self.add(practice_piece(dict(solved)), "exercises", "view=practice")
        self.each(self.take_edit, lambda: unsent)

    def each(self, read: Callable[..., T], entries: Callable[[], Iterable[Any]]) -> list[T]:
        try:
            listed = list(entries())[:MOST_ENTRIES]
        except DAMAGE:
            listed, self.is_whole = [], False
        found = []
        for entry in listed:
            try:
                found.append(read(entry))
            except (*DAMAGE, DamagedPiece):
                self.is_whole = False
        return found

    def add(self, piece: Piece, page: str, link: str) -> None:
        if piece["count"]:
            self.pieces.append(piece | {"isNew": True, "page": page, "link": link})

    def experiment(self, entry: dict[str, Any]) -> Experiment:
        experiment = read_link(entry["link"])[0]
        if "points" not in entry:
            return experiment
        points = saved.points_in(json.loads(self.texts[entry["points"]]))
        return replace(experiment, source=Own(points=points))

    def take_points(self, name: str, bench: dict[str, Any]) -> None:
        if name not in BENCHES:
            return
        kind, page = BENCHES[name]
        rows = {table["points"]: table["rows"] for table in bench["tables"]}
        visit = bench["visit"] or {}

        def take(entry: dict[str, Any]) -> None:
            experiment = self.experiment(entry)
            cells = self.texts.get(rows.get(entry.get("points"), ""))
            typed = rows_in(json.loads(cells)) if cells else None
            is_borrowed = visit and entry.get("points") == visit["opening"].get("points")
            if isinstance(experiment.source, Own) and not is_borrowed:
                piece = points_piece(kind, own_points(experiment), typed)
                self.add(piece, "compare" if experiment.learners[1:] else page, link_of(experiment))
            if name == "experiment":
                self.memory[f"source.{experiment.source.key}"] = link_of(experiment)
            self.memory[name] = link_of(experiment)

        def entries() -> Iterator[Any]:
            yield from (*bench["earlier"][::-1], *bench["left"])
            yield from [visit["own"]] if visit else []
            yield bench["experiment"]

        def take_learner(entry: dict[str, Any]) -> None:
            key = self.experiment(entry).learner.key
            self.memory[f"learner.{entry['slot']}.{key}"] = entry["link"]

        self.each(take, entries)
        self.each(take_learner, lambda: bench["learners"])
        if name == "experiment" and name in self.memory:  # with the other learners of a race
            self.memory["page.compare"] = (
                f"{self.memory[name]}&{self.memory.get('page.compare', '')}"
            )
        if bench.get("pasted"):
            self.add(output_piece(self.texts[bench["pasted"]]), "exercises", "view=program")

    def take_texts(self, bench: dict[str, Any]) -> None:
        query = to_query(self.experiment(bench["experiment"]))
        del query["data"]
        settings = self.memory.get("page.words", "")
        self.memory["page.words"] = f"{query_string(query)}&corpus=dozen&{settings}"

        def take(name: str) -> None:
            content = self.texts[name].encode(errors="replace")
            piece, handling = texts_piece(texts_in(content)), json.loads(content).get("left_with")
            link = self.memory["page.words"], query_string(dict(handling or {})), "corpus=own"
            self.add(piece, "words", "&".join(filter(None, link)))

        self.each(take, lambda: bench.get("corpora", [])[::-1])

    def take_edit(self, message: dict[str, Any]) -> None:
        is_homework = message["to"] in ("homework-points", "player-exercises")
        kind, page = BENCHES["homework" if is_homework else "experiment"]
        if message["event"] == "edit":
            self.add(points_piece(kind, drawn_points(message["value"])), page, "data=own")
        elif message["event"] == "rows":
            rows = rows_in(message["value"])
            points = TypedTable.of(Own().points).retyped(rows, keeps_classes=True).points
            self.add(points_piece(kind, points, rows), page, "data=own")
