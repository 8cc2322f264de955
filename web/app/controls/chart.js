// A Plotly figure from Python. Plotly is large, so it is fetched only for the pages that have one.

/** @import { Kind } from "./index.js" */
import { backend } from "../../core/backend.js";
import { el, memo } from "../../core/dom.js";

/** @type {Promise<any> | undefined} */
let loading;
const NARROW_PIXELS = 600;

async function fetched() {
  const reply = await backend.fetch("plotly.js");
  if (!reply.ok) throw new Error(reply.statusText);
  const src = URL.createObjectURL(new Blob([await reply.blob()], { type: "text/javascript" }));
  await new Promise((onload, onerror) =>
    document.head.append(el("script", { src, onload, onerror })),
  );
  return Reflect.get(window, "Plotly");
}

const plotly = () => (loading ??= fetched().catch(() => Promise.reject((loading = undefined))));

/** @type {Kind} */
export function chart({ lab, send }, { id }) {
  const plot = el("div");
  const element = el("div", { class: "lab-plot", role: "img", tabindex: 0 }, plot);
  // Plotly would keep a swipe from the page, and miss a tap. Left alone, a tap comes as a click.
  element.addEventListener("touchstart", (event) => event.stopPropagation(), { capture: true });
  const draw = memo(
    async (/** @type {string} */ json, /** @type {string} */ theme, /** @type {string} */ size) => {
      const palette = lab.words.palettes[theme];
      const { data, layout, narrow } = JSON.parse(json, (_, value) =>
        typeof value === "string" && value[0] === "@" ? (palette[value.slice(1)] ?? value) : value,
      );
      if (narrow && innerWidth < NARROW_PIXELS) {
        Object.assign(data[0], narrow.trace);
        Object.assign(layout, narrow.layout);
      }
      const font = {
        size: innerWidth < NARROW_PIXELS ? 12 : parseFloat(size),
        color: palette.ink,
        family: getComputedStyle(element).fontFamily,
      };
      element.dataset.loading = "1";
      try {
        const options = { displayModeBar: false, responsive: true };
        const drawn = await (
          await plotly()
        ).react(plot, data, { ...layout, font, dragmode: false }, options);
        drawn.removeAllListeners("plotly_click");
        if (id === "cell")
          drawn.on("plotly_click", (/** @type {any} */ { points: [at] }) => send([at.x, at.y]));
      } catch {
        lab.frame.tell(lab.text("lab.waiting"), "warning");
      }
      element.dataset.loading = "0";
    },
  );
  return {
    element,
    show({ label = "", value }) {
      element.ariaLabel = label;
      const { theme } = lab.frame.root.dataset;
      if (theme && element.isConnected)
        draw(JSON.stringify(value), theme, getComputedStyle(element).fontSize);
    },
  };
}
