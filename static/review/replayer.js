// The replayer: draws the frames of play/review/replay.py, with their decisions, grades and ranges.

import { element, readJson, redrawOnChange } from "../js/dom.js";
import { bigBlinds, percent } from "../js/format.js";
import { createGrid, HAND_NAMES } from "../js/grid.js";
import { decisionCard } from "../js/mix.js";
import { verifyDeal } from "../js/table/fairness.js";
import { createTable } from "../js/table/table.js";
import { drillLink, gradeCard, gradeList } from "./grades.js";
import { enableNote, enableSharing } from "./note.js";
import { enableStars, poll } from "./requests.js";
import { createTransport } from "./transport.js";

const byId = (id) => document.getElementById(id);
const replay = readJson("replay");
const { frames, decisions, deal } = replay;
const { hero, seats } = frames[0].scene;
let { grades, grading, regrading } = replay;
let ranges = null;
let current = 0;

const table = createTable(byId("table"), { log: byId("log") });
const grids = [];
for (const seat of [hero, 1 - hero]) {
  const root = element("div");
  byId("grids").append(element("div", {}, element("h3", { class: "clip", text: seats[seat].name }), root));
  grids[seat] = createGrid(root, { label: `${seats[seat].name}'s range` });
}

function figures(frame, seen) {
  const share = (value) => (value === null || value === undefined ? "–" : percent(value));
  return [
    ["To call", frame.toCall ? bigBlinds(frame.toCall) : "–"],
    ["Pot odds", share(frame.potOdds)],
    ["Equity vs range", share(seen?.equity)],
    ["Equity vs hand", share(frame.equity)],
  ].map(([name, text]) => element("div", {}, element("dt", { text: name }), element("dd", { text })));
}

/** The decision that is about to be made. */
function step({ scene, number, street }) {
  if (scene.actor === null) return [element("h2", { text: scene.result?.text ?? "All-in" })];
  const grade = grades.find((one) => one.number === number);
  const decision = decisions.find((one) => one.number === number);
  const ungraded = replay.approximate && !street ? "A bigger table's hand is graded from the flop on." : grading === "queued" ? "Grading…" : "Not graded.";
  const absent = scene.actor === hero ? ungraded : "No mix was recorded.";
  return [
    element("h2", { text: `${seats[scene.actor].name} to act` }),
    grade ? gradeCard(grade, replay.hand && drillLink(replay.hand, grade)) : decision ? decisionCard(decision) : element("p", { class: "muted", text: absent }),
  ];
}

const frameOf = (number) => frames.findIndex((frame) => frame.number === number);
const mistakes = () => grades.filter((grade) => grade.loss > 0);
const drawGrades = redrawOnChange(byId("grades"), (...state) => gradeList(...state, (number) => go(frameOf(number))));

/** The next decision with an EV loss, and after the last the first again. */
function nextMistake(index) {
  const places = mistakes().map((grade) => frameOf(grade.number));
  return places.find((place) => place > index) ?? places[0] ?? index;
}

function costliest() {
  const [worst] = mistakes().sort((one, other) => other.loss - one.loss);
  return worst ? frameOf(worst.number) : 0;
}

function show(index = current) {
  current = index;
  const frame = frames[index];
  const seen = ranges?.[Math.min(frame.moment, ranges.length - 1)];
  table.render(frame.scene);
  byId("figures").replaceChildren(...figures(frame, seen));
  byId("step").replaceChildren(...step(frame));
  drawGrades(grades, regrading && grading !== "queued" ? "regrading" : grading);
  seen?.grids.forEach((weights, seat) =>
    grids[seat].render(weights.map((weight, cell) => ({ weight, title: `${HAND_NAMES[cell]} ${percent(weight)}` }))),
  );
  byId("mistake").disabled = !mistakes().length;
  const study = replay.study[frame.street];
  byId("study").hidden = !study;
  if (study) byId("study").href = study;
}

const go = createTransport(frames.length - 1, show, nextMistake);
let untouched = true;
for (const kind of ["pointerdown", "keydown"]) addEventListener(kind, () => (untouched = false), { once: true });
go(costliest());
enableStars();

if (deal) {
  const fault = verifyDeal(deal);
  byId("shuffle").textContent = fault ? `Shuffle NOT verified: ${fault}` : "Shuffle verified: the cards follow from the seeds";
  byId("shuffle").className = fault ? "bad" : "good";
}

if (byId("note")) {
  enableNote(byId("note"), byId("note-status"));
  enableSharing(byId("sharing"));
}

poll("ranges/", async (response) => {
  ranges = (await response.json()).frames;
  byId("ranges-status").hidden = Boolean(ranges);
  byId("grids").hidden = !ranges;
  if (ranges) show();
  return !ranges;
}).then((answered) => answered || (byId("ranges-status").textContent = "The ranges could not be worked out."));

if (grading === "queued" || regrading) {
  poll("grades/", async (response) => {
    ({ grades, grading, regrading } = await response.json());
    const waiting = grading === "queued" || regrading;
    if (untouched && !waiting) go(costliest());
    else show();
    return waiting;
  });
}
