// A question with its keypad.

import { makeCountable } from "./counting.js";
import { Dictation } from "./dictation.js";
import { drawn, el, icon, iconButton } from "./dom.js";
import { fit } from "./fit.js";
import { keypad } from "./keypad.js";
import { last } from "./lists.js";
import { sheetFor } from "./sheets/index.js";
import { startTiming, stopTiming } from "./stopwatch.js";

const NO_MORE_HINTS = "I have no more hints. Have a go, or skip this one.";
const OR_SHOW_HOW = "I have no more hints. Tap the eye, and I will show you how.";
const STEPS_ON_OFFER = "Tap the stairs to do it with me.";
const SAME_AGAIN = "That is the same answer. Change it, or tap Skip.";
const OR_CHECK_AGAIN = "If you meant that, tap the green button again.";

/** Draws the question on the card, with whatever the child has written so far. */
export function setOut(stage, draft) {
  const { question } = stage;
  const sheet = sheetFor(question);
  const [words, pictures] = [drawn(question.words), drawn(question.pictures)];
  stage.face.replaceChildren(
    ...words,
    ...(question.paper ? [sheet.element, ...pictures] : [...pictures, sheet.element]),
  );
  sheet.restore(draft);
  return sheet;
}

/** Resolves with the route and the body of the child's reply, or with nothing if they want its steps. */
export function ask(stage, screen, place, nextHint) {
  return new Promise((resolve) => put(stage, screen, place, nextHint, resolve));
}

function put(stage, screen, place, nextHint, resolve) {
  const { question, guide } = stage;
  const sheet = setOut(stage, place.draft);
  const dictation = question.dictation && new Dictation(question.dictation, place, () => fit(stage.card));
  if (dictation) sheet.element.before(dictation.element);
  makeCountable(stage.face);
  let hints = screen.hints;
  let hinting = false;

  function reply(route, body) {
    stopTiming();
    resolve([route, route === "answers" ? { ...body, seconds: place.seconds } : body]);
    place.seconds = 0;
  }

  function check() {
    const answer = sheet.answer();
    if (!answer) return guide.nudge(sheet.lacking);
    if (screen.miss && answer === place.tried) return guide.nudge(SAME_AGAIN);
    const doubt = answer !== place.doubted && sheet.doubt();
    place.draft = sheet.draft();
    if (doubt) {
      place.doubted = answer;
      return guide.nudge(`${doubt} ${OR_CHECK_AGAIN}`);
    }
    if (!screen.miss) place.tried = answer;
    const assisted = Boolean(dictation?.helped || place.sawSteps);
    // The first try may have been made on another device, so the computer checks too.
    reply("answers", { answer, working: sheet.working(), assisted, must_change: true });
  }

  function takeSteps() {
    stopTiming();
    Object.assign(place, { wantsSteps: true, sawSteps: true, passed: null });
    resolve(null);
  }

  async function hint() {
    if (hinting) return;
    hinting = true;
    const had = hints.length;
    // It is refused only if the session has moved on in another tab.
    try {
      hints = await nextHint(had);
    } catch {
      return location.reload();
    }
    hinting = false;
    place.hinted = hints.length > 0;
    const noMore = screen.can_show_how ? OR_SHOW_HOW : NO_MORE_HINTS;
    guide.tell(hints.length > had ? last(hints) : noMore, { mood: "hint" });
  }

  if (screen.miss) {
    sheet.mark(screen.miss, place.tried);
    if (!place.miss) {
      sheet.reopen(screen.miss);
      Object.assign(place, { miss: screen.miss, hinted: false, draft: sheet.draft() });
    }
  }
  sheet.onChange = () => {
    place.draft = sheet.draft();
    dictation?.cover();
    guide.dropNudge();
    stage.dock.classList.toggle("ready", sheet.isBrief && Boolean(sheet.answer()));
    fit(stage.card);
  };
  stage.dock.append(keypad(sheet, { check, hint }));
  const skip = el("button.pill", { type: "button", click: () => reply("skips", {}) }, "Skip", icon("skip"));
  const keys = (key) => {
    const command = { Enter: check, "?": !sheet.isFreeText && hint }[key];
    if (command) command();
    return Boolean(command) || sheet.press(key, true);
  };
  const showHow = () => reply("lessons", { shown: screen.lessons_asked });
  const how = screen.can_show_how && iconButton("round", "eye", "Show me how", showHow);
  const offered = screen.guided?.step.of === "problem";
  if (offered) guide.element.append(iconButton("round.offer", "stairs", "Do it with me", takeSteps));
  stage.show("asking", "Question", { keys, tools: [how, skip].filter(Boolean) });

  guide.question = question.speech;
  const again = { after: `${question.speech} ${offered ? STEPS_ON_OFFER : ""}` };
  const advise = () => {
    const advice = dictation?.advice ?? (place.sawSteps ? `Now finish it. ${sheet.advice}` : sheet.advice);
    guide.tell(advice, {
      before: question.speech,
      quietly: place.advised === advice,
      always: Boolean(dictation),
    });
    place.advised = advice;
  };
  if (place.hinted) guide.tell(last(hints), { mood: "hint", ...again });
  else if (screen.miss) guide.tell(screen.miss, { mood: "miss", ...again });
  else advise();
  if (place.notice) guide.nudge(place.notice);
  dictation?.follow(() => place.hinted || screen.miss || advise());
  place.notice = null;
  startTiming(place);
}
