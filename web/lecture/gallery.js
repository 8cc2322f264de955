// A deck laid out all at once: each scene is a question, its answer, and a link to the run.

/** @import { Show } from "../core/types.js" */
/** @import { LectureShow, Slide } from "../core/types.js" */
import { toggleLarge } from "../core/actions.js";
import { el, scrollerOf } from "../core/dom.js";
import { like } from "../core/keep.js";
import { spanOf } from "../core/model.js";
import { nameOf } from "../core/names.js";
import { hrefFor } from "../core/pages.js";
import { group, part } from "../core/part.js";
import { Player } from "../player.js";
import { littlePlanes } from "./miniature.js";
import { written } from "./words.js";

/** @type {(gallery: Gallery, scene: Slide) => import("../core/part.js").Part} */
function card({ stage }, scene) {
  const [beat, { runs, links, race, sweep }] = [scene.beats[0], scene.pictures[0]];
  const planes = littlePlanes(stage, scene, beat).map((picture, k) =>
    group("ml-stack", picture, !sweep && el("small", "ml-muted", nameOf({ runs }, runs[k]))),
  );
  const { language, link } = stage.show;
  const last = Math.max(0, ...runs.map(spanOf));
  const query = `${race ?? links[0]}&step=${Math.min(beat.step, last)}&question=${encodeURIComponent(scene.id)}`;
  const href = hrefFor(
    race ? "compare" : "playground",
    query + (language === "en" ? "" : `&lang=${language}`),
  );
  return part(
    "li",
    "ml-card",
    part(
      "a",
      { href: link && links.length ? href : undefined },
      group({ class: "ml-planes", "aria-hidden": "true" }, ...planes),
      el("h2", {}, ...written(scene, scene.headline)),
    ),
    el("div", "ml-prose", ...written(scene, beat.say, "blocks", stage)),
    ...scene.problems.map((words) => el("p", "ml-problem", words)),
  );
}

export class Gallery extends Player {
  /** @param {Show} show */
  load(show) {
    const { scenes } = /** @type {LectureShow} */ (show);
    super.load({ ...show, runs: scenes[0].pictures[0].runs.slice(0, 1) });
  }

  get place() {
    return { scrolled: this.root.isConnected ? scrollerOf(this.root).scrollTop : 0 };
  }

  look() {}

  get query() {
    return this.stage.show.language === "en" ? "" : `lang=${this.stage.show.language}`;
  }

  /** @param {any} place */
  resume(place) {
    scrollerOf(this.root).scrollTo(0, like(place.scrolled, 0));
  }

  build() {
    const { scenes, title } = /** @type {LectureShow} */ (this.stage.show);
    this.actions = { large: toggleLarge };
    return [
      part("h1", {}, title),
      part("ul", "ml-cards", ...scenes.map((scene) => card(this, scene))),
    ];
  }
}
