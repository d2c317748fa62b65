// "Bluffr's mix": its whole range during a hand, and its own decisions afterwards.

import { inlineCards } from "../cards.js";
import { element } from "../dom.js";
import { STREET_NAMES, decisionCard, mixBars, sourceBadge } from "../mix.js";
import { rangeGrid } from "../range-grid.js";
import { recall, remember } from "../storage.js";

const FOLDED = "bluffr.grid-folded";

const note = (...parts) => element("p", { class: "note" }, ...parts);

function foldedGrid(range) {
  const root = rangeGrid(range, "What each starting hand in its range does");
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
    range.grid && foldedGrid(range),
  );
}

export function drawMix(seat, opponent, decisions, range) {
  if (decisions) {
    const held = note(`${seat.name}'s cards: `, inlineCards(seat.cards), decisions.length ? "" : " No decision to show.");
    return [held, ...decisions.map(decisionCard), range && wholeRange(range)];
  }
  if (range) return wholeRange(range);
  if (opponent === "rival") return note(`${seat.name} is fitted to the hands that you imported. Its odds follow when the hand ends.`);
  if (opponent === "bluffr") return note("Each time Bluffr acts, you see here what it does with every hand it could hold. Its own cards and odds follow when the hand ends.");
  return note(`${seat.name} plays by rules, and explains each action when the hand ends.`);
}

/** Programs find the region by the words "Bluffr's mix", whoever is playing. */
export function drawMixTitle(name, isBluffr) {
  return [`${name}'s mix`, !isBluffr && element("span", { class: "unseen", text: ", in place of Bluffr's mix" })];
}
