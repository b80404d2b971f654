// The sheet on which a question is answered. Every script in this folder is loaded for the first one.

const sheets = new Map();

/** Each of `kinds` is that of a figure which the answer is put into, or that of an input. */
export function register(sheet, ...kinds) {
  for (const kind of kinds) sheets.set(kind, sheet);
}

export function loadSheets() {
  const names = document.querySelector("#screen").getAttribute("data-sheets").split(" ");
  return Promise.all(names.map((name) => import(`./${name}`)));
}

export function sheetFor(question) {
  const OnPaper = sheets.get(question.paper?.kind);
  if (OnPaper) return new OnPaper(question);
  const OnKeys = sheets.get(question.input);
  if (!OnKeys) throw new Error(`The script for "${question.paper?.kind ?? question.input}" did not load.`);
  return Object.assign(new OnKeys(question), { advice: question.advice });
}
