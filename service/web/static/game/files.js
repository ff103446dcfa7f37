// Downloads, and the player's aid.

import { download, pause, request, runJob, save, text } from "../api.js";
import { button, dialog, eventually, fill, fold, h, quiet } from "../dom.js";

const MOST_TRIES = 90;

export function receiptButton(receipt, label) {
  const name = `${receipt.game}-${receipt.seq}.receipt.json`;
  return button(label, () => save(new Blob([JSON.stringify(receipt)]), name));
}

async function reportIfMade(path) {
  try {
    return await request("GET", `${path}/report.pdf`);
  } catch (error) {
    if (error.code !== "no-report") throw error;
    return null;
  }
}

/** With no account, asking for a report has it printed. */
async function whenPrinted(path) {
  for (let n = 0; n < MOST_TRIES; n++) {
    const report = await reportIfMade(path);
    if (report) return report;
    await pause(1000);
  }
  return request("GET", `${path}/report.pdf`);
}

/** What a report that ends at entry `last` leaves out of a game, if anything. */
function caveat({ result, seq }, last) {
  if (result) return "";
  const interim = `This is an interim report: the game is still on. It goes up to entry ${last}`;
  return last < seq
    ? `${interim} of ${seq}, since a newer one cannot be printed yet. Sign in to have one now.`
    : `${interim}.`;
}

function reportButtons(session, said) {
  const { id, path, me } = session;
  const made = async (control, edition) =>
    request("GET", (await runJob(control, `${path}/reports`, edition)).url);
  const usual = async (control) =>
    me ? (session.game.result && (await reportIfMade(path))) || made(control) : whenPrinted(path);
  const saving = (fetched, name) => async (control) => {
    const { game } = session;
    fill(said, "The report is being printed…");
    const report = await fetched(control).finally(() => fill(said));
    save(await report.blob(), name);
    fill(said, caveat(game, Number(report.headers.get("X-Last-Entry"))));
  };
  const open = (control) => made(control, { public: true });
  return [
    button("Report (PDF)", saving(usual, `${id}.pdf`)),
    me && !session.game.result && button("Public edition", saving(open, `${id}-public.pdf`)),
  ];
}

export function downloads(session) {
  const { id, path } = session;
  const said = h("p", { role: "status" });
  function receipt() {
    const kept = session.checker.kept.read().receipts.at(-1);
    if (!kept)
      throw new Error("This browser has sent nothing in this game, so it holds no receipt.");
    save(new Blob([JSON.stringify(kept)]), `${id}.receipt.json`);
  }
  return fold(
    "Downloads",
    h(
      "div.row",
      {},
      reportButtons(session, said),
      button("Record", () => download(`${path}/record`, `${id}.hexlog.jsonl`)),
      session.side && button("My last receipt", receipt),
      session.checker.kept
        .read()
        .lost.map((each) => receiptButton(each, `Receipt ${each.seq}, from before a restore`)),
    ),
    said,
    quiet(
      "The hexlog program can check any of these files. ",
      session.side && "While the game runs, all but the public edition hold your secrets.",
    ),
  );
}

export function aidButton(title) {
  const content = async () => {
    // The service's own docs, in which nobody else has a word.
    const { body } = new DOMParser().parseFromString(
      await text(`/v1/titles/${title.id}/aid`),
      "text/html",
    );
    for (const grid of body.querySelectorAll("table"))
      grid.replaceWith(h("div.scroll", { tabindex: 0 }, grid.cloneNode(true)));
    return [...body.childNodes];
  };
  return button("Player's aid", () =>
    dialog("Player's aid", eventually(content())).classList.add("aid"),
  );
}
