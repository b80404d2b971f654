// A child's reply waits on the device until the computer has it, whichever screen is open by then.

import { allSaved, saved } from "./saved.js";
import { call, Refusal, Setback } from "./server.js";
import { hideTrouble, isTroubled, showTrouble } from "./trouble.js";

const ROUND_MS = 3000;
const WHY_LOST = {
  conflict: "That practice has gone on somewhere else.",
  unknown_session: "That practice is no longer on the computer.",
};
const underWay = new Map();

/** Where a child stands in a subject on this device. */
export function placeOf(child, curriculum) {
  return saved(`place/${child.id}/${curriculum}`);
}

/**
 * One try. The reply's `turn` lets the server know a repeat, so it may be sent any number of times.
 * An answer that is taken gives the screens that follow it.
 */
export function send(place) {
  const { session } = place;
  if (!underWay.has(session))
    underWay.set(
      session,
      post(place).finally(() => underWay.delete(session)),
    );
  return underWay.get(session);
}

async function post(place) {
  const { session, unsent } = place;
  if (!unsent) return;
  const path = `/${unsent.route === "answers" ? "play" : "v1"}/sessions/${session}/${unsent.route}`;
  let refusal;
  let screens;
  try {
    ({ screens } = await call(path, unsent.body));
  } catch (error) {
    // A device that is paired again can still send it.
    if (!(error instanceof Refusal) || error.code === "unauthorized") throw error;
    refusal = error;
  }
  // Another tab may have sent it meanwhile.
  if (JSON.stringify(place.unsent) !== JSON.stringify(unsent)) return;
  if (!refusal) place.judged = unsent.draft ?? place.judged;
  else if (["unreadable_answer", "invalid_input"].includes(refusal.code)) place.notice = refusal.message;
  else giveUp(place, WHY_LOST[refusal.code] ?? refusal.message);
  place.unsent = null;
  return screens;
}

/** The reply can never be logged. If it was an answer, the child is told. */
export function giveUp(place, why) {
  const answer = place.unsent?.route === "answers" && place.unsent.body.answer;
  if (answer) place.lost = `The answer ${answer} was not counted. ${why}`;
  Object.assign(place, { unsent: null, judged: null, draft: null });
}

/** The message comes back until someone has tapped OK. */
export function reportLosses() {
  const place = allSaved("place/").find((each) => each.lost);
  if (!place || isTroubled()) return;
  showTrouble("I could not save an answer.", place.lost, () => {
    place.lost = null;
    hideTrouble();
    reportLosses();
  });
}

export async function keepSending() {
  for (;;) {
    for (const place of allSaved("place/")) {
      await send(place).catch((error) => {
        if (!(error instanceof Setback || error instanceof Refusal)) throw error;
      });
    }
    reportLosses();
    await new Promise((resolve) => setTimeout(resolve, ROUND_MS));
  }
}
