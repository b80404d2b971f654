// A guided step: the child does it on the keypad, and is told how it went before the next.

import { setOut } from "./ask.js";
import { makeCountable } from "./counting.js";
import { el, icon } from "./dom.js";
import { fit } from "./fit.js";
import { keypad } from "./keypad.js";
import { fillGap } from "./sheets/equation.js";
import { nextButton } from "./stage.js";

const TOGETHER = { lesson: "Let's do one together.", problem: "Let's start this one together." };

function titleOf({ step }) {
  return `Step ${step.number} of ${step.total}, for question`;
}

/** Two figures stand side by side, since the words and the keypad leave little height. */
function setOutStep(stage, draft) {
  const sheet = setOut(stage, draft);
  const figures = [...stage.face.children].filter((each) => each.matches(".ll-figure"));
  if (figures.length > 1) {
    const row = el("div.figures");
    figures[0].before(row);
    row.append(...figures);
  }
  stage.face.classList.add("guided");
  return sheet;
}

/** Resolves with the answer, with null for help, or with nothing if the child leaves the steps. */
export function askStep(stage, place) {
  return new Promise((resolve) => {
    const { question, guide } = stage;
    const { step } = question;
    const sheet = setOutStep(stage, place.stepDraft?.id === step.id ? place.stepDraft.draft : null);
    makeCountable(stage.face);
    const check = () => (sheet.answer() ? resolve(sheet.answer()) : guide.nudge(sheet.lacking));
    const hint = () => resolve(null);
    if (step.hint) sheet.mark(null, place.stepTried);
    sheet.onChange = () => {
      place.stepDraft = { id: step.id, draft: sheet.draft() };
      guide.dropNudge();
      stage.dock.classList.toggle("ready", sheet.isBrief && Boolean(sheet.answer()));
      fit(stage.card);
    };
    stage.dock.append(keypad(sheet, { check, hint }));
    const leave = { type: "button", "aria-label": "Skip the steps", click: () => resolve(undefined) };
    const keys = (key) => {
      const command = { Enter: check, "?": !sheet.isFreeText && hint }[key];
      if (command) command();
      return Boolean(command) || sheet.press(key, true);
    };
    const skip = el("button.pill", leave, "Skip", icon("skip"));
    stage.show("asking", titleOf(question), { keys, tools: [skip] });
    guide.question = question.speech;
    const opening = { after: `${question.speech} ${sheet.advice}` };
    if (step.hint) guide.tell(step.hint, { mood: "miss", after: step.asking });
    else if (step.number === 1) guide.tell(TOGETHER[step.of], opening);
    else guide.tell(`Step ${step.number} of ${step.total}.`, { after: question.speech });
    if (place.notice) guide.nudge(place.notice);
    place.notice = null;
  });
}

/** The step stays on the card, now with its answer. */
export function showStepDone(stage, done) {
  return new Promise((resolve) => {
    const sheet = setOutStep(stage, null);
    sheet.settle(done.correct);
    fillGap(sheet.element, done.answer);
    stage.dock.append(el("div.pager.alone", {}, nextButton(resolve)));
    const keys = (key) => ["Enter", "ArrowRight"].includes(key) && resolve();
    stage.show("telling", `Done: ${titleOf(stage.question)}`, { keys });
    stage.guide.tell(done.told, { mood: done.correct ? "right" : "hint" });
  });
}
