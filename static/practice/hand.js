// A practice hand is a log: a seed that fixes the deck, and the actions. play/practice/uploads.py replays it.

import { newSeed, shuffle } from "../js/table/fairness.js";
import { cloneMix } from "./clone.js";
import { parseCard } from "./evaluator.js";
import { BOARD_SIZES, NOBODY, isOver, replay } from "./rules.js";
import { YOU, buildScene } from "./scene.js";

export const HAND_VERSION = 1;

const SECOND_SEED = "practice";

export function newHand({ owner, opponent, stack }, seat) {
  const started = new Date().toISOString();
  return { version: HAND_VERSION, seed: newSeed(), owner, opponent, seat, stack, actions: [], started };
}

function deal(hand) {
  const deck = shuffle(hand.seed, SECOND_SEED).map(parseCard);
  return { holes: [deck.slice(0, 2), deck.slice(2, 4)], board: deck.slice(4, 9) };
}

export const momentsOf = (hand) => replay([hand.stack, hand.stack], hand.actions);

/** The opponent's mix at one of its turns. It is given its own cards and the board so far, and no others. */
export function opponentMix(model, hand, betting) {
  const { holes, board } = deal(hand);
  return cloneMix(model, holes[betting.actor], board.slice(0, BOARD_SIZES[betting.street]), betting);
}

/** The opponent's cards stay face down until the hand is over. */
export function sceneOf(hand, opponentName) {
  const { holes, board } = deal(hand);
  const betting = momentsOf(hand).at(-1);
  const showdown = isOver(betting) && betting.folder === NOBODY;
  const dealt = showdown ? board : board.slice(0, BOARD_SIZES[betting.street]);
  const seen = { stacks: [hand.stack, hand.stack], actions: hand.actions, board: dealt };
  const shown = holes.map((hole, seat) => (seat === hand.seat || isOver(betting) ? hole : []));
  const names = holes.map((_, seat) => (seat === hand.seat ? YOU : opponentName));
  return buildScene(seen, hand.seat, shown, names, hand.seed);
}
