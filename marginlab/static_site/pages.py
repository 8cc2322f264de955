"""The pages of a static site: those of the app, with a signpost in place of My class."""

from dataclasses import dataclass, replace
from typing import Self

from marginlab.service import PAGES
from marginlab.views.controls import Controls, group, prose
from marginlab.views.page import Page, Screen


@dataclass(frozen=True)
class ClassElsewhere(Page):
    """Marking needs compiled packages, and is no student's business."""

    name = "class"
    has_sidebar = False

    def opened(self) -> Self:
        """Its link is for the installed app to read."""
        return replace(self, ignored=())

    def sidebar(self) -> Controls:
        yield self.reading_controls()

    def screen(self) -> Screen:
        title, about = prose(self.text("page.class"), "title"), self.text("site.class_elsewhere")
        return Screen([group("sheet", [title, prose(about)], "class")])


SITE_PAGES = PAGES | {ClassElsewhere.name: ClassElsewhere}
