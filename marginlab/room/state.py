"""Where a room's lecture stands, and what it has been asked.

The presenter's browser keeps a copy, its `record`, from which any server can make the room again.
"""

from dataclasses import dataclass, field
from hashlib import sha256
from secrets import token_hex
from typing import Any, Self

from marginlab.room.polls import Answer, Poll
from marginlab.shows.lecture_types import Slide

VERSION = 1


@dataclass
class RoomState:
    deck: str = ""  # It begins every key, since a room can go from one deck to another.
    scene: str = ""
    beat: int = 0
    shown: dict[str, int] = field(default_factory=dict)  # the furthest press of each scene
    polls: dict[str, Poll] = field(default_factory=dict)
    epoch: str = field(default_factory=lambda: token_hex(8))  # It tells this copy from others.

    @classmethod
    def restored(cls, record: Any) -> Self:
        """It raises `ValueError` for a record that is damaged, or of a later version."""
        try:
            if record["version"] > VERSION:
                raise ValueError(record["version"])
            shown = {key: int(press) for key, press in record["shown"].items()}
            polls = {key: Poll.restored(each) for key, each in record["polls"].items()}
            return cls(str(record["deck"]), shown=shown, polls=polls)
        except (AttributeError, LookupError, TypeError) as error:
            raise ValueError(error) from None

    def key(self, *parts: object) -> str:
        return "/".join(map(str, (self.deck, *parts)))

    def move(self, slide: Slide, beat: int) -> list[str]:
        """A question opens as it is reached, and closes as it is passed. Returns those touched."""
        presses, scene = slide["beats"], slide["id"]
        self.scene, self.beat = scene, max(0, min(beat, len(presses) - 1))
        shown = max(self.beat, self.shown.get(self.key(scene), 0))
        asked = [k for k, press in enumerate(presses[: self.beat + 1]) if "asks" in press]
        for k in asked:
            fresh = Poll.of(slide, presses[k])
            poll = self.polls.setdefault(key := self.key(scene, k), fresh)
            if not poll.asks_the_same(fresh):
                fresh.serial = poll.serial + 1
                poll = self.polls[key] = fresh
            if k < self.beat:
                poll.isOpen, poll.right = False, presses[k + 1].get("answer", -1)
            elif poll.isOpen or not poll.rounds[-1]:  # Leafing through spoils no question.
                poll.isOpen, shown = True, k
                poll.headline, poll.question, poll.choices = (
                    fresh.headline,
                    fresh.question,
                    fresh.choices,
                )
        self.shown[self.key(scene)] = shown
        return [self.key(scene, k) for k in asked]

    def order(self, name: str, key: str, serial: int, device: str) -> None:
        """One that comes twice, after a lost reply, is done once."""
        if not (poll := self.polls.get(key)) or poll.serial != serial:
            return
        if name in ("reveal", "reopen"):
            poll.isOpen = name == "reopen"
        elif name in ("again", "clear"):
            poll.reopen(keeps_answers=name == "again")
        elif name == "drop" and device in poll.rounds[-1].keys() - poll.dropped:
            poll.dropped.append(device)
        elif name == "undrop":
            poll.dropped = []

    def closed_in(self, scene: str) -> dict[int, Poll]:
        """The scene's closed questions, by press."""
        presses = range(self.shown.get(self.key(scene), -1) + 1)
        polls = {k: self.polls.get(self.key(scene, k)) for k in presses}
        return {k: poll for k, poll in polls.items() if poll and not poll.isOpen}

    def results_of(self, scene: str) -> dict[int, list[list[Answer]]]:
        return {k: poll.counted for k, poll in self.closed_in(scene).items()}

    def stamp_of(self, scene: str, written: str) -> str:
        """It changes whenever phones may have more of the scene, or must have less."""
        shown = self.shown.get(self.key(scene), -1)
        closed = [
            (k, k < shown, poll.serial, len(poll.rounds[-1]), poll.dropped)
            for k, poll in self.closed_in(scene).items()
        ]
        return sha256(repr((self.deck, written, closed)).encode()).hexdigest()[:10]

    def has_secrets(self, slide: Slide) -> bool:
        """Whether a question of this scene has yet to be answered, perhaps by the next scene."""
        return any("asks" in press for press in slide["beats"][self.beat :])
