// The 52 cards as buttons.

import { SUITS, cardName, inlineCards } from "../js/cards.js";
import { element } from "../js/dom.js";
import { DECK } from "./holdings.js";

export function createDeck(label, onPick) {
  const cards = [...SUITS].reverse().flatMap((suit) => DECK.filter((card) => card[1] === suit).reverse());
  const buttons = cards.map((card) =>
    element("button", { type: "button", "aria-label": cardName(card), onclick: () => onPick(card) }, inlineCards([card])),
  );
  return {
    node: element("div", { class: "deck", role: "group", "aria-label": label }, ...buttons),
    choose: (chosen) => buttons.forEach((button, place) => button.setAttribute("aria-pressed", chosen.includes(cards[place]))),
    forbid: (gone) => buttons.forEach((button, place) => (button.disabled = gone.includes(cards[place]))),
  };
}

/** The cards that some text names, as far as it can be read. The server has the last word on it. */
export function cardsIn(text) {
  const plain = text.replaceAll("10", "T").replace(/[♣♦♥♠]/g, (symbol) => SUITS["♣♦♥♠".indexOf(symbol)]);
  return (plain.match(/[2-9TJQKA][cdhs]/gi) ?? []).map(([rank, suit]) => rank.toUpperCase() + suit.toLowerCase());
}
