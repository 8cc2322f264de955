// A player in a frame shares the clicker with the page around it. The messages are those of
// reveal.js, which Quarto uses too; any other page ignores them.

/**
 * At either end of the player, the keys go back.
 * @param {string} name Of the action that had nowhere to go.
 */
export function passToParent(name) {
  parent.focus();
  parent.postMessage(JSON.stringify({ method: name === "next" ? "next" : "prev" }), "*");
}

/** A slide that comes up says so, perhaps before its show is unpacked. */
export function takeKeysWhenShown() {
  addEventListener("message", ({ source, data }) => {
    if (source === parent && data === "slide:start") focus();
  });
}
