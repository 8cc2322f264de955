"""An uploaded file with the user's choices about it. It is parsed again only when it has to be."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal
from uuid import uuid4

from marginlab.data.reading.formats import UNICODE, read_grid
from marginlab.data.reading.grid import Grid
from marginlab.data.reading.table import Table, points_kind, table_of

WISHES: tuple[str, ...] = ("all_features", "all_classes")  # these name no cells, so they last
# Making one choice forgets those in the later groups, which were made about other cells.
STAGES = (
    ("encoding", "sheet"),
    ("header", "decimal"),
    ("label",),
    ("across", "up", "positive", "negative", "features", "held_out", *WISHES),
)


@dataclass
class Upload:
    name: str
    data: bytes
    chosen: dict[str, Any] = field(default_factory=dict)
    subsample: int | None = None  # at most; fewer points fit where there are many features
    id: str = field(default_factory=lambda: uuid4().hex)  # changes with what there is to choose

    @cached_property
    def grid(self) -> Grid:
        encoding = self.chosen.get("encoding", UNICODE)
        return read_grid(
            self.data, points_kind(bool(self.subsample)), self.chosen.get("sheet"), encoding
        )

    @cached_property
    def table(self) -> Table:
        return table_of(self.grid, self.chosen.get("header"), self.chosen.get("decimal"))

    def so_far(self, stage: Literal["grid", "table"]) -> Any:
        """What was read before a refusal, or None. Nothing is read again to find out."""
        return vars(self).get(stage)

    def settle(self, about: str, columns: list[int]) -> None:
        """Answer a doubt about the label or the features."""
        if about == "features" and self.chosen.get("all_features"):
            self.choose("features", tuple(columns))
            return
        names = ("label",) if about == "label" else ("across", "up")
        for name, column in zip(names, columns, strict=True):
            self.choose(name, column)

    def choose(self, name: str, value: Any) -> None:
        stage = next(k for k, names in enumerate(STAGES) if name in names)
        kept = sum(STAGES[: stage + 1], WISHES)
        self.chosen = {k: v for k, v in self.chosen.items() if k in kept} | {name: value}
        for stale in ("grid", "table")[stage:]:
            vars(self).pop(stale, None)
        if stage < len(STAGES) - 1:
            self.id = uuid4().hex

    def choose_one_of(self, pair: dict[str, Any], name: str, value: Any) -> None:
        """Choosing what the other axis or class holds swaps the two."""
        for other, held in pair.items():
            self.choose(other, pair[name] if held == value else held)
        self.choose(name, value)
