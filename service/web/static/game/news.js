// What has happened since the reader last looked.

import { h, list, quiet } from "../dom.js";
import { capital, counted, sideName } from "../words.js";
import { hexesOf } from "./trails.js";

const MOST_EVENTS = 6;

/** Those that a player or the judge sent. */
const sent = (steps) => steps.filter((step) => (step.side || step.by) && !step.via);
const isOwn = ({ side, me }, step) => (step.side ? step.side === side : step.by === me);

/** None unless somebody else has done something. */
export function newsSteps(session) {
  const { steps } = session.seen;
  return sent(steps).some((step) => !isOwn(session, step)) ? steps : [];
}

const part = (heading, content) => h("div.part", {}, h("h3", {}, heading), content);

function losses(session, lines, link) {
  const { scene, title } = session;
  const named = ({ unit }) => {
    const name = scene.units.find((each) => each.id === unit)?.name ?? "unknown";
    return name === "unknown" ? unit : `${name} (${unit})`;
  };
  // A unit that was reduced and then eliminated is told of once.
  const lost = [...new Map(lines.map((line) => [line.loss.unit, line])).values()];
  const sides = [...new Set(lost.map((line) => line.loss.side))];
  const said = (line) => [
    link(line, named(line.loss)),
    ` ${line.loss.eliminated ? "eliminated" : "reduced"} at ${line.loss.place}`,
  ];
  if (!lost.length) return part("Losses", quiet("None."));
  return sides
    .sort((a, b) => (b === session.side) - (a === session.side))
    .map((side) => {
      const own = lost.filter((line) => line.loss.side === side);
      const whose = side === session.side ? "Your losses" : `Losses of ${sideName(title, side)}`;
      return part(`${whose}: ${own.length}`, list(own.map(said)));
    });
}

/** Who played, and how much. */
function playedBy(session, steps) {
  const { game, title } = session;
  const name = ({ side, by }) => (side ? `${game.seats[side]} (${sideName(title, side)})` : by);
  // What followed from the reader's own last order can be news, but the order is not.
  const played = sent(steps).filter((step) => !isOwn(session, step) || step.seq > session.seen.since);
  const players = new Set(played.map((step) => (isOwn(session, step) ? "you" : name(step))));
  return `${counted(steps.length, "step")}, played by ${new Intl.ListFormat("en").format(players)}.`;
}

/** The parts of the news. Each item leads to its moment. */
export function news(session, steps) {
  const lines = steps.flatMap(({ lines, through }) => lines.map((line) => ({ ...line, through })));
  const link = (line, words = line.text) =>
    Object.assign(h("a", { href: `?at=${line.through}` }, capital(words)), {
      onclick: () => (session.view(line.through), false),
    });
  // Of ground that changed hands twice, what counts is who has it now.
  const gains = new Map(lines.filter((line) => line.ground).map((line) => [line.ground, line]));
  const events = lines.filter(
    (line) => (line.role === "event" || line.quote) && !hexesOf(line).length,
  );
  const earlier = events.length - MOST_EVENTS;
  const event = (line) => [link(line), line.quote && h("blockquote", {}, line.quote)];
  return {
    summary: playedBy(session, steps),
    lossesAndGround: [
      session.title.map && losses(session, lines.filter((line) => line.loss), link),
      gains.size > 0 && part("Ground", list([...gains.values()].map((line) => link(line)))),
    ],
    events:
      events.length > 0 &&
      part("Events", [
        earlier > 0 && quiet(`The log has ${earlier} more before these.`),
        list(events.slice(-MOST_EVENTS).map(event)),
      ]),
  };
}
