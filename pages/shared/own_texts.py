"""The user's own texts: the dialog that takes them, and the way back to earlier ones."""

from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import streamlit as st

from learners import InputError
from marginlab.cache import cached
from marginlab.data.corpus import Corpus
from marginlab.data.reading.notes import Note
from marginlab.data.reading.texts import TextFile, corpus_of
from marginlab.data.reading.upload import ENCODINGS
from marginlab.experiment import saved
from marginlab.work.texts import texts_piece
from pages.shared.session import Seek, Session, literal
from pages.shared.widgets import action, mirror

STATE = "own-texts"
PREVIEWED, MOST_EDITED = 3, 500
USUAL_SHARE, ENOUGH_TO_SPLIT = 0.2, 50


@dataclass
class Offer:
    """What is in the dialog, and the user's answers about it."""

    is_open: bool = False
    contents: dict[str, bytes | None] = field(default_factory=dict)  # for "train" and "test"
    chosen: dict[str, Any] = field(default_factory=dict)

    def take(self, part: str, content: bytes | None) -> None:
        self.contents[part] = content
        if part == "train":
            self.chosen = {}


def offer() -> Offer:
    kept: Offer = st.session_state.setdefault(STATE, Offer())
    return kept


def texts_controls(session: Session, page: str) -> None:
    def show(is_open: bool) -> None:
        st.session_state[STATE] = Offer(is_open)  # as empty as its uploaders will be

    text = session.text
    label, hint = text("words.own.title"), text("words.own.title_help")
    action(session, label, partial(show, True), help=hint, key="own-texts-open", width="stretch")
    if offer().is_open:
        st.dialog(label, width="large", on_dismiss=partial(show, False))(dialog)(session, page)
    for earlier in session.corpora[1:]:
        label = text("words.own.back", count=len(earlier))
        back = partial(use, session, page, earlier)
        action(session, label, back, key="own-texts-back", icon=":material/undo:", width="stretch")


def use(session: Session, page: str, corpus: Corpus) -> None:
    session.use_corpus(corpus)
    session.set_setting(page, "corpus", "own")
    is_split = not corpus.held_out and len(corpus) >= ENOUGH_TO_SPLIT
    session.set_value("hold_out", USUAL_SHARE * is_split)
    session.seeks[page] = Seek(1)


def dialog(session: Session, page: str) -> None:
    text, offered = session.text, offer()

    def take(part: str) -> None:
        file = st.session_state[f"texts-{part}"]
        offered.take(part, file and file.getvalue())

    def paste() -> None:
        offered.take("train", st.session_state["texts-pasted"].encode(errors="replace"))

    files, pasting = st.tabs([text("words.own.upload"), text("words.own.paste")])
    for column, part in zip(files.columns(2), ("train", "test"), strict=True):
        label, hint = text(f"words.own.{part}"), text(f"words.own.{part}_help")
        column.file_uploader(label, key=f"texts-{part}", on_change=take, args=[part])
        column.caption(hint)
    with pasting.form("texts-form", border=False):
        label, example = text("words.own.pasted"), text("words.own.example")
        st.text_area(label, as_pasted(session.corpora), key="texts-pasted", placeholder=example)
        st.form_submit_button(text("words.own.read"), on_click=paste)
    if offered.contents.get("train") is None or not (corpus := read(session, offered)):
        return
    if st.button(text("words.own.use", count=len(corpus)), type="primary", key="texts-use"):
        session.attempt(partial(use, session, page, corpus))
        offered.is_open = False
        st.rerun()


def as_pasted(corpora: list[Corpus]) -> str:
    """The present texts, if they are few enough to correct in a box."""
    if not corpora or len(corpus := corpora[0]) > MOST_EDITED:
        return ""
    rows = zip(corpus.y, corpus.texts, strict=True)
    return "\n".join(f"{corpus.classes[int(y > 0)]}\t{' '.join(each.split())}" for y, each in rows)


@cached
def reading(content: bytes, options: tuple[tuple[str, Any], ...]) -> tuple[Corpus, list[Note]]:
    chosen = dict(options)
    positive, classes = chosen.pop("positive", None), chosen.pop("classes", None)
    return corpus_of(TextFile(content, **chosen).labelled, positive, classes=classes)


def read(session: Session, offered: Offer) -> Corpus | None:
    """Shows what was read; or why it could not be, with any choice that would settle it."""
    text, part, chosen = session.text, "train", offered.chosen
    try:
        corpus, notes = reading(offered.contents["train"], tuple(chosen.items()))
        summarise(session, part, corpus, notes)
        if (content := offered.contents.get(part := "test")) is not None:
            alike = {name: value for name, value in chosen.items() if name != "positive"}
            unseen, notes = reading(content, (*alike.items(), ("classes", corpus.classes)))
            summarise(session, part, unseen, notes)
            corpus = replace(corpus, held_out=unseen)
    except InputError as error:
        st.error(f"**{text(f'words.own.{part}')}**  \n{session.explain(error)}")
        ask(session, offered, error)
        return None
    if len(texts_piece(corpus).encode(errors="replace")) > saved.MAX_BYTES:
        st.error(text("words.own.too_large", limit=saved.MAX_BYTES // 2**20))
        return None
    return corpus


def ask(session: Session, offered: Offer, error: InputError) -> None:
    text, about, options = session.text, error.details.get("about"), error.details.get("choices")
    if error.code == "not_text" or (error.code == "binary" and "encoding" in offered.chosen):
        about, options = "encoding", ENCODINGS
    if not (isinstance(about, str) and isinstance(options, tuple)):
        return

    def written(option: object) -> str:
        if about == "encoding":
            return text(f"upload.option.{option}")
        return text("words.own.column", number=option + 1) if type(option) is int else str(option)

    choose = partial(offered.chosen.__setitem__, about)
    answer = mirror(session, f"texts-{about}", offered.chosen.get(about), choose)
    st.selectbox(text(f"upload.{about}"), options, index=None, format_func=written, **answer)


def summarise(session: Session, part: str, corpus: Corpus, notes: list[Note]) -> None:
    text, (negative, positive) = session.text, map(literal, corpus.classes)
    counts = {"count": len(corpus), "positives": int((corpus.y > 0).sum())}
    summary = text("words.own.summary", **counts, positive=positive, negative=negative)
    lines = [f"**{text(f'words.own.{part}')}**: {summary}"]
    firsts = zip(corpus.texts[: PREVIEWED * (part == "train")], corpus.y, strict=False)
    lines += [f"- {positive if y > 0 else negative} {literal(each)}" for each, y in firsts]
    st.markdown("\n".join(lines))
    st.caption(" ".join(note.written(text, literal) for note in notes))
