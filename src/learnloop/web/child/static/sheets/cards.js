// Cards are put in order or into groups, by taps, by dragging or by keys. Each value is a card's box, or -1.

import { announce } from "../screen.js";
import { register } from "./index.js";
import { PictureSheet } from "./picture.js";

// A finger that moves less than this, in the drawing's units, has tapped.
const TAP = 12;
// A group's name stands this far above its cards, and is part of its box.
const HEADING = 42;
const ARROWS = [
  { key: "ArrowLeft", label: "Previous card", face: "←" },
  { key: "ArrowRight", label: "Next card", face: "→" },
];

class Cards extends PictureSheet {
  lacking = "Put every card in a box first.";
  /** The card that the keys act on. */
  at = 0;
  isMarked = true;
  #held = null;

  constructor(question) {
    super(question);
    this.cards = question.controls.cards;
    this.places = question.controls.boxes;
    this.faces = this.all("[data-card]");
  }

  start() {
    return this.cards.map(() => -1);
  }

  inBox(box) {
    return this.cards.filter((_, card) => this.values[card] === box);
  }

  #boxAt({ x, y }) {
    return this.places.findIndex(({ box: [left, top, width, height] }) => {
      return x >= left - 3 && x <= left + width + 3 && y >= top - this.heading && y <= top + height + 10;
    });
  }

  take(card) {
    this.at = card;
    announce(this.#told(card));
    this.changed();
  }

  #told(card) {
    const box = this.places[this.values[card]];
    return `${this.cards[card].heard} ${box ? `In ${box.name}.` : "Not placed."}`;
  }

  /** The next card that is not yet placed is then in hand. */
  put(card, box) {
    this.values[card] = box;
    const next = this.values.indexOf(-1);
    this.at = box < 0 || next < 0 ? card : next;
    announce(this.#told(card) + (this.at === card ? "" : ` Next is ${this.cards[this.at].heard}`));
    this.changed();
  }

  touched(point, under) {
    const face = under?.closest("[data-card]");
    this.#held = { card: face ? Number(face.dataset.card) : -1, from: point, hasMoved: false };
  }

  dragged(point) {
    const held = this.#held;
    if (!held || held.card < 0) return;
    held.hasMoved ||= Math.hypot(point.x - held.from.x, point.y - held.from.y) > TAP;
    if (held.hasMoved) this.#show(held.card, point.x, point.y, 1);
  }

  lifted(point) {
    if (!this.#held) return;
    const { card, hasMoved } = this.#held;
    this.#held = null;
    if (hasMoved) this.put(card, this.#boxAt(point));
    else this.tapped(card, this.#boxAt(point));
  }

  press(key) {
    const count = this.cards.length;
    const along = { ArrowLeft: count - 1, ArrowRight: 1 }[key];
    const lettered = this.cards.findIndex(({ letter }) => letter === key.toUpperCase());
    this.isMarked = true;
    if (along) this.take((this.at + along) % count);
    else if (lettered >= 0) this.tapped(lettered, -1);
    else if (key === "Backspace") this.put(this.at, -1);
    else return this.command(key);
    return true;
  }

  #show(card, x, y, scale) {
    const [left, top, width, height] = this.cards[card].home;
    const back = `translate(${-left - width / 2} ${-top - height / 2})`;
    this.faces[card].setAttribute("transform", `translate(${x} ${y}) scale(${scale}) ${back}`);
  }

  /** Cards that share a box lie in the grid that leaves them largest. */
  redraw() {
    this.cards.forEach((card, at) => {
      const fellows = this.values[at] < 0 ? [card] : this.inBox(this.values[at]);
      const [left, top, width, height] = this.places[this.values[at]]?.box ?? card.home;
      const grids = fellows.map((_, index) => {
        const [across, down] = [index + 1, Math.ceil(fellows.length / (index + 1))];
        return {
          across,
          down,
          scale: Math.min(1, width / across / card.home[2], height / down / card.home[3]),
        };
      });
      const { across, down, scale } = grids.sort((a, b) => b.scale - a.scale)[0];
      const place = fellows.indexOf(card);
      const x = left + (((place % across) + 0.5) * width) / across;
      const y = top + ((Math.floor(place / across) + 0.5) * height) / down;
      this.#show(at, x, y, fellows.length > 1 ? 0.92 * scale : scale);
      this.faces[at].classList.toggle("in-hand", at === this.at && this.isMarked && !this.isSettled);
    });
  }

  // What follows is for ordering and sorting to change.

  heading = 10;

  tapped(_card, _box) {}
}

class Ordering extends Cards {
  advice = "Tap the cards in order. Tap one again to take it back.";
  extras = [...ARROWS, { key: "ArrowDown", label: "Put it next, or take it back", face: "↓" }];
  isMarked = false;

  /** A card that is dropped on another changes places with it. */
  put(card, box) {
    const other = box < 0 ? -1 : this.values.indexOf(box);
    if (other >= 0) this.values[other] = this.values[card];
    super.put(card, box);
  }

  tapped(card) {
    if (card < 0) return;
    const free = this.places.findIndex((_, box) => !this.values.includes(box));
    this.put(card, this.values[card] < 0 ? free : -1);
  }

  command(key) {
    const isPut = ["ArrowDown", "ArrowUp", " "].includes(key);
    if (isPut) this.tapped(this.at);
    return isPut;
  }

  answer() {
    return this.values.includes(-1) ? "" : this.places.map((_, box) => this.inBox(box)[0].word).join(", ");
  }
}

class Sorting extends Cards {
  advice = "Tap the box for the lit card, or drag each card.";
  heading = HEADING;

  constructor(question) {
    super(question);
    const groups = this.places.map(({ name }, at) => ({ key: `${at + 1}`, label: `Put it in ${name}` }));
    this.extras = [ARROWS[1], ...groups];
  }

  /** While a card waits in hand, a tap on a box is for that card, even if it lands on another. */
  tapped(card, box) {
    const isForBox = card < 0 || this.values[this.at] < 0;
    if (box >= 0 && isForBox) this.put(this.at, box);
    else if (box >= 0) this.put(card, -1);
    else if (card >= 0) this.take(card);
  }

  command(key) {
    const isGroup = /^[1-9]$/.test(key) && Number(key) <= this.places.length;
    if (isGroup) this.put(this.at, Number(key) - 1);
    return isGroup;
  }

  answer() {
    const letters = (box) => this.inBox(box).map(({ letter }) => letter);
    const groups = this.places.map(({ name }, box) => `${name}: ${letters(box).join(" ") || "none"}`);
    return this.values.includes(-1) ? "" : groups.join("; ");
  }
}

register(Ordering, "ordering");
register(Sorting, "sorting");
