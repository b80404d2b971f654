// What every way of answering shares: boxes to write in, one of which is in use.

import { el } from "../dom.js";
import { last } from "../lists.js";
import { announce } from "../screen.js";

const DIGITS = [..."1234567890"];
export const POINT = { key: ".", label: "Point" };
export const NEXT_BOX = { key: "NextBox", label: "Next box", picture: "down" };

export class Sheet {
  /** The keypad: its shape, its main keys, and any others that this answer needs. */
  layout = "digits";
  /** @type {(string | object)[]} */
  keys = DIGITS;
  extras = [];
  advice = "Tap the answer, then the green button.";
  lacking = "Put in your answer first.";
  accepts = /^[0-9]$/;
  /** A tap or two make the whole answer, so a pause after them means that the child has finished. */
  isBrief = false;
  /** The device's own keyboard writes the answer, and takes every key. */
  isFreeText = false;
  element = null;
  boxes = [];
  active = null;
  onChange = () => {};
  /** The next key replaces what the box holds, as it does just after the box is chosen. */
  #fresh = false;
  /** The box in use was reached by filling the one before, so the eraser goes back to that. */
  #movedOn = false;
  #trail = [];

  /** It is a real field, for a screen reader's sake, but one that calls up no keyboard of the device's. */
  box(label, most, classes = "") {
    const box = el(`input.box.${classes}`, {
      "aria-label": label,
      maxlength: most,
      inputmode: "none",
      autocomplete: "off",
      autocapitalize: "off",
      autocorrect: "off",
      spellcheck: "false",
      focus: () => box !== this.active && this.choose(box),
      click: () => this.choose(box),
      input: () => this.pasted(box),
    });
    this.boxes.push(box);
    return box;
  }

  /** The child has tapped a box. */
  choose(box) {
    this.select(box);
    this.changed();
  }

  select(box) {
    if (!box) return;
    const typing = this.boxes.includes(document.activeElement);
    this.#fresh ||= box !== this.active;
    this.#movedOn = false;
    this.active = box;
    this.redraw();
    if (typing) box.focus({ preventScroll: true });
  }

  /** Returns whether the key meant anything here. */
  press(key, onKeyboard = false) {
    if (key === "Backspace") this.erase();
    else if (this.command(key)) announce(this.active.getAttribute("aria-label"));
    else if (this.accepts.test(key)) this.write(this.active, key);
    else return key.length === 1;
    this.changed();
    if (onKeyboard) this.active.focus({ preventScroll: true });
    return true;
  }

  write(box, key) {
    const kept = this.#fresh || box.maxLength === 1 ? "" : box.value;
    box.value = (kept + key).slice(0, box.maxLength);
    this.#fresh = false;
    this.#trail.push(box);
    this.readOut(box);
    const next = this.isFull(box) && this.after(box);
    this.select(next);
    this.#movedOn = Boolean(next);
  }

  /** Whether the next key adds to what this box holds. */
  isWritingIn(box) {
    return box === this.active && !this.#fresh && !this.isFull(box) && box.value !== "";
  }

  erase() {
    if (this.#movedOn || !this.active.value) this.select(last(this.#trail.filter((box) => box.value)));
    this.active.value = this.active.value.slice(0, -1);
    this.#fresh = false;
    this.readOut(this.active);
  }

  readOut(box) {
    announce(`${box.getAttribute("aria-label")}: ${box.value || "empty"}`);
  }

  pasted(box) {
    const accepted = [...box.value].filter((each) => this.accepts.test(each)).join("");
    // Setting the value would send the caret to the end.
    if (accepted !== box.value) box.value = accepted;
    this.changed();
  }

  changed() {
    this.redraw();
    this.onChange();
  }

  redraw() {
    for (const box of this.boxes) {
      box.classList.toggle("active", box === this.active);
      box.classList.toggle("filled", box.value !== "");
      box.style.setProperty("--length", box.value.length);
    }
  }

  /** @returns {object} */
  draft() {
    return { values: this.boxes.map((box) => box.value), active: this.boxes.indexOf(this.active) };
  }

  restore(draft) {
    this.boxes.forEach((box, index) => {
      box.value = draft?.values[index] ?? "";
    });
    this.active = this.boxes[draft?.active] ?? this.first();
    this.#trail = [...this.boxes];
    this.redraw();
  }

  /** The next key writes over this box, even if it is the one in use. */
  rewrite(box) {
    this.select(box);
    this.#fresh = true;
  }

  /** The question is over, and the boxes only show what was written. */
  settle(correct) {
    this.active = null;
    this.redraw();
    this.element.classList.add("settled", correct ? "right" : "missed");
    for (const box of this.boxes) box.disabled = true;
  }

  // What follows is for each kind of sheet to change.

  first() {
    return this.boxes[0];
  }

  isFull(box) {
    return box.value.length === box.maxLength;
  }

  /** The box to go on to, if any. */
  after(_box) {}

  /** Acts on a key that writes nothing, and returns whether it was one. */
  command(_key) {
    return false;
  }

  /** Words for an answer that the child has very likely not meant. They are said once, and nothing is sent. */
  doubt() {}

  working() {}

  /** Shows where the first try went wrong. */
  mark(_miss, _tried) {}

  /** Gets ready for the second try. */
  reopen(_miss) {
    this.restore(null);
  }
}
