// A child counts by touching. Each star or counter that is tapped is ticked off, so that none is counted twice.

export function makeCountable(face) {
  for (const thing of face.querySelectorAll(".ll-counters :is(circle, polygon), .ll-things path")) {
    thing.addEventListener("click", () => thing.classList.toggle("counted"));
  }
}
