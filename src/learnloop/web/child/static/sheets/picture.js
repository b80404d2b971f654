// What the pictures that a child works on share: the drawing, the finger on it, and a row of numbers as the state.

import { drawn, el } from "../dom.js";
import { Sheet } from "./sheet.js";

export class PictureSheet extends Sheet {
  layout = "one-row";
  keys = [];
  values = [];
  isSettled = false;
  /** The child's own values, while the right ones are shown. */
  own = null;

  constructor({ drawing, controls }) {
    super();
    this.svg = /** @type {SVGSVGElement} */ (
      drawn(controls.drawing ? `<div>${controls.drawing}</div>` : drawing)[0]
    );
    const follow = (act) => (event) => {
      if (this.isSettled || this.element.closest(".frozen, .settling")) return;
      const { clientX, clientY } = event;
      const point = new DOMPoint(clientX, clientY).matrixTransform(this.svg.getScreenCTM().inverse());
      // A finger's events all go to what it first touched, so what is under it now has to be looked up.
      act(point, document.elementFromPoint(clientX, clientY));
    };
    const drag = follow((point, under) => this.dragged(point, under));
    const listeners = {
      pointerdown: follow((point, under) => this.touched(point, under)),
      pointermove: (event) => event.buttons && drag(event),
      pointerup: follow((point) => this.lifted(point)),
    };
    this.element = el("div.sheet.worked-on", listeners, this.svg);
  }

  all(selector) {
    return /** @type {SVGElement[]} */ ([...this.svg.querySelectorAll(selector)]);
  }

  draft() {
    return { values: [...this.values] };
  }

  restore(draft) {
    this.values = [...(draft?.values ?? this.start())];
    this.redraw();
  }

  settle(correct) {
    this.isSettled = true;
    super.settle(correct);
  }

  /** The work stays for the second try, to be put right. */
  reopen() {}

  /** Shows the right answer in place of the child's. With no `values`, it shows the child's again. */
  reveal(values) {
    this.own ??= this.values;
    this.values = values ?? this.own;
    this.element.classList.toggle("revealed", Boolean(values));
    this.redraw();
  }

  // What follows is for each picture to change.

  start() {
    return [];
  }

  touched(_point, _under) {}

  dragged(_point, _under) {}

  lifted(_point) {}
}
