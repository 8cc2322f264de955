"""The user's work as pieces of text for a browser tab to store, and back.

`index` holds the settings. Each set of points and each typed table is a piece of its own, named
after its content, so that a change of a setting sends none of them again.
`docs/your-work.md` describes the format.
"""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import asdict, dataclass, field, replace
from hashlib import sha256
from typing import Any, TypeVar

from learners import InputError
from marginlab.cache import cached
from marginlab.data.corpus import Corpus
from marginlab.data.own import Own
from marginlab.data.points import Points
from marginlab.data.typed import TypedTable, rows_in
from marginlab.experiment import MAX_LEARNERS, Experiment, saved
from marginlab.experiment.link import query_string, read_link, to_query
from marginlab.homework.progress import Progress, progress_in
from marginlab.text import LANGUAGES
from marginlab.work.bench import MOST_CORPORA, MOST_EARLIER, Bench, Visit, own_points
from marginlab.work.texts import texts_in, texts_piece

FORMAT = "marginlab-work"
VERSION = 2
INDEX = "index"
MOST_ENTRIES = 200  # of one kind; far more than the app ever writes
DAMAGE = (InputError, AttributeError, LookupError, TypeError, ValueError, OverflowError)

T = TypeVar("T")
Pieces = dict[str, str]


@dataclass
class Work:
    benches: dict[str, Bench] = field(default_factory=dict)
    settings: dict[str, str] = field(default_factory=dict)  # each page's own settings, as a query
    practice: dict[str, Progress] = field(default_factory=dict)
    language: str = "en"
    whole: bool = True  # false if a part was damaged or missing, and is left out
    welcome: bool = False
    unfolded: list[str] = field(default_factory=list)


def to_pieces(work: Work) -> Pieces:
    """The most precious come first, for a browser that runs out of room."""
    pieces = {INDEX: ""}

    def shelved(name: str, text: str) -> str:
        pieces[name] = text
        return name

    def entry(experiment: Experiment) -> dict[str, str]:
        if not isinstance(experiment.source, Own):
            return {"link": query_string(to_query(experiment))}
        link = query_string(to_query(replace(experiment, source=Own())))
        return {"link": link, "points": shelved(*points_piece(experiment.source))}

    def table_entry(table: TypedTable) -> dict[str, str]:
        points = shelved(*points_piece(Own(points=table.points)))
        return {"points": points, "rows": shelved(*named(table.text))}

    def bench_entry(bench: Bench) -> dict[str, Any]:
        visit, held = bench.visit, set(map(own_points, bench.experiments))
        return {
            "experiment": entry(bench.experiment),
            "visit": visit
            and {"name": visit.name, "own": entry(visit.own), "opening": entry(visit.opening)},
            "adopted": bench.adopted and entry(bench.adopted),
            "left": [entry(each) for each in bench.left.values()],
            "tables": [table_entry(table) for table in bench.tables if table.points in held],
            "earlier": [entry(each) for each in bench.earlier],
            "corpora": [shelved(*named(texts_piece(each))) for each in bench.corpora],
            "pasted": bench.pasted and shelved(*named(bench.pasted)),
            "learners": [
                {"slot": slot, **entry(Experiment((learner,)))}
                for (slot, _), learner in bench.learners.items()
                if learner.changed
            ],
        }

    begun = [(name, asdict(each)) for name, each in work.practice.items() if each.solved]
    index = {
        "format": FORMAT,
        "version": VERSION,
        "language": work.language,
        "views": work.settings,
        "welcome": work.welcome,
        "unfolded": work.unfolded,
        "practice": dict(begun[-MOST_ENTRIES:]),
        "benches": {name: bench_entry(bench) for name, bench in work.benches.items()},
    }
    return pieces | {INDEX: json.dumps(index)}


def named(text: str) -> tuple[str, str]:
    return sha256(text.encode()).hexdigest()[:16], text


@cached
def points_piece(source: Own) -> tuple[str, str]:
    """As in a saved experiment. ASCII takes half the room in some browsers."""
    return named(json.dumps(saved.written(source)["points"], separators=(",", ":")))


