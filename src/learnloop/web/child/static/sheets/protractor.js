// The second arm of an angle is set on a protractor by a tap, a drag or the arrows. The angle is the answer.

import { announce } from "../screen.js";
import { register } from "./index.js";
import { PictureSheet } from "./picture.js";

/** Its one value is where the arm crosses the inner scale, once it has been set. */
class AngleToDraw extends PictureSheet {
  keys = [
    { key: "ArrowLeft", label: "Turn left", face: "←" },
    { key: "ArrowRight", label: "Turn right", face: "→" },
  ];
  advice = "Tap where the other arm goes, then the green button.";
  lacking = "Tap the protractor first.";

  constructor(question) {
    super(question);
    this.controls = question.controls;
    this.fixed = question.paper.side === "right" ? 0 : 180;
    // It is broken where it crosses the numbers.
    const way = `M0 0H107M142 0H${this.controls.arm}m-8 -4l8 4l-8 4`;
    this.svg.insertAdjacentHTML("beforeend", `<path class="arm" fill="none" stroke-width="2.5" d="${way}"/>`);
    this.arm = this.all(".arm")[0];
  }

  touched({ x, y }) {
    this.#turn((Math.atan2(Math.max(0, -y), x) * 180) / Math.PI);
  }

  dragged(point) {
    this.touched(point);
  }

  press(key) {
    const by = { ArrowLeft: 1, ArrowRight: -1 }[key];
    if (by) this.#turn((this.values[0] ?? this.fixed) + by * this.controls.step);
    return Boolean(by);
  }

  /** A screen reader is told both scales, as they are seen. */
  #turn(degrees) {
    const { step } = this.controls;
    this.values = [Math.max(0, Math.min(180, step * Math.round(degrees / step)))];
    announce(`${180 - this.values[0]} on the outer scale, ${this.values[0]} on the inner`);
    this.changed();
  }

  redraw() {
    this.arm.setAttribute("transform", `rotate(${-(this.values[0] ?? 0)})`);
    this.arm.setAttribute("stroke", this.element.matches(".revealed") ? "#2e8555" : "#2c6cab");
    this.arm.setAttribute("visibility", this.values.length ? "visible" : "hidden");
  }

  answer() {
    return this.values.length ? String(Math.abs(this.values[0] - this.fixed)) : "";
  }
}

register(AngleToDraw, "angle-to-draw");
