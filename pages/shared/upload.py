"""The dialog that takes a file, shows what was assumed about it, and lets each be changed."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from learners import InputError
from learners.options import MAX_CLASSES, MAX_POINTS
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
from marginlab.data.reading.formats import ENCODINGS
from marginlab.data.reading.guessing import every_feature
from marginlab.data.reading.table import Table
from marginlab.data.reading.upload import Upload
from pages.shared.session import Seek, Session, literal
from pages.shared.tables import show_table
from pages.shared.upload_preview import cells_preview, grid_preview, reading_preview
from pages.shared.widgets import action, mirror

PREVIEW_HEIGHT = 250
MOST_ANSWERS = 4  # as buttons; the menus offer the rest
AXES = ("across", "up")
ROOM = Room(MAX_FEATURES, MAX_VALUES)
REST = ""  # in place of a class: all the others
NONE = -1  # in place of the second feature
OPTIONS: dict[object, str] = {True: "yes", False: "no", ".": "point", ",": "comma"}


def upload_button(session: Session) -> None:
    text, show = session.text, partial(setattr, session, "uploading")
    label, hint = text("upload.title"), text("upload.title_help")
    action(session, label, partial(show, True), help=hint, key="upload", width="stretch")
    if session.uploading:
        st.dialog(label, width="large", on_dismiss=partial(show, False))(dialog)(session)


def dialog(session: Session) -> None:
    def take() -> None:
        file = st.session_state["upload-file"]
        session.upload = file and Upload(file.name, file.getvalue())

    label = session.text("upload.file")
    st.file_uploader(
        label, help=session.text("upload.file_help"), key="upload-file", on_change=take
    )
    if session.upload:
        if not st.session_state["upload-file"]:
            st.caption(session.text("upload.earlier", name=literal(session.upload.name)))
        Form(session, session.upload).show()


class Form:
    """Each control appears as soon as the file has been read far enough to offer it."""

    def __init__(self, session: Session, upload: Upload) -> None:
        self.session, self.text, self.upload = session, session.text, upload
        self.main = st.container(horizontal=True)
        self.rare = st.container(horizontal=True, vertical_alignment="bottom")
        self.features: Sequence[int] = ()  # as far as they are known
        self.label = NONE

    def show(self) -> None:
        try:
            self.layout_controls()
            table = self.upload.table
            choices = self.column_controls(table)
            if isinstance(choices, Doubt):
                self.ask(table, choices)
                return
            reading = choose(table, replace(choices, held_out=self.held_out(table)), ROOM)
        except InputError as error:
            st.error(self.session.explain(error))
            self.ways_out(error)
            self.show_refused(error)
            return
        left, right = st.columns((2, 1) if reading.points.dimension > 2 else 2, gap="medium")
        with left.container(height=PREVIEW_HEIGHT, border=False):
            show_table(reading_preview(table, reading, self.text))
        right.container(height=PREVIEW_HEIGHT, border=False).markdown(
            "\n".join(f"- {note.written(self.text, literal)}" for note in reading.notes)
        )
        label = self.text("upload.use", count=len(reading.points))
        if st.button(label, type="primary", help=self.text("upload.use_help"), key="upload-use"):
            self.session.attempt(partial(self.session.use_points, reading.points))
            self.session.uploading = False
            if self.session.address:  # the old step means nothing to these points
                self.session.seeks[self.session.address[0]] = Seek(0)
            st.rerun()

    def ask(self, table: Table, doubt: Doubt) -> None:
        """No points can be used until this is answered, here or in a menu."""
        with st.container(horizontal=True, vertical_alignment="center", key="upload-question"):
            st.markdown(f"**{self.text(f'upload.which_{doubt.about}')}**", width="content")
            for k, columns in enumerate(doubt.readings[:MOST_ANSWERS]):
                names = joined([literal(table.name(column)) for column in columns])
                answer = partial(self.upload.settle, doubt.about, columns)
                action(self.session, names, answer, type="primary", key=f"upload-answer-{k}")
        marked = [column for columns in doubt.readings for column in columns]
        with st.container(height=PREVIEW_HEIGHT, border=False):
            show_table(cells_preview(table, marked, self.text))

    def show_refused(self, error: InputError) -> None:
        """The cells, as far as they could be read."""
        if table := self.upload.so_far("table"):
            named = [k for k in table.columns if table.name(k) == error.details.get("column")]
            preview = cells_preview(table, named, self.text)
        elif (grid := self.upload.so_far("grid")) and grid.cells.size:
            preview = grid_preview(grid, int(str(error.details.get("row", 0))) - 1, self.text)
        else:
            return
        with st.container(height=PREVIEW_HEIGHT, border=False):
            show_table(preview)

    def pick(
        self,
        name: str,
        options: Sequence[Any],
        value: Any,
        written: Callable[[Any], str] | None = None,
        pair: dict[str, Any] | None = None,
    ) -> None:
        upload, text = self.upload, self.text
        setter = partial(upload.choose_one_of, pair, name) if pair else partial(upload.choose, name)
        about_columns = pair or name == "label"
        (self.main if about_columns else self.rare).selectbox(
            text(f"upload.{name}"),
            options,
            format_func=written
            or (lambda option: text(f"upload.option.{OPTIONS.get(option, option)}")),
            help=text(f"upload.{name}_help"),
            placeholder="",
            width="stretch" if about_columns else 220,
            **mirror(self.session, f"upload-{name}-{upload.id}", value, setter),
        )

    def switch(self, name: str, count: int, is_on: bool) -> None:
        setter = partial(self.upload.choose, name)
        self.rare.toggle(
            self.text(f"upload.{name}", count=count),
            help=self.text(f"upload.{name}_help"),
            **mirror(self.session, f"upload-{name}-{self.upload.id}", is_on, setter),
        )

    def layout_controls(self) -> None:
        chosen = self.upload.chosen
        if "encoding" in chosen:
            self.pick("encoding", ENCODINGS, chosen["encoding"])
        grid = self.upload.grid
        self.sheet_control(grid.sheets)
        if grid.names:
            return
        header, decimal = chosen.get("header"), chosen.get("decimal")
        with suppress(InputError):  # these two may be just what has to change
            header, decimal = any(self.upload.table.headings), self.upload.table.decimal
        self.pick("header", (True, False), header)
        if not grid.decimal or decimal == "," or "decimal" in chosen:
            self.pick("decimal", (".", ","), decimal)

    def held_out(self, table: Table) -> str | bool:
        """The first matrix that fits is offered, as Xval is beside X."""
        if not (names := held_out_names(table, self.features, self.label)):
            return False
        name = self.upload.chosen.get("held_out", names[0])
        none = self.text("upload.option.none")
        self.pick("held_out", [*names, REST], name, lambda name: plain_name(name) or none)
        return name or False

    def sheet_control(self, sheets: Sequence[str]) -> None:
        if len(sheets) > 1:
            self.pick("sheet", sorted(sheets), sheets[0], plain_name)

    def column_controls(self, table: Table) -> Choices | Doubt:
        """A menu stays empty while its choice is in doubt, and the later ones wait."""
        chosen, is_multiclass = self.upload.chosen, self.session.experiment.learner.is_multiclass
        candidates: list[int] = []
        try:
            wish = Choices(classes=ALL if is_multiclass else None)
            candidates = [chosen["label"]] if "label" in chosen else guessed_labels(table, wish)
        finally:  # a refusal may ask for just this choice
            label = candidates[0] if len(candidates) == 1 else None
            self.pick("label", range(len(table.headings)), label, table.menu_name)
        if label is None:
            return Doubt("label", [[k] for k in candidates])

        self.label, asked = label, self.feature_controls(table, label)
        if isinstance(asked, Doubt):
            return asked
        subsample = self.upload.subsample and min(
            self.upload.subsample, ROOM.points(len(self.features))
        )
        labels = labels_of(table, label)
        if 2 < len(labels.names) <= MAX_CLASSES or (is_multiclass and len(labels.names) > 2):
            keeps_all = chosen.get("all_classes", is_multiclass)
            self.switch("all_classes", len(labels.names), keeps_all)
            if keeps_all:
                return Choices(asked, label, subsample=subsample, classes=ALL)
        positive, negative = self.side_controls(labels)
        return Choices(asked, label, positive, negative, subsample)

    def feature_controls(self, table: Table, label: int) -> Sequence[int] | str | Doubt | None:
        """The features, as `Choices` takes them."""
        chosen, (usable, left_out) = self.upload.chosen, every_feature(table, label)
        if len(usable) > 2 or chosen.get("all_features"):
            self.switch("all_features", len(usable), chosen.get("all_features", False))
        if chosen.get("all_features"):
            found = columns_of(table, Choices(chosen.get("features", ALL), label))
            self.features = found.features
            if len(numeric := sorted(usable + [k for k in left_out if left_out[k] != "text"])) > 1:
                self.leaving_out(table, numeric)
            return found.doubts[0] if found.doubts else chosen.get("features", ALL)

        asked = [chosen[name] for name in AXES if chosen.get(name, NONE) != NONE] or None
        found = columns_of(table, Choices(asked, label))
        self.features = found.features
        if len(others := [k for k in range(len(table.headings)) if k != label]) > 1:
            self.axis_controls(table, others, bool(found.doubts))
        return found.doubts[0] if found.doubts else asked

    def axis_controls(self, table: Table, columns: list[int], is_in_doubt: bool) -> None:
        def written(k: int) -> str:
            return self.text("upload.option.none") if k == NONE else table.menu_name(k)

        axes = dict(zip(AXES, [*self.features, NONE], strict=False))
        for name, options in zip(AXES, (columns, [*columns, NONE]), strict=True):
            self.pick(name, options, None if is_in_doubt else axes[name], written, axes)

    def leaving_out(self, table: Table, numeric: list[int]) -> None:
        """It lists the few columns that are not used, rather than the many that are."""

        def leave_out(columns: list[int]) -> None:
            self.upload.choose("features", tuple(k for k in numeric if k not in columns))

        left_out = [k for k in numeric if k not in self.features]
        self.main.multiselect(
            self.text("upload.left_out"),
            numeric,
            format_func=table.menu_name,
            help=self.text("upload.left_out_help"),
            placeholder=self.text("upload.option.none"),
            max_selections=len(numeric) - 1,
            **mirror(self.session, f"upload-left_out-{self.upload.id}", left_out, leave_out),
        )

    def side_controls(self, labels: Labels) -> list[object]:
        """The positive class and the negative one; None for all the others."""
        chosen = self.upload.chosen
        if "positive" in chosen:
            classes = {name: chosen[name] for name in ("positive", "negative")}
        else:
            sides = labels.sides(positive=labels.doubtful)
            keys = {"positive": sides.positive, "negative": sides.negative}
            classes = {name: REST if key is None else key for name, key in keys.items()}
        options = [*labels.names, REST] if len(labels.names) != 2 else [*labels.names]
        rest = self.text("upload.option.rest")
        for name, key in classes.items():
            self.pick(name, options, key, lambda key: labels.names.get(key, rest), classes)
        return [None if key == REST else key for key in classes.values()]

    def ways_out(self, error: InputError) -> None:
        if error.code in ("not_text", "binary") and "encoding" not in self.upload.chosen:
            self.pick("encoding", ENCODINGS, ENCODINGS[0])
        if isinstance(sheets := error.details.get("sheets"), tuple):
            self.sheet_control(sheets)
        if error.code not in ("too_many_own", "too_many_values", "many_lines"):
            return
        if len(self.features) > MAX_FEATURES:
            label = self.text("upload.first_features", count=MAX_FEATURES)
            change = partial(self.upload.choose, "features", tuple(self.features[:MAX_FEATURES]))
            action(self.session, label, change, key="upload-fewer")
        else:
            label = self.text("remedy.subsample", count=ROOM.points(len(self.features) or 1))
            change = partial(setattr, self.upload, "subsample", MAX_POINTS)
            action(self.session, label, change, key="upload-subsample")
