"""The dialog that takes the user's own texts, with a menu for each guess about them."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from learners import InputError
from marginlab.data.corpus import Corpus
from marginlab.data.own import plain_name
from marginlab.data.reading.formats import ENCODINGS, UNICODE
from marginlab.data.reading.notes import Note, explained
from marginlab.data.reading.text_table import TEXT_NAME, named
from marginlab.data.reading.texts import Labelled, TextFile, by_class, class_names, corpus_of
from marginlab.text.prose import literal
from marginlab.views import controls
from marginlab.views.controls import Control, button, choice, group, prose, several, switch
from marginlab.views.dialog_files import YES_OR_NO, last_files, names_of, option_named
from marginlab.views.page import Dialog, Page

PARTS = ("train", "test")
PREVIEWED, MOST_EDITED = 3, 500
# Making one choice about a file forgets those after it, which were made about other cells.
FILE_CHOICES = ("encoding", "sheet", "header", "text", "label")
CLASS_CHOICES = ("positive", "left_out")

# It takes the texts, the name of their file, and whether they only correct the present ones.
User = Callable[[Corpus, str, bool], Page]

text_file = last_files(TextFile)


def so_far(file: TextFile, stage: str) -> Any:
    """None if the file is refused before that stage. The refusal is shown below the menus."""
    try:
        return getattr(file, stage)
    except InputError:
        return None


def texts_dialog(page: Page, present: Corpus | None, use: User) -> Dialog:
    return Dialog(page.text("texts.title"), [*Form(page, present).controls(use)])


def as_pasted(corpus: Corpus | None) -> str:
    """The present texts, if they are few enough to correct in a box."""
    if not corpus or len(corpus) > MOST_EDITED:
        return ""
    rows = zip(corpus.y, corpus.texts, strict=True)
    return "\n".join(f"{corpus.classes[int(y > 0)]}\t{' '.join(each.split())}" for y, each in rows)


class Form:
    """The choices about a file are named after it, as in `train.0.label`."""

    def __init__(self, page: Page, present: Corpus | None) -> None:
        self.page, self.text, self.chosen, self.present = page, page.text, page.choices, present
        self.is_pasted = "pasted" in self.chosen
        self.shown: list[Control] = []
        self.trained: list[TextFile] = []

    def having(self, changes: Mapping[str, object], forgetting: tuple[str, ...] = ()) -> Page:
        kept = {k: v for k, v in self.chosen.items() if not k.startswith(forgetting)}
        return replace(self.page, choices=kept | {k: str(v) for k, v in changes.items()})

    def controls(self, use: User) -> Iterator[Control]:
        text = self.text
        yield group("fields", map(self.picker, PARTS), "pickers")
        box: Control = {"kind": "text", "id": "pasted", "label": text("texts.pasted")}
        box |= {"look": "lines", "placeholder": text("texts.example")}
        box["value"] = self.chosen.get("pasted", as_pasted(self.present))
        read: Control = {"kind": "button", "label": text("texts.read"), "look": "submit"}
        pasting = controls.form("paste", [box, read], self.with_pasted)
        yield controls.fold("paste.fold", text("texts.paste"), [pasting])
        corpus = self.corpus()
        yield from self.shown
        if corpus:
            name = " + ".join(self.names("train")) if not self.is_pasted else ""
            is_edit = bool(not name and self.present and {*corpus.texts} & {*self.present.texts})
            label = text("texts.use", count=len(corpus))
            yield button("use", label, lambda: use(corpus, name, is_edit).closed(), look="primary")

    def with_pasted(self, fields: dict[str, str]) -> Page:
        changes = {"pasted": fields.get("pasted", ""), "keeps_test": True}
        return self.having(changes, ("train", *CLASS_CHOICES))

    def picker(self, part: str) -> Control:
        def take(names: list[str]) -> Page:
            stale = ("train", "pasted", "keeps_test", *CLASS_CHOICES) if part == "train" else ()
            return self.having({part: "\n".join(names)}, (part, *stale))

        label, hint = self.text(f"texts.{part}"), self.text(f"texts.{part}_help")
        picker = controls.files(part, label, take, help=hint, look="several")
        return picker | {"value": ", ".join(self.names(part))}

    def names(self, part: str) -> list[str]:
        names = self.chosen.get(part, "").splitlines()
        return [
            f"{each} {k + 1}" if names.count(each) > 1 else each for k, each in enumerate(names)
        ]

    def contents(self, part: str) -> dict[str, bytes]:
        if part == "train" and self.is_pasted:
            return {"": self.chosen["pasted"].encode(errors="replace")}
        own = self.page.request.own
        return {name: own.get(f"{part}.{k}", b"") for k, name in enumerate(self.names(part))}

    def corpus(self) -> Corpus | None:
        """Texts to test on may also be added to the present ones."""
        train, test = map(self.contents, PARTS)
        corpus = self.part("train", train) if train else self.present if test else None
        if corpus and test:
            unseen = self.part("test", test, corpus)
            return unseen and replace(corpus, held_out=unseen)
        return corpus and replace(corpus, held_out=self.kept_test(corpus))

    def kept_test(self, corpus: Corpus) -> Corpus | None:
        if not (unseen := self.present and self.present.held_out):
            return None
        if {*unseen.classes} != {*corpus.classes}:
            self.shown.append(prose(self.text("texts.other_test", count=len(unseen)), "info"))
            return None
        label = self.text("texts.keep_test", count=len(unseen))
        keeps = self.chosen.get("keeps_test") == "True"
        self.shown.append(switch("keep", label, keeps, lambda on: self.having({"keeps_test": on})))
        y = unseen.y if unseen.classes == corpus.classes else -unseen.y
        return replace(unseen, y=y, classes=corpus.classes) if keeps else None

    def part(
        self, part: str, contents: dict[str, bytes], trained: Corpus | None = None
    ) -> Corpus | None:
        classes = (trained.classes[0], trained.classes[1]) if trained else None
        files = {
            name: self.file(f"{part}.{k}", content, classes or ())
            for k, (name, content) in enumerate(contents.items())
        }
        self.trained = self.trained or [*files.values()] * (not trained)
        menus = [
            menu
            for k, (name, file) in enumerate(files.items())
            for menu in self.file_menus(f"{part}.{k}", name, file, len(files) == 1)
        ]
        corpus, left_out = None, self.chosen.get("left_out", "").splitlines()
        try:
            if len(files) == 1:
                found = next(iter(files.values())).labelled
            else:
                found = by_class(dict(zip(class_names([*files]), files.values(), strict=True)))
            positive = None if classes else self.class_menus(found, left_out, menus)
            corpus, notes = corpus_of(found, positive, None, left_out, classes)
            told = self.summary(corpus, notes, 0 if trained else PREVIEWED)
        except InputError as error:
            unread = [literal(name) for name in files if not so_far(files[name], "grid")]
            reason = ": ".join([*unread[: len(files) > 1], explained(error, self.text)])
            told = [prose(reason, "error")]
        title = self.text(f"texts.{part}_read")
        self.shown.append(group("box", [group("fields", menus, "menus"), *told], part, title))
        return corpus

    def file(self, prefix: str, content: bytes, classes: tuple[str, ...]) -> TextFile:
        """A file to test on takes the classes trained on, and the same columns if it has them."""

        def known(about: str, options: Any) -> Any:
            return option_named(self.chosen.get(f"{prefix}.{about}"), options)

        encoding, sheet = (
            known("encoding", ENCODINGS) or UNICODE,
            self.chosen.get(f"{prefix}.sheet"),
        )
        layout = known("header", YES_OR_NO), sheet, encoding, classes
        table = so_far(text_file(content, None, None, *layout), "table")
        columns = [
            known(about, range(len(table.headings) if table else 0)) for about in ("text", "label")
        ]
        model = self.trained[0] if classes and len(self.trained) == 1 else None
        if model and table and columns == [None, None] and model.table.headings == table.headings:
            columns = [model.text, model.label]
        return text_file(content, *columns, *layout)

    def file_menus(
        self, prefix: str, name: str, file: TextFile, is_alone: bool
    ) -> Iterator[Control]:
        def pick(about: str, names: Mapping[Any, str], value: Any) -> Control:
            def then(new: object) -> Page:
                later: tuple[str, ...] = FILE_CHOICES[FILE_CHOICES.index(about) + 1 :]
                if about in ("text", "label"):  # One column cannot be both.
                    later = tuple(k for k in ("text", "label") if getattr(file, k) == new)
                sides = CLASS_CHOICES if prefix.startswith("train") and about != "text" else ()
                stale = (*(f"{prefix}.{each}" for each in later), *sides)
                return self.having({f"{prefix}.{about}": new}, stale)

            label = self.text(f"texts.menu.{about}") + ("" if is_alone else f": {plain_name(name)}")
            return choice(f"{prefix}.{about}", label, names, value, then)

        grid, table = so_far(file, "grid"), so_far(file, "table")
        if table and (is_alone or named(table.headings, TEXT_NAME)):
            columns = {k: table.menu_name(k) for k in range(len(table.headings))}
            for about in ("text", "label") if is_alone else ("text",):
                yield pick(about, columns, so_far(file, f"{about}_column"))
        if grid and is_alone and not grid.names:
            yield pick("header", names_of(YES_OR_NO, self.text), table and any(table.headings))
        if grid and len(grid.sheets) > 1:
            sheets = {sheet: plain_name(sheet) for sheet in sorted(grid.sheets)}
            yield pick("sheet", sheets, grid.sheets[0])
        if name and not (grid and grid.sheets):  # Pasted texts and workbooks have no encoding.
            yield pick("encoding", names_of(ENCODINGS, self.text), file.encoding)

    def class_menus(self, found: Labelled, left_out: list[str], menus: list[Control]) -> str | None:
        """Returns the class that is +1. Of three or more, the user has to say."""
        names = {name: plain_name(name) for name in found.classes.values()}
        kept = {name: names[name] for name in names if name not in left_out}
        before = self.present.classes[1] if self.present and self.is_pasted else None
        likeliest = (self.chosen.get("positive"), before, [*kept][-1] if len(kept) == 2 else None)
        positive = next((name for name in likeliest if name in kept), None)
        label = self.text("upload.positive")
        menus.append(
            choice("positive", label, kept, positive, lambda k: self.having({"positive": k}))
        )
        if len(names) > 2:
            menus.append(
                several(
                    "left_out",
                    self.text("texts.menu.left_out"),
                    names,
                    left_out,
                    lambda chosen: self.having({"left_out": "\n".join(chosen)}),
                    placeholder=self.text("upload.option.none"),
                )
            )
        return positive

    def summary(self, corpus: Corpus, notes: list[Note], previewed: int) -> list[Control]:
        negative, positive = map(literal, corpus.classes)
        counts = {"count": len(corpus), "positives": int((corpus.y > 0).sum())}
        lines = [self.text("texts.summary", **counts, positive=positive, negative=negative)]
        firsts = zip(corpus.texts[:previewed], corpus.y, strict=False)
        sides = (f"**−1** {negative}", f"**+1** {positive}")
        lines += [f"- {sides[bool(y > 0)]} {literal(each)}" for each, y in firsts]
        told = " ".join(note.written(self.text, literal) for note in notes)
        return [prose("\n".join(lines)), prose(told, "caption")]
