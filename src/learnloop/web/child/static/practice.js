// A session, from its start to its ending. The server says where it stands; this draws that and sends replies.

import { ask } from "./ask.js";
import { showEnding } from "./ending.js";
import { playScenes } from "./lesson.js";
import { giveUp, placeOf, reportLosses, send } from "./outbox.js";
import { showOutcome } from "./outcome.js";
import { askPuzzle } from "./puzzle.js";
import { freeze } from "./screen.js";
import { call, patiently, request, ServerFault } from "./server.js";
import { loadSheets } from "./sheets/index.js";
import { Stage } from "./stage.js";
import { askStep, showStepDone } from "./steps.js";

// A session that was left yesterday was planned for yesterday.
const RESUME_WITHIN_MS = 12 * 3600 * 1000;

export async function practise(child, curriculum, reloaded) {
  const place = placeOf(child, curriculum);
  let ending;
  try {
    await resumeOrStart(child, curriculum, place, reloaded);
    const ahead = [];
    while (!ending) ending = await takeTurn(child, place, ahead);
  } catch (error) {
    place.stuck = true;
    throw error;
  }
  showEnding(child, ending);
  place.ended = true;
}

async function resumeOrStart(child, curriculum, place, reloaded) {
  // A reload tries the same session again. A tap on the subject leaves one that keeps failing.
  if (place.stuck && !reloaded) await patiently(() => leave(place));
  if (place.session) await deliver(place);
  // Only a reload shows an ending again. A tap on the subject starts afresh.
  if (place.ended && !reloaded) place.session = null;
  if (place.session && Date.now() - place.usedAt < RESUME_WITHIN_MS) return;
  const { id } = await request(`/v1/learners/${encodeURIComponent(child.id)}/sessions`, { curriculum });
  Object.assign(place, { session: id, usedAt: Date.now(), unsent: null, ended: false, advised: null });
  turnTo(place, 0);
}

async function leave(place) {
  await send(place).catch((error) => {
    if (!(error instanceof ServerFault)) throw error;
    giveUp(place, "The computer had a problem with it.");
  });
  Object.assign(place, { session: null, stuck: false });
}

/** As `patiently`, and it notes whether the server is failing on this session. */
function inSession(place, calls) {
  return patiently(() =>
    calls().catch((error) => {
      place.stuck = error instanceof ServerFault;
      throw error;
    }),
  );
}

function turnTo(place, number) {
  Object.assign(place, { number, scene: 0, taught: null, draft: null, seconds: 0, tried: null });
  Object.assign(place, { judged: null, doubted: null, seen: false });
  Object.assign(place, { miss: null, hinted: false, peeked: false, covered: false, notice: null });
  Object.assign(place, { stepped: null, stepTried: null, wantsSteps: false, sawSteps: false, passed: null });
}

function screenPath(place) {
  const step = place.stepped ? `&stepped=${place.stepped}` : "";
  return `/play/sessions/${place.session}?showing=${place.number}${step}`;
}

/** They are fetched once the computer has answered, since a browser does not try a failed script again. */
async function withSheets(screen) {
  const value = await screen;
  await loadSheets();
  return value;
}

/**
 * Shows one thing and waits for the child. Once the session is over, gives its ending instead.
 * `ahead` holds the screens that came with the last answer.
 */
async function takeTurn(child, place, ahead) {
  const screen = ahead.shift() ?? (await inSession(place, () => withSheets(call(screenPath(place)))));
  place.stuck = false;
  const { question, turn } = screen;
  if (!question) return screen.ending;
  if (question.number !== place.number) turnTo(place, question.number);
  place.usedAt = Date.now();
  const stage = () => new Stage(child, question);
  if (screen.outcome) {
    await showOutcome(stage(), screen.outcome, place);
    turnTo(place, 0);
  } else if (screen.puzzle) {
    place.unsent = { route: "picks", body: { step: await askPuzzle(stage(), screen.puzzle), turn } };
  } else {
    if (screen.step_done) await showStepDone(new Stage(child, screen.step_done.question), screen.step_done);
    place.stepped = null;
    if (screen.lesson?.length && place.taught !== screen.lessons_asked) {
      await playScenes(stage(), "Lesson for question", screen.lesson, place, { last: "My turn" });
      Object.assign(place, { taught: screen.lessons_asked, scene: 0 });
    }
    place.unsent = await replyTo(child, screen, place);
  }
  freeze();
  ahead.push(...(await deliver(place)));
}

/** The child may go from the steps to the question, and back, before there is anything to send. */
async function replyTo(child, screen, place) {
  const { guided, turn } = screen;
  const run = guided && `${guided.step.of}/${screen.lessons_asked}/${turn}`;
  for (;;) {
    if (guided && place.passed !== run && (!guided.step.optional || place.wantsSteps)) {
      if (guided.step.of === "problem") place.sawSteps = true;
      const answer = await askStep(new Stage(child, guided), place);
      place.wantsSteps = false;
      if (answer !== undefined) {
        Object.assign(place, { stepped: guided.step.id, stepTried: answer });
        return { route: "steps", body: { answer, step: guided.step.id } };
      }
      place.passed = run;
    }
    const stage = new Stage(child, screen.question);
    const reply = await ask(stage, screen, place, (had) => nextHint(place, turn, had));
    if (reply) {
      const [route, body] = reply;
      return { route, body: { ...body, turn }, draft: route === "answers" ? place.draft : null };
    }
  }
}

async function deliver(place) {
  const screens = await inSession(place, () => send(place));
  reportLosses();
  return screens ?? [];
}

/** Gives all the hints so far. A hint whose reply was lost has still been given, so it looks first. */
function nextHint(place, turn, shown) {
  const hints = async () => (await call(screenPath(place))).hints ?? [];
  return patiently(async () => {
    if ((await hints()).length === shown) await call(`/v1/sessions/${place.session}/hints`, { turn, shown });
    return hints();
  });
}
