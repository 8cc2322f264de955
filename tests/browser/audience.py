"""A presenter's screen and phone-sized browsers, around one room."""

from contextlib import ExitStack, contextmanager

from tests.browser.room import COMPLAINTS
from tests.browser.screen import Screen

PHONE = {"viewport": {"width": 390, "height": 720}, "has_touch": True, "is_mobile": True}


class Audience:
    def __init__(self, browser, stack, server):
        self.browser, self.stack, self.server = browser, stack, server
        self.projector = self.screen(viewport={"width": 1366, "height": 768})
        self.address = ""

    def screen(self, **options):
        context = self.browser.new_context(reduced_motion="reduce", **options)
        self.stack.callback(context.close)
        screen = self.stack.enter_context(Screen(context.new_page(), self.server, remembers=True))
        self.stack.callback(forgive_outage, screen)
        return screen

    def open_room(self):
        self.projector.press("j")
        self.projector.page.wait_for_selector("[data-join]")
        self.address = self.projector.player.get_attribute("data-join")
        self.projector.press("Escape")

    def phone(self, **options):
        phone = self.screen(**PHONE | options)
        phone.page.goto(self.address)
        phone.page.wait_for_selector(".ml-following")
        return phone

    def counts(self, answers):
        self.projector.expect("[data-player]").to_have_attribute("data-answers", str(answers))


def forgive_outage(screen):
    expected = (*COMPLAINTS, "status of 404", "status of 409", "status of 502")
    screen.problems[:] = [p for p in screen.problems if not any(c in p for c in expected)]


def tallies(screen):
    screen.page.wait_for_selector(".ml-vote")
    return [int(each) for each in screen.page.locator(".ml-vote b").all_inner_texts()]


def vote(phone, name):
    phone.page.locator(".ml-choices").get_by_role("button", name=name, exact=True).tap()


@contextmanager
def audience_of(browser, server):
    with ExitStack() as stack:
        yield Audience(browser, stack, server)
