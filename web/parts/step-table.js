// The worked table of a run. Its marked row is the playhead, and a click on a row moves it.

/** @import { Run } from "../core/types.js" */
/** @import { Stage } from "../core/stage.js" */
import { el, memo } from "../core/dom.js";
import { group, part } from "../core/part.js";
import { isViewed } from "../picture/projection.js";
import { explained, withTerms } from "./terms.js";

/** @param {Stage} stage */
export function stepTable(stage) {
  const [head, body] = [el("thead"), el("tbody")];
  const scroller = el("div", "ml-step-table", el("table", {}, head, body));
  body.onclick = ({ target }) => {
    const row = /** @type {Element} */ (target).closest("tr");
    if (row) stage.timeline.seek(row.sectionRowIndex + 1, row.sectionRowIndex);
  };

  const write = memo((/** @type {Run} */ run) => {
    const { headings = [], rows = [] } = stage.show.table ?? {};
    const pass = run.online ? run.points.y.length : Infinity;
    scroller.toggleAttribute("data-wide", isViewed(run));
    head.replaceChildren(
      el(
        "tr",
        {},
        ...headings.map((text) => el("th", { scope: "col" }, ...withTerms(stage, text))),
      ),
    );
    body.replaceChildren(
      ...rows.map((cells, t) => {
        const marks = { "data-updated": !!run.updated[t], "data-new-pass": t % pass === 0 };
        return el("tr", marks, ...cells.map((text) => el("td", {}, text)));
      }),
    );
  });

  /** @type {(step: number, run: Run) => void} */
  const mark = memo((step, _run) => {
    body.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const row = body.rows[step - 1];
    if (!row) return scroller.scrollTo(0, 0);
    row.ariaCurrent = "step";
    // Not `scrollIntoView`, which would scroll the page too.
    const lowest = row.offsetTop + row.offsetHeight - scroller.clientHeight;
    const highest = row.offsetTop - head.offsetHeight;
    scroller.scrollTop = Math.min(highest, Math.max(lowest, scroller.scrollTop));
  });

  function paint() {
    write(stage.run);
    mark(stage.focusOf(stage.run), stage.run);
  }
  const answer = part(
    "p",
    "ml-answer",
    explained(stage, () => stage.show.table?.result ?? ""),
  );
  const given = part(
    "p",
    "ml-muted ml-conditions",
    explained(stage, () => stage.show.table?.conditions ?? ""),
  );
  return group("ml-stack", answer, given, { element: scroller, paint });
}
