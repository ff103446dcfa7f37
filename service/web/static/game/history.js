// A log, checked entry by entry as docs/record-format.md says: the chain, signatures and shares.
// It runs no rules. Where the browser has no WebCrypto, it takes hashes and signatures on trust.

import { cannotSign, canon, digest, holds, sha256 } from "../crypto.js";

const GENESIS = "00".repeat(32);
const KEY_RULINGS = ["replace-key", "replace-player", "appoint-judge"];
const RULED = ["ruled", "key-set", "witness-set", "judge-appointed", "player-replaced"];

export class Fault extends Error {
  constructor(seq, words) {
    super(`Entry ${seq} ${words}.`);
  }
}

export const statement = (game, { after, batch, index }, head, command) => ({
  format: "hexlog-command",
  game,
  after,
  head,
  batch,
  index,
  command,
});

/** Whoever has a key must sign these in any game. Only a ruling has reasons. */
export const needsSignature = (command) => command.type === "new-key" || "reasons" in command;

/** The rules' check fills in what a command left open, and keeps what it said. */
function keeps(logged, sent) {
  if (Array.isArray(sent))
    return sent.every((item) => [logged].flat().some((each) => keeps(each, item)));
  if (sent && typeof sent === "object")
    return Object.keys(sent).every((name) => keeps(logged?.[name], sent[name]));
  return logged == null || !sent || `${logged}`.toLowerCase() === `${sent}`.toLowerCase();
}

/** Standing orders are merged with the earlier ones, so there only the type can be compared. */
const isAltered = (command, { sent = command } = {}) =>
  command.type !== sent.type || (sent.type !== "standing" && !keeps(command, sent));

async function chainedHash(previous, { audience, body, sealed }) {
  const inner = body ? await digest(body) : sealed;
  return sha256(previous + (audience ? await digest({ audience, sealed: inner }) : inner));
}

const signedBy = async (key, ...signed) =>
  Boolean(key && (cannotSign || (await holds(key, ...signed))));

export class History {
  /** By `seq`. */
  hashes = [GENESIS];
  keys = new Map();
  /** Each readable command that a player sent, and each `joined`. */
  acts = [];
  keyChanges = [];
  /** By `seq`, for a ruling that was not the judge's: the players who did not send it. */
  unasked = new Map();
  /** Each `dice` entry, with the first entry that its restore may have written as `from`. */
  renewals = [];
  /** Each share's signature, by its `n`. */
  shares = new Map();
  gaps = [];
  started = false;
  ended = false;
  /** Whose game it is on each side, after any bids, whoever has taken over the seat. */
  paired = {};
  #judge = null;
  #witnesses = [];
  #lastShare = 0;
  #covered = new Set();
  #command = null;
  #pending = null;
  #seats = new Map();
  #motions = new Map();
  #shared = false;
  #firstShareSinceAct = null;
  #lastSealed = 0;
  #lastSigned = new Map();
  #joined = new Set();

  constructor(id) {
    this.id = id;
  }

  get seq() {
    return this.hashes.length - 1;
  }

  get witness() {
    return this.#witnesses.at(-1)?.witness ?? null;
  }

