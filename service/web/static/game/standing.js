// Standing orders: those in force, and a form for each kind that the title has.

import { get } from "../api.js";
import { button, fill, fold, form, h, problem, quiet, submit } from "../dom.js";
import { fillInOrder } from "./ordering.js";

function filedOrders(session, { seq, filed, labels }) {
  const without = (n) => ({ ...filed, orders: filed.orders.toSpliced(n, 1) });
  const item = (label, n) =>
    h(
      "li",
      {},
      h("span", {}, label),
      Object.assign(
        button("Remove", () => session.send({ commands: [without(n)] }, seq), "link"),
        { ariaLabel: `Remove: ${label}` },
      ),
    );
  return labels.length
    ? h("ol.filed", {}, labels.map(item))
    : quiet("You have none, so the game stops for each of your decisions.");
}

function gaps({ uncovered, warnings }) {
  return [
    uncovered.length > 0 &&
      quiet(`You will still be asked about: ${uncovered.map((gap) => gap.about).join("; ")}.`),
    warnings.map((warning) => h("p.notice", {}, warning)),
  ];
}

function kindsOfOrder(forms) {
  const option = (each) => h("option", { value: forms.indexOf(each) }, each.label);
  return [...Map.groupBy(forms, ({ group }) => group)].map(([label, some]) =>
    label ? h("optgroup", { label }, some.map(option)) : some.map(option),
  );
}

export function standingOrders(session) {
  const now = h("div", { tabindex: -1 });
  const kind = h("select", { "aria-label": "Kind of standing order" });
  let sheet;

  function add() {
    const chosen = sheet.forms[kind.value];
    fillInOrder(session, chosen, (order) => {
      const { seq, filed } = sheet;
      const command = chosen.line
        ? { ...filed, orders: [...(filed.orders ?? []), order] }
        : { type: filed.type, orders: [order] };
      return { command, after: seq };
    });
  }

  const file = (changes) => session.command({ type: "standing", ...changes });
  const adding = form(add, h("div.row.tight", {}, kind, submit("Add…", "plain")));
  const panel = fold(
    "Standing orders",
    now,
    Object.assign(adding, { hidden: true }),
    h(
      "div.row",
      {},
      button("Use the defaults", () => file({ orders: [{ type: "defaults" }] })),
      button("Clear all", () => file({ fresh: true })),
    ),
  );

  async function load() {
    if (!panel.open || !session.actions.standing) return;
    const latest = await get(`${session.path}/standing-orders`);
    if (latest.seq < sheet?.seq) return;
    const [chosen, focused] = [kind.value, now.contains(document.activeElement)];
    sheet = latest;
    fill(now, filedOrders(session, sheet), gaps(session.actions.standing));
    fill(kind, kindsOfOrder(sheet.forms)).value = sheet.forms[chosen] ? chosen : 0;
    adding.hidden = !sheet.forms.length;
    if (focused) now.focus();
  }

  const show = () => load().catch((error) => fill(now, problem(error)));
  panel.addEventListener("toggle", show);
  session.on("game", show);
  return panel;
}
