"""A browser tab without a browser. It keeps what `web/app/lab.js` and `web/work/hand.js` keep."""

import json
from uuid import uuid4

from marginlab.experiment.link import LinkReader, parse, path_of
from marginlab.player.packing import pack, unpack
from marginlab.service import replied
from marginlab.views.controls import every
from marginlab.work.points import points_in
from marginlab.work.texts import texts_in

CHOSEN = ("points", "homework", "texts")  # An address names one of these.
SHARED = ("practice", "output")  # Of these there is only one.


class Tab:
    """Two tabs of one browser share a `store`, whose pieces are in the order of their last use."""

    def __init__(self, address="/", store=None, is_presenter=False):
        self.store, self.is_presenter = {} if store is None else store, is_presenter
        self.hand, self.files, self.remembered, self.unfolded = {}, {}, {}, []
        self.language, self.show, self.is_away = "en", None, False
        self.open(address)

    def open(self, address, **context):
        self.page, self.link = path_of(address) or "playground", address.partition("?")[2]
        self.choices, self.show = {}, None
        (work,) = parse(self.link).get("work", [None])
        if work in self.store:
            self.hand[self.store[work]["kind"]] = work
        self.is_away = bool(work) and work not in self.store
        for kind in CHOSEN:
            if kind not in self.hand and self.ids(kind):
                self.hand[kind] = self.ids(kind)[-1]
        return self.take(self.ask(**context))

    @property
    def address(self):
        works = [f"&work={self.hand[kind]}" for kind in self.reply["inUse"] if self.hand.get(kind)]
        return f"/{self.page}?{self.link}{''.join(works)}"

    def ask(self, **context):
        self.hand |= {kind: self.ids(kind)[-1] for kind in SHARED if self.ids(kind)}
        offered = {
            kind: self.store.get(id, {"content": "", "link": ""})
            for kind, id in self.hand.items()
            if not (self.is_away and kind in CHOSEN)
        }
        links = {f"piece.{kind}": each["link"] for kind, each in offered.items() if each["link"]}
        message = {
            **{"page": self.page, "link": self.link, "remembered": self.remembered | links},
            **{"language": self.language, "hasWords": self.language, "choices": self.choices},
            **{"unfolded": self.unfolded, "hasShow": bool(self.show), **context},
        }
        own = {kind: each["content"].encode() for kind, each in offered.items()} | self.files
        return unpack(self.send(json.loads(json.dumps(message)), own))

    def send(self, message, own):
        return pack(replied(message, own, self.is_presenter))

    def take(self, reply):
        self.language = reply["language"]
        self.remembered |= reply["remember"]
        for piece in reply["kept"]:
            self.keep({"page": reply["page"], "link": reply["link"]} | piece)
        self.reply, self.page, self.link = reply, reply["page"], reply["link"].removeprefix("?")
        if reply.get("isElsewhere"):
            step = f"&step={reply['view']['step']}" if "step" in reply["view"] else ""
            return self if self.page == "class" else self.open(f"/{self.page}?{self.link}{step}")
        for kind in {*reply["inUse"]} - {"deck"}:
            self.hand[kind], self.is_away = None if self.is_away else self.hand.get(kind), False
            if id := self.hand[kind]:
                self.store[id] = self.store.pop(id) | {"page": self.page, "link": self.link}
        self.choices = reply["choices"]
        self.show = self.show if reply.get("hasSameShow") else reply.get("show")
        return self

    def keep(self, piece):
        kind, id = piece["kind"], self.hand.get(piece["kind"])
        if piece["isNew"] or not id or (self.is_away and kind in CHOSEN):
            twins = (k for k in self.ids(kind) if self.store[k]["digest"] == piece["digest"])
            id = next(twins, uuid4().hex)
        self.hand[kind], self.is_away = id if piece["count"] else None, False
        if piece["count"]:
            old = self.store.pop(id, {})
            self.store[id] = piece | {"name": piece["name"] or old.get("name", "")}
        elif kind in SHARED:
            self.store.pop(id, None)

    def ids(self, kind):
        return [id for id, piece in self.store.items() if piece["kind"] == kind]

    def act(self, id, value=None):
        return self.take(self.ask(actions=[{"id": id, "value": value}]))

    def hold(self, label, value):
        """The preview under a held slider. The tab keeps nothing of it."""
        return self.ask(actions=[{"id": self.find(label)["id"], "value": value, "held": True}])

    @property
    def controls(self):
        reply = self.reply
        dialog = reply.get("dialog", {}).get("controls", [])
        return [*every([*dialog, *reply.get("main", []), *reply.get("sidebar", [])])]

    def labels(self, kind):
        return [each["label"] for each in self.controls if each["kind"] == kind]

    def find(self, label, index=0):
        """A control by its id or label, or else by a part of its label."""
        usable = [each for each in self.controls if each["kind"] not in ("group", "fold", "prose")]
        found = [each for each in usable if label in (each.get("id"), each.get("label"))]
        found = found or [each for each in usable if label in each.get("label", "")]
        assert found, f"{label!r} is not among {[each.get('label') for each in usable]}"
        return found[index]

    def use(self, label, value=None, index=0):
        """Presses a button, or sets a control. An option is named by its value or its label."""
        control = self.find(label, index)
        values = {option["label"]: option["value"] for option in control.get("options", ())}
        if control["kind"] in ("choice", "slider"):
            value = values.get(value, str(value))
        elif control["kind"] == "several":
            value = [values.get(each, str(each)) for each in value]
        return self.act(control["id"], value)

    def submit(self, fields):
        (form,) = (each for each in self.controls if each["kind"] == "form")
        return self.act(form["id"], {self.find(label)["id"]: fields[label] for label in fields})

    def upload(self, label, files):
        id = self.find(label)["id"]
        self.files = {k: v for k, v in self.files.items() if not k.startswith(f"{id}.")}
        for k, content in enumerate(files.values()):
            self.files[f"{id}.{k}"] = content.encode() if isinstance(content, str) else content
        return self.act(id, [*files])

    def type(self, rows, pastes=()):
        """`1,2,a 3,4,b` is two rows of the table of points."""
        cells = [row.split(",") for row in rows.split()] if isinstance(rows, str) else rows
        return self.act("rows", {"rows": cells, "pastes": [*pastes]})

    def draw(self, points):
        names = [*points.features, *points.classes]
        drawing = {"X": points.X.ravel().tolist(), "y": points.y.tolist(), "names": names}
        return self.act("edit", drawing)

    def choose_piece(self, id):
        kind = self.store[id]["kind"]
        self.hand[kind], self.is_away = id, False
        return self.act(f"stored.{kind}", self.store[id]["link"])

    def download(self, kind, ending="", view=""):
        """The file's `name` and `content`, or a `refusal`."""
        file = self.ask(order={"kind": kind, "ending": ending}, link=f"{self.link}&{view}")
        return file | {"content": file["content"].tobytes()} if "content" in file else file

    def said(self, *tones):
        """The words in any of these tones, as one text."""
        proses = (each for each in self.controls if each["kind"] == "prose")
        return "\n".join(each["value"] for each in proses if each["look"] in tones)

    @property
    def table(self):
        """The headings and rows of the first one on screen."""
        cells = next(each["value"] for each in self.controls if each["kind"] == "table")
        return [cells["headings"], *cells["rows"]]

    @property
    def cells(self):
        return json.loads(self.find("rows")["value"]["rows"])

    @property
    def experiment(self):
        """As the link has it, and so without own points that do not fit there."""
        return LinkReader.of(self.link).experiment()

    def contents(self, kind):
        return [self.content(id) for id in self.ids(kind)]

    def content(self, id):
        kind, content = self.store[id]["kind"], self.store[id]["content"].encode()
        return texts_in(content) if kind == "texts" else points_in(kind, content).points

    @property
    def own(self):
        """The points or texts that are on screen, as the store has them."""
        (kind,) = self.reply["inUse"]
        return self.content(self.hand[kind])
