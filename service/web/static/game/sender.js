// From orders, clicked or typed, to a signed submission and its answer.

import { Problem, post } from "../api.js";
import { cannotSign, randomHex, sign } from "../crypto.js";
import { seedOf } from "../keys.js";
import { needsSignature, statement } from "./history.js";
import { vetChangeOfWitness } from "./witness.js";

export const lacksKey = () =>
  cannotSign ?? "This browser does not hold your key for this game, so it cannot sign.";

/** Whether an answer with this status shows that nothing was played, now or at an earlier try. */
const isRefusal = (status) => status >= 400 && status < 500 && status !== 429;

export class Sender {
  #unanswered = null;

  constructor(path, checker) {
    Object.assign(this, { path, checker });
  }

  /** What had no answer goes again just as it went, so that it cannot be played twice. */
  async submit(wanted, after) {
    const { checker } = this;
    if (after > checker.history.seq) await checker.check();
    checker.refuseIfStopped();
    const text = JSON.stringify(wanted);
    if (this.#unanswered?.text !== text)
      this.#unanswered = { text, ...(await this.#prepare(JSON.parse(text), after)) };
    const { body, lines, key } = this.#unanswered;
    const located = (refusal) => ({ ...refusal, line: lines?.[refusal.index] });
    try {
      const answer = await post(`${this.path}/commands`, body, { "Idempotency-Key": key });
      this.#settle(body, answer);
      return { ...answer, refused: answer.refused && located(answer.refused) };
    } catch (error) {
      if (!isRefusal(error.status)) throw error;
      this.#settle(body, { accepted: 0, entries: [] });
      throw new Problem(located(error.fields));
    }
  }

  async #prepare(wanted, after) {
    const { history, kept } = this.checker;
    const { commands, lines } = wanted.commands
      ? wanted
      : await post(`${this.path}/orders`, wanted);
    const seeds = this.#seeds(commands);
    for (const { type, witness } of commands)
      if (type === "set-witness") await vetChangeOfWitness(history, witness);
    const body = { after, commands };
    if (seeds) {
      const [batch, head] = [randomHex(), history.hashes[after]];
      const signature = (command, index) =>
        sign(seeds[index], statement(history.id, { after, batch, index }, head, command));
      Object.assign(body, { batch, signatures: await Promise.all(commands.map(signature)) });
      kept.change(({ batches }) => (batches[batch] = { after }));
    }
    return { body, lines, key: randomHex() };
  }

  /** The private key that signs each command; null if they go unsigned. */
  #seeds(commands) {
    const { history, kept, me } = this.checker;
    let key = history.keys.get(me);
    const seeds = commands.map((command) => {
      const own =
        command.type === "new-key" || (command.type === "replace-key" && command.player === me);
      if (own && !seedOf(me, command.key))
        throw new Error("This browser does not hold that key, so it will not make it yours.");
      const seed = seedOf(me, key) ?? seedOf(me, history.standInKey(me, command));
      if (command.type === "new-key") key = command.key;
      return seed;
    });
    if (seeds.every(Boolean)) return seeds;
    const excused = kept.read().mayGoUnsigned && !commands.some(needsSignature);
    if (history.keys.has(me) && !excused) throw new Error(`${lacksKey()} Nothing was sent.`);
    return null;
  }

  #settle({ after, batch }, { accepted, entries, receipt }) {
    this.#unanswered = null;
    this.checker.kept.change((kept) => {
      if (receipt) kept.receipts.push(receipt);
      if (batch) return (kept.batches[batch] = { after, accepted });
      const own = entries.filter(({ body }) => body?.by === this.checker.me && !body.via);
      kept.unsigned.push(...own.slice(0, accepted).map(({ hash }) => hash));
    });
  }
}
