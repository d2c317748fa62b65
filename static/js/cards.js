// Playing cards. A card is text such as "Ah"; null is a card face down.

import { element } from "./dom.js";

export const RANKS = "23456789TJQKA";
export const SUITS = "cdhs";

const RANK_NAMES = { T: "10", J: "jack", Q: "queen", K: "king", A: "ace" };
const SUIT_NAMES = { c: "clubs", d: "diamonds", h: "hearts", s: "spades" };

export function cardName([rank, suit]) {
  return `${RANK_NAMES[rank] ?? rank} of ${SUIT_NAMES[suit]}`;
}

function face(card, kind) {
  return element("span", {
    class: `${kind} suit-${card[1]}`,
    role: "img",
    "aria-label": cardName(card),
    "data-card": card,
    text: card[0] === "T" ? "10" : card[0],
  });
}

export function cardElement(card) {
  return card ? face(card, "card") : element("span", { class: "card back", role: "img", "aria-label": "face-down card" });
}

/** Two cards are a holding, which is shown with the higher first. A board stays as it was dealt. */
export function inReadingOrder(cards) {
  const height = ([rank, suit]) => SUITS.length * RANKS.indexOf(rank) + SUITS.indexOf(suit);
  return cards.length === 2 ? [...cards].sort((one, other) => height(other) - height(one)) : cards;
}

/** Small cards that sit in a line of text. */
export function inlineCards(cards) {
  return element("span", { class: "inline-cards" }, ...inReadingOrder(cards).map((card) => face(card, "inline-card")));
}
