// Answers in words. A word has our own letters, since a device's keyboard would correct the spelling.

import { equation } from "./equation.js";
import { register } from "./index.js";
import { Sheet } from "./sheet.js";

const LONGEST_WORD = 40;
const LONGEST_TEXT = 200;
const CAPITAL = { key: "Capital", label: "Capital letter", picture: "capital" };
const SPACE = { key: " ", label: "Space", picture: "space" };
// A tap in a word on an iPad puts the caret at one end of it.
const LEFT = { key: "ArrowLeft", label: "Move left", picture: "back" };
const RIGHT = { key: "ArrowRight", label: "Move right", picture: "next" };

class Word extends Sheet {
  layout = "letters";
  keys = [..."abcdefghijklmnopqrstuvwxyz", { key: "'", label: "Apostrophe" }, { key: "-", label: "Hyphen" }];
  extras = [CAPITAL, SPACE, LEFT, RIGHT];
  accepts = /^[\p{L}'’ -]$/u;
  #capital = false;

  constructor({ paper }) {
    super();
    this.element = equation(paper, this.box("Answer", LONGEST_WORD, "word"));
  }

  /** The capital key holds for one letter. */
  press(key) {
    const written = this.#capital && key.length === 1 ? key.toUpperCase() : key;
    this.#capital = key === CAPITAL.key && !this.#capital;
    document.querySelector(`[data-key="${CAPITAL.key}"]`).setAttribute("aria-pressed", `${this.#capital}`);
    document.querySelector(".keypad").classList.toggle("capitals", this.#capital);
    // The caret shows only while the box has the focus.
    return key === CAPITAL.key || super.press(written, true);
  }

  write(box, key) {
    if (box.value.length < box.maxLength) box.setRangeText(key, box.selectionStart, box.selectionEnd, "end");
    this.readOut(box);
  }

  erase() {
    const { selectionStart: start, selectionEnd: end } = this.active;
    this.active.setRangeText("", start === end ? Math.max(0, start - 1) : start, end, "end");
    this.readOut(this.active);
  }

  command(key) {
    const step = { [LEFT.key]: -1, [RIGHT.key]: 1 }[key];
    if (!step) return false;
    const caret = Math.max(0, this.active.selectionStart + step);
    this.active.setSelectionRange(caret, caret);
    return true;
  }

  answer() {
    return this.boxes[0].value.trim();
  }

  /** The letters stay, since most of them are usually right. */
  reopen() {}
}

/** Anything else is typed on the device's own keyboard. */
class FreeText extends Word {
  layout = "bare";
  keys = [];
  extras = [];
  isFreeText = true;
  accepts = /./;

  constructor(question) {
    super(question);
    Object.assign(this.boxes[0], { inputMode: "text", maxLength: LONGEST_TEXT, enterKeyHint: "done" });
  }

  press(key) {
    if (key.length === 1 || /^(Backspace|Delete|Arrow)/.test(key)) this.active.focus();
    return false;
  }
}

register(Word, "word");
register(FreeText, "text");
