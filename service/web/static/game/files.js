// Downloads, and the player's aid.

import { download, pause, runJob, save, text } from "../api.js";
import { button, dialog, eventually, fold, h, quiet } from "../dom.js";

export function receiptButton(receipt, label) {
  const name = `${receipt.game}-${receipt.seq}.receipt.json`;
  return button(label, () => save(new Blob([JSON.stringify(receipt)]), name));
}

export function downloads(session) {
  const { id, path } = session;
  async function report(control) {
    if (!session.me) return whenPrinted();
    try {
      if (session.game.result) return await download(`${path}/report.pdf`, `${id}.pdf`);
    } catch (error) {
      if (error.code !== "no-report") throw error;
    }
    await download((await runJob(control, `${path}/reports`)).url, `${id}.pdf`);
  }
  async function publicReport(control) {
    const { url } = await runJob(control, `${path}/reports`, { public: true });
    await download(url, `${id}-public.pdf`);
  }
  /** With no account, asking for it has it printed. */
  async function whenPrinted(tries = 30) {
    try {
      await download(`${path}/report.pdf`, `${id}.pdf`);
    } catch (error) {
      if (error.code !== "no-report" || !tries) throw error;
      await pause(1000);
      await whenPrinted(tries - 1);
    }
  }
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
      button("Report (PDF)", report),
      session.me && !session.game.result && button("Public edition", publicReport),
      button("Record", () => download(`${path}/record`, `${id}.hexlog.jsonl`)),
      session.side && button("My last receipt", receipt),
      session.checker.kept
        .read()
        .lost.map((each) => receiptButton(each, `Receipt ${each.seq}, from before a restore`)),
    ),
    quiet(
      "Check any file with hexlog verify. While the game runs, all but the public edition hold your secrets.",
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
