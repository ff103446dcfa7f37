// Elements and controls. Text only ever becomes a text node, so nobody's words can be markup.

/** An element. A property named like `onclick` is a listener; false and null are left out. */
export function h(tag, properties = {}, ...children) {
  const [name, ...classes] = tag.split(".");
  const element = document.createElement(name);
  element.classList.add(...classes);
  for (const [key, value] of Object.entries(properties)) {
    if (key.startsWith("on")) element.addEventListener(key.slice(2), value);
    else if (value !== false && value != null)
      element.setAttribute(key, value === true ? "" : value);
  }
  return fill(element, children);
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

/** Focuses the control in `element` that is like one that has gone, or else the element. */
export function refocus(element, gone) {
  const mark = (each) => [each.tagName, each.name, each.href, each.ariaLabel ?? each.textContent];
  const controls = element.querySelectorAll("a, button, input, select, textarea, [tabindex]");
  const like = [...controls].find((each) => mark(each).join() === mark(gone).join());
  element.tabIndex = -1;
  (like ?? element).focus({ preventScroll: true });
}

/** Fills it anew, and keeps the focus if that was inside. */
export function refill(element, ...children) {
  const focused = element.contains(document.activeElement) && document.activeElement;
  fill(element, children);
  if (focused) refocus(element, focused);
}

export const problem = (error) => h("p.problem", { role: "alert" }, error.message);
export const quiet = (...words) => h("p.quiet", {}, words);
export const loading = () => h("p.quiet.loading", { role: "status" }, "Loading…");
export const field = (label, control) => h("label.field", {}, h("span", {}, label), control);
export const tick = (name, words, value) =>
  h("label.check", {}, h("input", { name, type: "checkbox", value }), words);
export const section = (heading, ...content) =>
  h("section.card", { "aria-label": heading }, h("h2", {}, heading), content);
export const list = (lines) =>
  h(
    "ul",
    {},
    lines.map((line) => h("li", {}, line)),
  );

export const fold = (title, ...children) => h("details", {}, h("summary", {}, title), children);

/** Each option is a value, or a value and its label. */
export function select(properties, options) {
  const pairs = options.map((each) => (Array.isArray(each) ? each : [each, each]));
  return h(
    "select",
    properties,
    pairs.map(([value, label]) => h("option", { value }, label)),
  );
}

export function table(caption, head, rows) {
  const line = (cells, tag) =>
    h(
      "tr",
      {},
      cells.map((cell) => h(tag, {}, cell)),
    );
  return h(
    "div.scroll",
    { tabindex: 0, role: "region", "aria-label": caption },
    h(
      "table",
      {},
      h("thead", {}, line(head, "th")),
      h(
        "tbody",
        {},
        rows.map((row) => line(row, "td")),
      ),
    ),
  );
}

/** Runs one piece of work at a time for a control, and shows a failure just after it. */
async function guarded(control, work) {
  if (control.ariaBusy === "true") return;
  control.ariaBusy = "true";
  for (const old of document.querySelectorAll(".problem.passing")) old.remove();
  try {
    await work();
  } catch (error) {
    const said = problem(error);
    said.classList.add("passing");
    if (control.isConnected) (control.closest(".row") ?? control).after(said);
    else document.querySelector("[data-problems]")?.append(said);
    said.scrollIntoView({ block: "nearest" });
  } finally {
    control.ariaBusy = "false";
  }
}

export function button(label, work, kind = "plain") {
  const control = h(`button.${kind}`, { type: "button" }, label);
  control.addEventListener("click", () => guarded(control, () => work(control)));
  return control;
}

/** A link to pass on, with a button that copies it where the browser allows that. */
export function copyable(label, value) {
  const link = h("input", { value, readonly: true, onfocus: () => link.select() });
  const copy = async (control) => {
    await navigator.clipboard.writeText(value);
    fill(control, "Copied");
  };
  return [field(label, link), navigator.clipboard && button("Copy the link", copy)];
}

/** `work` gets the values by name, and the button that was pressed. */
export function form(work, ...children) {
  const element = h("form", {}, children);
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    guarded(element, () =>
      work(Object.fromEntries(new FormData(element)), event.submitter, element),
    );
  });
  return element;
}

export const submit = (label, kind = "primary") => h(`button.${kind}`, { value: label }, label);

export function dialog(title, ...children) {
  const close = h("button.plain", { type: "button", onclick: () => box.close() }, "Close");
  const box = h(
    "dialog",
    { "aria-label": title, onclose: () => box.remove() },
    h("header", {}, h("h2", {}, title), close),
    children,
  );
  document.body.append(box);
  box.showModal();
  return box;
}

/** Shows that something is loading, and then it or why it failed. */
export function eventually(promise) {
  const place = h("div", {}, loading());
  promise.then((content) => fill(place, content)).catch((error) => fill(place, problem(error)));
  return place;
}
