// What is wanted of the player now, and the controls for it. All of it comes from the actions route.

import { get } from "../api.js";
import { button, fill, form, h, quiet, select, submit } from "../dom.js";
import { capital } from "../words.js";
import { bidForm, isBid } from "./bidding.js";
import { giveOrder } from "./ordering.js";

const MOST_BUTTONS = 12;
const MOST_SUGGESTIONS = 300;

/** The bot plays for the player until another kind of decision is due. */
async function leaveToTheBot(session) {
  const decision = JSON.stringify(session.actions.decision);
  try {
    for (let n = 0; n < MOST_SUGGESTIONS; n++) {
      const { seq, command } = await get(`${session.path}/suggestion`);
      if ((await session.submit({ commands: [command] }, seq)).pending) break;
      if (JSON.stringify((await get(`${session.path}/actions`)).decision) !== decision) break;
    }
  } finally {
    await session.refresh();
  }
}

function menu(session, label, offers) {
  const choice = select(
    { "aria-label": label },
    offers.map((offer, n) => [n, capital(offer.order)]),
  );
  return form(
    () => giveOrder(session, [offers[choice.value]]),
    h("div.row.tight", {}, choice, submit("Order", "plain")),
  );
}

function orders(session) {
  const { offers, actions, unit } = session;
  const aimed = offers.filter((offer) => offer.hex);
  const plain = offers.filter((offer) => !offer.hex && !isBid(offer.command));
  const chip = (id) =>
    Object.assign(
      button(id, () => session.select(id === unit ? null : id), "chip"),
      { ariaPressed: id === unit },
    );
  const press = (offer) => button(capital(offer.order), () => giveOrder(session, [offer]));
  const named = session.scene.units.find((each) => each.id === unit);
  return [
    bidForm(session),
    actions.units.length > 0 &&
      h(
        "div.row.units",
        { role: "group", "aria-label": "Units with orders" },
        actions.units.map(chip),
      ),
    aimed.length > 0
      ? [
          quiet(`${named ? `${unit}, ${named.name}: c` : "C"}lick a marked hex, or choose here.`),
          menu(session, "Orders on the map", aimed),
        ]
      : !unit && actions.units.length > 0 && quiet("Click a unit to see what it can do."),
    plain.length > MOST_BUTTONS
      ? menu(session, "Other orders", plain)
      : h("div.row", { role: "group", "aria-label": "Orders" }, plain.map(press)),
    session.againstTheBot &&
      actions.decision &&
      h(
        "div.row",
        {},
        button("Let the bot do this for me", () => leaveToTheBot(session), "link"),
      ),
  ];
}

export function play(session) {
  const prompt = h("p.prompt", { role: "status" });
  const controls = h("div");
  const panel = h(
    "section.play",
    { "aria-label": "Play", tabindex: -1, "data-problems": true },
    prompt,
    controls,
  );
  let drawn;
  let decision;
  session.on("game", () => {
    const before = decision;
    decision = JSON.stringify(session.actions.decision);
    // On a phone the desk does not scroll by itself, so this leaves the map in sight.
    if (
      decision !== before &&
      session.actions.decision &&
      !panel.parentElement?.querySelector("textarea:focus")
    ) {
      panel.parentElement?.scrollTo(0, 0);
    }
  });
  session.on("selection", () => {
    const { at, actions, unit, scene } = session;
    const subject = JSON.stringify([
      at,
      unit,
      actions.prompt,
      actions.orders,
      actions.units,
      session.unitActions?.orders,
      session.game.status,
    ]);
    if (subject === drawn) return;
    drawn = subject;
    const focused = controls.contains(document.activeElement) && document.activeElement.textContent;
    panel.classList.toggle("due", !at && Boolean(actions.decision));
    fill(
      prompt,
      at
        ? `You are looking at the past, after entry ${at}.`
        : session.game.result
          ? scene.outcome
          : actions.prompt,
    );
    fill(
      controls,
      at ? button("Back to the present", () => session.view(Infinity), "primary") : orders(session),
    );
    // The keyboard stays where it was, though the controls are new.
    if (focused)
      (
        [...controls.querySelectorAll("button")].find((each) => each.textContent === focused) ??
        panel
      ).focus({ preventScroll: true });
  });
  return panel;
}
