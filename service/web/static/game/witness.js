// Questions put to a witness itself, and not through the host. No token goes with them.

const PATIENCE = 8000;

/** Null if no answer came. */
async function ask({ url }, path) {
  try {
    const response = await fetch(url.replace(/\/+$/, "") + path, {
      cache: "no-store",
      credentials: "omit",
      referrerPolicy: "no-referrer",
      signal: AbortSignal.timeout(PATIENCE),
    });
    return response.ok ? await response.json() : null;
  } catch {
    return null;
  }
}

/** Whether the witness owns to the key that the host names. Throws if it gives another. */
export async function confirmsKey(witness) {
  const given = await ask(witness, "/v1/key");
  if (given && given.key !== witness.key)
    throw new Error(
      `The witness at ${witness.url} has another key than the host names for it. ` +
        "The host may be its own witness.",
    );
  return Boolean(given);
}

export const unconfirmedKey = ({ url }) =>
  `The witness at ${url} does not answer, so its key cannot be compared.`;

function insist(warning) {
  if (!confirm(`${warning} Go on all the same?`)) throw new Error(`${warning} Nothing was sent.`);
}

export async function vetWitness(witness) {
  if (witness && !(await confirmsKey(witness))) insist(unconfirmedKey(witness));
}

/** A host that dislikes a roll could be rid of it by a change of witness. */
export async function vetChangeOfWitness(history, next) {
  const { witness, created, shares } = history;
  if (witness) {
    const last = await ask(witness, `/v1/witness/${created.key}/${created.game}`);
    if (!last)
      insist(
        `The witness at ${witness.url} does not answer, so it cannot say whether the host has ` +
          "already seen a roll that the log lacks.",
      );
    else if (last.n && shares.get(last.n) !== last.share)
      insist(
        `The witness at ${witness.url} has given share ${last.n}, which the log lacks. ` +
          "The host may have seen that roll, and want another.",
      );
  }
  await vetWitness(next);
}
