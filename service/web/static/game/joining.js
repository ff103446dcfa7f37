// Taking a seat, and what a player should know first.

import { get, post } from "../api.js";
import { cannotSign, randomHex } from "../crypto.js";
import { eventually, h, quiet } from "../dom.js";
import { keyNotice, keyPrint } from "../key-controls.js";
import { presentKey } from "../keys.js";
import { Kept } from "./kept.js";
import { confirmsKey, unconfirmedKey, vetWitness } from "./witness.js";

export function refuseIfKeyless(me) {
  const why = cannotSign ?? "This browser does not hold your key.";
  if (!presentKey(me)) throw new Error(`${why} A signed game needs your signature.`);
}

/** A game that is new, or seen by invitation, comes with a receipt for its commitment to the dice. */
export async function join(game, me, side, invitation) {
  if (game.signed && !game.keys[me]) refuseIfKeyless(me);
  await vetWitness(game.witness);
  const [kept, seed, key] = [new Kept(game.id, me), randomHex(), presentKey(me)];
  kept.change(({ joins, receipts }) => {
    joins.push({ seed, key, witness: game.witness?.key });
    if (game.receipt) receipts.push(game.receipt);
  });
  const { receipt } = await post(`/v1/games/${game.id}/join`, { side, seed, key, invitation });
  kept.change(({ joins, receipts }) => {
    joins.find((each) => each.seed === seed).seq = receipt.seq;
    receipts.push(receipt);
  });
}

export async function takeSeat({ checker, me }, game, side, invitation) {
  checker.refuseIfStopped();
  await join(game, me, side, invitation);
  history.replaceState(null, "", location.pathname);
  location.reload();
}

export const trustIn = (game) => quiet(game.trust.join(" "));

export const witnessLine = ({ url, key }) => [
  "The witness is ",
  url,
  ", with the key ",
  keyPrint(key),
  ".",
];

export function beforeJoining(game, me) {
  const { witness } = game;
  const compared = async () =>
    (await confirmsKey(witness))
      ? quiet(witnessLine(witness), " It gives the same key itself.")
      : h("p.problem", {}, unconfirmedKey(witness));
  return [
    trustIn(game),
    witness && eventually(compared()),
    me && !game.keys[me] && !presentKey(me) && eventually(get("/v1/me").then(keyNotice)),
  ];
}
