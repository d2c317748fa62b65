// The 1,326 holdings in the engine's order, and the cells of the grid that they fall into.

import { RANKS, SUITS } from "../js/cards.js";
import { HAND_NAMES } from "../js/grid.js";

export const DECK = [...RANKS].flatMap((rank) => [...SUITS].map((suit) => rank + suit));
export const HOLDINGS = DECK.flatMap((high, place) => DECK.slice(0, place).map((low) => [high, low]));

export const CELLS = HAND_NAMES.map(() => []);
HOLDINGS.forEach(([high, low], holding) => {
  const kind = high[0] === low[0] ? "" : high[1] === low[1] ? "s" : "o";
  CELLS[HAND_NAMES.indexOf(high[0] + low[0] + kind)].unshift(holding);
});

export const sum = (holdings, value) => holdings.reduce((total, holding) => total + value(holding), 0);

export function liveOn(board, holdings = [...HOLDINGS.keys()]) {
  return holdings.filter((holding) => !HOLDINGS[holding].some((card) => board.includes(card)));
}

/** The mean of some numbers by holding, or null when no holding has any weight. */
export function weightedMean(holdings, weights, numbers) {
  const total = sum(holdings, (holding) => weights[holding]);
  return total > 0 ? sum(holdings, (holding) => weights[holding] * numbers[holding]) / total : null;
}
