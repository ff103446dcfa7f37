// Holds the service's log against what this browser has sent and seen, and decides when to stop.

import { get } from "../api.js";
import { seedOf } from "../keys.js";
import { counted } from "../words.js";
import { Fault, History } from "./history.js";
import { Kept } from "./kept.js";
import { vetWitness } from "./witness.js";

export class Checker {
  /** Why nothing may be sent: `words`, and `accept` if the player may choose to play on. */
  stop = null;

  constructor(id, me) {
    Object.assign(this, { id, me, kept: new Kept(id, me), history: new History(id) });
  }

  refuseIfStopped() {
    if (this.stop) throw new Error(`This page has stopped, and sends nothing. ${this.stop.words}`);
  }

  async check() {
    if (this.stop && !this.stop.accept) return;
    // Read first: what another tab keeps meanwhile may be newer than the log that comes.
    const kept = this.kept.read();
    try {
      await this.#catchUp();
      this.stop = (await this.#lostEntries(kept)) ?? this.#joins(kept) ?? this.#doubts(kept);
    } catch (error) {
      if (!(error instanceof Fault)) throw error;
      this.stop = { words: error.message };
    }
    if (!this.stop) this.#remember(kept);
  }

  async #catchUp() {
    const after = async (seq) => (await get(`/v1/games/${this.id}/events?after=${seq}`)).entries;
    const { seq, hashes } = this.history;
    if (seq) {
      const [last, ...entries] = await after(seq - 1);
      const opened = entries.some(({ body }) => body?.kind === "opened");
      if (last?.hash === hashes[seq] && !opened) return this.history.extend(entries);
    }
    const [whole, entries] = [new History(this.id), await after(0)];
    if (!entries.length) throw new Fault(1, "is missing");
    await whole.extend(entries);
    this.history = whole;
  }

  async #lostEntries({ receipts, seen, dice }) {
    const { history } = this;
    const lacks = ({ seq, hash }) => history.hashes[seq] !== hash;
    for (const receipt of receipts)
      if (!(await history.signedReceipt(receipt)))
        throw new Fault(receipt.seq, "has a receipt that this game's key did not sign");
    const lost = [...receipts, seen].filter((mark) => mark && lacks(mark));
    if (!lost.length) return null;
    const { seq, signature } = lost.reduce((a, b) => (b.seq < a.seq ? b : a));
    const restore = history.renewals.find(
      (each) => each.from <= seq && !dice.includes(each.dice.open),
    );
    if (!restore) {
      const was = signature ? "the service signed for" : "this browser saw";
      throw new Fault(seq, seq > history.seq ? `is gone, though ${was} it` : `is not what ${was}`);
    }
    const accept = () =>
      this.kept.change((kept) => {
        kept.lost.push(...kept.receipts.filter(lacks));
        kept.receipts = kept.receipts.filter((each) => !lacks(each));
        kept.joins = kept.joins.filter((join) => join.seq < restore.from || this.#logged(join));
        kept.reviewed = Math.min(kept.reviewed, restore.from - 1);
        kept.seen = null;
      });
    const words =
      `The game was put back to before entry ${restore.seq}, and what you saw after that is lost. ` +
      `The service says: ${restore.reason}.`;
    return { words, accept };
  }

  #logged({ seed }) {
    return this.history.acts.find(({ by, join }) => by === this.me && join?.seed === seed);
  }

  #joins({ joins }) {
    for (const sent of joins) {
      const { seq, join } = this.#logged(sent) ?? {};
      if (!join && sent.seq) throw new Fault(sent.seq, "ends a join that lacks the seed you sent");
      if (join?.first && join.key !== sent.key)
        throw new Fault(seq, "has another key for you than this browser sent");
    }
    return null;
  }

  /** What may have an honest cause, of which the player must be the judge. */
  #doubts({ accepted, joins }) {
    const { history, me } = this;
    const gaps = history.gaps.map(({ seq, missing }) => ({
      seq,
      words:
        `Before entry ${seq}, the log lacks ${counted(missing, "share")} of the witness's. ` +
        "A restore leaves such a gap, and so does a host that drops a roll.",
    }));
    const swaps = history.keyChanges
      .filter(({ player, own }) => player === me && !own)
      .filter(({ old, key }) => seedOf(me, old) && !seedOf(me, key))
      .map(({ seq }) => ({
        seq,
        words: `At entry ${seq}, a ruling replaced your key with one that this browser does not hold.`,
      }));
    const witnesses = joins
      .map((sent) => ({ shown: sent.witness, ...this.#logged(sent) }))
      .filter(({ shown, join }) => join && join.witness?.key !== shown)
      .map(({ seq, join: { witness } }) => ({
        seq,
        witness,
        words: `Entry ${seq} seats you under another witness than you were shown: ${witness?.url ?? "none"}.`,
      }));
    const rulings = [...history.unasked]
      .filter(([, players]) => players.includes(me))
      .map(([seq]) => ({
        seq,
        words: `The ruling at entry ${seq} was carried, though it is neither the judge's nor yours.`,
      }));
    const doubt = [...witnesses, ...gaps, ...rulings, ...swaps].find(
      ({ seq }) => !accepted.includes(history.hashes[seq]),
    );
    const accept = async () => {
      await vetWitness(doubt.witness);
      this.kept.change((kept) => kept.accepted.push(history.hashes[doubt.seq]));
    };
    return doubt ? { words: doubt.words, accept } : null;
  }

  #remember({ receipts: checked }) {
    const { seq, hashes, renewals } = this.history;
    const last = Math.max(...checked.map((receipt) => receipt.seq));
    this.kept.change((kept) => {
      kept.receipts = kept.receipts.filter(
        (receipt) => receipt.seq >= last || hashes[receipt.seq] !== receipt.hash,
      );
      if (kept.seen?.seq > seq) return;
      kept.seen = { seq, hash: hashes[seq] };
      kept.dice = renewals.map((each) => each.dice.open);
    });
    if (!this.strangers().length) this.review();
  }

  /** What is in the player's name and was not played from here: its `seq`, and its `kind`. */
  strangers() {
    const { joins, batches, unsigned, reviewed } = this.kept.read();
    const kindOf = ({ seq, join, signed, altered }) => {
      if (join) return joins.some(({ seed }) => seed === join.seed) ? null : "seed";
      if (!signed) return unsigned.includes(this.history.hashes[seq]) ? null : "unsigned";
      if (altered) return "altered";
      if (!Object.hasOwn(batches, signed.batch)) return "elsewhere";
      return signed.index >= batches[signed.batch].accepted ? "refused" : null;
    };
    return this.history.acts
      .filter(({ seq, by }) => by === this.me && seq > reviewed)
      .map((act) => ({ seq: act.seq, kind: kindOf(act) }))
      .filter(({ kind }) => kind);
  }

  /** All so far is accounted for, so what was kept to recognise it can go. */
  review() {
    const { history, me } = this;
    this.kept.change((kept) => {
      kept.reviewed = Math.max(kept.reviewed, history.seq);
      kept.unsigned = kept.unsigned.filter((hash) => !history.hashes.includes(hash));
      for (const [batch, { after }] of Object.entries(kept.batches))
        if (after < history.staleBefore(me)) delete kept.batches[batch];
    });
  }
}
