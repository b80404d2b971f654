// Building, shading, cutting and making graphs. The drawing says what each touch does: see content/dials.py.

import { announce } from "../screen.js";
import { register } from "./index.js";
import { PictureSheet } from "./picture.js";

const BACK = { key: "ArrowLeft", label: "Previous", face: "←" };
const ON = { key: "ArrowRight", label: "Next", face: "→" };
const LESS = { key: "ArrowDown", label: "Take away", face: "−" };
const MORE = { key: "ArrowUp", label: "Add", face: "+" };
const STEPS = { ArrowUp: 1, "+": 1, "=": 1, ArrowDown: -1, "-": -1, Backspace: -1 };

export class Dials extends PictureSheet {
  lacking = "Tap the picture first.";
  at = 0;
  /** The keys have been used, so the dial that they act on is marked. */
  isMarked = false;
  #held = null;

  constructor(question) {
    super(question);
    this.dials = question.controls.dials;
    this.frame = question.controls.frame;
    this.advice = question.controls.advice;
    this.extras = this.dials.length > 1 ? [BACK, ON, LESS, MORE] : [LESS, MORE];
  }

  start() {
    return this.dials.map(() => 0);
  }

  /** A screen reader is told the dial's name and value, and never a total. */
  turn(at, value) {
    const { name, words, heard } = this.dials[at];
    this.at = at;
    this.values[at] = Math.max(0, Math.min(words.length - 1, value));
    announce(`${name}: ${heard[this.values[at]] ?? words[this.values[at]]}`);
    this.changed();
  }

  /** To set a dial to what it holds is to take that step back. */
  #toggle(at, value) {
    const back = this.dials[at].letters ? 0 : value - 1;
    this.turn(at, this.values[at] === value ? back : value);
  }

  touched(_point, under) {
    this.#held = under?.closest("[data-touch]")?.dataset;
    if (!this.#held) return;
    const { touch, add, to } = this.#held;
    this.isMarked = false;
    if (add) this.turn(Number(touch), this.values[touch] + Number(add));
    else this.#toggle(Number(touch), Number(to));
  }

  dragged(_point, under) {
    const over = under?.closest("[data-to]")?.dataset;
    if (!over || over.touch !== this.#held?.touch || over.to === this.#held.to) return;
    this.#held = over;
    this.turn(Number(over.touch), Number(over.to));
  }

  press(key) {
    const { at, dials, values } = this;
    const lettered = dials.findIndex(
      ({ letters }) => letters.includes(key.toUpperCase()) && key.length === 1,
    );
    const along = { ArrowLeft: -1, ArrowRight: 1 }[key];
    const wasMarked = this.isMarked;
    this.isMarked = true;
    if (lettered >= 0) this.#toggle(lettered, dials[lettered].letters.indexOf(key.toUpperCase()) + 1);
    else if (key in STEPS) this.turn(at, values[at] + STEPS[key]);
    else if (along && dials.length === 1) this.turn(0, values[0] + along);
    else if (along) {
      const next = (at + along + dials.length) % dials.length;
      this.turn(next, values[next]);
    } else {
      this.isMarked = wasMarked;
      return false;
    }
    return true;
  }

  redraw() {
    const show = (part, isShown) => part.setAttribute("display", isShown ? "inline" : "none");
    for (const part of this.all("[data-dial]")) {
      const { dial, low, high } = part.dataset;
      show(part, this.values[dial] >= Number(low) && this.values[dial] <= Number(high));
    }
    for (const part of this.all("[data-cursor]")) {
      show(part, this.isMarked && !this.isSettled && Number(part.dataset.cursor) === this.at);
    }
  }

  answer() {
    const [before, between, after] = this.frame;
    const words = this.values.map((value, at) => this.dials[at].words[value]).filter(Boolean);
    return this.values.some(Boolean) ? before + words.join(between) + after : "";
  }
}

register(Dials, "building", "shading", "cutting", "picking-parts", "graph-making");
