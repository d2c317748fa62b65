// A range as a grid to paint and as text to edit. Each follows the other.

import { element } from "../js/dom.js";
import { percent } from "../js/format.js";
import { HAND_NAMES, createGrid } from "../js/grid.js";
import { setMessage } from "./fields.js";
import { CELLS, HOLDINGS, liveOn, sum } from "./holdings.js";
import { createTickets, post } from "./requests.js";

const TYPING_PAUSE = 300; // milliseconds

function rangeText(weights) {
  const entry = (name, weight) => (weight === 0 ? [] : weight === 1 ? name : `${name}:${weight}`);
  const entries = CELLS.flatMap((holdings, cell) =>
    holdings.every((holding) => weights[holding] === weights[holdings[0]])
      ? entry(HAND_NAMES[cell], weights[holdings[0]])
      : holdings.flatMap((holding) => entry(HOLDINGS[holding].join(""), weights[holding])),
  );
  return entries.join(",");
}

/** `brush()` gives the weight to paint with, and `board()` the cards that are out. `onPaint` gets the field. */
export function createPainter(root, { brush, board, onPaint }) {
  const field = root.querySelector("textarea");
  const ticket = createTickets();
  let weights = HOLDINGS.map(() => 0);
  let [stroke, timer, reading, trouble] = [1, null, false, ""];
  const warning = element("p", { class: "note", role: "status", hidden: true });
  field.after(warning);

  function draw() {
    grid.render(
      CELLS.map((holdings, cell) => {
        const live = liveOn(board(), holdings);
        const weight = live.length ? sum(live, (holding) => weights[holding]) / live.length : 0;
        return { weight, title: `${HAND_NAMES[cell]} ${percent(weight)}` };
      }),
    );
    const live = liveOn(board());
    const count = sum(live, (holding) => weights[holding]);
    root.querySelector("output").textContent = `${Math.round(count)} combos · ${percent(count / live.length)}`;
  }

  function paint(holdings, weight) {
    for (const holding of holdings) weights[holding] = weight;
    field.value = rangeText(weights);
    setMessage(field, "");
    warning.hidden = true;
    onPaint?.(field);
    draw();
  }

  function paintCell(cell, startsStroke) {
    // Painting over text that is still being read, or cannot be, would throw that text away.
    if (trouble && !reading) setMessage(field, `${trouble} Correct the text before you paint, or clear it.`);
    if (reading || trouble) return;
    if (startsStroke) stroke = CELLS[cell].every((holding) => weights[holding] === brush()) ? 0 : brush();
    paint(CELLS[cell], stroke);
  }

  function paintAll(weight) {
    clearTimeout(timer);
    ticket();
    [reading, trouble] = [false, ""];
    paint(HOLDINGS.keys(), weight);
  }

  async function read() {
    const isNewest = ticket();
    reading = true;
    const answer = await post("range/", { text: field.value }).catch((refusal) => refusal);
    if (!isNewest()) return;
    [reading, trouble] = [false, answer.message ?? ""];
    if (trouble) setMessage(field, trouble);
    Object.assign(warning, { textContent: answer.warning ?? "", hidden: !answer.warning });
    weights = answer.weights ?? weights;
    draw();
  }

  const grid = createGrid(root.querySelector(".paint"), { label: `${field.labels[0].textContent} hands`, onPaint: paintCell });
  root.querySelector("[data-paint=all]").addEventListener("click", () => paintAll(brush()));
  root.querySelector("[data-paint=none]").addEventListener("click", () => paintAll(0));
  field.addEventListener("input", () => {
    setMessage(field, "");
    clearTimeout(timer);
    ticket();
    reading = true;
    timer = setTimeout(read, TYPING_PAUSE);
  });
  return { read, draw };
}
