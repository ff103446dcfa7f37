// Going back, by a take-back or a ruling: the choice of a move, and what goes with it.

import { dialog, field, fill, form, h, quiet, select, submit } from "../dom.js";
import { capital, counted, sideName } from "../words.js";
import { stepsAfter } from "./seen.js";

const LONGEST_LABEL = 70;

/** The move that must be undone for the moment in view to be the present again. */
export const moveAfterView = ({ at }, moves) => at && moves.find((move) => move.seq > at)?.seq;

/** The move that led to an entry, unless it has been undone already. */
export const moveBehind = (session, moves, seq) =>
  session.isTakenBack(seq) ? null : moves.findLast((move) => move.seq <= seq)?.seq;

function moveLabel({ title, steps }, { seq, side, order }) {
  const told = !(title.map && order) && steps.find((step) => step.seq === seq)?.lines[0].text;
  const words = told || `${capital(sideName(title, side))}: ${order ?? "a sealed order"}`;
  return `${seq} · ${words.slice(0, LONGEST_LABEL)}${words.length > LONGEST_LABEL ? "…" : ""}`;
}

/** The latest move comes first. With `none`, the label for that, no move need be chosen. */
export function moveChoice(session, moves, chosen, none) {
  const choice = select({ name: "seq", required: !none }, [
    ["", none ?? "Choose a move"],
    ...moves.map((move) => [move.seq, moveLabel(session, move)]).reverse(),
  ]);
  choice.value = chosen || "";
  return field("Go back to before", choice);
}

/** All that the reader can read of the play from that entry on. */
export function wouldBeUndone(session, seq) {
  const steps = stepsAfter(session, seq - 1).filter((step) => step.play);
  const line = ({ text, quote }) => h("p", {}, text, quote && h("q", {}, quote));
  const item = (step) =>
    h("li", {}, h("span.entry", {}, step.seq), h("div", {}, step.lines.map(line)));
  if (!steps.length) return quiet("This would undo only orders that your log does not show.");
  return [
    h("p", {}, h("strong", {}, `This would undo ${counted(steps.length, "step")}:`)),
    h("ol.undoing", { tabindex: 0, "aria-label": "What would be undone" }, steps.map(item)),
    quiet("Sealed orders since then go too. Dice are rolled anew, and what was seen stays known."),
  ];
}

/** Shows what would be undone, as the game goes on too, and calls `send` if that is confirmed.
 * `from` is the entry of a move, or a `moveChoice`. */
export function confirmUndoing(session, { title, verb, from, send }) {
  const choice = from.control;
  const seq = () => Number(choice?.value ?? from);
  const undone = h("div");
  const draw = () => fill(undone, seq() > 0 && wouldBeUndone(session, seq()));
  const confirmed = () => send(seq()).then(() => box.close());
  const box = dialog(title, form(confirmed, choice && from, undone, h("div.row", {}, submit(verb))));
  choice?.addEventListener("change", draw);
  session.on("game", draw);
  box.addEventListener("close", () => session.removeEventListener("game", draw));
  draw();
}
