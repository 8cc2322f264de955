"""The dialog that takes the user's own texts, and the way back to earlier ones."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import streamlit as st

from learners import InputError
from marginlab.data.corpus import Corpus
from marginlab.data.own import plain_name
from marginlab.data.reading.formats import ENCODINGS
from marginlab.data.reading.notes import Note
from marginlab.data.reading.text_table import TEXT_NAME, named
from marginlab.data.reading.texts import Labelled, TextFile, by_class, class_names, corpus_of
from marginlab.experiment import saved
from marginlab.work.texts import texts_piece
from pages.shared.session import Seek, Session, literal
from pages.shared.upload import OPTIONS
from pages.shared.widgets import action, mirror

STATE = "own-texts"
PARTS = ("train", "test")
MENU_WIDTH, LIST_WIDTH = 160, 240  # pixels; five menus and a list fit in a row
PREVIEWED, MOST_EDITED = 3, 500
# Making one choice about a file forgets those after it, which were made about other cells.
FILE_CHOICES = ("encoding", "sheet", "header", "text", "label")


@dataclass
class Offer:
    """What is in the dialog, and the user's choices about it."""

    is_open: bool = False
    files: dict[str, dict[str, TextFile]] = field(default_factory=lambda: {p: {} for p in PARTS})
    is_pasted: bool = False
    positive: str | None = None
    left_out: list[str] = field(default_factory=list)
    independent: set[str] = field(default_factory=set)  # test files whose columns were chosen
    keeps_test: bool = False  # whether the present texts to test on stay

    def take(self, part: str, contents: dict[str, bytes], is_pasted: bool = False) -> None:
        known = {file.content: file for file in self.files[part].values()}
        self.files[part] = {name: known.get(c) or TextFile(c) for name, c in contents.items()}
        if part == "train":
            self.is_pasted = self.keeps_test = is_pasted
            self.positive, self.left_out = None, []

    def choose(self, part: str, name: str, about: str, value: Any) -> None:
        file = self.files[part][name]
        changes: dict[str, Any] = {about: value}
        if about in ("text", "label"):  # One column cannot be both, so the other is guessed again.
            changes = {k: None for k in ("text", "label") if getattr(file, k) == value} | changes
        else:
            changes |= dict.fromkeys(FILE_CHOICES[FILE_CHOICES.index(about) + 1 :])
        self.files[part][name] = replace(file, **changes)
        if part == "train" and about != "text":
            self.positive, self.left_out = None, []
        if part == "test" and about in ("text", "label"):
            self.independent.add(name)

    def follow_training(self, name: str, classes: tuple[str, str]) -> None:
        """A file to test on takes the classes trained on, and the same columns if it has them."""
        file, trained = self.files["test"][name], [*self.files["train"].values()]
        wanted, table = replace(file, classes=classes), so_far(file, "table")
        if name not in self.independent:
            is_alike = table and len(trained) == 1 and trained[0].table.headings == table.headings
            model = trained[0] if is_alike else TextFile(b"")
            wanted = replace(wanted, text=model.text, label=model.label)
        if wanted != file:  # Otherwise it keeps what it has read.
            self.files["test"][name] = wanted


def offer() -> Offer:
    kept: Offer = st.session_state.setdefault(STATE, Offer())
    return kept


def texts_controls(session: Session, page: str) -> None:
    def show(is_open: bool) -> None:
        st.session_state[STATE] = Offer(is_open)  # as empty as its uploaders will be

    text = session.text
    label, hint = text("texts.title"), text("texts.title_help")
    action(session, label, partial(show, True), help=hint, key="own-texts-open", width="stretch")
    if offer().is_open:
        st.dialog(label, width="large", on_dismiss=partial(show, False))(dialog)(session, page)
    for earlier in session.corpora[1:]:
        label = text("texts.back", count=len(earlier))
        back = partial(use, session, page, earlier)
        action(session, label, back, key="own-texts-back", icon=":material/undo:", width="stretch")


def use(session: Session, page: str, corpus: Corpus, is_correction: bool = False) -> None:
    session.settings[page] = session.use_texts(session.settings[page], corpus, is_correction)
    session.seeks[page] = Seek(1)


