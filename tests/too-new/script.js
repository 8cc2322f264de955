// Never run. Each line fails in one of the oldest browsers, so the lint has to object to it:
// a comment that silences nothing is itself an error.

import { el } from "../../web/core/dom.js";

el("canvas").getContext("2d")?.reset(); // eslint-disable-line baseline-js/use-baseline
el("div").checkVisibility(); // eslint-disable-line baseline-js/use-baseline
el("div").showPopover(); // eslint-disable-line baseline-js/use-baseline
URL.canParse(""); // eslint-disable-line baseline-js/use-baseline
requestIdleCallback(() => {}); // eslint-disable-line baseline-js/use-baseline
el("div", { popover: "auto" }); // eslint-disable-line no-restricted-syntax
el("dialog", { closedby: "any" }); // eslint-disable-line no-restricted-syntax

// @ts-expect-error
Map.groupBy([], String); // eslint-disable-line baseline-js/use-baseline
// @ts-expect-error
new Set().union(new Set());
// @ts-expect-error
new Map().keys().toArray();
// @ts-expect-error
/./v.test("");
