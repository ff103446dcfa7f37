// Rulings: the judge's or, in a game with none, one that a player proposes to the others.

import { Problem, get } from "../api.js";
import { cannotSign, fingerprint } from "../crypto.js";
import { button, eventually, field, fill, form, h, quiet, select, submit } from "../dom.js";
import { draft } from "../drafts.js";
import { keyPrint } from "../key-controls.js";
import { presentKey } from "../keys.js";
import { capital, sideName, unsettled } from "../words.js";
import { confirmUndoing, moveAfterView, moveBehind, moveChoice, wouldBeUndone } from "./undoing.js";

const RULINGS = {
  dismiss: ["Dismiss the dispute"],
  rewind: ["Rewind to before a move", "seq"],
  correct: ["Correct the position", "subject", "setting", "value"],
  award: ["Award the game", "winner"],
  resume: ["Resume an ended game", "seq"],
  "replace-player": ["Replace a player", "side", "player"],
  "appoint-judge": ["Appoint a judge", "player"],
  "replace-key": ["Replace a lost key", "player"],
  "set-witness": ["Change the witness", "witness"],
};
const LABELS = {
  subject: "The unit, side or hex",
  setting: "What to change about it",
  value: "Its new value",
  player: "Player",
};
const quoted = JSON.stringify;
/** These go as text, so that the service spells the name and fills in the key before signing. */
const TYPED = {
  "replace-player": ({ side, player }) => `${quoted(side)} with ${quoted(player.trim())}`,
  "appoint-judge": ({ player }) => quoted(player.trim()),
  "replace-key": ({ player, key }) => quoted(player.trim()) + (key ? ` key ${key}` : ""),
  "set-witness": ({ witness }) => witness,
};

const seatName = ({ game, title }, side) =>
  (unsettled(game) && game.seats[side]) || sideName(title, side);

/** Made from the fields that an agreement would sign, and not from the host's telling of them. */
function inWords(session, { type, seq, subject, setting, value, winner, side, player, witness, key }) {
  const keyed = (each) => each && [", with the key ", keyPrint(each)];
  const words = {
    dismiss: "dismiss the dispute",
    rewind: `rewind to before entry ${seq}`,
    correct: `correct the ${setting} of ${subject} to ${value}`,
    award: winner ? `award the game to ${seatName(session, winner)}` : "award a draw",
    resume: seq ? `resume the game from before entry ${seq}` : "resume the game",
    "replace-player": `give the seat of ${seatName(session, side)} to ${player}`,
    "appoint-judge": `appoint ${player} as judge`,
    "replace-key": `replace the lost key of ${player}`,
    "set-witness": witness ? `make ${witness.url} the witness` : "play on with no witness",
  };
  return [words[type], keyed(key ?? witness?.key)];
}

async function witnessChoice() {
  const { witnesses } = await get("/v1/witnesses");
  return field("New witness", select({ name: "witness" }, [...witnesses, ["none", "None"]]));
}

/** It starts at the disputed move or, with no dispute, at the moment in view. */
async function moveToUndo(session, type) {
  const { judge, dispute } = session.game;
  const all = (await get(`${session.path}/moves`)).moves;
  const moves = all.filter((move) => judge || !move.secret);
  const chosen = dispute
    ? moveBehind(session, moves, dispute.against)
    : moveAfterView(session, moves);
  return moveChoice(session, moves, chosen, type === "resume" ? "Undo nothing" : undefined);
}

/** A judge should hear the new key's fingerprint from its owner, and not from the host. */
async function confirmNewKey(session, player) {
  const { name, key } = await get(`/v1/players/${encodeURIComponent(player.trim())}`);
  if (name === session.me) return presentKey(name) ?? key;
  if (!key) throw new Error(`${name} has published no key.`);
  const print = cannotSign ? key : await fingerprint(key);
  if (!confirm(`Has ${name} told you that the new key is ${print}?`))
    throw new Error("Nothing was sent.");
  return key;
}

