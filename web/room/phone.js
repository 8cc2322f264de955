// The joining page: a form for the code, and then the lecture.

import { backend } from "../core/backend.js";
import { el, memo, setText } from "../core/dom.js";
import { applyTheme } from "../core/theme.js";
import { Follower } from "./follower.js";
import { Seat } from "./seat.js";

const CODE_LENGTH = 6;

/** @param {string} language */
const fetchWords = async (language) => (await backend.fetch(`words.${language}.json`)).json();

/** @param {string} typed */
const codeIn = (typed) =>
  typed
    .normalize("NFKC")
    .toUpperCase()
    .replace(/[^A-Z]/g, "");

/** @param {string[]} languages Those that the server has. */
export async function start(languages) {
  const page = /** @type {HTMLElement} */ (document.querySelector(".ml-page"));
  const wordsIn = memo(fetchWords);
  const known = navigator.languages
    .map((tag) => tag.slice(0, 2))
    .find((n) => languages.includes(n));
  const words = await wordsIn((document.documentElement.lang = known ?? "en"));
  const input = el("input", { autocapitalize: "characters", autocomplete: "off", required: "" });
  const said = el("p", { role: "alert" });
  const form = el(
    "form",
    {
      class: "ml-player ml-entrance",
      onsubmit: (/** @type {Event} */ e) => (e.preventDefault(), join()),
    },
    el("h1", {}, words.text["room.join"]),
    el("label", {}, words.text["room.code"], input),
    el("button", "ml-primary", words.text["room.enter"]),
    said,
    el("p", "ml-muted", words.text["room.anonymous"]),
  );
  /** @type {Seat | undefined} */
  let seat;

  function join() {
    const code = codeIn(input.value);
    seat?.leave();
    setText(said, words.text[code.length === CODE_LENGTH ? "room.joining" : "room.not_a_code"]);
    if (code.length !== CODE_LENGTH) return;
    history.replaceState(null, "", `?code=${code}`);
    const own = (seat = new Seat(code, async () => {
      if (!own.news) return setText(said, words.text[`room.${own.trouble || "joining"}`]);
      const spoken = await wordsIn(own.news.language).catch(() => words);
      if (form.isConnected) (form.remove(), follower.attach(page, window));
      if (follower.whole?.language !== spoken.language) follower.begin(spoken);
      follower.catchUp();
    }));
    const follower = new Follower(own);
    page.ontransitionend = ({ target }) => target === page && follower.restyle();
  }

  page.append(form);
  applyTheme(form, words.palettes);
  input.value = new URLSearchParams(location.search).get("code") ?? "";
  if (input.value) join();
  else input.focus();
}
