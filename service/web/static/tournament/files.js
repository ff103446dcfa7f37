// The book, the archive and the other downloads.

import { download, pause, request, runJob, save } from "../api.js";
import { button, field, fill, h, quiet, section, select } from "../dom.js";

const MOST_TRIES = 120;

/** The file once it covers the log up to `seq`; or, if that cannot be had, the last one made. */
async function published(path, kind, seq) {
  for (let n = 0; n < MOST_TRIES; n++) {
    try {
      return await request("GET", `${path}?seq=${seq}`);
    } catch (error) {
      if (["too-many-books", "not-made"].includes(error.code)) break;
      if (error.code !== `no-${kind}`) throw error;
    }
    await pause(1000);
  }
  return request("GET", path);
}

export function filesCard(session) {
  const { id, path, isStaff, view } = session;
  const said = h("p", { role: "status" });
  const paper = select({ name: "paper" }, [
    ["a4", "A4"],
    ["letter", "US Letter"],
  ]);
  async function fetched(control, kind, suffix) {
    if (isStaff) await runJob(control, `${path}/${kind}s`, { paper: paper.value });
    return published(`${path}/${kind}${suffix}`, kind, session.view.seq);
  }
  const publication = (kind, suffix) => async (control) => {
    fill(said, `The ${kind} is being made…`);
    const file = await fetched(control, kind, suffix).finally(() => fill(said));
    const [, name] = file.headers.get("Content-Disposition").match(/filename="?([^";]+)/);
    save(await file.blob(), name);
    const outdated = file.headers.get("Hexlog-Outdated");
    if (outdated) fill(said, `This ${kind} is old: the event has gone on since. ${outdated}`);
    else if (!session.over) fill(said, `This ${kind} shows the event so far. It is not over.`);
  };
  const plain = (route, name) => () => download(`${path}/${route}`, name);
  const offered = isStaff || view.public;
  return section(
    "Downloads",
    h(
      "div.row",
      {},
      offered && [
        button("The book (PDF)", publication("book", ".pdf")),
        button("The archive (zip)", publication("archive", ".zip")),
      ],
      button("Standings (CSV)", plain("standings.csv", `${id}-standings.csv`)),
      button("Results (CSV)", plain("results.csv", `${id}-results.csv`)),
      button("The log", plain("record", `${id}.hexlog.jsonl`)),
    ),
    said,
    isStaff && h("div.paper", {}, field("Paper", paper)),
    !offered && quiet("The book and the archive of a private event are for its staff."),
  );
}
