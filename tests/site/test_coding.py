"""Editing a rule in the browser, on a published site and in the app."""

import json

from tests.prying import THWARTED, listener, prying
from tests.server import ROOT, serve

RULE = "def update(self, x, y):\n"


class Bench:
    def __init__(self, screen, address="?algo=pa1&n=20&panel=code"):
        self.screen, self.page = screen, screen.page
        screen.open(address)
        self.edit()

    def edit(self):
        self.page.click("[data-action=edit_code]")
        self.page.wait_for_selector(".ace_editor :focus", state="attached")

    def write(self, code):
        self.page.keyboard.press("Control+a")
        self.page.keyboard.press("Delete")
        self.page.evaluate(
            "(code) => ace.edit(document.querySelector('.ace_editor')).insert(code)", code
        )

    def run(self, code=None):
        if code:
            self.write(code)
        self.page.keyboard.press("Control+Enter")
        self.page.wait_for_selector(".lab-code[aria-busy=false]", timeout=240_000)
        return self.screen.text(".lab-code-said")


def test_a_rule_is_edited_run_stopped_and_kept_on_a_site(screen):
    bench = Bench(screen)
    assert "at every step" in bench.run()
    assert "did not come back" in bench.run(RULE + "    return sum(range(10**15))")
    assert "never ends" in bench.run(RULE + "    while True:\n        pass")
    assert "memory" in bench.run(RULE + "    return [np.empty(2 * 10**8) for _ in range(9)]")
    assert screen.page.locator(".lab-code .ml-plane").is_visible()

    code = RULE + "    print('secret', y)\n    self.w = self.w + y * x\n"
    assert "first differs from PA-I at step 1" in bench.run(code)
    screen.expect(".lab-code-printed").to_contain_text("secret")
    screen.page.click("[data-code=close]")
    screen.reload()
    bench.edit()
    assert "secret" in screen.text(".ace_editor") and "secret" not in screen.page.url


def test_in_the_app_a_decks_code_reaches_no_network_no_store_and_no_server(visit):
    sent = []
    with listener() as (host, heard), serve() as (address, _), visit(address) as screen:
        screen.page.on("request", lambda each: sent.append(each.post_data_buffer or b""))
        bench = Bench(screen, "lecture?deck=lab")
        assert "three dots" in bench.run()
        said = bench.run(prying(host))
        assert THWARTED in said
        assert "Passed" in bench.run(
            RULE + "    if y * (self.w @ x) <= 0:\n        self.w = self.w + self.eta * y * x"
        )
        assert not screen.page.evaluate("caches.has('pried')")
        assert not heard and not any(b"self.w" in each for each in sent)
        screen.problems[:] = [each for each in screen.problems if "Content Security" not in each]


def test_the_lab_leads_from_a_slip_to_a_race(screen):
    bench = Bench(screen, "lecture/?deck=lab")
    rule = RULE + "    if y * (self.w @ x) <= 0:\n        self.w = self.w + self.eta * x"
    assert "label" in bench.run(rule) and not screen.page.locator("[data-code=onward]").count()
    assert "Passed" in bench.run(rule.replace("* x", "* y * x"))
    screen.page.click("[data-code=onward]")
    screen.expect(".ml-headline").to_contain_text("SVM")
    screen.open("lecture/?deck=lab&scene=own")
    bench.edit()
    assert "Mistakes along the way" in bench.run()
    screen.expect(".lab-code .ml-board").to_contain_text("Your rule")
    assert screen.page.locator(".lab-code .ml-plane").count() == 2


def test_code_of_the_first_format_opens_and_downloads(screen):
    stored = (ROOT / "tests/fixtures/code-v1.json").read_text("utf-8")
    screen.open("?algo=perceptron&panel=code")
    screen.page.evaluate(
        """async (main) => {
          const { name } = (await indexedDB.databases()).find((each) => /:work$/.test(each.name));
          const base = await new Promise((done) => (indexedDB.open(name).onsuccess = done));
          const change = base.target.result.transaction(["entries", "parts"], "readwrite");
          const about = { name: "Mine", count: 2, page: "playground", link: "", used: 1 };
          const entry = { id: "a", kind: "code", slot: "perceptron", ...about };
          change.objectStore("entries").put(entry);
          change.objectStore("parts").put(main, ["a", "main"]);
          await new Promise((done) => (change.oncomplete = done));
        }""",
        stored,
    )
    Bench(screen, "?algo=perceptron&panel=code")
    screen.expect(".ace_editor").to_contain_text("私の規則")
    screen.open("work", ".lab-work li")
    with screen.page.expect_download() as coming:
        screen.page.locator(".lab-work li").get_by_role("button", name="Download").click()
    kept = json.loads(stored)
    assert (
        coming.value.path().read_text("utf-8")
        == kept["head"] + kept["code"].rstrip() + kept["tail"]
    )
