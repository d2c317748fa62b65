// The 21 numbers that a cloned player reads, as in engine/opponents/features.py.

import { BIG_BLIND } from "../js/format.js";
import {
  DECK_SIZE, STRAIGHT, category, countBits, evaluate, hasFlushDraw, rankBits, straightRanks,
} from "./evaluator.js";
import { BUTTON, FLOP, PREFLOP, RIVER, TURN, canRaise, effectiveStack, potAfterCall, toCall } from "./rules.js";

const ROLLOUTS = 500;
const MOST_RAISES = 4;
const [MULTIPLIER, MODULUS, FIRST_STATE] = [48271, 2 ** 31 - 1, 20240101];

function sampledEquity(hole, board) {
  const deck = [...Array(DECK_SIZE).keys()].filter((card) => !hole.includes(card) && !board.includes(card));
  const needed = 7 - board.length;
  let [state, points] = [FIRST_STATE, 0];
  for (let rollout = 0; rollout < ROLLOUTS; rollout += 1) {
    for (let place = 0; place < needed; place += 1) {
      state = (state * MULTIPLIER) % MODULUS;
      const drawn = place + (state % (deck.length - place));
      [deck[place], deck[drawn]] = [deck[drawn], deck[place]];
    }
    const mine = evaluate(hole.concat(board, deck.slice(2, needed)));
    points += 1 + Math.sign(mine - evaluate(board.concat(deck.slice(0, needed))));
  }
  return points / (2 * ROLLOUTS);
}

function hasStrongDraw(hole, board, street) {
  if (street === PREFLOP || street === RIVER || category(evaluate([...hole, ...board])) >= STRAIGHT) return false;
  return hasFlushDraw(hole, board) || straightRanks(hole, board) >= 2;
}

/** The arguments are the fair view: the actor's cards, the board so far and the betting. */
export function readFeatures(hole, board, betting) {
  const { actor: seat, street, bets, spent, raises, previousAggressor } = betting;
  const [owed, finalPot] = [toCall(betting), potAfterCall(betting)];
  const depth = spent[seat] - bets[seat] + effectiveStack(betting);
  const behind = depth - spent[seat] - owed;
  return [
    sampledEquity(hole, board),
    owed / finalPot,
    seat === BUTTON,
    (hole[0] & 3) === (hole[1] & 3),
    hasStrongDraw(hole, board, street),
    countBits(rankBits(board)) < board.length,
    ...[PREFLOP, FLOP, TURN, RIVER].map((each) => street === each),
    Math.log1p(finalPot / BIG_BLIND),
    raises > 0,
    Math.log1p(owed / BIG_BLIND),
    Math.min(raises, MOST_RAISES),
    bets[seat] / finalPot,
    previousAggressor === seat,
    previousAggressor === 1 - seat,
    !canRaise(betting),
    behind / (behind + finalPot),
    spent[seat] / depth,
    Math.log1p(depth / BIG_BLIND),
  ].map(Number);
}
