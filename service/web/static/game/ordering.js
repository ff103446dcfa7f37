// From a click to a command. Whatever rolls, or cannot be taken back, is confirmed first.

import { Problem } from "../api.js";
import { dialog, field, fill, form, h, loading, problem, quiet, select, submit } from "../dom.js";
import { capital, spaced } from "../words.js";
import { forecast } from "./forecast.js";

/** The fields that the player may vary. A list aimed at a hex already has all that can take part. */
function variables({ command, hex, choices, lists }) {
  const aimed = Object.entries(command).filter(
    ([, value]) => hex && Array.isArray(value) && value.length > 1,
  );
  const free = Object.entries(choices).filter(
    ([name, values]) => values.length && !(hex && name in command),
  );
  return [
    ...aimed.map(([name, values]) => ({ name, values, several: true })),
    ...free.map(([name, values]) => ({ name, values, several: lists.includes(name) })),
  ];
}

/** Items are kept in the order in which they were ticked, since a list may be a ranking. */
function control(command, { name, values, several }, changed) {
  if (several) {
    const box = (value) => {
      const onchange = ({ target }) => {
        const others = (command[name] ?? []).filter((each) => each !== value);
        command[name] = target.checked ? [...others, value] : others;
        changed();
      };
      return h(
        "label.check",
        {},
        h("input", { type: "checkbox", checked: command[name]?.includes(value), onchange }),
        value,
      );
    };
    return h("fieldset", {}, h("legend", {}, spaced(name)), values.map(box));
  }
  const options = values.map((value, n) => [
    n,
    { true: "yes", false: "no" }[value] ?? String(value),
  ]);
  const given = command[name] ?? (values.includes(false) ? false : undefined);
  const menu = select({}, given === undefined ? [["", "not given"], ...options] : options);
  menu.value = given === undefined ? "" : values.indexOf(given);
  menu.addEventListener("change", () => {
    command[name] = values[menu.value];
    changed();
  });
  return field(spaced(name), menu);
}

function confirmOrder(session, offers) {
  const after = session.actions.seq;
  const [controls, outlook] = [h("div.variables"), h("div", { "aria-live": "polite" })];
  const go = submit("Confirm");
  let command;
  let asked = 0;

  async function look() {
    const turn = ++asked;
    go.disabled = true;
    if (!outlook.children.length) fill(outlook, loading());
    const preview = await session.preview({ commands: [command] }, after).catch((error) => error);
    if (turn !== asked) return;
    if (preview instanceof Error) return fill(outlook, problem(preview));
    const final =
      !preview.accepted &&
      quiet(
        `“${preview.unplayed.trim()}” cannot be taken back alone: it rolls, reveals something or hands over.`,
      );
    fill(outlook, preview.forecast && forecast(preview.forecast), final);
    go.disabled = false;
    if (turn === 1) go.focus();
  }

  function varied() {
    fill(box.querySelector("h2"), `${spaced(command.type)}, as set below`);
    look();
  }

  function choose(offer) {
    command = structuredClone(offer.command);
    fill(
      controls,
      variables(offer).map((each) => control(command, each, varied)),
    );
    look();
  }

  const radio = (offer, n) =>
    h(
      "label.check",
      {},
      h("input", { type: "radio", name: "offer", checked: n === 0, onchange: () => choose(offer) }),
      capital(offer.order),
    );
  const sent = async () => {
    const { refused } = await session.send({ commands: [command] }, after);
    if (refused) throw new Problem(refused);
    box.close();
  };
  const several = offers.length > 1;
  const box = dialog(
    several ? "Which order?" : capital(offers[0].order),
    form(sent, several && h("fieldset.offers", {}, offers.map(radio)), controls, outlook, go),
  );
  choose(offers[0]);
}

export async function giveOrder(session, offers) {
  if (session.ordering) return;
  session.ordering = true;
  try {
    const body = { commands: [offers[0].command] };
    const plain = offers.length === 1 && !variables(offers[0]).length;
    const preview = plain && (await session.preview(body));
    if (preview.accepted && !preview.forecast) await session.send(body);
    else confirmOrder(session, offers);
  } finally {
    session.ordering = false;
  }
}