function particular(session, type, name) {
  const sides = Object.keys(session.game.seats).map((side) => [
    side,
    capital(seatName(session, side)),
  ]);
  if (name === "seq") return eventually(moveToUndo(session, type));
  if (name === "witness") return eventually(witnessChoice());
  if (name === "winner") return field("To", select({ name }, [...sides, ["", "Nobody: a draw"]]));
  if (name === "side") return field("Side", select({ name }, sides));
  const filledIn = { required: true, maxlength: 64, pattern: ".*\\S.*", title: "More than spaces" };
  return field(LABELS[name], h("input", { name, ...filledIn }));
}

async function sendRuling(session, values) {
  const { type, reasons } = values;
  if (!(type in TYPED))
    return session.command(Object.fromEntries(Object.entries(values).filter(([, value]) => value)));
  const orders = `${type} ${TYPED[type](values)} because ${quoted(reasons)}`;
  // The sender has typed no line for a refusal to point at.
  return session.send({ orders }).catch((error) => {
    throw error.fields ? new Problem({ ...error.fields, line: null }) : error;
  });
}

export function rulingForm(session) {
  const judged = session.game.judge;
  const kinds = Object.entries(RULINGS)
    .filter(([type]) => type !== "set-witness" || session.checker.history.created?.witness)
    .map(([type, [label]]) => [type, label]);
  const kind = select({ name: "type", onchange: draw }, kinds);
  const particulars = h("div");
  const reasons = draft(session, "reasons", { rows: 2, maxlength: 10000 });

  function draw() {
    const names = RULINGS[kind.value].slice(1);
    fill(particulars, names.map((name) => particular(session, kind.value, name)));
  }

  async function rule(values) {
    const { type } = values;
    const send = async (seq) => {
      await sendRuling(session, { ...values, seq });
      reasons.set("");
      kind.selectedIndex = 0;
      draw();
      await session.view(Infinity);
    };
    if (values.seq) {
      const title = capital(inWords(session, values)[0]);
      const verb = judged ? "Confirm the ruling" : "Confirm the proposal";
      return confirmUndoing(session, { title, verb, from: values.seq, send });
    }
    if (type === "rewind") throw new Error("Choose the move to go back to.");
    if (type === "replace-key") values.key = await confirmNewKey(session, values.player);
    if (judged && type === "award" && !confirm(`${capital(inWords(session, values)[0])}?`)) return;
    await send();
  }

  let disputed = session.game.dispute?.seq;
  session.on("game", () => {
    const before = disputed;
    disputed = session.game.dispute?.seq;
    if (disputed !== before && RULINGS[kind.value].includes("seq")) draw();
  });
  return form(
    rule,
    h("h3", {}, judged ? "Your ruling" : "Propose a ruling"),
    !judged && quiet("This game has no judge, so a ruling needs every player's consent."),
    field("Ruling", kind),
    particulars,
    field("Reasons", reasons),
    submit(judged ? "Rule" : "Propose"),
  );
}

/** The ruling that a player has proposed, if any has. */
export function proposedRuling(session) {
  const { side, steps, game } = session;
  const { motion, backers, seats, left } = game;
  if (!motion) return null;
  const proposer = seats[backers[0]];
  const proposal = steps.findLast((step) => step.command === motion.type && step.by === proposer);
  const agree = () => session.command({ ...motion, reasons: "Agreed." });
  const decline = () => session.command({ type: "decline-ruling" });
  const answers = backers.includes(side)
    ? button("Withdraw from it", decline)
    : [button("Agree to it", agree, "primary"), button("Decline it", decline)];
  return h(
    "div.notice",
    {},
    h("p", {}, `A ruling is proposed by ${proposer}: `, inWords(session, motion), "."),
    proposal && h("blockquote", {}, proposal.lines[0].quote),
    motion.seq && wouldBeUndone(session, motion.seq),
    side && !left.includes(side) && h("div.row", {}, answers),
  );
}

/** A judge who cannot sign cannot rule, so this one ruling is the players' to make. */
export function judgesKey(session) {
  const player = session.game.judge;
  const propose = async () => {
    const key = await confirmNewKey(session, player);
    await session.command({
      type: "replace-key",
      player,
      key,
      reasons: "The judge's key is lost.",
    });
  };
  return h("div.row", {}, button("Propose to replace the judge's lost key", propose, "link"));
}
