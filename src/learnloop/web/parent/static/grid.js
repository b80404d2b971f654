// In the grid of answers, Enter goes on to the next cell and does not send the form. Up and down change pupil.
const inputs = [...document.querySelector(".grid").querySelectorAll("input")];

for (const [place, input] of inputs.entries()) {
  input.addEventListener("keydown", (event) => {
    const cell = input.closest("td");
    const inRow = (row) => row?.cells[cell.cellIndex]?.querySelector("input");
    const next = {
      Enter: inputs[place + 1] ?? input.form.querySelector("button"),
      ArrowDown: inRow(cell.parentElement.nextElementSibling),
      ArrowUp: inRow(cell.parentElement.previousElementSibling),
    }[event.key];
    if (next && !event.isComposing) {
      event.preventDefault();
      next.focus();
      next.select?.();
    }
  });
}
