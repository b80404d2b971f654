// The two screens before practice: who is here, and which subject.

import { art, el, icon, iconButton } from "./dom.js";
import { Guide } from "./guide.js";
import { show } from "./screen.js";
import { request } from "./server.js";
import { homeLink } from "./stage.js";
import { noVoiceNote, say, voiceSwitch } from "./voice.js";
import { listed } from "./words.js";

// What each subject's picture shows, for a child who cannot read its name.
const PICTURES = { maths: "numbers", spelling: "letters", book: "book" };

function tile(href, picture, label) {
  return el(
    "li",
    {},
    el("a.tile", { href }, el(`span.disc.${picture}`, {}, art(picture)), el("b", {}, label)),
  );
}

function tileList(tiles) {
  return el(`ul.tiles.${tiles.length > 4 ? "many" : tiles.length === 4 ? "four" : ""}`, {}, tiles);
}

export function chooseChild({ children, parent }) {
  const title = children.length ? "Who is here today?" : "Nobody is here yet.";
  const advice = "Ask a grown-up to add your name.";
  const names = children.map((child) => `${child.name} is the ${child.animal}.`).join(" ");
  const speech = `${title} ${children.length ? `Tap your animal. ${names}` : advice}`;
  const tiles = children.map((child) => tile(`#/${encodeURIComponent(child.id)}`, child.animal, child.name));
  const bar = el(
    "header.bar",
    {},
    el("span.brand", {}, art("plant-1"), "learnloop"),
    el(
      "div.tools",
      {},
      parent && el("a.pill", { href: "/parent" }, "Grown-ups", icon("next")),
      iconButton("round.needs-voice", "sound", "Read it to me", () => say(speech)),
    ),
  );
  const choice = children.length ? tileList(tiles) : el("p.advice", {}, advice);
  show("meadow", [bar, el("div.middle", {}, el("h1", {}, title), choice), noVoiceNote()]);
}

export async function chooseSubject(child) {
  const id = encodeURIComponent(child.id);
  const subjects = await request(`/play/subjects?child=${id}`);
  const guide = new Guide(child.animal);
  const tiles = subjects.map((each) =>
    tile(`#/${id}/practice/${encodeURIComponent(each.curriculum)}`, each.art, each.title),
  );
  tiles.push(tile(`#/${id}/path`, "plant-3", "My path"));
  const hello = `Hello, ${child.name}!`;
  show("meadow", [
    el(
      "header.bar",
      {},
      homeLink("#/", "Someone else", "back"),
      voiceSwitch(() => guide.repeat()),
    ),
    el("div.middle", {}, el("h1", {}, hello), guide.element, tileList(tiles)),
    noVoiceNote(),
  ]);
  const ways = subjects.map((each) => `the ${PICTURES[each.art]} for ${each.title}`);
  const after = `Tap ${listed([...ways, "the flower to see your path"])}.`;
  guide.tell("What shall we do today?", { before: hello, after });
}
