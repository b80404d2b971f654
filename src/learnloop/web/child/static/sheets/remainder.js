// A quotient, and what is left over.

import { register } from "./index.js";
import { MOST_DIGITS, PART_OF_A_NUMBER, TwoNumbers } from "./number.js";

class Remainder extends TwoNumbers {
  accepts = PART_OF_A_NUMBER;

  constructor({ paper }) {
    super(paper, "R", ["Answer", MOST_DIGITS, "narrow"], ["Remainder", MOST_DIGITS, "narrow"]);
  }

  answer() {
    const [times, left] = this.boxes.map((box) => box.value);
    return times && (left ? `${times} R ${left}` : times);
  }
}

register(Remainder, "remainder");
