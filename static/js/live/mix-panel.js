// "Bluffr's mix": its whole range during a hand, and its own decisions afterwards.

import { inlineCards } from "../cards.js";
import { element } from "../dom.js";
import { percent } from "../format.js";
import { HAND_NAMES, createGrid } from "../grid.js";
import { STREET_NAMES, decisionCard, mixBars, optionColours, optionName, sourceBadge } from "../mix.js";
import { recall, remember } from "../storage.js";

const FOLDED = "bluffr.grid-folded";

const note = (...parts) => element("p", { class: "note" }, ...parts);

function rangeGrid({ options, grid, street }) {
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
  createGrid(root, { label: "What each starting hand in its range does" }).render(cells);
  const ontoggle = ({ target }) => remember(FOLDED, !target.open);
  return element("details", { open: !recall(FOLDED), ontoggle }, element("summary", { class: "note", text: "Range grid" }), root);
}

function wholeRange(range) {
  return element(
    "div",
    { class: "range" },
    element(
      "div",
      { class: "decision-head" },
      element("h3", { text: STREET_NAMES[range.street] }),
      element("span", { class: "muted", text: "Its whole range" }),
      sourceBadge(range.source),
    ),
    mixBars(range.options, { choice: range.options.findIndex((option) => option.name === range.taken), street: range.street }),
    range.fallback && note(range.fallback),
    range.grid && rangeGrid(range),
  );
}

export function drawMix(seat, isBluffr, decisions, range) {
  if (decisions) {
    const held = note(`${seat.name}'s cards: `, inlineCards(seat.cards), decisions.length ? "" : " No decision to show.");
    return [held, ...decisions.map(decisionCard), range && wholeRange(range)];
  }
  if (range) return wholeRange(range);
  if (isBluffr) return note("Each time Bluffr acts, you see here what it does with every hand it could hold. Its own cards and odds follow when the hand ends.");
  return note(`${seat.name} plays by rules, and explains each action when the hand ends.`);
}

/** Programs find the region by the words "Bluffr's mix", whoever is playing. */
export function drawMixTitle(name, isBluffr) {
  return [`${name}'s mix`, !isBluffr && element("span", { class: "unseen", text: ", in place of Bluffr's mix" })];
}
