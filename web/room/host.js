// The presenter's side of a room. It holds a copy of every answer, so it can make the room again.

/** @import { Lecture } from "../lecture/lecture.js" */
import { Refusal, backend } from "../core/backend.js";
import { onLeaving } from "../core/keep.js";
import { save } from "../core/saving.js";
import { MINE } from "../deck/document.js";
import { ownStore } from "../deck/store.js";
import { Clouds } from "./clouds.js";
import { VERSION, keep, kept } from "./kept.js";
import { NO_ROUNDS, pause } from "./room.js";
import { Stream } from "./stream.js";

/**
 * As in `marginlab/room/polls.py`.
 * @typedef {{kind: string, headline: string, rounds: Record<string, number[]>[], dropped: string[], isOpen: boolean, serial: number}} Poll
 */
/** @typedef {{version: number, code: string, deck: string, epoch: string, used: number, shown: Record<string, number>, polls: Record<string, Poll>}} RoomRecord */

const LETTERS = "BCDFGHJKMNPQRSTVWXZ"; // With no vowel, a code spells no word.
const MOST_CLOSED = 4;
const [RETRY_MS, PULSE_MS, WRITE_MS, IDLE_MS] = [500, 3000, 200, 4 * 3600_000];

const newCode = () =>
  Array.from(crypto.getRandomValues(new Uint16Array(6)), (n) => LETTERS[n % LETTERS.length]).join(
    "",
  );

/** @type {WeakMap<Poll, {devices: string[], rounds: number[][][]}>} */
const counts = new WeakMap();

/** @param {Poll} poll */
function counted(poll) {
  const stays = (/** @type {string} */ device) => !poll.dropped.includes(device);
  const devices = () => poll.rounds.map((round) => Object.keys(round).filter(stays));
  if (!counts.has(poll)) {
    const all = devices();
    const rounds = all.map((each, k) => each.map((device) => poll.rounds[k][device]));
    counts.set(poll, { devices: all[all.length - 1], rounds });
  }
  return /** @type {{devices: string[], rounds: number[][][]}} */ (counts.get(poll));
}

/** @type {(lecture: Lecture) => string} */
const deckOf = ({ whole: { origin } }) =>
  origin?.name === MINE ? `${MINE}-${ownStore().id}` : (origin?.name ?? "");

/** @param {RoomRecord | undefined} record */
export const hasAnswers = (record) =>
  Object.values(record?.polls ?? {}).some((poll) => counted(poll).rounds.flat().length);

class Host {
  /** @type {RoomRecord | undefined} */
  record = kept("room");
  /** @type {RoomRecord[]} The last few that were closed with any answers, the latest first. */
  closed = kept("closed-rooms")?.rooms ?? [];
  /** @type {Lecture | undefined} The one that the room follows. */
  lecture;
  /** The server's address on its network, and the command that would open it to that. */
  way = { home: "", command: "" };
  /** Why the room cannot open, in words. */
  problem = "";
  phones = 0;
  clouds = new Clouds(this);
  /** @type {object[]} */
  #orders = [];
  /** @type {unknown[]} What the server's room was last opened with. */
  #opened = [];
  #place = "";
  #isWorking = false;
  #writing = 0;
  /** @type {Stream | undefined} */
  #stream;

