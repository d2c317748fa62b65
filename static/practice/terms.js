// A player's words for an action and for a made hand, as in play/hands/terms.py.

import { FLUSH, category, describe, evaluate } from "./evaluator.js";
import { BIG_BLIND_SEAT, BUTTON, CALL, FLOP, FOLD, NOBODY, PREFLOP, TURN, toCall } from "./rules.js";

export function actionWord(betting, action) {
  if (action === FOLD) return "fold";
  if (action === CALL) return toCall(betting) ? "call" : "check";
  return Math.max(...betting.bets) ? "raise" : "bet";
}

/** The best five cards, and whether the hole cards add anything to the board's own. */
export function madeHand(hole, board) {
  const [strength, shared] = [evaluate([...hole, ...board]), evaluate(board)];
  const words = describe(strength);
  if (!board.length || words !== describe(shared)) return words;
  if (strength === shared) return `The board plays: ${words.toLowerCase()}`;
  if (category(strength) === FLUSH) return words;
  const kicker = describe(evaluate([Math.max(...hole)])).toLowerCase().replace(" high", "");
  return `${words.split(",")[0]} on the board, ${kicker} kicker`;
}

/** The name of one of a hand's steps, such as "limp" or "c-bet". Blank for one that has none. */
export function actionTerm({ before, action }, steps) {
  const { street, actor, raises, previousAggressor } = before;
  const [word, outOfPosition] = [actionWord(before, action), actor === BIG_BLIND_SEAT];
  if (street === PREFLOP) {
    if (word === "call" && !raises) return "limp";
    return word === "raise" && raises ? `${raises + 2}-bet` : "";
  }
  if (word === "raise" && outOfPosition && raises === 1) return "check-raise";
  if (word !== "bet") return "";
  if (previousAggressor === actor) return street === FLOP ? "c-bet" : "barrel";
  if (previousAggressor !== NOBODY) return outOfPosition ? "donk" : "";
  const hadLead = steps.find((each) => each.before.street === street - 1).before.previousAggressor;
  if (hadLead === actor && street === TURN) return "delayed c-bet";
  return hadLead === BUTTON && outOfPosition ? "probe" : "";
}
