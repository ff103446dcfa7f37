// A part of a game's page that shows one thing about the game.

import { h, refill } from "../dom.js";

/** Drawn again only when `read` gives something else, so that a tick or a typed word outlasts
 * whatever else happens in the game. */
export function following(session, read, draw) {
  const place = h("div");
  let drawn = null;
  function update() {
    const subject = read(session.game);
    const text = JSON.stringify(subject);
    if (text !== drawn) refill(place, draw(subject));
    drawn = text;
  }
  session.on("game", update);
  update();
  return place;
}
