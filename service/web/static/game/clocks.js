// The clocks: their terms, a holiday, and a gift of time.

import { field, fold, form, h, quiet, select, submit, table } from "../dom.js";
import { capital, clockTerms, counted, sideName, span, unsettled } from "../words.js";
import { following } from "./following.js";

const DAY = 86_400;
const HOURS_IN = [
  [24, "days"],
  [1, "hours"],
];

const count = (name, max) =>
  h("input", { name, type: "number", required: true, value: 1, min: 1, max });

function times({ game, title }) {
  const { clock, seats, time } = game;
  const row = ([side, { used, left, holiday_left: holiday }]) => [
    (unsettled(game) && seats[side]) || capital(sideName(title, side)),
    span(used),
    left === null ? "" : span(Math.max(left, 0)),
    ...(clock.holiday ? [span(holiday)] : []),
  ];
  const head = ["Seat", "Used", "Left", ...(clock.holiday ? ["Holiday"] : [])];
  return table("Time, as of the last entry", head, Object.entries(time).map(row));
}

function holidayForm(session, daysLeft) {
  const take = ({ days }) =>
    confirm(`Stop your clock for ${counted(Number(days), "day")}? That cannot be undone.`) &&
    session.command({ type: "holiday", days: Number(days) });
  const days = field(`Days of holiday, of the ${daysLeft} that you have`, count("days", daysLeft));
  return form(take, days, submit("Take a holiday", "plain"));
}

function giftForm(session) {
  function give({ amount, unit }) {
    const hours = amount * unit;
    const question = `Add ${span(hours * 3600)} to every other clock? That cannot be undone.`;
    return confirm(question) && session.command({ type: "give-time", hours });
  }
  return form(
    give,
    h(
      "div.row.tight",
      {},
      field("Time to give", count("amount", 3650)),
      field("In", select({ name: "unit" }, HOURS_IN)),
    ),
    submit("Give time", "plain"),
  );
}

export function clocks(session) {
  const { side, game } = session;
  if (!game.clock) return null;
  const holidays = ({ time }) =>
    session.playing && !time[side].expired && Math.floor(time[side].holiday_left / DAY);
  return fold(
    "Clocks",
    quiet(`${clockTerms(game.clock)}.`),
    following(
      session,
      ({ time }) => time,
      () => times(session),
    ),
    following(session, holidays, (days) => days > 0 && holidayForm(session, days)),
    following(
      session,
      () => session.playing,
      (playing) => playing && giftForm(session),
    ),
  );
}
