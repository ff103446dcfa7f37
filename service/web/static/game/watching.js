// Waits for the game to go on.

import { get } from "../api.js";

const WAIT_SECONDS = 50;
/** Between two looks, so that a run of moves is fetched together. */
const BETWEEN = 250;
const AFTER_A_FAULT = 2000;
/** A browser has few connections to a site, so a tab that is out of sight holds none. */
const WHILE_HIDDEN = 60_000;
const WAKING = ["visibilitychange", "online", "offline"];

const rest = (milliseconds, signal) =>
  new Promise((done) => {
    AbortSignal.any([signal, AbortSignal.timeout(milliseconds)]).onabort = done;
    if (signal.aborted) done();
  });

/** Whether the log has grown, or no longer ends as it did. */
async function hasChanged({ path, game, checker }) {
  const { seq, entries } = await get(`${path}/events?after=${game.seq - 1}&limit=1`);
  return seq !== game.seq || (!checker.stop && entries[0]?.hash !== checker.history.hashes[seq]);
}

/** Every wait is cut short when the reader comes back to the tab, or the network comes or goes. */
export async function watch(session) {
  let waiting;
  for (const kind of WAKING) addEventListener(kind, () => waiting.abort());
  for (;;) {
    const { signal } = (waiting = new AbortController());
    try {
      if (await hasChanged(session)) await session.refresh();
      else await session.seen.update();
      if (session.problem?.status === 0 || session.problem?.status >= 500) session.trouble(null);
      await rest(document.hidden ? WHILE_HIDDEN : BETWEEN, signal);
      const query = `after=${session.game.seq}&limit=1&wait=${WAIT_SECONDS}`;
      // Should it be refused, the next look says why, or serves in its place.
      if (!document.hidden)
        await get(`${session.path}/events?${query}`, signal).catch(() => rest(AFTER_A_FAULT, signal));
    } catch (error) {
      session.trouble(error);
      await rest(AFTER_A_FAULT, signal);
    }
  }
}
