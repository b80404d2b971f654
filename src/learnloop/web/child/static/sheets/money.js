// An amount of money, with keys for the signs of its currency.

import { register } from "./index.js";
import { OneNumber } from "./number.js";
import { POINT } from "./sheet.js";

const KEYS = {
  dollars: [{ key: "$", label: "Dollars" }, POINT, { key: "¢", label: "Cents" }],
  pounds: [{ key: "£", label: "Pounds" }, POINT, { key: "p", label: "Pence" }],
  euros: [{ key: "€", label: "Euros" }, POINT, { key: "c", label: "Cents" }],
};

class Money extends OneNumber {
  constructor(question) {
    super(question);
    this.extras = KEYS[question.currency];
  }
}

register(Money, "money");
