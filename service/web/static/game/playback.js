// Plays the game on the map, one step after another.

import { pause } from "../api.js";
import { stepsAfter } from "./seen.js";

/** Milliseconds for a step, and more for each letter of it and for a combat. */
const [LEAST, A_LETTER, A_COMBAT, MOST] = [500, 6, 900, 3500];

function dwell({ lines }) {
  const letters = lines.reduce((sum, line) => sum + line.text.length, 0);
  return Math.min(MOST, LEAST + letters * A_LETTER + A_COMBAT * lines.some((line) => line.combat));
}

export class Playback {
  /** How many times faster than a reader's pace. */
  speed = 1;
  #run = null;

  constructor(session) {
    this.session = session;
  }

  get playing() {
    return Boolean(this.#run);
  }

  /** From the position after that entry to the present, or until the reader looks elsewhere. */
  async play(after) {
    const { session } = this;
    const run = (this.#run = {});
    session.announce("playback");
    let step = session.steps.findLast((each) => each.through <= after) ?? session.steps[0];
    for (let first = true; step; first = false) {
      const shown = session.view(step.through);
      const { at } = session;
      await shown;
      if (at) await pause((first ? LEAST : dwell(step)) / this.speed);
      if (this.#run !== run) return;
      if (!at || session.at !== at || session.problem) break;
      step = stepsAfter(session, at)[0] ?? session.steps.at(-1);
    }
    this.pause();
  }

  pause() {
    this.#run = null;
    this.session.announce("playback");
  }
}
