// Where the reader's news begins. Looking at it is not enough to move that on: the news stays,
// over a reload too, until the reader plays or puts it away.

import { get, send } from "../api.js";

/** Sending these is no sign that the news has been taken in. */
const ASIDES = ["note", "standing"];

export class Seen {
  /** The last entry that is not news. */
  since = null;

  constructor(session) {
    this.session = session;
    this.place = `hexlog-news-${session.id}-${session.me ?? ""}`;
  }

  get #isMember() {
    const { side, me, game } = this.session;
    return Boolean(side || (me && me === game.judge));
  }

  get #lastSent() {
    const { checker, me } = this.session;
    return checker.history.acts.findLast((act) => act.by === me)?.seq ?? 0;
  }

  /** The steps that are news, each with its lines that are news and still stand. */
  get steps() {
    return stepsAfter(this.session, this.since);
  }

  /** After each look at the game. What this browser has kept is void once they play elsewhere. */
  async update() {
    const { path, game } = this.session;
    if (this.since === null) {
      const kept = JSON.parse(localStorage.getItem(this.place));
      const { seq } = this.#isMember ? await get(`${path}/seen`) : game;
      this.moveTo(kept?.sent >= this.#lastSent ? Math.min(kept.since, seq) : seq);
    }
    if (this.since > game.seq) this.moveTo(game.seq);
    // If it fails, the next notice only tells the same again.
    if (this.#isMember && !document.hidden)
      send("PUT", `${path}/seen`, { seq: game.seq }).catch(() => {});
  }

  /** With the entries that the reader's own submission wrote. */
  played(entries) {
    if (!entries.length) return;
    const orders = entries.filter(({ body }) => body?.command && body.by === this.session.me);
    const aside = orders.every(({ body }) => ASIDES.includes(body.command.type));
    const { seq } = entries.at(-1);
    this.moveTo(aside ? this.since : seq, seq);
  }

  moveTo(since, sent = this.#lastSent) {
    this.since = since;
    localStorage.setItem(this.place, JSON.stringify({ since, sent }));
  }
}

export function stepsAfter({ steps }, seq) {
  return steps
    .filter((step) => step.through > seq)
    .map((step) => ({ ...step, lines: step.lines.filter((each) => each.seq > seq && !each.undone) }))
    .filter((step) => step.lines.length);
}
