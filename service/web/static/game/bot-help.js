// The bot plays one decision for the player, and never the next.

import { get } from "../api.js";
import { button, dialog, form, h, quiet, submit } from "../dom.js";

const MOST_SUGGESTIONS = 300;

async function playOut(session, decision, stillWanted) {
  try {
    for (let n = 0; n < MOST_SUGGESTIONS && stillWanted(); n++) {
      const actions = await get(`${session.path}/actions`);
      if (JSON.stringify(actions.decision) !== decision) break;
      const { command } = await get(`${session.path}/suggestion`);
      if ((await session.submit({ commands: [command] }, actions.seq)).pending) break;
    }
  } finally {
    await session.refresh();
  }
}

/** It asks first, since the same button stands in the same place for the next decision. */
function confirmHelp(session) {
  const { decision, prompt } = session.actions;
  const play = async () => {
    await playOut(session, JSON.stringify(decision), () => box.open);
    box.close();
  };
  const box = dialog(
    "Let the bot do this for you?",
    form(
      play,
      h("p", {}, h("strong", {}, session.scene.stage)),
      h("blockquote", {}, prompt),
      quiet("It gives these orders in your name, dice and all, and stops before the next decision."),
      submit("Confirm"),
    ),
  );
}

export const botHelp = (session) =>
  session.againstTheBot &&
  session.actions.decision &&
  button("Let the bot do this for me", () => confirmHelp(session), "link");
