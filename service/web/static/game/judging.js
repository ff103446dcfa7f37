// Disputes, rulings and the audit.

import { download, get, runJob } from "../api.js";
import { cannotSign, fingerprint } from "../crypto.js";
import {
  button,
  eventually,
  field,
  fill,
  fold,
  form,
  h,
  list,
  quiet,
  select,
  submit,
} from "../dom.js";
import { draft } from "../drafts.js";
import { keyPrint } from "../key-controls.js";
import { presentKey } from "../keys.js";
import { capital, sideName, spaced, span, unsettled, when } from "../words.js";

const VERDICTS = {
  sound: "Sound: every check has passed.",
  unsound: "Unsound: the record has a fault.",
  unconfirmed: "No fault was found, but not all could be checked.",
};
const RULINGS = {
  dismiss: ["Dismiss the dispute"],
  rewind: ["Rewind to before an entry", "seq"],
  correct: ["Correct the position", "subject", "setting", "value"],
  award: ["Award the game", "winner"],
  resume: ["Resume an ended game", "seq"],
  "replace-player": ["Replace a player", "side", "player"],
  "appoint-judge": ["Appoint a judge", "player"],
  "replace-key": ["Replace a lost key", "player"],
  "set-witness": ["Change the witness", "witness"],
};
const quoted = JSON.stringify;
/** These go as text, so that the service spells the name and fills in the key before signing. */
const TYPED = {
  "replace-player": ({ side, player }) => `${quoted(side)} with ${quoted(player.trim())}`,
  "appoint-judge": ({ player }) => quoted(player.trim()),
  "replace-key": ({ player, key }) => quoted(player.trim()) + (key ? ` key ${key}` : ""),
  "set-witness": ({ witness }) => witness,
};

function verdictOf({ verdict, checks, findings, remarks }) {
  const made = Object.entries(checks).filter(([, outcome]) => outcome !== "skipped");
  return h(
    `div.verdict.${verdict}`,
    {},
    h("strong", {}, VERDICTS[verdict]),
    quiet(made.map(([name, outcome]) => `${capital(name)}: ${outcome}`).join(" · ")),
    h(
      "ul",
      {},
      [...findings, ...remarks]
        .slice(0, 20)
        .map(({ seq, message }) => h("li", {}, seq && `Entry ${seq}: `, message)),
    ),
  );
}

/** It follows the moment in view, unless the player has typed another. */
function entryInView(session, required = true) {
  const input = h("input", { name: "seq", type: "number", min: 1, required });
  const follow = () =>
    (input.defaultValue = required || session.at ? (session.step?.seq ?? "") : "");
  session.on("game moment", follow);
  follow();
  return field("Entry", input);
}

