// Disputes and the audit.

import { download, get, runJob } from "../api.js";
import { button, eventually, field, fill, fold, form, h, list, quiet, submit } from "../dom.js";
import { draft } from "../drafts.js";
import { capital, span, when } from "../words.js";
import { judgesKey, rulingForm } from "./rulings.js";

const PANEL = "disputes";
const VERDICTS = {
  sound: "Sound: every check has passed.",
  unsound: "Unsound: the record has a fault.",
  unconfirmed: "No fault was found, but not all could be checked.",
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

const stepAt = ({ steps }, seq) => steps.findLast((step) => step.seq <= seq);

/** What the log says of an entry, or of the step that it is part of. */
function toldOf(session, seq) {
  const { through, lines } = stepAt(session, seq) ?? {};
  if (!(seq <= through)) return "";
  return (lines.find((line) => line.seq === seq) ?? lines[0]).text;
}

/** It follows the moment in view, unless the player has typed another. */
function entryInView(session) {
  const input = h("input", { name: "seq", type: "number", min: 1, required: true, oninput: tell });
  const told = quiet();
  function tell() {
    fill(told, toldOf(session, Number(input.value)));
  }
  session.on("game moment", () => {
    Object.assign(input, { defaultValue: session.step?.seq ?? "", max: session.game.seq });
    tell();
  });
  return [field("Entry", input), told];
}

function pleas(session) {
  const [claim, reply] = ["claim", "reply"].map((name) =>
    draft(session, name, { rows: 2, maxlength: 10000 }),
  );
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
  const print = async (control) =>
    download(
      (await runJob(control, `${session.path}/reports`, { dispute: 0 })).url,
      `${session.id}-dispute.pdf`,
    );
  return [
    h("h3", {}, `Entry ${dispute.against} is in dispute`),
    h("p", {}, toldOf(session, dispute.against)),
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
      button("Show that moment", () => session.view(stepAt(session, dispute.against).through)),
      button("Dispute report (PDF)", print),
    ),
  ];
}

/** The open dispute, if there is one, and the way to its papers. */
export function openDispute({ game, side, me }) {
  const { dispute, seats, judge } = game;
  if (!dispute) return null;
  const [label, box] =
    me && me === judge
      ? ["Rule on the dispute", "[name=type]"]
      : dispute.waiting_for.includes(side)
        ? ["Answer the dispute", "[name=reply]"]
        : ["See the dispute", "summary"];
  function show() {
    const panel = document.getElementById(PANEL);
    panel.open = true;
    panel.querySelector(box).focus({ preventScroll: true });
    panel.scrollIntoView();
  }
  const raiser = dispute.side === side ? "You dispute" : `${seats[dispute.side]} disputes`;
  return h(
    "div.notice",
    {},
    h("p", {}, `${raiser} entry ${dispute.against}.`),
    h("div.row", {}, button(label, show)),
  );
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
  panel.id = PANEL;
  session.on("game", () => {
    const { dispute } = session.game;
    fill(open, dispute && me && eventually(papers(session)));
    panel.open ||= Boolean(dispute);
  });
  return panel;
}
