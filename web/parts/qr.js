// The present link as a QR code for the room. `marginlab/service/qr.py` draws it.

/** @import { Part } from "../core/part.js" */
/** @import { Player } from "../player.js" */
import { KEYS } from "../core/actions.js";
import { backend } from "../core/backend.js";
import { memo } from "../core/dom.js";
import { isSite } from "../core/pages.js";
import { group, part } from "../core/part.js";

const ONLY_HERE = /^((.+\.)?localhost\.?|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/;
const LONG_ADDRESS = 160; // characters, beyond which nobody will type it

/** @param {string} address */
export const isOnlyHere = (address) => ONLY_HERE.test(new URL(address).hostname);

/**
 * @param {string} address
 * @returns {Promise<{picture?: string, failure?: string}>}
 */
export async function codeOf(address) {
  try {
    const reply = await backend.fetch("qr", { method: "POST", body: address });
    if (reply.status === 400 && isSite()) return { failure: "qr.no_python" };
    if (!reply.ok) return { failure: reply.status === 413 ? "qr.too_long" : "qr.offline" };
    return { picture: `data:image/svg+xml,${encodeURIComponent(await reply.text())}` };
  } catch {
    return { failure: "qr.offline" };
  }
}

/** @type {(player: Player) => Part} */
export function qrDialog(player) {
  const { stage } = player;
  /** @type {Awaited<ReturnType<typeof codeOf>>} */
  let code = {};
  const follow = memo(async (/** @type {string} */ address) => {
    const waiting = (code = {});
    const made = address ? await codeOf(address) : {};
    if (code !== waiting || !address) return;
    code = made;
    stage.repaint();
  });
  function close() {
    player.qrShown = false;
    box.element.blur(); // or it would take the keys for one more frame
    stage.paintNow();
  }
  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || event.key === "F11") return;
    // Some clickers send F5, which would reload the page.
    event.preventDefault();
    event.stopPropagation();
    if (!event.repeat && ["escape", ...KEYS.qr].includes(event.key.toLowerCase())) close();
  }
  // The rest of a double click on the button that opened it must not close it.
  const onclick = (/** @type {MouseEvent} */ { detail }) => detail > 1 || close();
  /** @type {(className: string, key: () => string | false | undefined) => Part} */
  const note = (className, key) =>
    part("p", { class: className, role: "alert", hidden: () => !key() }, () =>
      stage.text(key() || "", { port: location.port || "80" }),
    );
  const onlyHere = isSite() ? "qr.site_only_here" : "qr.only_here";
  const title = () => stage.text("qr.title");
  const long = () => player.address.length > LONG_ADDRESS;
  const box = part(
    "dialog",
    { class: "ml-qr", "aria-label": title, onclick, onkeydown, oncancel: close },
    note("ml-qr-warning", () => !code.failure && isOnlyHere(player.address) && onlyHere),
    note("ml-qr-warning", () => player.leftOut),
    group(
      "ml-qr-code",
      part("img", { alt: title, src: () => code.picture, hidden: () => !code.picture }),
      note("ml-qr-failure", () => code.failure ?? (!code.picture && isSite() && "qr.starting")),
    ),
    part("p", { class: "ml-qr-address", "data-long": long }, () =>
      player.address.replace(/\?$/, ""),
    ),
    part("small", {}, () => stage.text("qr.close")),
  );
  const element = /** @type {HTMLDialogElement} */ (box.element);
  function paint() {
    follow(player.qrShown ? player.address : "");
    // A player that is rebuilt, as for a projector's size, leaves it open but no longer modal.
    if (element.open && !(player.qrShown && element.matches(":modal"))) element.close();
    if (!player.qrShown) return;
    box.paint(false);
    if (!element.open) element.showModal();
  }
  return { element, paint };
}
