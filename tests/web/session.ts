// A session as an app would run it, with only the types that are generated from the OpenAPI document.
import type { operations } from "./api.js";

type Json<T> = T extends { content: { "application/json": infer Value } } ? Value : never;
type Sent<Name extends keyof operations> = Json<NonNullable<operations[Name]["requestBody"]>>;
type Got<Name extends keyof operations> = operations[Name]["responses"] extends { 200: infer Reply }
  ? Json<Reply>
  : never;

declare const process: { argv: string[] };
const [server, token] = process.argv.slice(2);

async function call<Name extends keyof operations>(method: string, path: string, body: Sent<Name>) {
  const headers = { Authorization: `Bearer ${token}`, "Content-Type": "application/json" };
  const reply = await fetch(`${server}/v1/${path}`, { method, headers, body: JSON.stringify(body) });
  if (!reply.ok) throw new Error(await reply.text());
  return (await reply.json()) as Got<Name>;
}

const young: Record<string, string> = { "A young dog?": "puppy", "A young cat?": "kitten", "A young cow?": "calf" };
const rows = Object.entries(young).map(([question, answer]) => ({ question, answer }));
const course = await call<"publish_curriculum">("PUT", "curricula/young", { rows });
const sam = await call<"add_learner">("POST", "learners", { name: "Sam", id: "sam", grade: 1 });
let session = await call<"start_session">("POST", `learners/${sam.id}/sessions`, {
  curriculum: course.name,
  problems: 2,
});
while (session.question) {
  const answer = { answer: young[session.question.text], turn: session.turn };
  const outcome = await call<"answer">("POST", `sessions/${session.id}/answers`, answer);
  console.log(outcome.correct);
  session = outcome.session;
}

// @ts-expect-error The types are real ones, and not `any`.
session.no_such_field;
// @ts-expect-error A learner needs a name.
export const nameless: Sent<"add_learner"> = { grade: 1 };
