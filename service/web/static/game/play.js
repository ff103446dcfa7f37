// What is wanted of the player now, and the controls for it. All of it comes from the actions route.

import { button, fill, form, h, quiet, select, submit } from "../dom.js";
import { bidForm, isBid } from "./bidding.js";
import { botHelp } from "./bot-help.js";
import { fillInOrder, giveOrder } from "./ordering.js";

/** Of one type of command: how many get a button each, among others and alone. */
const MOST_AMONG_OTHERS = 3;
const MOST_ALONE = 12;

/** Every unit that has an order, for those who do not click the map. */
function unitMenu(session) {
  const { actions, scene, unit } = session;
  const named = (id) => {
    const { name, hex } = scene.units.find((each) => each.id === id) ?? {};
    return [id, [id, name, hex && `in ${hex}`].filter(Boolean).join(", ")];
  };
  const choose = (id) => session.select(id).catch((error) => session.trouble(error));
  const menu = select(
    { "aria-label": "Units with orders", onchange: () => choose(menu.value || null) },
    [["", "Click a unit, or choose here"], ...actions.units.map(named)],
  );
  menu.value = unit ?? "";
  return [
    h("div.row.tight", {}, menu, unit && button("Deselect", () => choose(null))),
    unit && quiet(`${unit}: ${session.unitActions.factors}`),
  ];
}

function mapOrders(session, offers) {
  const aim = () =>
    session.dispatchEvent(new CustomEvent("aim", { detail: offers[menu.value].hex }));
  const menu = select(
    { "aria-label": "Orders on the map", onchange: aim },
    offers.map((offer, n) => [n, offer.label]),
  );
  const options = h("input", {
    type: "checkbox",
    checked: session.withOptions,
    onchange: () => (session.withOptions = options.checked),
  });
  return form(
    () => giveOrder(session, [offers[menu.value]]),
    quiet("Click a marked hex, or choose here."),
    h("div.row.tight", {}, menu, submit("Order", "plain")),
    h("label.check", {}, options, "Show me each order's options first"),
  );
}

/** The words that all the offers begin with. */
function heading(offers) {
  const [first, ...others] = offers.map(({ label }) => label.split(" "));
  const differs = first.findIndex((word, n) => others.some((other) => other[n] !== word));
  return `${first.slice(0, differs < 0 ? undefined : differs).join(" ")}…`;
}

function orderButtons(session, offers) {
  const types = [...Map.groupBy(offers, ({ command }) => command.type).values()];
  const most = types.length > 1 ? MOST_AMONG_OTHERS : MOST_ALONE;
  const forms = [...((session.unit && session.unitActions.forms) || []), ...session.actions.forms];
  const press = (label, some) => button(label, () => giveOrder(session, some));
  return h(
    "div.row",
    { role: "group", "aria-label": "Orders" },
    forms.map((each) => button(`${each.label}…`, () => fillInOrder(session, each))),
    types.map((some) =>
      some.length > most ? press(heading(some), some) : some.map((one) => press(one.label, [one])),
    ),
  );
}

function orders(session) {
  const { offers, actions } = session;
  const aimed = offers.filter((offer) => offer.hex);
  const plain = offers.filter((offer) => !offer.hex && !isBid(offer.command));
  return [
    bidForm(session),
    actions.units.length > 0 && unitMenu(session),
    aimed.length > 0 && mapOrders(session, aimed),
    orderButtons(session, plain),
    h("div.row", {}, botHelp(session)),
  ];
}

const nameOf = (control) => control.ariaLabel ?? control.textContent;

export function play(session) {
  const prompt = h("p.prompt", { role: "status" });
  const controls = h("div");
  // By the second click of a double one, another order's button may stand in the same place.
  const once = (event) => {
    if (event.detail < 2 || !event.target.closest("button")) return;
    event.preventDefault();
    event.stopPropagation();
  };
  controls.addEventListener("click", once, true);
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
      actions.forms,
      session.unitActions,
      session.game.status,
    ]);
    if (subject === drawn) return;
    drawn = subject;
    const focused = controls.contains(document.activeElement) && nameOf(document.activeElement);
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
        [...controls.querySelectorAll("button, select")].find((each) => nameOf(each) === focused) ??
        panel
      ).focus({ preventScroll: true });
  });
  return panel;
}
