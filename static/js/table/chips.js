// An amount, drawn as piles of chips.

import { element } from "../dom.js";
import { bigBlinds } from "../format.js";

const DENOMINATIONS = [10000, 2500, 500, 100, 25];
const MOST_PILES = 3;
const TALLEST_PILE = 5;

export function chipPiles(amount) {
  const piles = [];
  for (const value of DENOMINATIONS) {
    const count = Math.min(Math.floor(amount / value), TALLEST_PILE);
    amount %= value;
    const chips = Array.from({ length: count }, () => element("i"));
    if (count) piles.push(element("span", { class: `pile chip-${value}` }, ...chips));
  }
  return element("span", { class: "piles", "aria-hidden": "true" }, ...piles.slice(0, MOST_PILES));
}

/** Chips with their figure. `meaning` tells a screen reader whose they are. */
export function wager(amount, meaning, kind) {
  const figure = element("b", {}, element("span", { class: "unseen", text: `${meaning} ` }), bigBlinds(amount));
  return element("div", { class: `wager ${kind}` }, chipPiles(amount), figure);
}
