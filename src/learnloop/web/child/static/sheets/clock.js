// A clock is set by dragging its hands, or by the keys. The short hand moves on with the minutes, as a real one does.

import { Dials } from "./dials.js";
import { register } from "./index.js";

// Where each hand's knob is, and how near a finger must come to take hold of it, as in clock.py.
const KNOBS = [29, 47];
const GRASP = 15;
const [SHORT, LONG] = [0, 1];

class Clock extends Dials {
  lacking = "Move the hands first.";
  isMarked = true;
  #held = null;
  #isSet = false;

  constructor(question) {
    super(question);
    this.extras = [
      { key: "h", label: "Short hand", face: "H" },
      { key: "m", label: "Long hand", face: "M" },
      { key: "ArrowDown", label: "Turn it back", face: "−" },
      { key: "ArrowUp", label: "Turn it on", face: "+" },
    ];
  }

  /** Each hand's share of a whole turn. */
  get #turns() {
    const minutes = this.values[LONG] / this.dials[LONG].words.length;
    return [(this.values[SHORT] + minutes) / 12, minutes];
  }

  turn(at, value) {
    const count = this.dials[at].words.length;
    this.#isSet = true;
    super.turn(at, (value + count) % count);
  }

  press(key) {
    const hand = ["h", "m"].indexOf(key.toLowerCase());
    if (hand < 0) return super.press(key);
    this.turn(hand, this.values[hand]);
    return true;
  }

  /** A touch away from both knobs moves the hand that is marked. */
  touched(point) {
    const gaps = this.#turns.map((turn, hand) => {
      const angle = 2 * Math.PI * turn;
      return Math.hypot(point.x - KNOBS[hand] * Math.sin(angle), point.y + KNOBS[hand] * Math.cos(angle));
    });
    const nearest = gaps.indexOf(Math.min(...gaps));
    this.#held = gaps[nearest] < GRASP ? nearest : this.at;
    this.dragged(point);
  }

  dragged({ x, y }) {
    const hand = this.#held;
    if (hand === null) return;
    const steps = (Math.atan2(x, -y) / (2 * Math.PI)) * this.dials[hand].words.length;
    // Halfway between two numbers is still the earlier hour.
    const past = hand === SHORT ? Math.max(this.#turns[LONG] - 0.1, 0.15) : 0;
    this.turn(hand, Math.round(steps - past));
  }

  /** Once the short hand is set, the long one is next. */
  lifted() {
    if (this.#held === SHORT) this.at = LONG;
    this.#held = null;
    this.redraw();
  }

  redraw() {
    super.redraw();
    for (const hand of this.all("[data-hand]")) {
      hand.setAttribute("transform", `rotate(${360 * this.#turns[hand.dataset.hand]})`);
    }
  }

  restore(draft) {
    this.#isSet = Boolean(draft);
    super.restore(draft);
  }

  answer() {
    const [hour, minutes] = this.values.map((value, hand) => this.dials[hand].words[value]);
    return this.#isSet ? `short hand ${this.values[LONG] ? "past" : "on"} ${hour}, long hand ${minutes}` : "";
  }
}

register(Clock, "clock-setting");
