// One game as the page knows it. It announces `game`, `scene` and `selection` as they change,
// `checked` when the log has been, and `playback` when that starts or stops.

import { Problem, get, post } from "../api.js";
import { BOT } from "../new-game.js";
import { Checker } from "./checker.js";
import { offersOf, unitToSelect } from "./offers.js";
import { Playback } from "./playback.js";
import { Seen } from "./seen.js";
import { Sender } from "./sender.js";

export class Session extends EventTarget {
  steps = [];
  takenBack = [];
  /** The entry in view; null follows the game. */
  at = null;
  /** The entry whose explanation is open. */
  explained = null;
  /** The selected unit and its actions, and the hex that is being looked at. */
  unit = null;
  hex = null;
  /** Whether an order that could be sent at once shows its options first. */
  withOptions = false;
  #told = 0;
  #queue = Promise.resolve();
  #sender;

  constructor(id, me, titles) {
    super();
    Object.assign(this, { id, me, titles, path: `/v1/games/${id}` });
    this.checker = new Checker(id, me);
    this.seen = new Seen(this);
    this.playback = new Playback(this);
    this.#sender = new Sender(this.path, this.checker);
    const address = new URLSearchParams(location.search);
    this.at = Math.trunc(Number(address.get("at"))) || null;
    this.explained = Number(address.get("explain")?.match(/^\d{1,15}$/)) || null;
  }

  on(kinds, listener) {
    for (const kind of kinds.split(" ")) this.addEventListener(kind, listener);
  }

  announce(...kinds) {
    for (const kind of kinds) this.dispatchEvent(new Event(kind));
  }

  get title() {
    return this.titles[this.game.title];
  }

  get side() {
    return Object.keys(this.game.seats).find(
      (side) => this.me && this.game.seats[side] === this.me,
    );
  }

  /** Whether the reader has a seat, and still plays in it. */
  get playing() {
    const { status, left } = this.game;
    return Boolean(this.side) && status === "playing" && !left.includes(this.side);
  }

  get againstTheBot() {
    return Object.values(this.game.seats).includes(BOT);
  }

  /** The last step that the position in view includes. */
  get step() {
    return this.steps.findLast((step) => step.seq <= (this.at ?? Infinity));
  }

  get offers() {
    return offersOf(this);
  }

  isTakenBack(seq) {
    return this.takenBack.some(([first, last]) => first <= seq && seq <= last);
  }

  /** One at a time, so that an old answer never overwrites a newer. */
  #inTurn(work) {
    const done = this.#queue.then(work);
    this.#queue = done.catch(() => {});
    return done;
  }

  refresh() {
    return this.#inTurn(async () => {
      const { history } = this.checker;
      const game = await get(this.path);
      await this.checker.check();
      // A log that fails may be one that the service cannot tell or draw.
      if (this.checker.stop) this.announce("checked");
      // The end of a game opens its secrets, and a seat shows them, so the past reads differently.
      const afresh = game.status !== this.game?.status || history !== this.checker.history;
      if (this.at >= game.seq || this.at < 0) this.at = null;
      const [story, actions, scene] = await Promise.all([
        get(`${this.path}/story?after=${afresh ? 0 : this.#told}`),
        get(`${this.path}/actions`),
        this.#scene(),
      ]);
      const tookBack = String(story.taken_back) !== String(this.takenBack);
      const unit = unitToSelect(this.unit, this.actions, actions, tookBack);
      Object.assign(this, { game, actions, scene, takenBack: story.taken_back });
      this.steps = [...(afresh ? [] : this.steps), ...story.steps];
      if (this.takenBack.length)
        for (const line of this.steps.flatMap((step) => step.lines))
          line.undone = this.isTakenBack(line.seq);
      this.#told = story.seq;
      await this.#choose(unit);
      await this.seen.update();
      this.announce("game", "scene", "selection", "checked");
    });
  }

  #scene() {
    return get(`${this.path}/scene${this.at ? `?at=${this.at}` : ""}`);
  }

  async #choose(unit) {
    this.unitActions = unit && (await get(`${this.path}/actions?unit=${encodeURIComponent(unit)}`));
    this.unit = unit ?? null;
  }

  select(unit) {
    return this.#inTurn(() => this.#choose(unit).then(() => this.announce("selection")));
  }

  inspect(hex) {
    this.hex = hex;
    this.announce("selection");
  }

  /** Positions that the slider has already passed are never fetched. */
  view(at) {
    const wanted = (this.at = at < this.steps.at(-1).through ? at : null);
    this.announce("moment");
    return this.#inTurn(async () => {
      if (this.at !== wanted) return;
      this.#writeAddress();
      this.scene = await this.#scene();
      this.announce("scene", "selection");
    }).catch((error) => this.trouble(error));
  }

  setExplained(seq) {
    this.explained = seq;
    this.#writeAddress();
  }

  #writeAddress() {
    const parts = Object.entries({ at: this.at, explain: this.explained }).filter(([, seq]) => seq);
    const query = parts.length ? `?${new URLSearchParams(parts)}` : "";
    history.replaceState(null, "", location.pathname + query);
  }

  trouble(error) {
    this.problem = error;
    this.announce("problem");
  }

  preview(body, after = this.actions.seq) {
    return post(`${this.path}/commands?preview=true`, { after, ...body });
  }

  async submit(body, after = this.actions.seq) {
    try {
      const answer = await this.#inTurn(() => this.#sender.submit(body, after));
      this.seen.played(answer.entries);
      return answer;
    } catch (error) {
      if (this.checker.stop) this.announce("checked");
      if (error.code !== "stale") throw error;
      await this.refresh();
      throw new Problem({ detail: "The game had moved on, so nothing was played. Look again." });
    }
  }

  async send(body, after) {
    const answer = await this.submit(body, after);
    await this.refresh().catch((error) => this.trouble(error));
    return answer;
  }

  command(command) {
    return this.send({ commands: [command] });
  }
}
