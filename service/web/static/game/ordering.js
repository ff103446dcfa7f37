// From a click to a command. Whatever rolls, is risky or cannot be taken back is confirmed first.

import { Problem } from "../api.js";
import { dialog, fill, form, h, loading, problem, quiet, submit } from "../dom.js";
import { FieldControls, isOpen, lacking, same, startOrder } from "./fields.js";
import { outlook } from "./forecast.js";

const FINAL = "This cannot be taken back alone: it rolls, reveals something or hands over.";

/** An order as it is put together, with what the service says of it after each change. */
class OrderDialog {
  #outlook = h("div.outlook", { "aria-live": "polite" }, loading());
  #go = submit("Confirm");
  #asked = 0;
  #untouched = true;

  /** `submission` gives the command that carries an order, and the entry that it follows. */
  constructor(session, title, submission, ...above) {
    Object.assign(this, { session, submission });
    const pick = (field, values) => this.#pick(field, values);
    this.controls = new FieldControls(session.picker, pick, () => this.#look());
    const parts = [above, this.controls.element, this.#outlook, h("footer", {}, this.#go)];
    this.box = dialog(
      title,
      form(() => this.#send(), parts),
    );
    this.box.classList.add("order");
    for (const kind of ["change", "click"])
      this.box.addEventListener(kind, () => (this.#untouched = false), true);
  }

  /** `known` is the order's preview, if it has been had. */
  edit(order, { fields = [], given } = {}, known = null) {
    this.controls.show(order, fields, given);
    this.#look(known);
  }

  async #pick(field, values) {
    this.box.close();
    const picked = await this.session.picker.pick(field, values);
    document.body.append(this.box);
    this.box.showModal();
    return picked;
  }

  async #look(known) {
    const { order, fields, given } = this.controls;
    const turn = ++this.#asked;
    this.#go.disabled = true;
    const wanted = lacking(fields, order);
    if (wanted) return fill(this.#outlook, quiet(`Still to choose: ${wanted.label}.`));
    const { command, after } = this.submission(order);
    const preview =
      known ?? (await this.session.preview({ commands: [command] }, after).catch((error) => error));
    if (turn !== this.#asked) return;
    if (preview instanceof Error) return fill(this.#outlook, problem(preview));
    if (preview.fields.length && JSON.stringify(preview.fields) !== JSON.stringify(fields))
      this.controls.show(order, preview.fields, given);
    fill(this.box.querySelector("h2"), preview.label);
    fill(this.#outlook, outlook(preview), !preview.accepted && quiet(FINAL));
    this.#go.disabled = false;
    if (this.#untouched && turn === 1) this.#go.focus({ preventScroll: true });
  }

  async #send() {
    const { command, after } = this.submission(this.controls.order);
    const { refused } = await this.session.send({ commands: [command] }, after);
    if (refused) throw new Problem(refused);
    this.box.close();
  }
}

/** An order is meant for the position in which it was begun. */
function asItStands(session) {
  const after = session.actions.seq;
  return (command) => ({ command, after });
}

function confirmOffer(session, offers, preview) {
  const choose = (offer, known) => box.edit(structuredClone(offer.command), {}, known);
  const radio = (offer, n) =>
    h(
      "label.check",
      {},
      h("input", { type: "radio", name: "offer", checked: n === 0, onchange: () => choose(offer) }),
      offer.label,
    );
  const which =
    offers.length > 1 &&
    h("fieldset.offers", {}, h("legend", {}, "Which order?"), offers.map(radio));
  const box = new OrderDialog(session, offers[0].label, asItStands(session), which);
  choose(offers[0], preview);
}

const needsThought = ({ accepted, forecast, warnings, fields }) =>
  !accepted || forecast || warnings.length || fields.some((each) => !each.minor && isOpen(each));

async function sendOrConfirm(session, offers) {
  const [body, after] = [{ commands: [offers[0].command] }, session.actions.seq];
  const preview = await session.preview(body, after);
  const wantsOptions = session.withOptions && preview.fields.some(isOpen);
  if (wantsOptions || offers.length > 1 || needsThought(preview))
    confirmOffer(session, offers, preview);
  else await session.send(body, after);
}

/** The order that is on its way. */
let going = null;

/** One of the offers. A click made while another order is on its way waits for it, and counts if
 * it is then still on offer. */
export async function giveOrder(session, offers) {
  const [{ command }, { decision }] = [offers[0], session.actions];
  while (going) {
    if (same(going.command, command)) return;
    await going.done.catch(() => {});
    const offered = session.offers.some((each) => same(each.command, command));
    if (!offered || !same(decision, session.actions.decision)) return;
  }
  if (session.picker?.take || document.querySelector("dialog[open]")) return;
  const done = sendOrConfirm(session, offers).finally(() => (going = null));
  going = { command, done };
  await done;
}

export function fillInOrder(session, orderForm, submission = asItStands(session)) {
  if (session.picker?.take) return;
  const { label, fields = [], given } = orderForm;
  const order = startOrder(fields, given, { unit: session.unit });
  new OrderDialog(session, label, submission).edit(order, orderForm);
}