  constructor() {
    onLeaving(() => this.#writing && this.#write());
    setInterval(() => this.lecture && this.#work(), PULSE_MS);
  }

  get isUp() {
    return !!this.#stream?.isUp;
  }

  /**
   * Whether the room is open on another deck, where it stays until the presenter fetches it.
   * @param {Lecture} lecture
   */
  isElsewhere(lecture) {
    const { record } = this;
    return !!record && record.deck !== deckOf(lecture) && Date.now() - record.used < IDLE_MS;
  }

  /** @param {Lecture} lecture */
  open(lecture) {
    this.#expire();
    this.record ??= kept("room");
    const fresh = { version: VERSION, code: newCode(), epoch: "", shown: {}, polls: {} };
    this.record = { ...(this.record ?? fresh), deck: deckOf(lecture), used: Date.now() };
    [this.lecture, this.problem, this.#place] = [lecture, "", ""];
    this.follow(lecture);
  }

  /**
   * Tells the room where a lecture stands. After a reload, it also takes that lecture up again.
   * @param {Lecture} lecture
   */
  follow(lecture) {
    if (this.record?.deck !== deckOf(lecture) || !lecture.scene.id || lecture.pending) return;
    this.lecture = lecture;
    const place = String([lecture.scene.id, lecture.position.beat, lecture.whole.language]);
    if (place !== this.#place) this.#order({});
    this.#place = place;
  }

  /** @param {number} press */
  keyOf(press, scene = this.lecture?.scene.id) {
    return [this.record?.deck, scene, press].join("/");
  }

  /** @param {number} press */
  asking(press) {
    const poll = this.record?.polls[this.keyOf(press)];
    const isOpen = this.lecture?.position.beat === press && (poll?.isOpen ?? true);
    return { isOpen, rounds: poll ? counted(poll).rounds : NO_ROUNDS };
  }

  /** @type {(press: number, row: number) => void} */
  drop(press, row) {
    const poll = this.record?.polls[this.keyOf(press)];
    if (poll) this.command("drop", press, counted(poll).devices[row]);
  }

  /** @type {(name: "reveal" | "reopen" | "again" | "clear" | "drop" | "undrop", press: number, device?: string) => void} */
  command(name, press, device) {
    const [{ lecture, record }, key] = [this, this.keyOf(press)];
    const poll = record?.polls[key];
    if (!lecture || !poll) return;
    if (["reopen", "again", "clear"].includes(name))
      lecture.go(lecture.position.scene, press, false);
    // The tally shows at once, with or without a connection.
    if (name === "reveal") record.polls[key] = { ...poll, isOpen: false };
    this.#order({ do: name, poll: key, serial: poll.serial, device });
  }

  /** @param {object} order */
  #order(order) {
    const { scene, position } = /** @type {Lecture} */ (this.lecture);
    this.#orders.push({ ...order, scene: scene.id, beat: position.beat });
    this.#work();
  }

  /** @type {(wanted: string, message: object, code?: string) => Promise<Response>} */
  async put(wanted, message, code = this.record?.code) {
    const { stage, whole } = /** @type {Lecture} */ (this.lecture);
    const options = { method: "PUT", body: JSON.stringify(message) };
    const reply = await backend.fetch(`room/${code}/${wanted}?lang=${whole.language}`, options);
    if (reply.ok) return reply;
    const words = { 403: "no_key", 507: "too_many", 413: "refused", 400: "refused" }[reply.status];
    throw words ? new Refusal((await reply.text()) || stage.text(`room.${words}`)) : new Error();
  }

  /** Sends the orders in turn, and first opens the room if the server does not have it. */
  async #work() {
    if (this.#isWorking) return;
    this.#isWorking = true;
    do {
      this.#expire();
      await this.#exchange().catch((error) => {
        this.#opened = [];
        if (!(error instanceof Refusal)) return pause(RETRY_MS);
        this.problem = error.message;
        this.#end();
      });
    } while (this.record && this.lecture && (this.#orders.length || !this.#opened.length));
    this.#isWorking = false;
  }

  async #exchange() {
    const { record, lecture } = this;
    if (!record || !lecture) return;
    const name = lecture.whole.origin?.name;
    const own = name === MINE ? { ...ownStore().deck, version: undefined } : undefined;
    const causes = [record.code, record.deck, lecture.whole.language, own && ownStore().deck];
    if (causes.some((cause, k) => cause !== this.#opened[k])) {
      const { epoch, ...way } = await (await this.put("open", { name, record, own })).json();
      [record.epoch, this.way, this.#opened] = [epoch, way, causes];
      this.#listen(record.code);
      this.#orders.push({ scene: lecture.scene.id, beat: lecture.position.beat });
    }
    const orders = [...this.#orders];
    await this.put("lead", { epoch: record.epoch, orders });
    this.#orders.splice(0, orders.length);
    if (orders.length) record.used = Date.now();
  }

  /** @param {string} code */
  #listen(code) {
    this.#stream?.stop();
    this.#stream = new Stream(`room/${code}/events?whole`, (news) => this.#heard(news));
    this.#stream.wakes = false; // Each new connection of the presenter's makes the phones connect too.
    this.#stream.connect();
  }

  /** @param {any} news */
  #heard({ isOver, epoch, phones, shown, polls, stamps }) {
    const { record, lecture } = this;
    if (isOver) return this.#end();
    if (!record || epoch !== record.epoch) this.#work();
    else {
      this.phones = phones;
      Object.assign(record.polls, polls);
      Object.assign(record, { shown }, Object.keys(polls).length && { used: Date.now() });
      this.#writing ||= setTimeout(() => this.#write(), WRITE_MS);
      this.clouds.follow(stamps);
    }
    lecture?.stage.repaint();
  }

  #write() {
    this.#writing = 0;
    keep("room", this.record);
  }

  #expire() {
    if (this.record && Date.now() - this.record.used > IDLE_MS) this.#end();
  }

  /** Without a connection, the server forgets the room once it has been idle. */
  close() {
    this.put("close", {}).catch(() => {});
    this.#end();
  }

  #end() {
    this.#stream?.stop();
    if (this.record && hasAnswers(this.record)) {
      this.closed = [this.record, ...(kept("closed-rooms")?.rooms ?? this.closed)].slice(
        0,
        MOST_CLOSED,
      );
      keep("closed-rooms", { version: VERSION, rooms: this.closed });
    }
    [this.record, this.#stream, this.#orders, this.#opened] = [undefined, undefined, [], []];
    [this.way, this.phones] = [{ home: "", command: "" }, 0];
    this.#write();
    this.clouds = new Clouds(this);
    this.lecture?.refresh();
  }

  /** @param {RoomRecord} record */
  async download(record) {
    const reply = await this.put("csv", record, record.code);
    save(
      `room-${new Date(record.used).toLocaleDateString("sv")}-${record.code}.csv`,
      await reply.blob(),
    );
  }
}

/** @typedef {Host} RoomHost */
/** @type {Host | undefined} */
let only;

/** A browser has one room, which goes with the presenter from deck to deck. */
export const host = () => (only ??= new Host());