async function witnessChoice() {
  const { witnesses } = await get("/v1/witnesses");
  return field("New witness", select({ name: "witness" }, [...witnesses, ["none", "None"]]));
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

function rulingForm(session) {
  const sides = Object.keys(session.game.seats).map((side) => [
    side,
    (unsettled(session.game) && session.game.seats[side]) || capital(sideName(session.title, side)),
  ]);
  const input = (name, type) => {
    if (name === "seq") return entryInView(session, type === "rewind");
    if (name === "witness") return eventually(witnessChoice());
    if (name === "winner") return field("To", select({ name }, [...sides, ["", "Nobody: a draw"]]));
    return field(
      spaced(name),
      name === "side" ? select({ name }, sides) : h("input", { name, required: true }),
    );
  };
  const particulars = h("div");
  const kinds = Object.entries(RULINGS)
    .filter(([type]) => type !== "set-witness" || session.checker.history.created?.witness)
    .map(([type, [label]]) => [type, label]);
  const onchange = () =>
    fill(
      particulars,
      RULINGS[kind.value].slice(1).map((name) => input(name, kind.value)),
    );
  const kind = select({ name: "type", onchange }, kinds);
  const reasons = draft(session, "reasons", { rows: 2 });
  const rule = async ({ seq, ...values }) => {
    const { type } = values;
    if (type === "replace-key") values.key = await confirmNewKey(session, values.player);
    const given = Object.entries({ ...values, seq: Number(seq) }).filter(([, value]) => value);
    await session.send(
      type in TYPED
        ? { orders: `${type} ${TYPED[type](values)} because ${quoted(values.reasons)}` }
        : { commands: [Object.fromEntries(given)] },
    );
    reasons.set("");
  };
  const judged = session.game.judge;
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

function pleas(session) {
  const [claim, reply] = ["claim", "reply"].map((name) => draft(session, name, { rows: 2 }));
  const raise = form(
    ({ seq }) =>
      session
        .command({ type: "dispute", seq: Number(seq), text: claim.value })
        .then(() => claim.set("")),
    entryInView(session),
    field("What is wrong with it?", claim),
    submit("Raise a dispute", "plain"),
  );
  const withdraw = button("Withdraw the dispute", () =>
    session.command({ type: "withdraw-dispute" }),
  );
  const answer = form(
    () => session.command({ type: "answer-dispute", text: reply.value }).then(() => reply.set("")),
    field("Your statement", reply),
    h("div.row", {}, submit("Answer"), withdraw),
  );
  session.on("game", () => {
    const { dispute } = session.game;
    [raise.hidden, answer.hidden, withdraw.hidden] = [
      Boolean(dispute),
      !dispute,
      dispute?.side !== session.side,
    ];
  });
  return [raise, answer];
}

async function papers(session) {
  const found = await get(`${session.path}/dispute`);
  const { dispute, statements, audit, time, authorship, trust } = found;
  const disputed = session.steps.findLast((step) => step.seq <= dispute.against);
  const print = async (control) =>
    download(
      (await runJob(control, `${session.path}/reports`, { dispute: 0 })).url,
      `${session.id}-dispute.pdf`,
    );
  return [
    h("h3", {}, `Entry ${dispute.against} is in dispute`),
    authorship && h("p", {}, authorship),
    statements.map(({ player, at, text }) => [
      quiet(`${player}, ${when(at)}:`),
      h("blockquote", {}, text),
    ]),
    quiet(
      `Time used: ${Object.entries(time)
        .map(([side, { used }]) => `${session.game.seats[side]}, ${span(used)}`)
        .join("; ")}.`,
    ),
    audit && verdictOf(audit),
    fold("What the host could have done", list(trust)),
    h(
      "div.row",
      {},
      button("Show that moment", () => session.view(disputed.through)),
      button("Dispute report (PDF)", print),
    ),
  ];
}

function motion(session) {
  const { reasons, type, ...fields } = session.game.motion;
  const agree = () => session.command({ ...session.game.motion, reasons: "Agreed." });
  const said = ([name, value]) => {
    if (name === "key") return [", key ", keyPrint(value)];
    if (name === "witness")
      return value && [`, to ${value.url} with the key `, keyPrint(value.key)];
    return `, ${name} ${value}`;
  };
  const unwitnessed = type === "set-witness" && !fields.witness && ", to none";
  const words = [RULINGS[type][0], Object.entries(fields).map(said), unwitnessed];
  return h(
    "div.notice",
    {},
    h("p", {}, "A ruling is proposed: ", words, "."),
    session.side && button("Agree to it", agree, "primary"),
  );
}

/** A judge who cannot sign cannot rule, so this one ruling is the players' to make. */
function judgesKey(session) {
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

export function judging(session) {
  const { me, side, game } = session;
  const [open, audited] = [h("div"), h("div", { role: "status" })];
  const audit = async (control) =>
    fill(audited, verdictOf(await runJob(control, `${session.path}/audits`)));
  const panel = fold(
    "Disputes and audit",
    open,
    side && pleas(session),
    (game.judge ? game.judge === me : side) && rulingForm(session),
    side && game.keys[game.judge] && judgesKey(session),
    me
      ? h("div.row", {}, button("Audit the record", audit))
      : quiet("Sign in to see a dispute's papers or to ask for an audit."),
    audited,
  );
  session.on("game", () => {
    const { dispute, motion: moved } = session.game;
    fill(open, dispute && me && eventually(papers(session)), moved && motion(session));
    panel.open ||= Boolean(dispute || moved);
  });
  return panel;
}
