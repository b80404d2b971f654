// What is shown once a question is settled: a cheer, or the way to the answer.

import { setOut } from "./ask.js";
import { art, el, icon } from "./dom.js";
import { keypad } from "./keypad.js";
import { playScenes } from "./lesson.js";
import { last } from "./lists.js";
import { fillGap, showTry } from "./sheets/equation.js";
import { nextButton } from "./stage.js";

export function showOutcome(stage, outcome, place) {
  // What was written and then skipped has not been marked, so it is not shown.
  const sheet = setOut(stage, place.judged);
  sheet.settle(outcome.correct);
  return outcome.correct ? cheer(stage, sheet, outcome.scenes[0]) : explain(stage, sheet, outcome, place);
}

function cheer(stage, sheet, praise) {
  const { animal } = stage.child;
  // The keypad keeps its room, so that the answer stays where the child wrote it.
  const room = keypad(sheet);
  room.classList.add("away");
  const friend = el(`span.friend.${animal}`, {}, art(animal), el("span.tick", {}, icon("check")));
  const picture = el("div.cheer", {}, art("star"), art("star"), friend, art("star"), art("star"));
  return new Promise((resolve) => {
    stage.dock.append(room, el("div.well-done", {}, picture, nextButton(resolve)));
    const keys = (key) => key === "Enter" && resolve();
    stage.show("asking cheering", "Right! Question", { keys, done: true });
    picture.before(stage.guide.element);
    stage.guide.tell(praise, { mood: "right" });
  });
}

function explain(stage, sheet, { answer, setting, scenes }, place) {
  const tried = sheet.answer();
  if (place.miss && tried && tried === place.tried && sheet.working()) sheet.mark(place.miss);
  showTry(sheet.element, tried);
  const spelled = answer && stage.question.dictation;
  if (spelled) last(scenes).speech += ` ${[...answer.toUpperCase()].join(", ")}.`;
  const onScene = (isLast) => {
    fillGap(sheet.element, isLast || spelled ? answer : null);
    sheet.reveal?.(isLast ? setting : null);
  };
  return playScenes(stage, "After question", scenes, place, { done: true, onScene });
}
