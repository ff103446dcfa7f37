// Above the map: where the game is and its score, and under them the news and the details.

import { get } from "../api.js";
import { button, fill, h } from "../dom.js";
import { news, newsSteps } from "./news.js";
import { headline, score } from "./score.js";

export function situation(session) {
  const { seen, playback, title } = session;
  const [caption, points, ahead] = [h("span.caption"), h("strong"), h("span.quiet")];
  const [heading, parts] = [h("div.row.heading"), h("div.parts", { tabindex: 0 })];
  const details = h("div.details", { id: "situation", hidden: true }, heading, parts);
  const toggle = button("", () => unfold(details.hidden));
  const rest = h("details.part", { open: true });
  /** The figures as the news began, and the entry that they are of. */
  let before = {};

  function unfold(open) {
    details.hidden = !open;
    toggle.ariaExpanded = open;
  }

  function putAway() {
    seen.moveTo(session.game.seq);
    unfold(false);
    rest.open = true;
    draw();
    toggle.focus();
  }

  function play() {
    unfold(false);
    toggle.focus();
    playback.play(seen.since);
  }

  async function fetchBefore(since) {
    before = { since };
    const { figures } = await get(`${session.path}/scene?at=${Math.max(since, 1)}`);
    if (before.since !== since) return;
    before.figures = figures;
    draw();
  }

  function draw() {
    const { scene } = session;
    const steps = newsSteps(session);
    const found = steps.length ? news(session, steps) : null;
    // Without them, the score only lacks its changes.
    if (found && title.map && before.since !== seen.since) fetchBefore(seen.since).catch(() => {});
    const earlier = found && !session.at ? before.figures : undefined;
    fill(caption, `${scene.stage} · `, h("a", { href: `?at=${scene.seq}` }, `entry ${scene.seq}`));
    fill(points, headline(session, earlier));
    fill(ahead, (session.at || !session.game.result) && scene.ahead);
    fill(toggle, found ? `News (${steps.length})` : "Details");
    toggle.classList.toggle("primary", Boolean(found));
    fill(
      heading,
      found && [
        h("h2", {}, "Since you last looked"),
        h("span", {}, found.summary),
        title.map && button("Play it on the map", play, "primary"),
        button("Mark as read", putAway),
      ],
    );
    const [breakdown, standing] = score(session, earlier);
    fill(rest, h("summary", {}, "How it stands"), standing);
    fill(parts, h("div", {}, found?.lossesAndGround, breakdown, found?.events, rest));
  }

  /** It opens by itself for someone who comes back, and never under the hand of one who plays. */
  let hadNews = false;
  let away = true;
  session.on("scene", () => {
    const hasNews = newsSteps(session).length > 0;
    if (hasNews && away && !session.at) unfold(true);
    if (hadNews && !hasNews) unfold(false);
    // The news and the map need the room.
    if (hadNews !== hasNews) rest.open = !hasNews;
    [hadNews, away] = [hasNews, document.hidden];
    draw();
  });
  document.addEventListener("visibilitychange", () => (away ||= document.hidden));
  toggle.setAttribute("aria-controls", details.id);
  unfold(false);
  const strip = h("div.strip", {}, h("div", {}, h("div.words", {}, caption, points), ahead), toggle);
  return h("section.situation", { "aria-label": "The situation" }, strip, details);
}
