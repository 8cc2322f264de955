// The app: it opens the address, passes gestures on to Python, and shows each answer.

/** @import { Control, Order, Palette, Reply } from "../core/types.js" */
/** @import { Action, Status } from "./client.js" */
import { Refusal } from "../core/backend.js";
import { fill } from "../core/format.js";
import { TabNotes, like, onLeaving } from "../core/keep.js";
import { addressFor, pageIn } from "../core/pages.js";
import { prefer, preferred } from "../core/preferences.js";
import { save } from "../core/saving.js";
import { queryOf, viewpointOf } from "../core/viewpoint.js";
import { followFolder } from "../deck/folder.js";
import { ownStore } from "../deck/store.js";
import { Hand } from "../work/hand.js";
import { forgetOldWork, migrateDeck, oldWork } from "../work/migration.js";
import { APP_PATH, workStore } from "../work/store.js";
import { Address } from "./address.js";
import { Client } from "./client.js";
import { Frame } from "./frame.js";
import { Players } from "./players.js";
import { ask } from "./server.js";

/**
 * @typedef {object} Words
 * @property {Record<string, string>} lab
 * @property {Record<string, string>} player
 * @property {Record<string, Palette>} palettes
 * @property {number} scenes The most that a deck can have.
 * @property {boolean} isPresenter
 */

const MOST_DRAFTS = 100;
const NOT_OF_THE_LINK = /^(lang|work|embed|embed_options)$/;

