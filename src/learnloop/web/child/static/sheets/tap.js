// One thing in a picture, or several, is picked by a tap, its letter or its key. The letters are the answer.

import { drawn, el } from "../dom.js";
import { announce } from "../screen.js";
import { register } from "./index.js";
import { Sheet } from "./sheet.js";

// A pick that was wrong is dashed, so that it differs by more than colour.
const LOOKS = {
  plain: { stroke: "none", fill: "transparent", "stroke-dasharray": "none" },
  chosen: { stroke: "#2c6cab", fill: "#2c6cab22", "stroke-dasharray": "none" },
  right: { stroke: "#2e8555", fill: "#2e855522", "stroke-dasharray": "none" },
  missed: { stroke: "#8793a7", fill: "#ffffff88", "stroke-dasharray": "3 8" },
};
const lettersOf = (answer) => answer?.split(", ") ?? [];

class Tap extends Sheet {
  layout = "choices.brief.tap";
  lacking = "Tap one in the picture first.";
  chosen = [];
  #missed = [];
  #right = [];
  #settled = false;

  constructor({ paper, drawing }) {
    super();
    this.several = paper.several;
    this.isBrief = !this.several;
    this.advice = `Tap ${this.several ? "every one that fits" : "one in the picture"}, then the green button.`;
    const picture = /** @type {SVGSVGElement} */ (drawn(drawing)[0]);
    this.patches = /** @type {SVGElement[]} */ ([...picture.querySelectorAll("[data-answer]")]);
    this.letters = this.patches.map((patch) => patch.dataset.answer);
    this.buttons = this.patches.map(({ dataset: { answer, said } }) => {
      const named = { "aria-label": `${answer}: ${said}`, "data-key": answer };
      return el("button.key", { type: "button", ...named, click: () => this.#pick(answer) }, answer);
    });
    this.element = el("div.sheet.tapping", { click: (event) => this.#touch(event) }, picture);
  }

  /** Where patches overlap, the tap is for the one whose middle is nearest. */
  #touch({ clientX, clientY }) {
    if (this.element.closest(".frozen, .settling")) return;
    const under = document.elementsFromPoint(clientX, clientY);
    const away = (patch) => {
      const { x, y, width, height } = patch.getBoundingClientRect();
      return Math.hypot(x + width / 2 - clientX, y + height / 2 - clientY);
    };
    const [patch] = this.patches.filter((each) => under.includes(each)).sort((a, b) => away(a) - away(b));
    if (patch) this.#pick(patch.dataset.answer);
  }

  #pick(letter) {
    if (this.#settled) return;
    const isOff = this.several && this.chosen.includes(letter);
    const others = this.several ? this.chosen.filter((each) => each !== letter) : [];
    this.chosen = isOff ? others : [...others, letter].sort();
    const name = this.buttons[this.letters.indexOf(letter)].getAttribute("aria-label");
    announce(isOff ? `${letter} is not picked` : `Picked ${name}`);
    this.changed();
  }

  /** The arrows go through them when only one is wanted. */
  press(key) {
    const count = this.letters.length;
    const step = this.several ? 0 : { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[key];
    const next = this.chosen.length ? (this.letters.indexOf(this.chosen[0]) + step + count) % count : 0;
    const letter = step ? this.letters[next] : key.toUpperCase();
    if (!this.letters.includes(letter)) return false;
    this.#pick(letter);
    return true;
  }

  redraw() {
    this.letters.forEach((letter, index) => {
      const isChosen = this.chosen.includes(letter);
      let look = this.#missed.includes(letter) ? "missed" : "plain";
      if (isChosen) look = this.#settled ? "missed" : "chosen";
      if (this.#right.includes(letter)) look = "right";
      const patch = this.patches[index];
      for (const [name, value] of Object.entries(LOOKS[look])) patch.setAttribute(name, value);
      patch.dataset.look = look;
      this.buttons[index].setAttribute("aria-pressed", isChosen);
    });
  }

  answer() {
    return this.chosen.join(", ");
  }

  draft() {
    return { chosen: this.chosen };
  }

  restore(draft) {
    this.chosen = draft?.chosen ?? [];
    this.redraw();
  }

  settle(correct) {
    this.#settled = true;
    if (correct) this.#right = this.chosen;
    super.settle(correct);
  }

  reveal(answer) {
    this.#right = lettersOf(answer);
    this.redraw();
  }

  /** Of several, some may have been right, so they stay picked to be changed. */
  mark(_miss, tried) {
    if (!this.several) this.#missed = lettersOf(tried);
    this.redraw();
  }

  reopen() {
    if (!this.several) this.restore(null);
  }
}

register(Tap, "tap");
