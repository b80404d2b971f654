// An answer that is picked. A tap only chooses and says it, so a child who cannot read can hear each in turn.

import { el } from "../dom.js";
import { sayIfOn } from "../voice.js";
import { equation } from "./equation.js";
import { register } from "./index.js";
import { Sheet } from "./sheet.js";

// A word or a number, which can be set in larger type than a sentence.
const BRIEF_CHARS = 8;
// Half the width of a phone holds this much in two lines.
const PHRASE_CHARS = 24;

export class Choices extends Sheet {
  lacking = "Pick one first.";
  isBrief = true;
  chosen = null;
  #typed = "";

  /** Each choice has its `answer` and `speech`, and may have a longer `text`. */
  constructor({ input = "choice", paper = null, choices }) {
    super();
    const signs = input === "sign";
    const longest = Math.max(...choices.map(({ answer, text }) => (text ?? answer).length));
    const length = longest <= BRIEF_CHARS ? "brief" : longest <= PHRASE_CHARS ? "phrases" : "sentences";
    this.layout = signs ? "signs" : `choices.${length}`;
    this.choices = choices;
    this.buttons = this.choices.map(({ answer, text, speech }, index) => {
      const attributes = { type: "button", "data-key": answer, click: () => this.pick(index) };
      const face = text ? [el("b.label", {}, answer), el("span", {}, text)] : answer;
      return el("button.key", { ...attributes, "aria-label": signs ? speech : null }, face);
    });
    this.slot = el("span.box.slot.active");
    this.element = equation(paper, this.slot);
    if (!signs) this.element.classList.add("wordy", length);
  }

  pick(index) {
    if (this.buttons[index].disabled) return;
    this.chosen = index;
    sayIfOn(this.choices[index].speech);
    this.changed();
  }

  /** Typing picks the choice that starts so, or else by its number. The arrows go through them. */
  press(key) {
    const count = this.choices.length;
    const answers = this.choices.map(({ answer }) => answer.toLowerCase());
    const starts = (typed) => answers.some((answer) => answer.startsWith(typed));
    const typed = [this.#typed + key, key].map((each) => each.toLowerCase()).find(starts);
    if (key.length === 1 || key === "Backspace") this.#typed = typed ?? "";
    const step = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: count - 1, ArrowUp: count - 1 }[key];
    // Among numbers, a 2 never means the second.
    let index = answers.some((answer) => /\d/.test(answer[0])) ? -1 : Number(key) - 1;
    if (typed)
      index = answers.includes(typed)
        ? answers.indexOf(typed)
        : answers.findIndex((answer) => answer.startsWith(typed));
    if (step) index = this.chosen === null ? 0 : (this.chosen + step) % count;
    if (step && this.buttons[index].disabled) index = (index + step) % count;
    if (!this.choices[index]) return false;
    this.pick(index);
    return true;
  }

  redraw() {
    this.slot.textContent = this.answer() ?? "";
    this.slot.classList.toggle("filled", this.chosen !== null);
    this.buttons.forEach((button, index) => {
      button.setAttribute("aria-pressed", index === this.chosen);
    });
  }

  answer() {
    return this.choices[this.chosen]?.answer;
  }

  draft() {
    return { chosen: this.chosen };
  }

  restore(draft) {
    this.chosen = draft?.chosen ?? null;
    this.redraw();
  }

  settle(correct) {
    super.settle(correct);
    this.slot.classList.remove("active");
  }

  mark(_miss, tried) {
    for (const button of this.buttons) button.disabled = button.dataset.key === tried;
  }
}

register(Choices, "sign", "choice");