def dialog(session: Session, page: str) -> None:
    text, offered = session.text, offer()

    def take(part: str) -> None:
        files = st.session_state[f"texts-{part}"] or []
        names = [file.name for file in files]
        names = [
            f"{name} {k + 1}" if names.count(name) > 1 else name for k, name in enumerate(names)
        ]
        offered.take(part, {name: file.getvalue() for name, file in zip(names, files, strict=True)})

    def paste() -> None:
        content = st.session_state["texts-pasted"].encode(errors="replace")
        offered.take("train", {"": content}, is_pasted=True)

    files, pasting = st.tabs([text("texts.upload"), text("texts.paste")])
    for column, part in zip(files.columns(2), PARTS, strict=True):
        label, key = text(f"texts.{part}"), f"texts-{part}"
        column.file_uploader(
            label, accept_multiple_files=True, key=key, on_change=take, args=[part]
        )
        column.caption(text(f"texts.{part}_help"))
    with pasting.form("texts-form", border=False):
        label, example = text("texts.pasted"), text("texts.example")
        st.text_area(label, as_pasted(session.corpora), key="texts-pasted", placeholder=example)
        st.form_submit_button(text("texts.read"), on_click=paste)
    form = Form(session, offered)
    if not (corpus := form.corpus()):
        return
    if len(texts_piece(corpus).encode(errors="replace")) > saved.MAX_BYTES:
        st.error(text("texts.too_large", limit=saved.MAX_BYTES // 2**20))
    elif st.button(text("texts.use", count=len(corpus)), type="primary", key="texts-use"):
        session.attempt(partial(use, session, page, corpus, form.is_correction(corpus)))
        offered.is_open = False
        st.rerun()


def as_pasted(corpora: list[Corpus]) -> str:
    """The present texts, if they are few enough to correct in a box."""
    if not corpora or len(corpus := corpora[0]) > MOST_EDITED:
        return ""
    rows = zip(corpus.y, corpus.texts, strict=True)
    return "\n".join(f"{corpus.classes[int(y > 0)]}\t{' '.join(each.split())}" for y, each in rows)


def so_far(file: TextFile, stage: str) -> Any:
    """None if the file is refused before that stage. The refusal is shown below the menus."""
    try:
        return getattr(file, stage)
    except InputError:
        return None


class Form:
    """Shows what was read, or why it could not be, with a menu for each guess."""

    def __init__(self, session: Session, offered: Offer) -> None:
        self.session, self.text, self.offered = session, session.text, offered
        self.present = next(iter(session.corpora), None)

    def corpus(self) -> Corpus | None:
        """Texts to test on may also be added to the present ones."""
        train, test = self.offered.files.values()
        corpus = self.part("train") if train else self.present if test else None
        if corpus and test:
            unseen = self.part("test", corpus)
            return unseen and replace(corpus, held_out=unseen)
        return corpus and replace(corpus, held_out=self.kept_test(corpus))

    def is_correction(self, corpus: Corpus) -> bool:
        is_edited = self.offered.is_pasted or not self.offered.files["train"]
        return is_edited and bool(self.present and {*corpus.texts} & {*self.present.texts})

    def kept_test(self, corpus: Corpus) -> Corpus | None:
        if not (unseen := self.present and self.present.held_out):
            return None
        if {*unseen.classes} != {*corpus.classes}:
            st.info(self.text("texts.other_test", count=len(unseen)))
            return None
        keep = partial(setattr, self.offered, "keeps_test")
        label = self.text("texts.keep_test", count=len(unseen))
        if not st.toggle(
            label, **mirror(self.session, "texts-keep", self.offered.keeps_test, keep)
        ):
            return None
        y = unseen.y if unseen.classes == corpus.classes else -unseen.y
        return replace(unseen, y=y, classes=corpus.classes)

    def part(self, part: str, trained: Corpus | None = None) -> Corpus | None:
        offered, files = self.offered, self.offered.files[part]
        box = st.container(border=True, gap="small")
        box.markdown(f"**{self.text(f'texts.{part}_read')}**")
        self.menus = box.container(horizontal=True)
        classes = (trained.classes[0], trained.classes[1]) if trained else None
        for name in files:
            if classes:
                offered.follow_training(name, classes)
            self.file_menus(part, name)
        try:
            if len(files) == 1:
                found = next(iter(files.values())).labelled
            else:
                found = by_class(dict(zip(class_names([*files]), files.values(), strict=True)))
            positive = None if classes else self.class_menus(found)
            corpus, notes = corpus_of(found, positive, None, offered.left_out, classes)
        except InputError as error:
            unread = [literal(name) for name in files if not so_far(files[name], "grid")]
            box.error(": ".join([*unread[: len(files) > 1], self.session.explain(error)]))
            return None
        with box:
            self.summarise(corpus, notes, 0 if trained else PREVIEWED)
        return corpus

    def file_menus(self, part: str, name: str) -> None:
        file, is_alone = self.offered.files[part][name], len(self.offered.files[part]) == 1

        def pick(
            about: str, options: Sequence[Any], value: Any, written: Callable[[Any], str]
        ) -> None:
            label = self.text(f"texts.menu.{about}") + ("" if is_alone else f" {literal(name)}")
            setter = partial(self.offered.choose, part, name, about)
            key = f"texts-{part}-{name}-{about}"
            self.pick(label, key, options, value, setter, written)

        def option(key: object) -> str:
            return self.text(f"upload.option.{OPTIONS.get(key, key)}")

        grid, table = so_far(file, "grid"), so_far(file, "table")
        if table and (is_alone or named(table.headings, TEXT_NAME)):
            for about in ("text", "label") if is_alone else ("text",):
                column = so_far(file, f"{about}_column")
                pick(about, range(len(table.headings)), column, table.menu_name)
        if grid and is_alone and not grid.names:
            pick("header", (True, False), table and any(table.headings), option)
        if grid and len(grid.sheets) > 1:
            pick("sheet", sorted(grid.sheets), grid.sheets[0], plain_name)
        if name and not (grid and grid.sheets):  # Pasted texts and workbooks have no encoding.
            pick("encoding", ENCODINGS, file.encoding, option)

    def class_menus(self, found: Labelled) -> str | None:
        """Returns the class that is +1. Of three or more, the user has to say."""
        offered, names = self.offered, [*found.classes.values()]
        kept = [name for name in names if name not in offered.left_out]
        before = self.present.classes[1] if self.present and offered.is_pasted else None
        likeliest = (offered.positive, before, kept[-1] if len(kept) == 2 else None)
        positive = next((name for name in likeliest if name in kept), None)
        choose = partial(setattr, offered, "positive")
        self.pick(
            self.text("upload.positive"), "texts-positive", kept, positive, choose, plain_name
        )
        if len(names) > 2:
            leave_out = partial(setattr, offered, "left_out")
            self.menus.multiselect(
                self.text("texts.menu.left_out"),
                names,
                format_func=plain_name,
                placeholder=self.text("upload.option.none"),
                width=LIST_WIDTH,
                **mirror(self.session, "texts-left-out", offered.left_out, leave_out),
            )
        return positive

    def pick(
        self,
        label: str,
        key: str,
        options: Sequence[Any],
        value: Any,
        setter: Callable[[Any], object],
        written: Callable[[Any], str],
    ) -> None:
        state = mirror(self.session, key, value, setter)
        self.menus.selectbox(
            label, options, format_func=written, placeholder="", width=MENU_WIDTH, **state
        )

    def summarise(self, corpus: Corpus, notes: list[Note], previewed: int) -> None:
        negative, positive = map(literal, corpus.classes)
        counts = {"count": len(corpus), "positives": int((corpus.y > 0).sum())}
        lines = [self.text("texts.summary", **counts, positive=positive, negative=negative)]
        firsts = zip(corpus.texts[:previewed], corpus.y, strict=False)
        sides = (f":orange[**−1**] {negative}", f":blue[**+1**] {positive}")
        lines += [f"- {sides[bool(y > 0)]} {literal(each)}" for each, y in firsts]
        st.markdown("\n".join(lines))
        st.caption(" ".join(note.written(self.text, literal) for note in notes))
