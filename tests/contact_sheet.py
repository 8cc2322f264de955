"""`make contact-sheet`: every page and kind of scene, side by side, to be judged by eye.

It also prints how many controls and words each page opens with. Words after the command choose
sheets or pictures by name, as in `make contact-sheet ARGS="390 dark ja compare"`.
"""

import io
import sys
from itertools import product

from PIL import Image, ImageDraw
from playwright.sync_api import sync_playwright

from tests.browser.screen import Screen
from tests.server import ROOT, find_browser, serve

FOLDER = ROOT / "build" / "contact-sheet"
SIZES = {"1366": (1366, 768), "1024": (1024, 768), "390": (390, 720)}
THEMES, LANGUAGES = ("light", "dark"), ("en", "ja")
PAGES = {
    name: "" if name == "playground" else name
    for name in (
        *("playground", "start", "questions", "lecture", "compare", "explore"),
        *("words", "exercises", "code", "class", "deck", "work"),
    )
}
RUNS = {
    "perceptron": "?algo=perceptron&step=6",
    "logistic": "?algo=logistic&data=overlap&step=40",
    "kernel": "?algo=smo&data=moons&step=200000",
    "crowd": "?algo=pa1&data=overlap&n=1000&step=900",
    "classes": "?algo=softmax&data=stripes&step=200",
    "gaussian": "?algo=arow&step=8",
    "practice": "exercises?view=practice",
    "map": "explore?view=map&algo=svm&data=overlap&n=20",
}
SCENES = {
    "table": "lecture?scene=map&beat=2",
    "mail": "lecture?scene=spam&beat=2",
    "gather": "lecture?scene=be-the-data",
    "update": "lecture?scene=tip-to-tail&beat=3",
    "listing": "lecture?scene=svm-code&beat=3",
    "draw": "lecture?scene=draw&beat=3",
    "three": "lecture?scene=best-line&beat=3",
    "slider": "lecture?scene=two-dials",
    "slack": "lecture?scene=soft-margin",
    "weights": "lecture?scene=stays-and-moves&beat=4",
    "two": "lecture?scene=imbalance",
    "lift": "lecture?deck=why&scene=2&beat=3",
    "proof": "lecture?deck=why&scene=9&beat=3",
    "fit": "lecture?deck=fit&scene=8",
}
PICTURES = PAGES | RUNS | SCENES
READY = "[data-player], .lab-plot, .lab[data-lab=settled], [data-testid=stFileUploader]"
IN_VIEW = """() => {
  const isSeen = (e, box = e.getBoundingClientRect()) => box.width > 1 && box.bottom > 0
    && box.top < innerHeight && box.right > 0 && box.left < innerWidth
    && e.checkVisibility({ visibilityProperty: true, opacityProperty: true });
  const all = document.querySelectorAll("button, a[href], input, select, summary, textarea");
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  let words = 0;
  while (walker.nextNode()) {
    const text = walker.currentNode;
    if (isSeen(text.parentElement)) words += (text.data.match(/\\p{L}{2,}/gu) ?? []).length;
  }
  return [[...all].filter((e) => isSeen(e)).length, words];
}"""


def chosen(names):
    return [name for name in names if name in sys.argv] or [*names]


def address_of(name, language):
    address = PICTURES[name]
    return address + f"{'&' if '?' in address else '?'}lang={language}" * (language != "en")


def picture_of(screen, name, language):
    screen.open(address_of(name, language), READY)
    screen.page.wait_for_timeout(300)
    picture = Image.open(io.BytesIO(screen.page.screenshot())).convert("RGB")
    ImageDraw.Draw(picture).text((4, picture.height - 12), name, "red")
    return picture


def save_sheets(pictures, stem):
    width, height = pictures[0].size
    columns, rows = (5, 2) if width < 500 else (2, 2)
    for start in range(0, len(pictures), columns * rows):
        sheet = Image.new("RGB", (columns * (width + 8), rows * (height + 8)), "grey")
        for k, picture in enumerate(pictures[start : start + columns * rows]):
            sheet.paste(picture, (k % columns * (width + 8), k // columns * (height + 8)))
        sheet.save(FOLDER / f"{stem}-{start // (columns * rows) + 1}.png")


def main():
    FOLDER.mkdir(parents=True, exist_ok=True)
    with serve() as (address, _), sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_browser())
        for size, theme, language in product(*map(chosen, (SIZES, THEMES, LANGUAGES))):
            viewport = dict(zip(("width", "height"), SIZES[size], strict=True))
            looks = {"color_scheme": theme, "reduced_motion": "reduce", "has_touch": size == "390"}
            context, pictures = browser.new_context(viewport=viewport, **looks), []
            for name in chosen(PICTURES):
                with Screen(context.new_page(), address) as screen:
                    pictures.append(picture_of(screen, name, language))
                    if name in PAGES and (theme, language) == ("light", "en"):
                        controls, words = screen.page.evaluate(IN_VIEW)
                        print(f"{size:>5} {name:<12}{controls:>4} controls{words:>5} words")
            save_sheets(pictures, f"{size}-{theme}-{language}")
            context.close()
    print(f"The sheets are in {FOLDER}")


if __name__ == "__main__":
    main()
