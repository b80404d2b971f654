// A fraction, a mixed number or a whole number.

import { equation, stacked } from "./equation.js";
import { register } from "./index.js";
import { MOST_DIGITS, OnALine, PART_OF_A_NUMBER } from "./number.js";
import { NEXT_BOX } from "./sheet.js";

class Fraction extends OnALine {
  extras = [{ key: "Whole", label: "Whole number", face: "1½" }, NEXT_BOX];
  lacking = "A fraction needs a top and a bottom.";
  accepts = PART_OF_A_NUMBER;

  constructor({ paper, fractional }) {
    super();
    this.fractional = fractional;
    this.whole = this.box("Whole number", MOST_DIGITS, "narrow");
    this.top = this.box("Top", MOST_DIGITS);
    this.bottom = this.box("Bottom", MOST_DIGITS);
    this.element = equation(paper, [this.whole, stacked(this.top, this.bottom)]);
  }

  first() {
    return this.top;
  }

  redraw() {
    super.redraw();
    this.whole.hidden = !this.whole.value && this.active !== this.whole;
  }

  command(key) {
    const { whole, top, bottom, active } = this;
    // Typed as it is written, "2 1/3" begins with its whole number.
    if (key === " " && active === top && !whole.value) [whole.value, top.value] = [top.value, ""];
    const next = active === top ? bottom : top;
    const moves = { Whole: whole, ArrowLeft: whole, NextBox: next, "/": bottom, ArrowDown: bottom };
    const box = { ...moves, " ": top, ArrowUp: top, ArrowRight: top }[key];
    this.select(box);
    return Boolean(box);
  }

  answer() {
    const [whole, top, bottom] = this.boxes.map((box) => box.value);
    if (top && bottom) return `${whole} ${top}/${bottom}`.trim();
    // One number alone, in either box, is a whole number.
    return !bottom && !(whole && top) && (whole || top);
  }

  /** A child who taps 5, 6 for five sixths has written 56. */
  doubt() {
    const alone = this.answer();
    if (this.fractional && /^\d\d+$/.test(alone)) return `This says ${alone}. The bottom box is empty.`;
  }
}

register(Fraction, "fraction");
