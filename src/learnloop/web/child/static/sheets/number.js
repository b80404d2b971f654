// Answers that are numbers: in one box, or in two with a sign between them.

import { el } from "../dom.js";
import { equation, showTry } from "./equation.js";
import { register } from "./index.js";
import { POINT, Sheet } from "./sheet.js";

// Longer than any answer in school arithmetic.
export const MOST_DIGITS = 14;
// A key that was passed over would change the answer: 3.5 would become 35.
const ANY_CHARACTER = /^.$/u;
export const PART_OF_A_NUMBER = /^[0-9.-]$/;

export class OnALine extends Sheet {
  mark(_miss, tried) {
    showTry(this.element, tried);
  }
}

export class OneNumber extends OnALine {
  isBrief = true;
  accepts = ANY_CHARACTER;

  constructor({ paper }) {
    super();
    this.element = equation(paper, this.box("Answer", MOST_DIGITS));
  }

  /** A double tap makes one point. */
  write(box, key) {
    if (key !== "." || !box.value.endsWith(".")) super.write(box, key);
  }

  answer() {
    return this.boxes[0].value.trim();
  }
}

/** The sign is a key too, which goes to the second box. */
export class TwoNumbers extends OnALine {
  constructor(paper, sign, left, right) {
    super();
    this.sign = sign;
    this.extras = [{ key: sign, label: right[0] }];
    this.element = equation(paper, [this.box(...left), el("span.between", {}, sign), this.box(...right)]);
  }

  after(box) {
    return box === this.boxes[0] ? this.boxes[1] : null;
  }

  command(key) {
    if ([this.sign, this.sign.toLowerCase(), " ", "ArrowRight"].includes(key)) this.select(this.boxes[1]);
    else if (key === "ArrowLeft") this.select(this.boxes[0]);
    else return false;
    return true;
  }
}

class Decimal extends OneNumber {
  extras = [POINT];
}

register(OneNumber, "whole");
register(Decimal, "decimal");
