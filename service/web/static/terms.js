// The terms that a game and a tournament share: their fields in a form, and `termsOf`, which makes
// a request of that form's values.

import { get } from "./api.js";
import { eventually, field, fill, h, quiet, select, tick } from "./dom.js";
import { counted, optionValue, spaced } from "./words.js";

const days = (count) => [`${count}d`, counted(count, "day")];

/** The map editor links to the home page with a title, and the digest of a set for it. */
const linked = new URLSearchParams(location.search);

/** Those with a map come first, and of those the one with the fewest options. */
export function titleSelect(titles, changed) {
  const weight = (title) => (title.map ? Object.keys(title.options).length : Infinity);
  const offered = Object.values(titles).sort((a, b) => weight(a) - weight(b));
  const choice = select(
    { name: "title", onchange: () => changed(titles[choice.value]) },
    offered.map((title) => [title.id, title.map ? title.name : `${title.name}: any other game`]),
  );
  choice.value = (titles[linked.get("title")] ?? offered[0]).id;
  changed(titles[choice.value]);
  return choice;
}

/** Fields that count only while `control` has a value that `wanted` accepts. */
export function dependent(control, wanted, ...fields) {
  const group = h("fieldset", {}, fields);
  const follow = () => (group.hidden = group.disabled = !wanted(control.value));
  control.addEventListener("change", follow);
  follow();
  return group;
}

export function scenarioFields(title) {
  const about = quiet(Object.values(title.scenarios)[0]);
  const scenario = select(
    { name: "scenario", onchange: () => fill(about, title.scenarios[scenario.value]) },
    Object.keys(title.scenarios).map((id) => [id, spaced(id)]),
  );
  return [field("Scenario", scenario), about];
}

export const linkedComponents = (title) =>
  title.id === linked.get("title") ? linked.get("components") : null;

export const componentsField = (title) =>
  field(
    "The digest of your own map and counters",
    h("input", {
      name: "components",
      value: linkedComponents(title),
      placeholder: "None: use the stand-ins",
    }),
  );

export function optionFields(title) {
  return Object.entries(title.options).map(([id, { values, about }]) => [
    field(
      spaced(id),
      select(
        { name: `option-${id}` },
        values.map((value) => [JSON.stringify(value), optionValue(value)]),
      ),
    ),
    quiet(about),
  ]);
}

export function clockFields() {
  const clock = select({ name: "clock" }, [
    ["", "No clock"],
    ...[1, 3, 7, 14].map(days).map(([time, words]) => [`answer ${time}`, `${words} to answer`]),
    ...[14, 30, 60].map(days).map(([time, words]) => [`bank ${time}`, `${words} each in all`]),
    ["answer", "Another time to answer"],
    ["bank", "Another time each in all"],
  ]);
  const hours = (name, required) => h("input", { name, type: "number", min: 1, required });
  const holidays = [["", "None"], ...[7, 14, 30].map(days)];
  const timeouts = [
    ["claim", "The opponent may claim the win"],
    ["forfeit", "The game is lost at once"],
  ];
  return [
    field("Clock", clock),
    dependent(clock, (value) => /^\w+$/.test(value), field("Hours", hours("hours", true))),
    dependent(
      clock,
      Boolean,
      field("Holiday for each player", select({ name: "holiday" }, holidays)),
      field("When time runs out", select({ name: "timeout" }, timeouts)),
      field("A reminder so many hours before, if any", hours("reminder", false)),
    ),
  ];
}

export function bidFields() {
  const method = select({ name: "bids" }, [
    ["", "None"],
    ["open", "Open and rising"],
    ["sealed", "Sealed"],
  ]);
  const step = h("input", { name: "step", type: "number", min: 0.5, step: 0.5 });
  return [
    field("Bids for sides", method),
    dependent(
      method,
      Boolean,
      quiet("The higher bidder takes the side that they want, and gives their bid as a handicap."),
      field("The step of the bids, if not the smallest", step),
    ),
  ];
}

export const signedField = () => [
  tick("signed", "Every order must be signed"),
  quiet("Then an order that the host forges makes the record unsound."),
];

export function witnessField() {
  const offer = ({ witnesses }) =>
    witnesses.length
      ? [
          field("Witness to the dice", select({ name: "witness" }, [["", "None"], ...witnesses])),
          quiet("With one, the host alone cannot foresee or choose a roll unnoticed."),
        ]
      : quiet("This host lists no witness to its dice, so it can foresee rolls.");
  return eventually(get("/v1/witnesses").then(offer));
}

function clockOf({ clock, hours, holiday, timeout, reminder }) {
  const [kind, time = `${hours}h`] = clock.split(" ");
  const before = reminder ? `${reminder}h` : undefined;
  return { [kind]: time, holiday: holiday || undefined, timeout, reminder: before };
}

export const termsOf = (title, values) => ({
  title: title.id,
  scenario: values.scenario,
  components: values.components?.trim() || undefined,
  options: Object.fromEntries(
    Object.keys(title.options).map((name) => [name, JSON.parse(values[`option-${name}`])]),
  ),
  clock: values.clock ? clockOf(values) : undefined,
  bids: values.bids ? { method: values.bids, step: Number(values.step) || undefined } : undefined,
  signed: "signed" in values,
  witness: values.witness || undefined,
});
