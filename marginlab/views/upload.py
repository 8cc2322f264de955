"""The dialog that takes a file, shows what was assumed about it, and lets each be changed."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

from learners import InputError
from learners.options import MAX_CLASSES
from marginlab.data.own import MAX_FEATURES, MAX_VALUES, plain_name
from marginlab.data.reading.choosing import (
    ALL,
    Choices,
    Doubt,
    Room,
    choose,
    columns_of,
    guessed_labels,
    held_out_names,
    joined,
    labels_of,
)
from marginlab.data.reading.classes import Labels
from marginlab.data.reading.formats import ENCODINGS, UNICODE, read_grid
from marginlab.data.reading.grid import Grid
from marginlab.data.reading.guessing import every_feature
from marginlab.data.reading.table import Table, points_kind, table_of
from marginlab.experiment import saved
from marginlab.text.prose import literal
from marginlab.views.controls import Control, button, choice, files, group, prose, several, switch
from marginlab.views.dialog_files import YES_OR_NO, last_files, names_of, option_named
from marginlab.views.page import Dialog, Page
from marginlab.views.points_page import PointsPage
from marginlab.views.upload_preview import cells_preview, grid_preview, reading_preview

T = TypeVar("T")

FILE = "upload.file"
MOST_ANSWERS = 4  # as buttons; the menus offer the rest
AXES = ("across", "up")
ROOM = Room(MAX_FEATURES, MAX_VALUES)
REST = ""  # in place of a class: all the others
NONE = -1  # in place of the second feature
WISHES = ("open", FILE, "subsample", "all_features", "all_classes")  # These name no cells.
# Making one choice forgets those in the later groups, which were made about other cells.
STAGES = (
    ("encoding", "sheet"),
    ("header", "decimal"),
    ("label",),
    ("across", "up", "positive", "negative", "features", "held_out", *WISHES),
)


@last_files
def grid_in(content: bytes, is_sampled: bool, sheet: str | None, encoding: str) -> Grid:
    return read_grid(content, points_kind(is_sampled), sheet, encoding)


@last_files
def table_in(reading: tuple[Any, ...], header: bool | None, decimal: str | None) -> Table:
    return table_of(grid_in(*reading), header, decimal)


def upload_dialog(page: PointsPage) -> Dialog:
    def take(names: list[str]) -> Page:
        content = page.request.own.get(f"{FILE}.0", b"") if names else b""
        if f'"{saved.FORMAT}"'.encode() in content[:200]:  # as My work and Export give it
            return page.with_saved(names[0], content).closed()
        return page.with_dialog("upload", **{FILE: names[0]} if names else {})

    text, name = page.text, page.choices.get(FILE)
    picker = files(FILE, text("upload.file"), take, help=text("upload.file_help"))
    content = page.request.own.get(f"{FILE}.0") if name is not None else None
    form = Form(page, content).controls() if content is not None else []
    return Dialog(text("upload.title"), [picker | {"value": name}, *form])


class Form:
    """Each control appears as soon as the file has been read far enough to offer it."""

    def __init__(self, page: PointsPage, content: bytes) -> None:
        self.page, self.text, self.chosen, self.content = page, page.text, page.choices, content
        self.main: list[Control] = []
        self.rare: list[Control] = []
        self.grid: Grid | None = None
        self.table: Table | None = None
        self.features: Sequence[int] = ()  # as far as they are known
        self.label = NONE

    def controls(self) -> list[Control]:
        try:
            outcome = [*self.outcome()]
        except InputError as error:
            outcome = [self.page.refusal(error, *self.ways_out(error)), *self.refused(error)]
        return [group("fields", self.main, "main"), group("fields", self.rare, "rare"), *outcome]

    def outcome(self) -> Iterator[Control]:
        table, text = self.read_table(), self.text
        choices = self.column_controls(table)
        if isinstance(choices, Doubt):
            yield from self.question(table, choices)
            return
        reading = choose(table, replace(choices, held_out=self.held_out(table)), ROOM)
        notes = "\n".join(f"- {note.written(text, literal)}" for note in reading.notes)
        yield group("preview", [reading_preview(table, reading, text), prose(notes)], "preview")

        def use() -> Page:
            return self.page.with_upload(reading.points, self.chosen[FILE])

        label = text("upload.use", count=len(reading.points))
        yield button("use", label, use, help=text("upload.use_help"), look="primary")

    def having(self, changes: Mapping[str, object]) -> Page:
        stage = min(k for k, names in enumerate(STAGES) if changes.keys() & names)
        kept = {k: v for k, v in self.chosen.items() if k in sum(STAGES[: stage + 1], WISHES)}
        return replace(self.page, choices=kept | {k: str(v) for k, v in changes.items()})

    def known(self, name: str, options: Iterable[T]) -> T | None:
        return option_named(self.chosen.get(name), options)

    def pick(
        self, name: str, names: Mapping[Any, str], value: Any, pair: dict[str, Any] | None = None
    ) -> None:
        """In a pair of axes or of classes, choosing what the other one holds swaps the two."""

        def then(new: object) -> Page:
            others = {k: pair[name] if v == new else v for k, v in pair.items()} if pair else {}
            return self.having(others | {name: new})

        label, hint = self.text(f"upload.{name}"), self.text(f"upload.{name}_help")
        row = self.main if pair or name == "label" else self.rare
        row.append(choice(f"upload.{name}", label, names, value, then, help=hint))

    def switch(self, name: str, count: int, is_on: bool) -> None:
        label, hint = self.text(f"upload.{name}", count=count), self.text(f"upload.{name}_help")
        self.rare.append(
            switch(f"upload.{name}", label, is_on, lambda new: self.having({name: new}), help=hint)
        )

    def read_table(self) -> Table:
        if encoding := self.known("encoding", ENCODINGS):
            self.pick("encoding", names_of(ENCODINGS, self.text), encoding)
        is_sampled, sheet = "subsample" in self.chosen, self.chosen.get("sheet")
        reading = self.content, is_sampled, sheet, encoding or UNICODE
        self.grid = grid = grid_in(*reading)
        self.sheet_control(grid.sheets)
        header, decimal = given = self.known("header", YES_OR_NO), self.known("decimal", ".,")
        with suppress(InputError):  # These two may be just what has to change.
            header, decimal = any((table := table_in(reading, *given)).headings), table.decimal
        if not grid.names:
            self.pick("header", names_of(YES_OR_NO, self.text), header)
            if not grid.decimal or decimal == "," or given[1]:
                self.pick("decimal", names_of(".,", self.text), decimal)
        self.table = table_in(reading, *given)
        return self.table

    def sheet_control(self, sheets: Sequence[str]) -> None:
        if len(sheets) > 1:
            self.pick("sheet", {name: plain_name(name) for name in sorted(sheets)}, sheets[0])

    def question(self, table: Table, doubt: Doubt) -> Iterator[Control]:
        """No points can be used until this is answered, here or in a menu."""

        def settled(columns: list[int]) -> Page:
            if doubt.about == "features" and self.known("all_features", YES_OR_NO):
                return self.having({"features": " ".join(map(str, columns))})
            names = ("label",) if doubt.about == "label" else AXES
            return self.having(dict(zip(names, columns, strict=True)))

        answers = [
            button(f"answer.{k}", joined([*map(table.name, each)]), partial(settled, each))
            for k, each in enumerate(doubt.readings[:MOST_ANSWERS])
        ]
        yield prose(f"**{self.text(f'upload.which_{doubt.about}')}**", "info", *answers)
        marked = [column for columns in doubt.readings for column in columns]
        yield group("preview", [cells_preview(table, marked, self.text)], "preview")

    def refused(self, error: InputError) -> Iterator[Control]:
        """The cells, as far as they could be read."""
        if table := self.table:
            named = [k for k in table.columns if table.name(k) == error.details.get("column")]
            yield group("preview", [cells_preview(table, named, self.text)], "preview")
        elif self.grid and self.grid.cells.size:
            row = int(str(error.details.get("row", 0))) - 1
            yield group("preview", [grid_preview(self.grid, row, self.text)], "preview")

    def held_out(self, table: Table) -> str | bool:
        """The first matrix that fits is offered, as Xval is beside X."""
        if not (found := held_out_names(table, self.features, self.label)):
            return False
        names = {name: plain_name(name) for name in found} | {REST: self.text("upload.option.none")}
        name = found[0] if (known := self.known("held_out", names)) is None else known
        self.pick("held_out", names, name)
        return name or False

    def column_controls(self, table: Table) -> Choices | Doubt:
        """A menu stays empty while its choice is in doubt, and the later ones wait."""
        is_multiclass = self.page.experiment.learner.is_multiclass
        columns = {k: table.menu_name(k) for k in range(len(table.headings))}
        candidates: list[int] = []
        try:
            known, wish = (
                self.known("label", columns),
                Choices(classes=ALL if is_multiclass else None),
            )
            candidates = guessed_labels(table, wish) if known is None else [known]
        finally:  # A refusal may ask for just this choice.
            label = candidates[0] if len(candidates) == 1 else None
            self.pick("label", columns, label)
        if label is None:
            return Doubt("label", [[k] for k in candidates])
        self.label, asked = label, self.feature_controls(table, label)
        if isinstance(asked, Doubt):
            return asked
        subsample = ROOM.points(len(self.features)) if "subsample" in self.chosen else None
        labels = labels_of(table, label)
        if 2 < len(labels.names) <= MAX_CLASSES or (is_multiclass and len(labels.names) > 2):
            keeps_all = self.chosen.get("all_classes", str(is_multiclass)) == "True"
            self.switch("all_classes", len(labels.names), keeps_all)
            if keeps_all:
                return Choices(asked, label, subsample=subsample, classes=ALL)
        positive, negative = self.side_controls(labels)
        return Choices(asked, label, positive, negative, subsample)

    def feature_controls(self, table: Table, label: int) -> Sequence[int] | str | Doubt | None:
        """The features, as `Choices` takes them."""
        usable, left_out = every_feature(table, label)
        others = [k for k in range(len(table.headings)) if k != label]
        takes_all = bool(self.known("all_features", YES_OR_NO))
        if len(usable) > 2 or takes_all:
            self.switch("all_features", len(usable), takes_all)
        if takes_all:
            listed = set(self.chosen.get("features", "").split())
            asked: Sequence[int] | str | None = [k for k in others if str(k) in listed] or ALL
        else:
            axes = (self.known(name, others) for name in AXES)
            asked = [k for k in axes if k is not None] or None
        found = columns_of(table, Choices(asked, label))
        self.features = found.features
        numeric = sorted(usable + [k for k in left_out if left_out[k] != "text"])
        if takes_all and len(numeric) > 1:
            self.leaving_out(table, numeric)
        elif not takes_all and len(others) > 1:
            self.axis_controls(table, others, bool(found.doubts))
        return found.doubts[0] if found.doubts else asked

    def axis_controls(self, table: Table, columns: list[int], is_in_doubt: bool) -> None:
        names = {k: table.menu_name(k) for k in columns}
        axes = dict(zip(AXES, [*self.features, NONE], strict=False))
        offered = names, names | {NONE: self.text("upload.option.none")}
        for name, options in zip(AXES, offered, strict=True):
            self.pick(name, options, None if is_in_doubt else axes[name], axes)

    def leaving_out(self, table: Table, numeric: list[int]) -> None:
        """It lists the few columns that are not used, rather than the many that are."""

        def leave_out(columns: list[int]) -> Page:
            return self.having({"features": " ".join(str(k) for k in numeric if k not in columns)})

        self.main.append(
            several(
                "upload.left_out",
                self.text("upload.left_out"),
                {k: table.menu_name(k) for k in numeric},
                [k for k in numeric if k not in self.features],
                leave_out,
                help=self.text("upload.left_out_help"),
                placeholder=self.text("upload.option.none"),
            )
        )

    def side_controls(self, labels: Labels) -> list[object]:
        """The positive class and the negative one; None for all the others."""
        names: dict[Any, str] = dict(labels.names)
        if len(names) != 2:
            names[REST] = self.text("upload.option.rest")
        classes = {name: self.known(name, names) for name in ("positive", "negative")}
        if None in classes.values():
            sides = labels.sides(positive=labels.doubtful)
            keys = {"positive": sides.positive, "negative": sides.negative}
            classes = {name: REST if key is None else key for name, key in keys.items()}
        for name, key in classes.items():
            self.pick(name, names, key, classes)
        return [None if key == REST else key for key in classes.values()]

    def ways_out(self, error: InputError) -> Iterator[Control]:
        if error.code in ("not_text", "binary") and "encoding" not in self.chosen:
            self.pick("encoding", names_of(ENCODINGS, self.text), ENCODINGS[0])
        if isinstance(sheets := error.details.get("sheets"), tuple):
            self.sheet_control(sheets)
        if error.code not in ("too_many_own", "too_many_values", "many_lines"):
            return
        if len(self.features) > MAX_FEATURES:
            first = {"features": " ".join(map(str, self.features[:MAX_FEATURES]))}
            label = self.text("upload.first_features", count=MAX_FEATURES)
            yield button("fewer", label, partial(self.having, first))
        else:
            label = self.text("remedy.subsample", count=ROOM.points(len(self.features) or 1))
            yield button("subsample", label, partial(self.having, {"subsample": True}))
