// The frame of a session: the bar with its progress, the card, the guide, and the dock for keys or buttons.

import { markLetters } from "./dictation.js";
import { el, icon } from "./dom.js";
import { keepFitted } from "./fit.js";
import { Guide } from "./guide.js";
import { show } from "./screen.js";
import { voiceSwitch } from "./voice.js";

export function homeLink(href, label, name = "home") {
  return el("a.round", { href, "aria-label": label, title: label }, icon(name));
}

export function nextButton(click, label = "Next") {
  return el("button.key.go.next", { type: "button", click }, label, icon("next"));
}

export function beads(count, done, now = done) {
  const state = (index) => (index < done ? "done" : index === now ? "now" : "");
  const all = Array.from({ length: count }, (_, index) => el(`i.${state(index)}`));
  return el("div.beads", { "aria-hidden": "true" }, all);
}

export class Stage {
  face = el("div.face");
  card = el("section.board", { "aria-label": "The problem" }, this.face);
  dock = el("div.dock");

  constructor(child, question) {
    this.child = child;
    this.question = question;
    this.guide = new Guide(child.animal, question.dictation ? markLetters : undefined);
  }

  /** `kind` is "asking", with the dock beside the card on a wide screen, or "telling", with it below. */
  show(kind, title, { keys = null, tools = [], done = false }) {
    const { number, total } = this.question;
    const bar = el(
      "header.bar",
      {},
      homeLink(`#/${encodeURIComponent(this.child.id)}`, "Take a break"),
      el("h1.unseen", {}, `${title} ${number} of ${total}`),
      beads(total, done ? number : number - 1, number - 1),
      el(
        "div.tools",
        {},
        tools,
        voiceSwitch(() => this.guide.repeat()),
      ),
    );
    show(
      `stage ${kind} ${this.dock.querySelector(".bare") ? "" : "docked"}`,
      [bar, this.card, this.guide.element, this.dock],
      keys,
    );
    keepFitted(this.card);
  }
}
