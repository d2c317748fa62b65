// The streets before this one. The address holds each one's spot, so a bookmark keeps the way back.

import { inlineCards } from "../js/cards.js";
import { element } from "../js/dom.js";
import { capitalise } from "../js/format.js";
import { cardsIn } from "./deck.js";
import { takenOptions } from "./trail.js";

const FLOP_SIZE = 3;

/** An address can be edited, so whatever is not a street is passed over. */
function earlierStreets({ earlier }) {
  try {
    return JSON.parse(earlier).filter(({ spot, actions }) => typeof spot.board === "string" && Array.isArray(actions));
  } catch {
    return [];
  }
}

function withEarlier(fields, streets) {
  return streets.length ? { ...fields, earlier: JSON.stringify(streets) } : fields;
}

/** The next street is a spot of its own, with the ranges that reach it. Locks belong to the street that had them. */
export function nextAddress(address, node, seatNames, next) {
  const { earlier, ...spot } = address;
  const { line, depth, ante, locks, exact, ...kept } = spot;
  const actions = takenOptions(node).map(({ name }, place) => `${seatNames[node.trail[place].seat]} ${name}`);
  return withEarlier({ ...kept, ...next, at: "" }, [...earlierStreets(address), { spot, actions }]);
}

/** List items for the trail. `onGo` gets the fields of an address. */
export function earlierSteps(address, onGo) {
  const streets = earlierStreets(address);
  const step = (name, actions, fields) => {
    const head = element("button", { type: "button", class: "who", onclick: () => onGo(fields) }, element("span", { class: "unseen", text: "Back to " }), name);
    return element("li", { class: "step earlier" }, head, ...actions.map((text) => element("span", { class: "past", text })));
  };
  const { line, depth = "100", ante = "", rake = "", rake_cap = "" } = streets[0]?.spot ?? address;
  const opening = typeof line === "string" && line && step(`${depth} bb`, line.split(/[,;/]/).map((word) => capitalise(word.trim())), { depth, ante, rake, rake_cap, line });
  const later = streets.map(({ spot, actions }, place) => {
    const board = cardsIn(spot.board);
    const said = spot.locks ? [...actions, "with locks"] : actions;
    return step(inlineCards(board.length > FLOP_SIZE ? board.slice(-1) : board), said, withEarlier(spot, streets.slice(0, place)));
  });
  return [opening, ...later].filter(Boolean);
}