  /** The one in force at that entry, and each since. Null stands for none. */
  #witnessesSince(seq) {
    const then = this.#witnesses.findLastIndex((each) => each.seq <= seq);
    return this.#witnesses.slice(then).map((each) => each.witness ?? null);
  }

  /** With no judge, whoever has lost a key backs its replacement with the new one. */
  standInKey(player, command) {
    const own = command.type === "replace-key" && command.player === player;
    return own && !this.#judge ? command.key : undefined;
  }

  /** A signed batch whose `after` is lower than this can no longer be played. */
  staleBefore(player) {
    return Math.max(this.#lastSigned.get(player)?.seq ?? 0, this.renewals.at(-1)?.seq ?? 0);
  }

  signedReceipt({ game, seq, hash, signature }) {
    const terms = { format: "hexlog-receipt", game: this.id, seq, hash };
    return game === this.id && signedBy(this.created.key, signature, terms);
  }

  /** Throws a Fault, after which this history is of no further use. */
  async extend(entries) {
    const hashOf = (entry, n) =>
      cannotSign ? entry.hash : chainedHash(entries[n - 1]?.hash ?? this.hashes.at(-1), entry);
    const hashes = await Promise.allSettled(entries.map(hashOf));
    for (const [n, entry] of entries.entries()) {
      const seq = this.seq + 1;
      if (entry.seq !== seq || !entry.hash || entry.hash !== hashes[n].value)
        throw new Fault(seq, "does not follow from the entries before it");
      this.hashes.push(entry.hash);
      await this.#read(seq, entry.body).catch((error) => {
        throw error instanceof TypeError ? new Fault(seq, "is malformed") : error;
      });
    }
  }

  async #read(seq, body) {
    if (seq === 1) return this.#create(body);
    switch (body?.kind) {
      case undefined:
        this.#lastSealed = seq;
        break;
      case "joined":
        return this.#join(seq, body);
      case "command":
        [this.#command, this.#shared] = [{ ...body, seq, unasked: this.#yetToBack(body) }, false];
        if (body.rolls) this.#pending = this.#command;
        this.started ||= body.via === "start";
        return body.via ? undefined : this.#order(seq, body);
      case "fact":
        return this.#fact(seq, body.fact);
      case "share":
        return this.#share(seq, body);
      case "unwitnessed":
        if (!this.#witnessesSince(body.for).includes(null))
          throw new Fault(seq, "is a roll without the witness");
        return this.#settle(seq, body.for);
      case "roll":
        if (this.witness && !this.#shared) throw new Fault(seq, "is a roll without the witness");
        break;
      case "dice":
        this.#joined.clear();
        // A restore finishes a pending roll before it logs the new dice.
        this.renewals.push({ ...body, seq, from: this.#firstShareSinceAct ?? seq });
    }
  }

  #create(body) {
    if (body.kind !== "created" || body.game !== this.id)
      throw new Fault(1, "does not begin this game");
    this.created = body;
    this.paired = body.seats;
    this.#judge = body.judge;
    this.#witnesses.push({ seq: 1, witness: body.witness });
    if (body.judge_key) this.keys.set(body.judge, body.judge_key);
  }

  #act(act) {
    this.acts.push(act);
    this.#firstShareSinceAct = null;
  }

  /** If it is a player's ruling, those who have not sent the same. */
  #yetToBack({ by, command }) {
    if (!("reasons" in command) || (by && by === this.#judge)) return [];
    const motion = canon({ ...command, reasons: "" });
    this.#motions.set(by, motion);
    return [...this.#seats.values()].filter((player) => this.#motions.get(player) !== motion);
  }

  #join(seq, { side, player, seed, key }) {
    if (this.#joined.has(player)) throw new Fault(seq, `gives ${player} a second seed`);
    this.#joined.add(player);
    this.#seats.set(side, player);
    const first = !this.keys.has(player) && !this.acts.some((act) => act.join && act.by === player);
    if (first && key) this.keys.set(player, key);
    this.#act({ seq, by: player, join: { seed, key, first, witness: this.witness } });
  }

  /** Whoever declines a seat has had no chance to give a key. */
  #mustSign(by, command) {
    if (this.keys.has(by)) return this.created.signed || needsSignature(command);
    return this.created.signed && (command.type !== "cancel" || this.started);
  }

  async #order(seq, { by, command, signed }) {
    if (signed) {
      const keys = [this.keys.get(by), this.standInKey(by, command)];
      const terms = statement(this.id, signed, this.hashes[signed.after], signed.sent ?? command);
      const held = await Promise.all(keys.map((key) => signedBy(key, signed.signature, terms)));
      if (!held.includes(true)) throw new Fault(seq, `has a signature that is not ${by}'s`);
      if (!this.#inTurn(by, signed)) throw new Fault(seq, `plays an order of ${by}'s out of turn`);
      this.#lastSigned.set(by, { ...signed, seq });
    } else if (this.#mustSign(by, command)) {
      throw new Fault(seq, `is an order in ${by}'s name that lacks its signature`);
    }
    this.#act({ seq, by, signed, altered: isAltered(command, signed) });
  }

  /** Neither replayed, saved up nor reordered. A sealed entry may be the one that went before. */
  #inTurn(by, { after, batch, index }) {
    const last = this.#lastSigned.get(by);
    if (last?.batch !== batch)
      return after >= this.staleBefore(by) && (index === 0 || this.#lastSealed > after);
    return index === last.index + 1 || (index > last.index && this.#lastSealed > last.seq);
  }

  #fact(seq, fact) {
    const { by, command, via, unasked, seq: sent } = this.#command ?? {};
    if (RULED.includes(fact.type) && unasked.length) this.unasked.set(sent, unasked);
    if (fact.type === "ruled" || fact.type === "motion-declined") {
      this.#motions.clear();
    } else if (fact.type === "left") {
      this.#seats.delete(fact.side);
    } else if (fact.type === "sides-taken") {
      const seated = (players) => canon([...players].sort());
      if (seated(Object.values(fact.players)) !== seated(this.#seats.values()))
        throw new Fault(seq, "gives a side to someone who had no seat");
      const from = (player) => [...this.#seats].find(([, seated]) => seated === player)[0];
      const taken = Object.entries(fact.players);
      this.paired = Object.fromEntries(taken.map(([side, by]) => [side, this.paired[from(by)]]));
      this.#seats = new Map(taken);
    } else if (fact.type === "ended") {
      this.ended = true;
    } else if (fact.type === "player-replaced") {
      this.#seats.set(fact.side, fact.player);
    } else if (fact.type === "judge-appointed") {
      const { tournament, signed } = this.created;
      const assignable = tournament && !signed && !this.keys.has(this.#judge);
      const cause = via ? assignable && "judge-assigned" : "appoint-judge";
      if (command.type !== cause || command.player !== fact.player)
        throw new Fault(seq, "appoints a judge whom no ruling named");
      this.#judge = fact.player;
    } else if (fact.type === "key-set") {
      const own = command.type === "new-key";
      const owner = own ? by : KEY_RULINGS.includes(command.type) && command.player;
      if (via || owner !== fact.player || command.key !== fact.key)
        throw new Fault(seq, `gives ${fact.player} a key that no order named`);
      this.keyChanges.push({ ...fact, seq, old: this.keys.get(fact.player), own });
      this.keys.set(fact.player, fact.key);
    } else if (fact.type === "witness-set") {
      const same = canon(command.witness ?? null) === canon(fact.witness ?? null);
      if (via || command.type !== "set-witness" || !same)
        throw new Fault(seq, "sets a witness that no ruling named");
      this.#witnesses.push({ seq, witness: fact.witness });
    }
  }

  async #share(seq, { n, share, for: covered }) {
    const { key, game } = this.created;
    const terms = { format: "hexlog-share", key, game, n, hash: this.hashes[covered] };
    const witnesses = this.#witnessesSince(covered);
    const held = await Promise.all(witnesses.map((each) => signedBy(each?.key, share, terms)));
    if (!held.includes(true)) throw new Fault(seq, "has a share that the witness did not give");
    if (n <= this.#lastShare || this.#covered.has(covered)) throw new Fault(seq, "repeats a share");
    if (n > this.#lastShare + 1) this.gaps.push({ seq, missing: n - this.#lastShare - 1 });
    this.shares.set(n, share);
    this.#covered.add(covered);
    this.#lastShare = n;
    this.#settle(seq, covered);
  }

  /** The outcome of the command that waited may follow. */
  #settle(seq, covered) {
    if (covered === this.#pending?.seq) this.#command = this.#pending;
    this.#shared = true;
    this.#firstShareSinceAct ??= seq;
  }
}
