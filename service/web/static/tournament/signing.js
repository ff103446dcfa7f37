// Orders to a tournament's games that the service cannot give in a player's name. Each is made
// here, from the game's checked log: the host says which game, and never what to sign.

import { dialog, h, problem } from "../dom.js";
import { Checker } from "../game/checker.js";
import { Sender } from "../game/sender.js";

export const VOID = "Its round was paired again, and this game is void.";

/** `make` gives the command, from the game's history. */
export async function sendSigned({ id, me }, game, make) {
  const checker = new Checker(game, me);
  await checker.check();
  checker.refuseIfStopped();
  const { history } = checker;
  if (history.created.tournament !== id)
    throw new Error("That game is no part of this tournament, so nothing was signed.");
  const commands = [await make(history)];
  await new Sender(`/v1/games/${game}`, checker).submit({ commands }, history.seq);
}

export function sideOf(history, player) {
  const [side] = Object.entries(history.paired).find(([, name]) => name === player) ?? [];
  if (!side) throw new Error(`${player} does not play in that game, so nothing was signed.`);
  return side;
}

export const forfeit = (me, gone) => (history) => {
  const lost = sideOf(history, gone);
  if (me === gone) return { type: "resign" };
  const winner = Object.keys(history.paired).find((side) => side !== lost);
  return { type: "award", winner, reasons: `${gone} was withdrawn from the tournament.` };
};

export function voiding(history) {
  if (history.started || history.ended)
    throw new Error("The service calls it void, but it has begun or ended. Award it if you agree.");
  return { type: "award", winner: null, reasons: VOID };
}

/** Sends a command, and signs what that leaves to do. `make` also gets what the host asks for. */
export async function orderAndSign(session, command, make) {
  const { to_sign: left } = await session.order(command);
  const failures = [];
  for (const { game, command: asked } of left)
    await sendSigned(session, game, (history) => make(history, asked)).catch((error) => {
      const name = session.game(game)?.players.join(" against ") ?? "A void game";
      failures.push([h("a", { href: `/games/${game}` }, name), problem(error)]);
    });
  // If this fails, a worker carries the results over.
  if (left.length) await session.order({ type: "take-results" }).catch(() => {});
  if (!failures.length) return;
  const words =
    "The tournament has taken your command, but these games did not take your signed order, and go on. Their judges can end them.";
  dialog("Not every game followed", h("p", {}, words), failures);
}
