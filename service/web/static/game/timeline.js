// Step through the game by command, phase or turn, or let it play.

import { button, fill, h, select } from "../dom.js";
import { explain } from "./explanation.js";
import { recentAfter } from "./trails.js";

const BEGINS = { phase: ["phase", "turn"], turn: ["turn"] };

const SPEEDS = [1, 2, 4];

/** From the moment in view; in the present, the latest moves again. */
function playButtons(session) {
  const { playback } = session;
  const play = button("Play", () => {
    playback.playing ? playback.pause() : playback.play(session.at ?? recentAfter(session));
  });
  const speed = button("1×", () => {
    playback.speed = SPEEDS[(SPEEDS.indexOf(playback.speed) + 1) % SPEEDS.length];
    fill(speed, `${playback.speed}×`);
  });
  speed.title = "The speed of play";
  session.on("playback", () => fill(play, playback.playing ? "Pause" : "Play"));
  return [play, speed];
}

export function timeline(session) {
  const grain = select(
    { "aria-label": "Step by" },
    ["command", "phase", "turn"].map((each) => [each, `By ${each}`]),
  );
  const slider = h("input", { type: "range", min: 0, "aria-label": "The moment in view" });
  let stops = [];

  const position = () =>
    Math.max(
      stops.findLastIndex((stop) => stop <= (session.at ?? Infinity)),
      0,
    );

  function measure() {
    const roles = BEGINS[grain.value];
    const begins = (step) =>
      step.lines.some((line) => roles.includes(line.role) && !line.undone);
    const last = session.steps.length - 1;
    stops = session.steps
      .filter((step, n) => !roles || n === 0 || n === last || begins(step))
      .map((step) => step.through);
    Object.assign(slider, { max: stops.length - 1 }).value = position();
  }

  function step(by) {
    const here = session.at ?? stops.at(-1);
    const next = by > 0 ? stops.find((stop) => stop > here) : stops.findLast((stop) => stop < here);
    if (next) session.view(next);
  }

  slider.addEventListener("input", () => session.view(stops[slider.value]));
  grain.addEventListener("change", measure);
  session.on("game", measure);
  session.on("moment", () => (slider.value = position()));
  session.on("scene", () => {
    slider.ariaValueText = `${session.scene.stage}, entry ${session.scene.seq}`;
  });
  document.addEventListener("keydown", (event) => {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (
      !by ||
      event.altKey ||
      event.metaKey ||
      event.target.closest("input, textarea, select, dialog")
    )
      return;
    event.preventDefault();
    step(by);
  });

  const arrow = (label, name, by) =>
    Object.assign(
      button(label, () => step(by)),
      { ariaLabel: name },
    );
  return h(
    "nav.timeline",
    { "aria-label": "Replay" },
    h("div.row.tight.steps", {}, arrow("←", "Step back", -1), slider, arrow("→", "Step on", 1)),
    h(
      "div.row.tight",
      {},
      session.title.map && playButtons(session),
      grain,
      button("Explain", () => explain(session, session.step.seq), "link"),
    ),
  );
}
