// Long division. Each digit that the child writes on top opens a round below it: what is taken, and what is left.

import { el } from "../dom.js";
import { last } from "../lists.js";
import { cellsOf, Grid, MOVE_POINT } from "./grid.js";
import { register } from "./index.js";
import { NEXT_BOX } from "./sheet.js";

// The R and the remainder stand to the right of the dividend.
const REMAINDER_COLUMNS = 2;

class Division extends Grid {
  advice = "Write a digit on top, then work below. Tap the bent arrow to go on.";
  lacking = "Write your answer on top of the line.";

  constructor({ paper, input, speech }) {
    const [digits] = cellsOf(paper.dividend);
    const margin = input === "remainder" ? REMAINDER_COLUMNS : 0;
    super(paper.divisor.length + digits.length + margin, speech);
    this.digits = digits;
    this.margin = margin;
    this.divisor = paper.divisor;
    this.element.classList.add("division");
    this.extras = input === "decimal" ? [MOVE_POINT, NEXT_BOX] : [NEXT_BOX];
    if (input === "decimal") this.advice += " The dot moves the point.";
    this.print(paper.divisor, 2, margin + digits.length);
    this.print(paper.dividend, 2, margin);
    this.put(el("span.bracket"), 2, margin, digits.length);
    /** From the left, as they are worked. */
    this.rounds = digits.map((_, index) => this.#round(digits.length - 1 - index, index + 1));
    this.result = this.rounds.map((round) => round.digit).reverse();
    if (margin) {
      this.put(el("span.digit.between", { "aria-hidden": "true" }, "R"), 1, 1);
      this.remainder = this.put(this.box("Remainder", paper.divisor.length + 1, "remainder"), 1, 0);
    }
  }

  #round(column, number) {
    const span = Math.min(number, this.divisor.length + 1);
    const digit = this.put(this.box(`Answer, digit ${number}`, 1), 1, this.margin + column);
    const wide = (label) => this.put(this.box(`${label}, digit ${number}`, span, "wide"), 3, 0);
    const [taken, left] = [wide("Take away"), wide("Left")];
    const [minus, brought] = [el("span.digit.faint", {}, "−"), el("span.brought")];
    return { column, span, digit, taken, left, minus, brought };
  }

  #written() {
    return this.rounds.filter((round) => round.digit.value);
  }

  /** Those in which something is taken away. */
  #opened() {
    return this.rounds.filter((round) => Number(round.digit.value) > 0);
  }

  #order() {
    const opened = this.#opened();
    const boxes = (round) =>
      opened.includes(round) ? [round.digit, round.taken, round.left] : [round.digit];
    return [...this.rounds.flatMap(boxes), this.remainder].filter(Boolean);
  }

  /** Over the first part of the dividend that is large enough. */
  first() {
    const part = ({ column }) => Number(this.digits.slice(column).reverse().join(""));
    return (this.rounds.find((round) => part(round) >= Number(this.divisor)) ?? this.rounds[0]).digit;
  }

  /** A zero that comes before any other digit stands over a part that is too small. */
  write(box, key) {
    const earlier = this.result.slice(this.result.indexOf(box) + 1).filter((each) => !each.value);
    const leads = key === "0" && box === this.first() && !box.value && !this.#opened().length;
    if (!leads || !earlier.length) return super.write(box, key);
    super.write(last(earlier), key);
    this.select(box);
  }

  /** Only the child knows when a number in the working has all its digits. */
  isFull(box) {
    return this.result.includes(box);
  }

  after(box) {
    const order = this.#order();
    return order[order.indexOf(box) + 1];
  }

  command(key) {
    if (key.toUpperCase() === "R" && this.remainder) this.select(this.remainder);
    else if (key === "NextBox" || key === " ") this.select(this.after(this.active) ?? this.first());
    else if (
      key === MOVE_POINT.key &&
      this.extras.includes(MOVE_POINT) &&
      !this.places &&
      this.lowestWritten() > 0
    ) {
      // In the middle of the answer, the point goes after the digit that has just been written.
      this.places = this.lowestWritten();
    } else return super.command(key);
    return true;
  }

  redraw() {
    super.redraw();
    const opened = this.#opened();
    for (const round of this.rounds) {
      const { taken, left, minus, brought, span } = round;
      const index = opened.indexOf(round);
      for (const part of [taken, left, minus, brought]) part.hidden = index < 0;
      if (index < 0) continue;
      const [row, column] = [3 + 2 * index, this.margin + round.column];
      this.put(taken, row, column, span).classList.add("ruled");
      this.put(minus, row, column + span);
      this.put(left, row + 1, column, span);
      this.#bringDown(round, row + 1, opened[index + 1]);
    }
    this.drawPoint(1, this.margin);
  }

  /** Beside what is left go the next digits of the dividend, as far as the child has got. */
  #bringDown({ column, brought, left }, row, following) {
    const reached = last(this.#written())?.column;
    const digits = this.digits.slice(following?.column ?? Math.max(0, reached - 1), column).reverse();
    brought.hidden = !left.value || !digits.length;
    brought.replaceChildren(...digits.map((digit) => el("span.digit.faint", {}, digit)));
    this.put(brought, row, this.margin + column - digits.length, Math.max(1, digits.length));
  }

  answer() {
    const [number, left] = [this.number(), this.remainder?.value];
    return number && (left ? `${number} R ${left}` : number);
  }

  /** The child has stopped in the middle of a round, or has not copied out what is left. */
  doubt() {
    const { column, left } = last(this.#written());
    const unfinished = column > this.places && (left.hidden || !left.value);
    const uncopied = !column && !left.hidden && Number(left.value) > 0 && this.remainder?.value === "";
    if (!unfinished && !uncopied) return;
    this.select(unfinished ? this.result[column - 1] : this.remainder);
    return `The top says ${this.answer()}. There is still an empty box up there.`;
  }

  working() {
    const known = (box) => (!box.hidden && box.value) || null;
    const begun = this.rounds.slice(this.rounds.indexOf(this.#written()[0]));
    return {
      steps: begun.map(({ digit, taken, left }) => ({
        digit: digit.value,
        taken: known(taken),
        left: known(left),
      })),
    };
  }

  /** The very box that is at fault, where the server knows it. */
  #atFault({ column, part }) {
    if (part === "remainder") return this.remainder;
    const round = this.rounds.find((each) => each.column === column);
    const box = round && { taken: round.taken, left: round.left }[part];
    return box && !box.hidden ? box : round?.digit;
  }

  mark(miss) {
    const box = this.#atFault(miss);
    if (box) this.highlight(box.style.gridArea, [box]);
  }

  reopen(miss) {
    this.rewrite(this.#atFault(miss) ?? this.first());
  }
}

register(Division, "long-division");
