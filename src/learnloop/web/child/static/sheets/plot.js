// A point is placed on a coordinate grid by a tap, a drag or the arrows. Its coordinates are the answer.

import { announce } from "../screen.js";
import { register } from "./index.js";
import { PictureSheet } from "./picture.js";

const MOVES = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowDown: [0, -1], ArrowUp: [0, 1] };

/** Its values are the point's x and y, once it has been placed. */
class Plot extends PictureSheet {
  keys = [
    { key: "ArrowLeft", label: "Move left", face: "←" },
    { key: "ArrowRight", label: "Move right", face: "→" },
    { key: "ArrowUp", label: "Move up", face: "↑" },
    { key: "ArrowDown", label: "Move down", face: "↓" },
  ];
  advice = "Tap its place on the grid, then the green button.";
  lacking = "Tap a place on the grid first.";
  isBrief = true;

  constructor(question) {
    super(question);
    this.grid = question.controls;
    this.svg.insertAdjacentHTML("beforeend", '<circle class="pin" r="7" stroke="white"/>');
    this.pin = this.all(".pin")[0];
  }

  touched({ x, y }) {
    const { origin, unit } = this.grid;
    this.#move([(x - origin[0]) / unit, (origin[1] - y) / unit]);
  }

  dragged(point) {
    this.touched(point);
  }

  /** The first arrow moves from the origin. */
  press(key) {
    if (key in MOVES) this.#move(MOVES[key].map((by, axis) => (this.values[axis] ?? 0) + by));
    return key in MOVES;
  }

  /** A screen reader is told where the point is, but not as a pair. */
  #move(place) {
    this.values = place.map((each, axis) => Math.max(0, Math.min(this.grid.most[axis], Math.round(each))));
    announce(`${this.values[1]} up, ${this.values[0]} across`);
    this.changed();
  }

  redraw() {
    const [{ origin, unit }, [x = 0, y = 0]] = [this.grid, this.values];
    this.pin.setAttribute("cx", String(origin[0] + x * unit));
    this.pin.setAttribute("cy", String(origin[1] - y * unit));
    this.pin.setAttribute("fill", this.element.matches(".revealed") ? "#2e8555" : "#2c6cab");
    this.pin.setAttribute("visibility", this.values.length ? "visible" : "hidden");
  }

  answer() {
    return this.values.length ? `(${this.values.join(", ")})` : "";
  }
}

register(Plot, "plot");
