// On demand: sight, supply or zones of control, and what a unit could do at a hex.

import { get } from "../api.js";
import { button, fill, h, problem, quiet, select } from "../dom.js";
import { spaced } from "../words.js";

/** What the service answers. Only if it refuses every question is a refusal shown. */
async function answers({ path }, questions, hex) {
  const ask = (each) => get(`${path}/ask?${new URLSearchParams({ question: each.replace("{hex}", hex) })}`);
  const found = await Promise.allSettled(questions.map(ask));
  const replies = found.flatMap(({ value }) => value ?? []);
  if (!replies.length) return quiet(found.at(-1).reason.message);
  return replies.map(({ text }) => h("pre", {}, text.join("\n")));
}

/** The `menu` that chooses one, and the `panel` that explains it. */
export function overlays(session, map) {
  const names = session.scene.overlays.map((name) => [name, spaced(name)]);
  const menu = select({ "aria-label": "Show on the map" }, [["", "Show…"], ...names]);
  const panel = h("section.planning", { "aria-label": "Planning", "aria-live": "polite" });
  /** The unit that it is about, the side whose it is, and the last request. */
  let [unit, side, asked] = [null, null, null];

  async function look() {
    const { path, scene, at, hex } = session;
    const subject = JSON.stringify([menu.value, unit, scene.seq, hex]);
    if (subject === asked) return;
    asked = subject;
    if (!menu.value) return show(null);
    const query = new URLSearchParams({ ...(unit && { unit }), ...(at && { at }) });
    const overlay = await get(`${path}/overlays/${menu.value}?${query}`);
    const elsewhere = hex && !at && scene.units.find((each) => each.id === unit)?.hex !== hex;
    const told = elsewhere && overlay.unit && (await answers(session, overlay.questions, hex));
    if (subject === asked) show(overlay, told);
  }

  function show(overlay, told) {
    const shade = (kind, hexes = []) => hexes.map((hex) => map.outline(hex, kind));
    map.layers.overlay.replaceChildren(
      ...shade("shaded", overlay?.hexes),
      ...shade("source", overlay?.sources),
    );
    if (!overlay) return fill(panel);
    side = overlay.side;
    const hint = overlay.unit ? "Click a hex to ask about it." : "Click a unit for its own.";
    fill(
      panel,
      h("p", { tabindex: 0 }, `${overlay.about} (rule ${overlay.rule}).`),
      told || quiet(hint),
      overlay.unit && button("Show the whole side's", () => follow(null), "link"),
    );
  }

  function follow(next) {
    unit = next;
    look().catch((error) => fill(panel, problem(error)));
  }

  /** The selected unit, or else the top one of that side in the hex that is being looked at. */
  function pointedAt() {
    const own = session.scene.units.filter((each) => each.hex && (!side || each.side === side));
    const here = own.filter((each) => each.hex === session.hex);
    const selected = (here.length ? here : own).find((each) => each.id === session.unit);
    return (selected ?? here.find((each) => each.id === unit) ?? here[0])?.id;
  }

  menu.addEventListener("change", () => ((side = null), follow(pointedAt())));
  session.on("selection", () => follow(pointedAt() ?? unit));
  return { menu: names.length > 0 && menu, panel };
}
