// What the page says about keys, the witness, and a log that fails its checks.

import { request, save } from "../api.js";
import { cannotSign } from "../crypto.js";
import { button, fill, fold, h, list, quiet } from "../dom.js";
import { keyLoader, keyPrint, newKeyButton } from "../key-controls.js";
import { presentKey, seedOf } from "../keys.js";
import { counted } from "../words.js";
import { receiptButton } from "./files.js";
import { trustIn, witnessLine } from "./joining.js";
import { lacksKey } from "./sender.js";

const MOST_LISTED = 10;
const STRANGERS = {
  unsigned: ["problem", "In your name, unsigned, and not sent from this browser:"],
  refused: ["problem", "Signed here, and played though the service answered that it was not:"],
  altered: ["problem", "Logged otherwise than you signed it. An audit says if the rules did that:"],
  elsewhere: ["notice", "Signed with your key, but not sent from this browser:"],
  seed: ["notice", "Your seat was taken with a seed that this browser did not send:"],
};

function stopped(session, { words, accept }) {
  const { id, path, checker } = session;
  // Fetched at once, before the service can tell yet another story.
  const fetched = () => request("GET", `${path}/record`).then((response) => response.blob());
  const record = fetched().catch(() => null);
  const saveRecord = async () => save((await record) ?? (await fetched()), `${id}.hexlog.jsonl`);
  const playOn = async () => (await accept(), session.refresh());
  return h(
    "div.problem",
    { role: "alert" },
    h("p", {}, h("strong", {}, "Stop. "), words),
    h(
      "p",
      {},
      accept
        ? "This page sends nothing until you accept that. To object, show the judge the evidence."
        : "This page sends no more orders. Save the evidence, and show it to the judge.",
    ),
    h(
      "div.row",
      {},
      button("Save the record", saveRecord),
      checker.kept.read().receipts.map((each) => receiptButton(each, `Save receipt ${each.seq}`)),
      accept && button("Accept and play on", playOn),
    ),
  );
}

function strangers(session, found) {
  const line = ({ seq }) => {
    const step = session.steps.findLast((each) => each.seq <= seq);
    const words = step?.lines.map(({ text, quote }) => (quote ? `${text} ${quote}` : text));
    return [h("a", { href: `?at=${seq}` }, `Entry ${seq}`), ` ${words?.[0]?.slice(0, 200) ?? ""}`];
  };
  const groups = Object.entries(STRANGERS).map(([kind, [style, heading]]) => {
    const these = found.filter((each) => each.kind === kind);
    const earlier = these.slice(0, -MOST_LISTED).map(({ seq }) => seq);
    return (
      these.length > 0 &&
      h(
        `div.${style}`,
        {},
        h("p", {}, heading),
        list(these.slice(-MOST_LISTED).map(line)),
        earlier.length > 0 && fold(`${earlier.length} earlier`, `Entries ${earlier.join(", ")}.`),
      )
    );
  });
  const seen = () => (session.checker.review(), session.announce("checked"));
  return [
    groups,
    quiet("If that was not you on another device, raise a dispute."),
    h("div.row", {}, button("I have seen this", seen)),
  ];
}

function missingKey(session, key) {
  const { me, checker } = session;
  if (checker.kept.read().mayGoUnsigned)
    return quiet(lacksKey(), " Your orders from here go unsigned.");
  const goUnsigned = () => {
    checker.kept.change((kept) => (kept.mayGoUnsigned = true));
    session.announce("checked");
  };
  return h(
    "div.notice",
    {},
    h("p", {}, lacksKey()),
    !cannotSign && [
      keyLoader(me, key),
      quiet("If the key is lost, have a ruling replace it, under Disputes and audit."),
    ],
    h(
      "div.row",
      {},
      !cannotSign && !presentKey(me) && newKeyButton(me),
      !checker.history.created.signed && button("Send my orders unsigned", goUnsigned),
    ),
  );
}

/** Each part is drawn again only when its subject changes, so that a form in it lasts. */
function part(session, subjectOf, draw) {
  const place = h("div");
  let drawn;
  session.on("checked", () => {
    const subject = subjectOf();
    const text = JSON.stringify(subject);
    if (text !== drawn) fill(place, subject && draw(subject));
    drawn = text;
  });
  return place;
}

export function alarms(session) {
  const { me, checker } = session;
  const ownKey = () => !checker.stop && checker.history.keys.get(me);
  return h(
    "section.alarms",
    { "aria-label": "Warnings" },
    part(
      session,
      () => checker.stop,
      (stop) => stopped(session, stop),
    ),
    part(
      session,
      () => (checker.stop ? [] : checker.strangers()),
      (found) => found.length > 0 && strangers(session, found),
    ),
    part(
      session,
      () => ownKey() && !seedOf(me, ownKey()) && [ownKey(), checker.kept.read().mayGoUnsigned],
      ([key]) => missingKey(session, key),
    ),
  );
}

function playerLine({ keys, acts }, player) {
  const orders = acts.filter(({ by, join }) => by === player && !join);
  const signed = orders.filter((order) => order.signed).length;
  return [
    `${player}: `,
    keys.has(player) ? keyPrint(keys.get(player)) : "no key",
    h("span.quiet", {}, ` · ${signed} of ${counted(orders.length, "readable order")} signed`),
  ];
}

export function keysAndWitness(session) {
  const { me, checker } = session;
  const content = h("div");
  session.on("checked", () => {
    const { history } = checker;
    const { seats, judge, result } = session.game;
    const players = [...Object.values(seats), judge].filter(Boolean);
    const [own, present] = [history.keys.get(me), presentKey(me)];
    const seated = me === judge || history.acts.some(({ by }) => by === me);
    const mayChange = seated && !result && present && own !== present && (!own || seedOf(me, own));
    const change = () => session.command({ type: "new-key", key: present });
    fill(
      content,
      trustIn(session.game),
      list(players.map((player) => playerLine(history, player))),
      quiet(history.witness ? witnessLine(history.witness) : "The dice have no witness."),
      quiet(
        cannotSign
          ? `${cannotSign} Nor can it check hashes or signatures.`
          : "The log cannot show whose keys these are: compare fingerprints by another way.",
      ),
      mayChange && h("div.row", {}, button("Sign with my present key", change)),
    );
  });
  return fold("Keys and witness", content);
}
