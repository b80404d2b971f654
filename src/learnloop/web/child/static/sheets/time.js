// A time of day. Its digits may be tapped one after another, as on a microwave: 1, 0, 0 is 1:00.

import { register } from "./index.js";
import { TwoNumbers } from "./number.js";

const HOURS_ON_A_CLOCK = 12;
const HOURS_IN_A_DAY = 24;
const MINUTES_IN_AN_HOUR = 60;

/** The hour and the minutes that a run of digits makes. */
function split(digits) {
  const [front, back] = [Number(digits.slice(0, 2)), Number(digits.slice(1))];
  const longHour = {
    2: front <= HOURS_ON_A_CLOCK,
    3: digits[0] === "0" || (back >= MINUTES_IN_AN_HOUR && front <= HOURS_IN_A_DAY),
    4: true,
  }[digits.length];
  return longHour ? [digits.slice(0, 2), digits.slice(2)] : [digits.slice(0, 1), digits.slice(1)];
}

class Time extends TwoNumbers {
  lacking = "Put in the hour, and two digits for the minutes.";
  /** The digits since the hour was begun. It is empty once the child has chosen a box themselves. */
  #run = "";

  constructor({ paper }) {
    super(paper, ":", ["Hour", 2], ["Minutes", 2]);
    this.hour = this.boxes[0];
    this.minutes = this.boxes[1];
  }

  write(box, key) {
    if (!this.#run && box === this.minutes) return super.write(box, key);
    const run = this.#run + key;
    if (run.length < 4 || (run.length === 4 && Number(run.slice(0, 2)) <= HOURS_IN_A_DAY)) this.#show(run);
  }

  erase() {
    if (this.#run) this.#show(this.#run.slice(0, -1));
    else if (this.active === this.minutes && !this.minutes.value) this.#show(this.hour.value.slice(0, -1));
    else super.erase();
  }

  /** A child who only changes the hour keeps their minutes. */
  #show(run) {
    const [hour, minutes] = split(run);
    if (minutes || split(this.#run)[1]) this.minutes.value = minutes;
    this.hour.value = hour;
    this.#run = run;
    this.select(minutes || /^[3-9]$/.test(hour) ? this.minutes : this.hour);
    this.readOut(minutes ? this.minutes : this.hour);
  }

  choose(box) {
    this.#run = "";
    super.choose(box);
  }

  command(key) {
    const sign = key === "." ? ":" : key;
    // Until the colon came, 1, 3 was the start of 1:30.
    if (sign === ":" && this.#run.length === 2 && this.hour.value !== this.#run) {
      if (Number(this.#run) <= HOURS_IN_A_DAY) [this.hour.value, this.minutes.value] = [this.#run, ""];
    }
    if (!super.command(sign)) return false;
    this.#run = "";
    return true;
  }

  answer() {
    return this.hour.value && this.minutes.value.length === 2 && `${this.hour.value}:${this.minutes.value}`;
  }

  draft() {
    return { ...super.draft(), run: this.#run };
  }

  restore(draft) {
    this.#run = draft?.run ?? "";
    super.restore(draft);
  }
}

register(Time, "time");
