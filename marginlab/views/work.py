"""`/work`: all that this browser keeps. Only the browser has the list, so it draws that itself."""

import json
from dataclasses import dataclass, field, replace
from typing import Self

from marginlab.text import LANGUAGES
from marginlab.views.controls import Controls, Handler, group, prose
from marginlab.views.page import Page, Screen
from marginlab.work.migration import OldWork
from marginlab.work.pieces import DAMAGE, DamagedPiece


@dataclass(frozen=True)
class Work(Page):
    name = "work"
    has_sidebar = False

    migrated: dict[str, str] = field(default_factory=dict, compare=False)

    @property
    def memory(self) -> dict[str, str]:
        return self.migrated

    def sidebar(self) -> Controls:
        yield self.reading_controls()

    def screen(self) -> Screen:
        title, about = prose(self.text("page.work"), "title"), prose(self.text("work.about"))
        return Screen([group("sheet", [title, about, {"kind": "work"}], "work")])

    def gestures(self) -> dict[str, Handler]:
        return {"migrate": self.with_old_work}

    def with_old_work(self, unsent: object) -> Self:
        try:
            old = OldWork(
                json.loads(self.request.own["old"]), unsent if isinstance(unsent, list) else []
            )
        except (*DAMAGE, DamagedPiece):
            return self.with_notice(prose(self.text("work.damaged"), "warning"))
        language = old.language if old.language in LANGUAGES else self.language
        page = replace(self, kept=tuple(old.pieces), migrated=old.memory, language=language)
        return (
            page if old.is_whole else page.with_notice(prose(page.text("work.partly"), "warning"))
        )
