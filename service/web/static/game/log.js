// The log in words. Each step links to its moment.

import { download, request } from "../api.js";
import { button, fill, h } from "../dom.js";
import { explain } from "./explanation.js";

/** Fetched once it is near the screen, and with the token, which an address cannot carry. */
function picture(session, [hash, name]) {
  const image = h("img.picture", { alt: `The picture ${name}` });
  const watcher = new IntersectionObserver(async (sightings) => {
    if (!sightings.some((each) => each.isIntersecting)) return;
    watcher.disconnect();
    const file = await request("GET", `${session.path}/attachments/${hash}`).catch(() => null);
    if (file) image.src = URL.createObjectURL(await file.blob());
  });
  watcher.observe(image);
  return image;
}

function lineOf(session, line) {
  if (line.role === "turn" || line.role === "phase")
    return h(line.role === "turn" ? "h3" : "h4", {}, line.text);
  return [
    line.combat
      ? button(line.text, () => explain(session, line.seq), "combat")
      : h("span", {}, `${line.text} `),
    line.quote && h("blockquote", {}, line.quote),
    line.picture && picture(session, line.file),
    line.file &&
      button(
        `Download ${line.file[1]}`,
        () => download(`${session.path}/attachments/${line.file[0]}`, line.file[1]),
        "link",
      ),
  ];
}

/** What is undone is struck out, and is said to be for those who do not see that. */
function wordsOf(session, { lines }) {
  const words = lines.map((line) => {
    const told = lineOf(session, line);
    return line.undone ? h("del", {}, told) : told;
  });
  return [words, lines.some((line) => line.undone) && h("span.undone", {}, "taken back")];
}

function itemOf(session, step) {
  const link = h(
    "a.entry",
    { href: `?at=${step.through}`, tabindex: -1, "aria-label": `Go to entry ${step.seq}` },
    step.seq,
  );
  const item = h("li", {}, link, h("div"));
  item.addEventListener("click", (event) => {
    if (
      event.ctrlKey ||
      event.metaKey ||
      !getSelection().isCollapsed ||
      event.target.closest(".link")
    )
      return;
    event.preventDefault();
    session.view(step.through);
  });
  return item;
}

export function log(session) {
  const list = h("ol.log", { tabindex: 0, "aria-label": "The log" });
  /** Each step's item, and how many of its lines were undone as that was drawn. */
  const [items, struck] = [new WeakMap(), new WeakMap()];
  let current;

  function follow() {
    current?.removeAttribute("aria-current");
    current = items.get(session.step);
    if (!current) return;
    current.ariaCurrent = "step";
    list.scrollTop = current.offsetTop + current.offsetHeight - list.clientHeight * 0.75;
  }

  session.on("game", () => {
    if (!items.has(session.steps[0])) list.replaceChildren();
    for (const step of session.steps) {
      if (!items.has(step)) items.set(step, list.appendChild(itemOf(session, step)));
      const undone = step.lines.filter((line) => line.undone).length;
      if (struck.get(step) !== undone) fill(items.get(step).lastChild, wordsOf(session, step));
      struck.set(step, undone);
    }
    if (!session.at || !current?.isConnected) follow();
  });
  session.on("moment", follow);
  new ResizeObserver(follow).observe(list);
  return list;
}
