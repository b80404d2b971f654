// A number is placed on a line by a tap, a drag, the arrows or its letter. The letter is the answer.

import { drawn, el } from "../dom.js";
import { announce } from "../screen.js";
import { register } from "./index.js";
import { Sheet } from "./sheet.js";

// The line runs from 0 to this in the drawing, as in placing.py.
const LENGTH = 300;
const [CHOSEN, RIGHT, MISSED] = ["#2c6cab", "#2e8555", "#8793a7"];

class Placing extends Sheet {
  layout = "choices.brief";
  keys = [
    { key: "ArrowLeft", label: "Move left", face: "←" },
    { key: "ArrowRight", label: "Move right", face: "→" },
  ];
  advice = "Tap its place on the line, then the green button.";
  lacking = "Tap a place on the line first.";
  isBrief = true;
  chosen = null;
  #settled = false;

  constructor({ paper, drawing, choices }) {
    super();
    this.paper = paper;
    this.letters = choices.map(({ answer }) => answer);
    this.line = /** @type {SVGSVGElement} */ (drawn(drawing)[0]);
    this.pin = this.#shape("circle", { r: 7, fill: CHOSEN, stroke: "white" });
    const follow = (event) => event.buttons && this.#touch(event);
    this.element = el("div.sheet", { pointerdown: follow, pointermove: follow }, this.line);
    // A finger has room above and below the line, and dragging it does not scroll the page.
    Object.assign(this.element.style, { padding: "0.8em 0", maxWidth: "100%", touchAction: "none" });
    Object.assign(this.line.style, { cursor: "pointer", userSelect: "none", webkitUserSelect: "none" });
  }

  #shape(tag, attributes) {
    const shape = document.createElementNS(this.line.namespaceURI, tag);
    for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, value);
    return this.line.appendChild(shape);
  }

  get #step() {
    return LENGTH / (this.letters.length - 1);
  }

  #touch({ clientX, clientY }) {
    const { x } = new DOMPoint(clientX, clientY).matrixTransform(this.line.getScreenCTM().inverse());
    if (!this.#settled && !this.element.closest(".frozen, .settling")) this.#move(Math.round(x / this.#step));
  }

  /** A screen reader is told no more of a place than can be seen: its letter, and any number written there. */
  #move(place) {
    this.chosen = Math.max(0, Math.min(this.letters.length - 1, place));
    const label = this.paper.labels[this.chosen / this.paper.places];
    announce(label ? `${this.answer()}, at ${label}` : this.answer());
    this.changed();
  }

  press(key) {
    const [at, end] = [this.chosen, this.letters.length - 1];
    const moves = { ArrowLeft: (at ?? 1) - 1, ArrowRight: (at ?? -1) + 1, Home: 0, End: end };
    const place = moves[key] ?? this.letters.indexOf(key.toUpperCase());
    if (place < 0 && !(key in moves)) return false;
    this.#move(place);
    return true;
  }

  redraw() {
    this.pin.setAttribute("cx", String(this.chosen * this.#step));
    this.pin.setAttribute("visibility", this.chosen === null ? "hidden" : "visible");
  }

  answer() {
    return this.letters[this.chosen];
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
    this.#settled = true;
    this.pin.setAttribute("fill", correct ? RIGHT : MISSED);
  }

  /** Lights the right place, or with nothing puts it out. */
  reveal(setting) {
    this.lit?.remove();
    if (!setting) return;
    this.lit = this.#shape("circle", { cx: setting[0] * this.#step, r: 9, fill: RIGHT, stroke: "white" });
    this.lit.classList.add("lit");
  }

  /** A cross stays where the first try was. */
  mark(_miss, tried) {
    if (!this.letters.includes(tried)) return;
    const x = this.letters.indexOf(tried) * this.#step;
    this.#shape("path", { d: `M${x - 6} -6l12 12m0 -12l-12 12`, stroke: MISSED, "stroke-width": 3 });
  }
}

register(Placing, "placing");
