// Calls to the service. The token travels in a header, and nowhere else.

export const TOKEN = "hexlog-token";
/** In seconds: how long a long poll is held, and the least time between two. */
const [WAIT, BETWEEN] = [25, 1];

export const token = () => localStorage.getItem(TOKEN);
export const keepToken = (value) => localStorage.setItem(TOKEN, value);
export const forgetToken = () => localStorage.removeItem(TOKEN);

export const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));

/** `status` is 0 if no answer came, so that what was sent may or may not have arrived. */
export class Problem extends Error {
  constructor(fields) {
    const { status = 0, code = "unreachable", detail, line, rule } = fields;
    const cited = /^\d/.test(rule ?? "") ? ` (Rule ${rule}.)` : "";
    super(`${line && rule ? `Line ${line}: ` : ""}${detail}${cited}`);
    Object.assign(this, { status, code, fields });
  }
}

export async function request(method, path, body, headers = {}, signal) {
  let response;
  try {
    response = await fetch(path, {
      method,
      signal,
      body: body instanceof Blob ? body : JSON.stringify(body),
      headers: { ...(token() && { Authorization: `Bearer ${token()}` }), ...headers },
    });
  } catch {
    throw new Problem({ detail: "The service cannot be reached. Check your connection." });
  }
  if (response.ok || response.status === 304) return response;
  const bare = { status: response.status, detail: "The service did not answer. Try again." };
  throw new Problem(await response.json().catch(() => bare));
}

export const send = async (...call) => (await request(...call)).json();
export const get = (path, signal) => send("GET", path, undefined, {}, signal);
export const post = (path, body, headers) => send("POST", path, body, headers);
export const text = async (path) => (await request("GET", path)).text();

const visibilityChange = () =>
  new Promise((done) => document.addEventListener("visibilitychange", done, { once: true }));

/** Calls `look` after each long poll of a list: on news, on a failure, and when time is up.
 * A hidden tab holds no connection. */
export async function watch(path, look) {
  let tag = null;
  let poll;
  document.addEventListener("visibilitychange", () => poll?.abort());
  for (;;) {
    while (document.hidden) await visibilityChange();
    poll = new AbortController();
    const [wait, headers] = tag ? [WAIT, { "If-None-Match": tag }] : [0, {}];
    const asked = request("GET", `${path}&wait=${wait}`, undefined, headers, poll.signal);
    tag = await asked.then((answer) => answer.headers.get("ETag")).catch(() => null);
    if (poll.signal.aborted) continue;
    look();
    await pause(1000 * (tag ? BETWEEN : 5 * BETWEEN));
  }
}

export function save(blob, name) {
  const url = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}

export const download = async (path, name) => save(await (await request("GET", path)).blob(), name);

/** Asks for a job, shows its progress on the control that asked, and returns its result. */
export async function runJob(control, path, body) {
  const label = control.textContent;
  try {
    let job = await post(path, body);
    while (job.status === "queued" || job.status === "running") {
      control.textContent = `${job.progress.stage}… ${job.progress.percent}%`;
      await pause(400);
      job = await get(`/v1/jobs/${job.id}`);
    }
    if (job.status === "failed")
      throw new Error("The worker failed. Try again, or tell the operator.");
    return job.result;
  } finally {
    control.textContent = label;
  }
}
