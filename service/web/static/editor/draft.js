// The set that is being edited, with undo. IndexedDB keeps one for each title.

const STORE = "drafts";
const UNDO_STEPS = 200;

const done = (request, event = "success") =>
  new Promise((resolve, reject) => {
    request.addEventListener(event, () => resolve(request.result));
    for (const failure of ["error", "abort"])
      request.addEventListener(failure, () => reject(request.error));
  });

/**
 * `set` has `settings`, `sheets` (rows of text, by file), the fitted `points` and the `picture`.
 * It tells of a "change", and of "kept" once storing is over, with `failure` if that failed.
 */
export class Draft extends EventTarget {
  #past = [];
  #future = [];
  #database;
  #title;
  #tabs;
  #keptPicture;
  unkept = 0;

  static async open(title, standIns) {
    const opening = indexedDB.open("hexlog-editor");
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    const draft = new Draft();
    draft.#database = await done(opening);
    draft.#title = title;
    draft.set = { ...standIns, points: [], picture: null };
    await draft.#load();
    // Or the next change in a second tab would overwrite the work of the first.
    draft.#tabs = new BroadcastChannel(`hexlog-editor ${title}`);
    draft.#tabs.onmessage = async () => {
      await draft.#load();
      [draft.#past, draft.#future] = [[], []];
      draft.dispatchEvent(new Event("change"));
    };
    return draft;
  }

  async #load() {
    const store = this.#database.transaction(STORE).objectStore(STORE);
    const [set, picture] = await Promise.all(
      ["set", "picture"].map((part) => done(store.get([this.#title, part]))),
    );
    this.#keptPicture = picture ?? null;
    if (set) this.set = { ...set, picture: this.#keptPicture };
  }

  async #keep() {
    const { picture, ...rest } = this.set;
    const transaction = this.#database.transaction(STORE, "readwrite");
    const put = (part, value) => transaction.objectStore(STORE).put(value, [this.#title, part]);
    put("set", rest);
    if (picture !== this.#keptPicture) put("picture", picture);
    await done(transaction, "complete");
    this.#keptPicture = picture;
    this.#tabs.postMessage(null);
  }

  async #become(set) {
    this.set = set;
    this.unkept += 1;
    const keeping = this.#keep();
    this.dispatchEvent(new Event("change"));
    this.failure = await keeping.catch((error) => error ?? new Error("It was interrupted."));
    this.unkept -= 1;
    this.dispatchEvent(new Event("kept"));
  }

  /** One step of undo. `edit` gets a copy to change. */
  change(edit) {
    const { picture, ...rest } = this.set;
    const next = { ...structuredClone(rest), picture };
    edit(next);
    if (next.picture === picture && JSON.stringify(next) === JSON.stringify({ ...rest, picture }))
      return;
    this.#past = [...this.#past.slice(1 - UNDO_STEPS), this.set];
    this.#future = [];
    this.#become(next);
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  get canRedo() {
    return this.#future.length > 0;
  }

  undo() {
    this.#step(this.#past, this.#future);
  }

  redo() {
    this.#step(this.#future, this.#past);
  }

  #step(from, to) {
    if (!from.length) return;
    to.push(this.set);
    this.#become(from.pop());
  }
}
