// One preflop decision of a blueprint, and where it differs from the live one.

import { element } from "../js/dom.js";
import { percent } from "../js/format.js";
import { HAND_NAMES, createGrid } from "../js/grid.js";
import { mixBars, optionColours, optionName } from "../js/mix.js";

const KINDS = [
  { name: "fold", colour: "var(--fold)" },
  { name: "check or call", colour: "var(--call)" },
  { name: "raise", colour: "var(--bet-3)" },
];

function grid(label, cells) {
  const root = element("div");
  createGrid(root, { label }).render(cells);
  return root;
}

function drawMix({ title, options, cells, weights }) {
  const colours = optionColours(options);
  const drawn = cells.map((shares, cell) => ({
    weight: weights[cell],
    parts: shares.map((share, index) => ({ share, colour: colours[index] })),
    title: `${HAND_NAMES[cell]}: ${options.flatMap((option, index) => (shares[index] ? `${optionName(option, 0)} ${percent(shares[index])}` : [])).join(", ")}`,
  }));
  return element("div", {}, element("h3", { text: title }), grid(title, drawn), mixBars(options, { street: 0 }));
}

function describeShift(shifts) {
  const words = KINDS.flatMap(({ name }, kind) => {
    const points = Math.round(100 * shifts[kind]);
    return points ? `${name} ${points > 0 ? "+" : "−"}${Math.abs(points)}` : [];
  });
  return words.length ? `${words.join(", ")} points` : "no change";
}

function drawChange({ title, change }) {
  const drawn = change.cells.map((shifts, cell) => {
    const parts = KINDS.map(({ colour }, kind) => ({ share: Math.max(shifts[kind], 0), colour }));
    const weight = parts.reduce((sum, part) => sum + part.share, 0);
    return { weight, parts, title: `${HAND_NAMES[cell]}: ${describeShift(shifts)}` };
  });
  const key = KINDS.map(({ name, colour }) => element("span", { class: "key", "--colour": colour, text: name }));
  return element(
    "div",
    {},
    element("h3", { text: "What it does more than the live version" }),
    grid(`${title}: change from the live version`, drawn),
    element("p", {}, ...key),
    element("p", { text: `Over all hands: ${describeShift(change.overall)}.` }),
    change.most.length > 0 && element("p", { text: `Changed most: ${change.most.join(", ")}.` }),
  );
}

export function drawChart(chart) {
  return element("div", { class: "chart" }, drawMix(chart), chart.change && drawChange(chart));
}
