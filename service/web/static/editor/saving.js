// The set as a whole: its name, opening and downloading its files, and its upload.

import { post, save } from "../api.js";
import { button, field, fill, h, quiet } from "../dom.js";
import { chooser } from "./controls.js";
import { filesOf, openFiles, pointsFile } from "./files.js";
import { zip } from "./zip.js";

export function saving(editor) {
  const { draft, format } = editor;
  const name = h("input", {
    maxlength: 100,
    onchange: () => draft.change((set) => (set.settings.name = name.value.trim())),
  });
  const said = h("div", { role: "status" });
  const hasBackdrop = () => Boolean(draft.set.picture && editor.fit);

  async function open(chosen) {
    fill(said, quiet(`Opened ${(await openFiles(editor, chosen)).join(", ")}.`));
    editor.showAll();
  }

  async function download() {
    const { set } = draft;
    const backdrop = hasBackdrop() && { ...pointsFile(set), [set.picture.name]: set.picture };
    save(await zip({ ...filesOf(format, set), ...backdrop }), `${format.title}-set.zip`);
  }

  async function upload() {
    const body = { title: format.title, files: filesOf(format, draft.set) };
    const { digest } = await post("/v1/components", body).catch((error) => {
      throw error.code === "bad-components" ? new Error("Mend the faults first.") : error;
    });
    const href = `/?${new URLSearchParams({ title: format.title, components: digest })}`;
    fill(
      said,
      h(
        "div.notice",
        {},
        h("p", {}, "Stored. ", h("a", { href }, "Start a game with this set")),
        quiet("Its digest is ", h("code", {}, digest)),
      ),
    );
  }

  const reset = () => draft.change((set) => Object.assign(set, structuredClone(format.stand_ins)));
  draft.addEventListener("change", () => fill(said));
  return {
    clicks: true,
    controls: [
      field("The set's name, which reports print", name),
      h("div.row", {}, button("Upload", upload, "primary"), button("Download", download)),
      chooser("Open files", { multiple: true }, open),
      said,
      h("div.row", {}, button("Go back to the stand-ins", reset, "link")),
    ],
    refresh: () => (name.value = draft.set.settings.name),
  };
}
