// Hand strength and draws, as in engine/cards. A card is rank * 4 + suit, and the higher strength wins.

import { RANKS, SUITS } from "../js/cards.js";
import { capitalise } from "../js/format.js";

export const DECK_SIZE = 52;
export const [STRAIGHT, FLUSH] = [4, 5];

const [HIGH_CARD, PAIR, TWO_PAIR, TRIPS, FULL_HOUSE, QUADS, STRAIGHT_FLUSH] = [0, 1, 2, 3, 6, 7, 8];
const ALL_RANKS = 0x1fff;
const RANK_NAMES = "two three four five six seven eight nine ten jack queen king ace".split(" ");

export const formatCard = (card) => RANKS[card >> 2] + SUITS[card & 3];
export const parseCard = ([rank, suit]) => 4 * RANKS.indexOf(rank) + SUITS.indexOf(suit);
export const category = (strength) => strength >> 26;
export const rankBits = (cards) => cards.reduce((bits, card) => bits | (1 << (card >> 2)), 0);

const topBit = (bits) => 31 - Math.clz32(bits);
const strengthOf = (kind, made, kickers = 0) => (kind << 26) | (made << 13) | kickers;

export function countBits(bits) {
  let count = 0;
  for (let rest = bits; rest; rest &= rest - 1) count += 1;
  return count;
}

function highest(ranks, count) {
  let kept = ranks;
  for (let extra = countBits(ranks) - count; extra > 0; extra -= 1) kept &= kept - 1;
  return kept;
}

function straightTops(ranks) {
  const lowAceFirst = (ranks << 1) | (ranks >> 12);
  const pairs = lowAceFirst & (lowAceFirst << 1);
  return (pairs & (pairs << 2) & (lowAceFirst << 4)) >> 1;
}

function ranksBySuit(cards) {
  const suits = [0, 0, 0, 0];
  for (const card of cards) suits[card & 3] |= 1 << (card >> 2);
  return suits;
}

/** The strength of the best five of up to seven cards. */
export function evaluate(cards) {
  const suits = ranksBySuit(cards);
  const flush = suits.find((suited) => countBits(suited) >= 5);
  if (flush && straightTops(flush)) return strengthOf(STRAIGHT_FLUSH, highest(straightTops(flush), 1));
  if (flush) return strengthOf(FLUSH, highest(flush, 5));

  const [clubs, diamonds, hearts, spades] = suits;
  const ranks = clubs | diamonds | hearts | spades;
  const twice = (clubs & diamonds) | (hearts & spades) | ((clubs | diamonds) & (hearts | spades));
  const trips = highest((clubs & diamonds & (hearts | spades)) | (hearts & spades & (clubs | diamonds)), 1);
  const quads = clubs & diamonds & hearts & spades;
  if (quads) return strengthOf(QUADS, quads, highest(ranks ^ quads, 1));
  if (trips && twice !== trips) return strengthOf(FULL_HOUSE, trips, highest(twice ^ trips, 1));
  if (straightTops(ranks)) return strengthOf(STRAIGHT, highest(straightTops(ranks), 1));
  if (trips) return strengthOf(TRIPS, trips, highest(ranks ^ trips, 2));
  const pairs = highest(twice, 2);
  if (countBits(pairs) === 2) return strengthOf(TWO_PAIR, pairs, highest(ranks ^ pairs, 1));
  if (pairs) return strengthOf(PAIR, pairs, highest(ranks ^ pairs, 3));
  return strengthOf(HIGH_CARD, highest(ranks, 5));
}

/** A strength in words, such as "Two pair, aces and sixes". */
export function describe(strength) {
  const made = (strength >> 13) & ALL_RANKS;
  const name = (ranks) => RANK_NAMES[topBit(ranks)];
  const plural = (ranks) => (name(ranks) === "six" ? "sixes" : `${name(ranks)}s`);
  const words = [
    `${name(made)} high`,
    `pair of ${plural(made)}`,
    `two pair, ${plural(made)} and ${plural(made & -made)}`,
    `three ${plural(made)}`,
    `${name(made)}-high straight`,
    `${name(made)}-high flush`,
    `${plural(made)} full of ${plural(strength & ALL_RANKS)}`,
    `four ${plural(made)}`,
    name(made) === "ace" ? "royal flush" : `${name(made)}-high straight flush`,
  ][category(strength)];
  return capitalise(words);
}

/** Four cards of a suit, one of them in the hand. */
export function hasFlushDraw(hole, board) {
  const shared = ranksBySuit(board);
  return ranksBySuit(hole).some((held, suit) => held && countBits(held | shared[suit]) === 4);
}

/** How many ranks would give this hand a better straight than the board's. */
export function straightRanks(hole, board) {
  const [ranks, shared] = [rankBits([...hole, ...board]), rankBits(board)];
  const best = (bits, rank) => topBit(straightTops(bits | (1 << rank)));
  return RANK_NAMES.filter((_, rank) => best(ranks, rank) > best(shared, rank)).length;
}