export class Lab {
  // A frame shares its tab's storage, but is a visit of its own.
  #tab = new TabNotes(window === top ? APP_PATH : `${APP_PATH} framed`);
  #notes = this.#tab.read();
  /** @type {Record<string, string>} What Python has asked this tab to remember. */
  remembered = textsIn(this.#notes.remembered);
  /** @type {Record<string, string>} What is typed into a form, and not yet sent. */
  drafts = textsIn(this.#notes.drafts);
  /** @type {Record<string, boolean>} The groups that the user has opened or closed. */
  folds = like(this.#notes.folds, {});
  /** Empty until the user has chosen one, or the host has given the browser's. */
  language = like(this.#notes.language, "") || preferred("language", "");
  /** @type {Record<string, string>} Those made in the dialog. */
  choices = {};
  /** @type {Reply | undefined} */
  reply;
  words = /** @type {Words} */ (/** @type {unknown} */ (undefined));
  hand = new Hand(like(this.#notes.hand, {}));
  address = new Address(this);
  players = new Players(this, this.#notes.places);
  client = new Client(this.hand, {
    context: () => this.#context(),
    answered: (reply, actions) => this.#answered(reply, actions),
    previewed: (reply) => this.players.preview(reply) || this.frame.showMain(reply.main ?? []),
    refused: async (words) => {
      await this.#getWords();
      this.#goBack(words || this.text("lab.failed"));
    },
    waited: (status) => this.#waited(status),
  });
  frame = new Frame(this);
  /** The host is told of each answer, and of each move to another page. */
  host = { answered: () => {}, moved: () => {} };
  /** @type {"link" | "bare" | "reload" | ""} Why the page is opening, until it has. */
  #opening = "";
  #wordsLanguage = "";
  /** The names of the own data that the show on screen was made from. */
  #shownWith = "";
  #orders = new Set();
  #unwritten = 0;
  /** @type {Promise<void> | undefined} */
  #askingForWords;
  #ready = this.#migrate();

  constructor() {
    onLeaving(() => this.#writeNotes());
    workStore().addEventListener("change", () => this.reply && this.address.followSoon());
  }

  /** @type {(key: string, values?: Record<string, string | number>) => string} */
  text(key, values = {}) {
    return fill(this.words?.lab[key] ?? "", values);
  }

  /** Whether the page on screen is the one that the client's link describes. */
  get isSettled() {
    return !!this.reply && !this.#opening && !this.client.actions.length;
  }

  /** @param {string} [page] The one that the host has for the address. */
  async open(page = pageIn(location)) {
    const address = (this.address.known = location.href);
    const query = new URLSearchParams(location.search);
    const isReload = this.#notes.address === address && !this.reply;
    const isBare = [...query.keys()].every((key) => NOT_OF_THE_LINK.test(key));
    this.#opening = isReload ? "reload" : isBare ? "bare" : "link";
    this.#writeNotes();
    this.client.stop();
    if (page !== this.reply?.page) this.frame.clear();
    this.choices = {};
    this.showBusy();
    await this.#ready;
    const work = query.get("work");
    await this.hand.open(["deck", "lecture"].includes(page) ? null : work);
    if (work && ["deck", "lecture"].includes(page)) await ownStore().open(work);
    if (this.address.known !== address) return;
    const waiting = isReload && like(this.#notes.waiting, { link: "", actions: [] });
    const isWaiting = waiting && Array.isArray(waiting.actions) && waiting.actions.length > 0;
    if (isWaiting) this.client.open(page, waiting.link, waiting.actions);
    else this.client.open(page, location.search.slice(1));
  }

  /**
   * @param {string} address Of a page of the app.
   * @param {boolean} [isInPlace] Whether it takes the present entry in the history.
   */
  go(address, isInPlace = false) {
    const isElsewhere = pageIn(new URL(address)) !== pageIn(location);
    this.address.follow();
    history[isInPlace ? "replaceState" : "pushState"](null, "", address);
    if (isElsewhere) this.host.moved();
    else this.open();
  }

  /** The host has gone to a page that is not ours. */
  leave() {
    this.#writeNotes();
    this.client.stop();
    this.frame.clear();
    this.address.known = "";
  }

  /**
   * @param {string} id Of a control, or a gesture on the player.
   * @param {unknown} [value]
   * @param {boolean} [held]
   */
  act(id, value, held = false) {
    if (id === "language") prefer("language", String(value));
    if (this.address.isBehind) this.address.follow(); // so that Back returns to this very view
    this.client.act({ id, value, held });
  }

  /** Whatever the dialog still had on its way is of no more use. */
  closeDialog() {
    this.choices = { ...this.choices, open: "" };
    if (!this.client.isIdle)
      this.client.open(this.client.page, this.client.link, [{ id: "refresh" }]);
  }

  #context() {
    const unfolded = Object.keys(this.folds).filter((id) => this.folds[id]);
    return {
      ...{
        language: this.language,
        hasWords: this.#wordsLanguage,
        choices: this.choices,
        unfolded,
      },
      remembered: { ...this.remembered, ...this.hand.links },
      hasShow: !!this.players.show && !this.#opening && this.#shownWith === this.hand.signature,
    };
  }

  /** @param {Reply & {words?: Words}} reply */
  #takeWords({ words, language }) {
    if (!words) return;
    if (!this.words) this.#ready.then(() => followFolder(words.isPresenter));
    [this.words, this.#wordsLanguage] = [words, language];
  }

  /** @param {Reply} reply */
  #take(reply) {
    this.#takeWords(reply);
    this.language = reply.language;
    Object.assign(this.remembered, reply.remember);
    return reply.kept.map((piece) => this.hand.keep(piece, reply.page, reply.link));
  }

  /** @type {(reply: Reply, actions: Action[]) => void} */
  #answered(reply, actions) {
    const [opening, before] = [this.#opening, this.reply];
    this.#unwritten += 1;
    Promise.all(this.#take(reply)).then(() => {
      this.#unwritten -= 1;
      if (reply.kept.length) this.address.follow(); // A piece may have become a copy, with its own id.
      this.showBusy();
    });
    if (reply.isElsewhere) {
      const link = queryOf(reply.view, reply.link.replace(/^\?/, ""));
      this.#opening ||= "link";
      return this.go(addressFor(reply.page, link), !actions.length);
    }
    for (const kind of reply.inUse)
      if (kind !== "deck") this.hand.use(kind, reply.page, reply.link);
    [this.reply, this.#opening] = [reply, ""];
    this.choices = reply.choices;
    if (reply.show) this.#shownWith = this.hand.signature;
    this.frame.show(reply);
    this.players.present(reply, opening, actions.length > 0);
    if (opening) this.frame.scrollBack();
    const isElsewhere = reply.page !== pageIn(location);
    this.address.follow(
      actions.length > 0 &&
        !opening &&
        (reply.link !== before?.link || reply.kept.some(({ isNew }) => isNew)),
    );
    if (isElsewhere) this.host.moved();
    this.host.answered();
    this.#writeNotes();
  }

  /** @param {Status} status */
  async #waited(status) {
    this.frame.showWait(status);
    this.showBusy();
    if (this.words || !(status.seconds || status.trouble)) return;
    await this.#getWords();
    if (!this.client.isIdle) this.frame.showWait(status);
  }

  /** The words come with the first answer, so a tab that has had none asks a quick page for them. */
  async #getWords() {
    if (this.words) return;
    const language = new URLSearchParams(location.search).get("lang") ?? this.language;
    const { signal } = new AbortController();
    await (this.#askingForWords ??= ask({ page: "work", language }, this.hand, signal).then(
      (reply) => {
        if (this.words) return;
        this.#takeWords(reply);
        this.language = reply.language;
        this.frame.restyle();
      },
      () => (this.#askingForWords = undefined),
    ));
  }

  /** Gives up a long wait. With no picture to go back to, the settings stay, to be made smaller. */
  cancel() {
    const { page, link, actions } = this.client;
    if (this.#opening || !this.reply) return this.client.open(page, link, actions, true);
    this.client.stop();
    this.#goBack("");
  }

  /** @param {string} reason */
  #goBack(reason) {
    this.#opening = "";
    if (this.reply) this.frame.show(this.reply);
    this.players.restore();
    this.frame.tell(reason, "error");
    this.showBusy();
  }

  /**
   * A file of the page as it is on screen, or of any other page and link.
   * @param {Order} order
   * @param {{page: string, link: string, own: import("./server.js").OwnData}} [subject]
   * @returns {Promise<{name: string, content: Uint8Array<ArrayBuffer>} | undefined>}
   */
  async fileOf(order, subject) {
    const [player, key] = [this.players.current, JSON.stringify([order, subject?.link])];
    if (this.#orders.has(key)) return;
    this.#orders.add(key);
    this.showBusy();
    const view = player && !subject ? viewpointOf(player.stage, true) : {};
    const { page, link, own } = subject ?? { ...this.client, own: this.hand };
    const actions = subject ? [] : this.client.actions;
    const dark = this.frame.root.dataset.theme === "dark";
    const message = { ...this.#context(), page, link: queryOf(view, link), actions };
    const [stopper, start] = [new AbortController(), performance.now()];
    try {
      const file = await ask(
        { ...message, order: { ...order, dark } },
        own,
        stopper.signal,
        (progress) =>
          this.frame.showMaking(progress, (performance.now() - start) / 1000, () =>
            stopper.abort(),
          ),
      );
      this.frame.tell(file.refusal ?? file.caveat, file.refusal ? "error" : "warning");
      return file.refusal ? undefined : file;
    } catch (error) {
      const reason =
        error instanceof Refusal
          ? error.message || this.text("lab.failed")
          : this.words.player["lecture.offline"];
      if (!stopper.signal.aborted) this.frame.tell(reason, "error");
    } finally {
      this.#orders.delete(key);
      this.frame.showWait({});
      this.showBusy();
    }
  }

  /** @param {Order} order */
  async download(order) {
    const file = await this.fileOf(order);
    if (file) save(file.name, file.content);
  }

  showBusy() {
    const isBusy = !!this.#opening || !this.client.isIdle || this.#orders.size > 0;
    const isBehind = this.address.isBehind || this.#unwritten > 0;
    this.frame.setState(isBusy ? "asking" : isBehind ? "writing" : "settled");
  }

  /** After work is deleted, nothing of it may come back from the links that held it. */
  forget() {
    this.remembered = { welcome: this.remembered.welcome };
    this.drafts = {};
    this.players.forget();
    this.#writeNotes();
  }

  #writeNotes() {
    this.frame.flush();
    const { link, actions } = this.client;
    const drafts = Object.fromEntries(Object.entries(this.drafts).slice(-MOST_DRAFTS));
    const waiting = { link, actions: actions.filter(({ held }) => !held) };
    const { language, folds, remembered, hand, players } = this;
    const notes = { address: location.href, language, folds, remembered, drafts, waiting };
    this.#tab.write({ ...notes, hand: hand.ids, places: players.places });
  }

  async #migrate() {
    await migrateDeck();
    const texts = oldWork();
    if (!Object.keys(texts).length) return;
    this.hand.hold("old", JSON.stringify(texts));
    const actions = [{ id: "migrate", value: this.#notes.unsent }];
    const message = { language: this.language, page: "work", actions };
    /** @type {Reply | undefined} */
    const reply = await ask(message, this.hand, new AbortController().signal).catch(() => {});
    if (!reply) return; // It is tried again at the next reload.
    await Promise.all(this.#take(reply));
    this.frame.lasting = /** @type {Control[]} */ (reply.main).filter(
      ({ look }) => look === "warning",
    );
    const drafts = Object.entries(this.drafts).map(([key, text]) => [
      key.replace("st-key-", ""),
      text,
    ]);
    this.drafts = Object.fromEntries(drafts);
    if (!workStore().unkept.size) forgetOldWork();
  }
}

/** @param {unknown} stored */
function textsIn(stored) {
  return Object.fromEntries(
    Object.entries(like(stored, {})).map(([key, each]) => [key, String(each)]),
  );
}
