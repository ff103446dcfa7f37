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
  const wanted = h("input", { type: "checkbox", checked: true });
  const offer = h(
    "div",
    {},
    h("label.check", {}, wanted, "Upload the picture as the backdrop"),
    quiet("Only the players and the judge of your games will see it."),
  );
  const unfitted = h("p.notice", {}, "The picture is left out until the grid is fitted to it.");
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
    const { set } = draft;
    const body = { title: format.title, files: filesOf(format, set) };
    if (hasBackdrop() && wanted.checked) {
      Object.assign(body.files, pointsFile(set));
      body.backdrop = (await post("/v1/components/pictures", set.picture)).sha256;
    }
    const { digest } = await post("/v1/components", body).catch((error) => {
      if (error.code !== "bad-components") throw error;
      throw new Error(`Mend the faults first. ${error.message.split("\n")[0]}`);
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
      offer,
      unfitted,
      h("div.row", {}, button("Upload", upload, "primary"), button("Download", download)),
      chooser("Open files", { multiple: true }, open),
      said,
      h("div.row", {}, button("Go back to the stand-ins", reset, "link")),
    ],
    refresh() {
      name.value = draft.set.settings.name;
      offer.hidden = !hasBackdrop();
      unfitted.hidden = hasBackdrop() || !draft.set.picture;
    },
  };
}
