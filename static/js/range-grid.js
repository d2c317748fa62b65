// A whole range's mix at one decision, as a grid of starting hands.

import { element } from "./dom.js";
import { percent } from "./format.js";
import { HAND_NAMES, createGrid } from "./grid.js";
import { optionColours, optionName } from "./mix.js";

/** `grid` has, for each starting hand, the thousandths of it that take each option. */
export function rangeGrid({ options, grid, street }, label) {
  const colours = optionColours(options);
  const cells = grid.map((thousandths, cell) => {
    const total = thousandths.reduce((sum, part) => sum + part, 0);
    const words = thousandths.flatMap((part, index) => (part ? [`${optionName(options[index], street)} ${percent(part / total)}`] : []));
    return {
      weight: total / 1000,
      parts: thousandths.map((share, index) => ({ share, colour: colours[index] })),
      title: `${HAND_NAMES[cell]}: ${words.join(", ") || "not in its range"}`,
    };
  });
  const root = element("div");
  createGrid(root, { label }).render(cells);
  return root;
}