def from_pieces(pieces: object) -> Work:
    """Checked like an uploaded file. Raises `InputError` only if nothing can be made of it."""
    if not isinstance(pieces, dict) or not all(type(text) is str for text in pieces.values()):
        raise saved.damaged("its pieces are not text")
    if sum(map(len, pieces.values())) > (1 + MOST_CORPORA) * saved.MAX_BYTES:
        raise saved.too_large()
    index = saved.versioned(pieces.get(INDEX, "").encode(errors="replace"), FORMAT, VERSION)
    return Reader(pieces).work(index)


class Reader:
    """A damaged part is left out, and the rest is kept."""

    def __init__(self, pieces: Mapping[str, str]) -> None:
        self.pieces, self.whole = pieces, True
        self.point_sets: dict[str, Points] = {}

    def each(self, read: Callable[[Any], T], entries: Callable[[], Iterable[Any]]) -> Iterator[T]:
        try:
            listed = list(entries())[:MOST_ENTRIES]
        except DAMAGE:
            listed, self.whole = [], False
        for entry in listed:
            try:
                yield read(entry)
            except DAMAGE:
                self.whole = False

    def table(self, index: Any, name: str, read: Callable[[Any], T]) -> dict[str, T]:
        return dict(self.each(lambda pair: (pair[0], read(pair[1])), lambda: index[name].items()))

    def work(self, index: dict[str, Any]) -> Work:
        language = index.get("language")
        unfolded = list(self.each(str, lambda: index.get("unfolded", [])))
        return Work(
            self.table(index, "benches", self.bench),
            self.table(index, "views", str),
            self.table(index, "practice", progress_in),
            str(language) if language in LANGUAGES else "en",
            self.whole,
            index.get("welcome") is True,
            unfolded,
        )

    def bench(self, entry: dict[str, Any]) -> Bench:
        def listed(name: str, read: Callable[[Any], T]) -> list[T]:
            return list(self.each(read, lambda: entry[name]))

        present = list(self.each(self.experiment, lambda: [entry["experiment"]]))
        visits = list(self.each(self.visit, lambda: [entry["visit"]] if entry["visit"] else []))
        learners = listed("learners", lambda each: (each["slot"], self.experiment(each).learner))
        return Bench(
            # Without its points, the plane is empty.
            present[0] if present else Experiment(source=Own()),
            {(slot, each.key): each for slot, each in learners if slot in range(MAX_LEARNERS)},
            {each.source.key: each for each in listed("left", self.experiment)},
            listed("earlier", self.experiment)[:MOST_EARLIER],
            visits[0] if visits else None,
            next(self.each(self.experiment, lambda: filter(None, [entry.get("adopted")])), None),
            listed("tables", self.typed)[: MOST_EARLIER + 3],
            list(self.each(self.corpus, lambda: entry.get("corpora", [])[:MOST_CORPORA])),
            "".join(
                self.each(self.pieces.__getitem__, lambda: filter(None, [entry.get("pasted")]))
            ),
        )

    def visit(self, entry: dict[str, Any]) -> Visit:
        opening, own = self.experiment(entry["opening"]), self.experiment(entry["own"])
        return Visit(str(entry["name"]), opening, own)

    def experiment(self, entry: dict[str, Any]) -> Experiment:
        experiment, _ = read_link(entry["link"])
        if "points" not in entry:
            return experiment
        return replace(experiment, source=Own(points=self.points(entry["points"])))

    def points(self, name: str) -> Points:
        if name not in self.point_sets:
            self.point_sets[name] = saved.points_in(self.parsed(name))
        return self.point_sets[name]

    def corpus(self, name: str) -> Corpus:
        return texts_in(self.pieces[name])

    def typed(self, entry: dict[str, Any]) -> TypedTable:
        rows = rows_in(self.parsed(entry["rows"]))
        return TypedTable(self.points(entry["points"]), rows)

    def parsed(self, name: str) -> Any:
        return saved.parsed(self.pieces[name].encode())
