// One thing in a picture, or several, is picked by a tap, its letter or its key. The letters are the answer.

import { el } from "../dom.js";
import { announce } from "../screen.js";
import { register } from "./index.js";
import { PictureSheet } from "./picture.js";

// A pick that was wrong is dotted, so that it differs by more than colour.
const LOOKS = {
  plain: { stroke: "none", fill: "transparent", "stroke-dasharray": "none" },
  chosen: { stroke: "#2c6cab", fill: "#2c6cab22", "stroke-dasharray": "none" },
  right: { stroke: "#2e8555", fill: "#2e855533", "stroke-dasharray": "none" },
  missed: { stroke: "#8793a7", fill: "#ffffff66", "stroke-dasharray": "1 8" },
};
const ARROWS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };

/** Its values are 1 for each thing that is picked, and otherwise 0. */
class Tap extends PictureSheet {
  layout = "tools.lettered";
  lacking = "Tap one in the picture first.";
  #tried = null;

  constructor(question) {
    super(question);
    this.several = question.controls.several;
    this.isBrief = !this.several;
    this.advice = `Tap ${this.several ? "every one that fits" : "one in the picture"}, then the green button.`;
    this.element.classList.add("tapped");
    this.patches = this.all("[data-answer]");
    this.letters = this.patches.map((patch) => patch.dataset.answer);
    this.buttons = this.patches.map(({ dataset: { answer, said } }, index) => {
      const named = { "aria-label": `${answer}: ${said}`, "data-key": answer };
      return el("button.key", { type: "button", ...named, click: () => this.#pick(index) }, answer);
    });
  }

  start() {
    return this.letters.map(() => 0);
  }

  /** Where patches overlap, the tap is for the one whose middle is nearest. */
  touched(point) {
    const { x, y } = point.matrixTransform(this.svg.getScreenCTM());
    const under = document.elementsFromPoint(x, y);
    const away = (patch) => {
      const box = patch.getBoundingClientRect();
      return Math.hypot(box.x + box.width / 2 - x, box.y + box.height / 2 - y);
    };
    const [patch] = this.patches.filter((each) => under.includes(each)).sort((a, b) => away(a) - away(b));
    if (patch) this.#pick(this.patches.indexOf(patch));
  }

  #pick(index) {
    if (this.isSettled) return;
    if (!this.several) this.values = this.start();
    this.values[index] = 1 - this.values[index];
    const name = this.buttons[index].getAttribute("aria-label");
    announce(this.values[index] ? `Picked ${name}` : `${this.letters[index]} is not picked`);
    this.changed();
  }

  /** The arrows go through them when only one is wanted. */
  press(key) {
    const [count, at] = [this.letters.length, this.values.indexOf(1)];
    let index = this.letters.indexOf(key.toUpperCase());
    if (key in ARROWS && !this.several) index = at < 0 ? 0 : (at + ARROWS[key] + count) % count;
    if (index >= 0) this.#pick(index);
    return index >= 0;
  }

  redraw() {
    const isRight = this.element.matches(".right, .revealed");
    this.patches.forEach((patch, index) => {
      let look = this.#tried === this.letters[index] || this.own?.[index] ? "missed" : "plain";
      if (this.values[index]) look = isRight ? "right" : this.isSettled ? "missed" : "chosen";
      for (const [name, value] of Object.entries(LOOKS[look])) patch.setAttribute(name, value);
      patch.setAttribute("stroke-width", "4");
      patch.dataset.look = look;
      this.buttons[index].setAttribute("aria-pressed", String(Boolean(this.values[index])));
    });
  }

  answer() {
    return this.letters.filter((_, index) => this.values[index]).join(", ");
  }

  settle(correct) {
    super.settle(correct);
    this.redraw();
  }

  /** Of several, some may have been right, so they all stay picked to be changed. */
  mark(_miss, tried) {
    if (!this.several) this.#tried = tried;
    this.redraw();
  }

  reopen() {
    if (!this.several) this.restore(null);
  }
}

register(Tap, "tap");
