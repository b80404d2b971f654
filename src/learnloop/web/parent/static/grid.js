// In the grid of answers, Enter goes on to the next cell and does not send the form. Up and down change pupil.
const grid = document.querySelector(".grid");

grid.addEventListener("keydown", (event) => {
  const cell = event.target.closest("td");
  const row = cell.parentElement;
  const cells = [...grid.querySelectorAll("input")];
  const inRow = (other) => other?.cells[cell.cellIndex]?.querySelector("input");
  const next = {
    Enter: cells[cells.indexOf(event.target) + 1] ?? event.target.form.querySelector("button"),
    ArrowDown: inRow(row.nextElementSibling),
    ArrowUp: inRow(row.previousElementSibling),
  }[event.key];
  if (next && !event.isComposing) {
    event.preventDefault();
    next.focus();
    next.select?.();
  }
});
