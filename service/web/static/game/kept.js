// What this browser remembers of a game, to hold the log against. Other tabs share it.

const NOTHING = {
  /** The last that the log bore out, and any that have come since. */
  receipts: [],
  /** Those for entries that an accepted restore lost. */
  lost: [],
  /** The last entry checked, as `seq` and `hash`, and the dice commitments up to it. */
  seen: null,
  dice: [],
  /** Each has `seed`, `key` and `witness`; once answered, the receipt's `seq` too. */
  joins: [],
  /** By batch: `after`, and once answered how many were `accepted`. */
  batches: {},
  /** The hashes of the entries that were sent from here unsigned. */
  unsigned: [],
  /** Up to this entry, all in the player's name was sent from here or has been shown. */
  reviewed: 0,
  /** The hashes of the entries at which the player chose to play on. */
  accepted: [],
  mayGoUnsigned: false,
};

export class Kept {
  constructor(id, player) {
    this.place = `hexlog-kept-${id}-${player ?? ""}`;
    this.loneReceipt = `hexlog-receipt-${id}`;
  }

  read() {
    const stored = JSON.parse(localStorage.getItem(this.place));
    // A browser may hold a receipt alone, from a page that kept nothing else.
    const receipt = !stored && JSON.parse(localStorage.getItem(this.loneReceipt));
    return { ...structuredClone(NOTHING), ...(receipt && { receipts: [receipt] }), ...stored };
  }

  change(edit) {
    const kept = this.read();
    edit(kept);
    localStorage.setItem(this.place, JSON.stringify(kept));
  }
}
