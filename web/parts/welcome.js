// What a newcomer reads first.

/** @import { Stage } from "../core/stage.js" */
import { el } from "../core/dom.js";
import { hrefFor } from "../core/pages.js";
import { part } from "../core/part.js";
import { withTerms } from "./terms.js";

/** @param {Stage} stage */
export function welcome(stage) {
  const { language } = stage.show;
  const href = hrefFor("start", `scene=1${language === "en" ? "" : `&lang=${language}`}`);
  return part(
    "header",
    // Its sentence speaks of a line, and of one point at a time.
    {
      class: "ml-welcome",
      hidden: () => !(stage.plain && stage.show.greets && stage.run.online && stage.run.weights),
    },
    el("h1", {}, stage.text("welcome.name")),
    el("p", {}, ...withTerms(stage, stage.text("welcome.purpose"))),
    el("a", { href }, stage.text("welcome.tour")),
  );
}
