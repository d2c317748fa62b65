// The way to a flop by clicks: a depth, a rake, the actions before the flop, and three cards.

import { DECK } from "./holdings.js";
import { createDeck } from "./deck.js";
import { createTickets, get } from "./requests.js";
import { rakeSegments, segments } from "./segments.js";
import { drawTrail, typedLine } from "./trail.js";

const FLOP_SIZE = 3;
const SEATS = ["Big blind", "Button"];
const ENDINGS = { fold: "That ends the hand. Choose another action.", showdown: "All-in and called leaves nothing to solve. Choose another action." };

/** `onChange` and `onFlop` get fields for the address. */
export function createStart(root, { onChange, onFlop }) {
  const part = (name) => root.querySelector(`[data-part=${name}]`);
  const ticket = createTickets();
  const pressDepth = segments(part("depths"), (depth) => change({ depth, preflop: "" }));
  const pressRake = rakeSegments(part("rakes"), (rake) => change(rake));
  const deck = createDeck("Flop", (card) => pick(flop.includes(card) ? flop.filter((other) => other !== card) : [...flop, card]));
  let [terms, place, flop] = [{}, {}, []];

  function pick(cards) {
    deck.choose((flop = cards));
    if (flop.length === FLOP_SIZE) onFlop({ ...terms, line: place.line, board: flop.join(" "), at: "" });
  }

  function pickAtRandom() {
    const cards = new Set();
    while (cards.size < FLOP_SIZE) cards.add(DECK[Math.floor(Math.random() * DECK.length)]);
    pick([...cards].sort((one, other) => DECK.indexOf(other) - DECK.indexOf(one)));
  }

  async function change(changes) {
    if (await show({ ...terms, ...place, ...changes })) onChange({ ...terms, ...place });
  }

  /** The place is `preflop`, as moves, or else a `line` in words. False if there is nothing new to show. */
  async function show({ depth = "100", ante = "", rake = "", rake_cap = "", preflop, line = "" }) {
    const isNewest = ticket();
    terms = Object.fromEntries(Object.entries({ depth, ante, rake, rake_cap }).filter(([, value]) => value));
    place = preflop === undefined ? { line } : { preflop };
    pressDepth(depth);
    pressRake(terms);
    root.setAttribute("aria-busy", true);
    const node = await get("chart/", { ...terms, ...(preflop === undefined ? { line } : { at: preflop }) }).catch((refusal) => refusal);
    if (!isNewest()) return false;
    root.removeAttribute("aria-busy");
    part("flop").hidden = node.ending !== "street";
    if (node instanceof Error) {
      part("trail").replaceChildren();
      part("hint").textContent = node.cause;
      return false;
    }
    place = node.ending === "street" ? { line: typedLine(node) } : { preflop: node.line.join(",") };
    part("trail").replaceChildren(...drawTrail(node, SEATS, (moves) => change({ preflop: moves.join(",") })));
    part("trail").scrollLeft = part("trail").scrollWidth;
    part("hint").textContent = node.ending ? (ENDINGS[node.ending] ?? "") : `Choose the ${SEATS[node.actor].toLowerCase()}'s action.`;
    pick([]);
    return true;
  }

  part("flop").append(deck.node);
  part("random").addEventListener("click", pickAtRandom);
  return { show };
}
