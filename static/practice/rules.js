// The betting rules, as in engine/game/rules.py. Pairs are by seat, and a betting state is never changed.

import { BIG_BLIND } from "../js/format.js";

export const [BIG_BLIND_SEAT, BUTTON, NOBODY] = [0, 1, -1];
export const [PREFLOP, FLOP, TURN, RIVER] = [0, 1, 2, 3];
export const BOARD_SIZES = [0, 3, 4, 5];
export const [FOLD, CALL] = [-1, 0];

const FRESH_STREET = { raiseSize: BIG_BLIND, raises: 0, moves: 0, aggressor: NOBODY, folder: NOBODY };

export function startHand(startingStacks) {
  const bets = [Math.min(BIG_BLIND, startingStacks[0]), Math.min(BIG_BLIND / 2, startingStacks[1])];
  const stacks = startingStacks.map((stack, seat) => stack - bets[seat]);
  const actor = stacks[1] > 0 && (stacks[0] > 0 || bets[1] < bets[0]) ? BUTTON : NOBODY;
  return { ...FRESH_STREET, street: PREFLOP, actor, stacks, bets, spent: bets, previousAggressor: NOBODY };
}

export const isOver = (betting) => betting.actor === NOBODY;
export const pot = ({ spent }) => spent[0] + spent[1];
export const stake = ({ spent }) => Math.min(...spent);
export const toCall = ({ actor, bets, stacks }) => Math.min(bets[1 - actor] - bets[actor], stacks[actor]);
export const effectiveStack = ({ stacks, bets }) => Math.min(stacks[0] + bets[0], stacks[1] + bets[1]);
export const maxRaiseTo = ({ actor, bets, stacks }) => stacks[actor] + bets[actor];

const otherBet = ({ actor, bets }) => bets[1 - actor];

export const canRaise = (betting) => effectiveStack(betting) > otherBet(betting);
export const minRaiseTo = (betting) => Math.min(otherBet(betting) + betting.raiseSize, maxRaiseTo(betting));
export const allInTo = (betting) => Math.max(effectiveStack(betting), minRaiseTo(betting));

export function potAfterCall(betting) {
  return pot(betting) + 2 * toCall(betting) - (otherBet(betting) - betting.bets[betting.actor]);
}

export function raiseByPot(betting, fraction) {
  const target = otherBet(betting) + Math.round(fraction * potAfterCall(betting));
  return Math.min(Math.max(target, minRaiseTo(betting)), allInTo(betting));
}

export function potFraction(betting, action) {
  return (Math.min(action, effectiveStack(betting)) - otherBet(betting)) / potAfterCall(betting);
}

export function isLegal(betting, action) {
  if (isOver(betting) || !Number.isInteger(action)) return false;
  if (action === FOLD) return toCall(betting) > 0;
  return action === CALL || (canRaise(betting) && minRaiseTo(betting) <= action && action <= maxRaiseTo(betting));
}

/** The moment after a legal action. */
export function apply(betting, action) {
  const seat = betting.actor;
  const chips = action === FOLD ? 0 : action === CALL ? toCall(betting) : action - betting.bets[seat];
  const add = (pair, amount) => pair.map((value, place) => (place === seat ? value + amount : value));
  const next = {
    ...betting,
    actor: 1 - seat,
    stacks: add(betting.stacks, -chips),
    bets: add(betting.bets, chips),
    spent: add(betting.spent, chips),
    moves: betting.moves + 1,
  };
  if (action === FOLD) return { ...next, actor: NOBODY, folder: seat };
  if (action !== CALL) {
    const raiseSize = Math.max(betting.raiseSize, action - otherBet(betting));
    return { ...next, raiseSize, raises: betting.raises + 1, aggressor: seat };
  }
  if (Math.min(...next.stacks) === 0 || (betting.moves > 0 && betting.street === RIVER)) {
    return { ...next, actor: NOBODY };
  }
  if (betting.moves === 0) return next;
  const [street, previousAggressor] = [betting.street + 1, betting.aggressor];
  return { ...next, ...FRESH_STREET, street, actor: BIG_BLIND_SEAT, bets: [0, 0], previousAggressor };
}

/** Every moment of a hand: the one before each action, and the present one. */
export function replay(stacks, actions) {
  const moments = [startHand(stacks)];
  for (const action of actions) moments.push(apply(moments.at(-1), action));
  return moments;
}

/** A seat's net chips from a finished hand. `share` is its part of the pot at a showdown. */
export function winnings(betting, seat, share) {
  const won = betting.folder === NOBODY ? share : Number(betting.folder !== seat);
  return (2 * won - 1) * stake(betting);
}
