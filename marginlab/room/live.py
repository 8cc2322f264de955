"""A room in a server's memory: its deck, its listeners, and what each of them is told."""

import asyncio
import gzip
import json
import time
from collections import Counter
from collections.abc import AsyncIterator, Callable
from dataclasses import dataclass, field
from typing import Any

from cachetools import LRUCache

from marginlab.lecture.deck import Deck, any_words
from marginlab.lecture.slides import slide_of
from marginlab.lecture.staging import scene_stamp
from marginlab.player.packing import pack
from marginlab.room.polls import Closed
from marginlab.room.scenes import room_scene
from marginlab.room.state import RoomState
from marginlab.text import Catalogue

IDLE_SECONDS = 4 * 3600
PULSE_SECONDS = 15  # A browser that hears nothing for twice as long connects again.
TALLY_SECONDS = 0.05  # The answers that come within this time reach the presenter together.
MOST_A_SECOND, MOST_A_SECOND_BY_ONE = 3000, 10
KEPT_SCENES = 24


class TooFast(Exception):
    """A device, or the whole room, has sent too many answers in this second."""


class Bell:
    """Wakes everyone who waits for it."""

    def __init__(self) -> None:
        self.next = asyncio.Event()

    def ring(self) -> None:
        rung, self.next = self.next, asyncio.Event()
        rung.set()


@dataclass
class Room:
    state: RoomState
    read_deck: Callable[[], Deck]  # which has no notes
    text: Catalogue
    used: float = field(default_factory=time.monotonic)
    phones: int = 0
    farewell: dict[str, Any] | None = None  # the last thing that its listeners are told
    sitting: int = 0  # A phone's stream ends when this changes.
    news: str = "{}"  # for the phones
    offered: dict[str, str] = field(default_factory=dict)  # the stamp of each scene they may have
    edits: Counter[str] = field(default_factory=Counter)  # of each poll
    posts: tuple[int, Counter[str]] = (0, Counter())
    moved: Bell = field(default_factory=Bell)
    changed: Bell = field(default_factory=Bell)
    leading: asyncio.Lock = field(default_factory=asyncio.Lock)
    made: LRUCache[Any, asyncio.Future[bytes]] = field(
        default_factory=lambda: LRUCache(KEPT_SCENES)
    )

    @property
    def is_idle(self) -> bool:
        return time.monotonic() - self.used > IDLE_SECONDS

    def end(self, farewell: dict[str, Any]) -> None:
        self.farewell = farewell
        self.moved.ring()
        self.changed.ring()

    async def lead(self, orders: list[dict[str, Any]]) -> None:
        """Each order says where the presenter stands, and may also be about a question."""
        state = self.state
        async with self.leading:
            for order in orders:
                deck = self.read_deck()
                if (index := deck.index_of(str(order["scene"]))) is None:
                    continue
                slide = await asyncio.to_thread(slide_of, deck, index, self.text)
                key = str(order.get("poll", ""))
                state.order(
                    order.get("do", ""), key, order.get("serial", -1), order.get("device", "")
                )
                self.edits.update([key, *state.move(slide, int(order["beat"]))])
                self.publish(deck, None if state.has_secrets(slide) else index + 1)
                self.used = time.monotonic()

    def publish(self, deck: Deck, upcoming: int | None) -> None:
        """Phones fetch the upcoming scene early, so that a whole hall does not ask at one press."""
        state = self.state
        scenes = [
            (id, state.stamp_of(id, scene_stamp(deck, k, self.text.language)), shown)
            for k, id in enumerate(deck.ids)
            if (shown := state.shown.get(state.key(id), -1)) >= 0 or k == upcoming
        ]
        self.offered = {id: stamp for id, stamp, _ in scenes}
        polls = {key: [poll.serial, poll.isOpen] for key, poll in state.polls.items()}
        place = {"epoch": state.epoch, "deck": state.deck, "scene": state.scene, "beat": state.beat}
        place |= {
            "language": self.text.language,
            "title": any_words(deck.title, self.text.language),
        }
        self.news = json.dumps(place | {"scenes": scenes, "polls": polls}, separators=(",", ":"))
        self.moved.ring()
        self.changed.ring()

    def answer(self, device: str, key: str, serial: int, answer: Any) -> None:
        """It raises `TooFast`, `Closed`, `Full` or `ValueError`."""
        if (second := int(time.monotonic())) != self.posts[0]:
            self.posts = second, Counter()
        posts = self.posts[1]
        if posts[device] >= MOST_A_SECOND_BY_ONE or posts[""] >= MOST_A_SECOND:
            raise TooFast
        posts.update([device, ""])
        if key not in self.state.polls:
            raise Closed
        self.state.polls[key].take(device, serial, answer)
        self.edits[key] += 1
        self.used = time.monotonic()
        self.changed.ring()

    async def scene(self, id: str, is_whole: bool) -> bytes | None:
        """Gzipped, and made once for the whole hall."""
        deck, state = self.read_deck(), self.state
        if id not in self.offered or (index := deck.index_of(id)) is None:
            return None
        if (key := (id, self.offered[id], is_whole)) not in self.made:
            shown = None if is_whole else state.shown.get(state.key(id), -1)
            given = deck, index, self.text, state.results_of(id), shown
            work = asyncio.to_thread(lambda: gzip.compress(pack(room_scene(*given)), 6))
            self.made[key] = asyncio.ensure_future(work)
        try:
            return await asyncio.shield(self.made[key])
        except Exception:
            self.made.pop(key, None)
            raise

    async def heard(self, bell: Bell, news: Callable[[], str]) -> AsyncIterator[str]:
        while self.farewell is None:
            rung = bell.next
            yield news()
            await asyncio.wait([waiting := asyncio.create_task(rung.wait())], timeout=PULSE_SECONDS)
            waiting.cancel()
        yield json.dumps(self.farewell)

    async def for_phone(self) -> AsyncIterator[str]:
        sitting = self.sitting
        self.phones += 1
        self.changed.ring()
        try:
            async for news in self.heard(self.moved, lambda: self.news):
                if sitting != self.sitting and self.farewell is None:
                    break
                yield news
        finally:
            self.phones -= 1
            self.changed.ring()

    async def for_presenter(self) -> AsyncIterator[str]:
        told: Counter[str] = Counter()

        def news() -> str:
            state = self.state
            edited = [key for key in state.polls if told[key] != self.edits[key] + 1]
            told.update({key: self.edits[key] + 1 - told[key] for key in edited})
            polls = {key: vars(state.polls[key]) for key in edited}
            about = {"epoch": state.epoch, "phones": self.phones, "stamps": self.offered}
            return json.dumps(about | {"shown": state.shown, "polls": polls})

        try:
            async for each in self.heard(self.changed, news):
                yield each
                await asyncio.sleep(TALLY_SECONDS)
        finally:
            # The presenter may have been sent to another replica, so the phones look again too.
            self.sitting += 1
            self.moved.ring()
