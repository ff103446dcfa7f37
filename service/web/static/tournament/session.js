// One tournament as the page knows it. It announces `view` as that changes, and `done` with words.

import { get, post } from "../api.js";
import { randomHex } from "../crypto.js";

/** A `post` that sends what had no answer under the same key again, so that it is done once. */
export function retriable() {
  let last = {};
  return async (path, body) => {
    const text = body instanceof Blob ? await body.text() : JSON.stringify(body);
    if (last.text !== text) last = { text, key: randomHex() };
    const answer = await post(path, body, { "Idempotency-Key": last.key });
    last = {};
    return answer;
  };
}

export class Session extends EventTarget {
  view = null;
  #post = retriable();

  constructor({ id, account, me, titles }) {
    super();
    Object.assign(this, { id, account, me, titles, path: `/v1/tournaments/${id}` });
  }

  get title() {
    return this.titles[this.view.title];
  }

  get staff() {
    return [this.view.director, ...this.view.assistants];
  }

  get isStaff() {
    return this.staff.includes(this.me);
  }

  get over() {
    return this.view.status === "ended";
  }

  /** Each with its `round` and its `players`, the higher seed first. */
  get games() {
    return this.view.rounds.flatMap(({ number, matches }) =>
      matches.flatMap(({ players, games }) =>
        games.map((game) => ({ ...game, players, round: number })),
      ),
    );
  }

  get running() {
    return this.games.filter((game) => !game.ended);
  }

  game(id) {
    return this.games.find((game) => game.id === id);
  }

  entrant(name) {
    return this.view.entrants.find((each) => each.player === name);
  }

  say(words) {
    this.dispatchEvent(new CustomEvent("done", { detail: words }));
  }

  /** An answer that another has overtaken is not shown. */
  async #take(asked) {
    const known = this.view;
    const view = await asked;
    if (view.seq > this.view?.seq || (this.view === known && view.seq !== known?.seq)) {
      // The same command now means something else, such as the round after.
      [this.view, this.#post] = [view, retriable()];
      this.dispatchEvent(new Event("view"));
    }
    return view;
  }

  refresh() {
    return this.#take(get(this.path));
  }

  preview(command) {
    return post(`${this.path}/commands?preview=true`, { command });
  }

  order(command) {
    return this.#take(this.#post(`${this.path}/commands`, { command }));
  }

  sendRoster(file) {
    return this.#take(this.#post(`${this.path}/roster`, file));
  }
}
