// A moment in a hand, as play/hands/scene.py builds it for the table component.

import { bigBlinds, capitalise } from "../js/format.js";
import { STREET_NAMES } from "../js/mix.js";
import { evaluate, formatCard } from "./evaluator.js";
import * as rules from "./rules.js";
import { actionTerm, actionWord, madeHand } from "./terms.js";

const { BIG_BLIND_SEAT, BOARD_SIZES, BUTTON, CALL, NOBODY } = rules;

export const YOU = "You";

const says = (name, verb) => (name === YOU ? `${name} ${verb}` : `${name} ${verb}s`);

export function streetTotal(betting, action) {
  if (action > CALL) return action;
  return betting.bets[betting.actor] + (action === CALL ? rules.toCall(betting) : 0);
}

function tell(step, steps, names) {
  const { before, action } = step;
  const word = actionWord(before, action);
  const text = says(names[before.actor], word);
  if (word === "fold" || word === "check") return text;
  const total = streetTotal(before, action);
  const amount = bigBlinds(word === "call" ? rules.toCall(before) : total);
  const [allIn, term] = [total === rules.maxRaiseTo(before) ? ", all-in" : "", actionTerm(step, steps)];
  return `${text}${word === "raise" ? " to" : ""} ${amount}${allIn}${term && ` (${term})`}`;
}

function buildLog(start, steps, board, hole, names) {
  const lines = [{ text: STREET_NAMES[0], street: true, cards: hole.map(formatCard) }];
  for (const seat of [BUTTON, BIG_BLIND_SEAT]) {
    const allIn = start.stacks[seat] ? "" : ", all-in";
    lines.push({ text: `${says(names[seat], "post")} ${bigBlinds(start.bets[seat])}${allIn}` });
  }
  BOARD_SIZES.forEach((size, street) => {
    if (street && size <= board.length) {
      const cards = board.slice(BOARD_SIZES[street - 1], size).map(formatCard);
      lines.push({ text: STREET_NAMES[street], street: true, cards });
    }
    lines.push(...steps.filter(({ before }) => before.street === street).map((step) => ({ text: tell(step, steps, names) })));
  });
  return lines;
}

function potShares(betting, board, holes) {
  const [first, second] = holes.map((hole, seat) =>
    betting.folder === NOBODY ? evaluate([...hole, ...board]) : Number(betting.folder !== seat),
  );
  const share = (1 + Math.sign(first - second)) / 2;
  return [share, 1 - share];
}

function said(steps, seat) {
  const step = steps.at(-1);
  if (step?.before.actor !== seat) return "";
  if (step.action === rules.maxRaiseTo(step.before)) return "All-in";
  return capitalise(actionTerm(step, steps) || actionWord(step.before, step.action));
}

function buildTurn(betting) {
  const raises = rules.canRaise(betting);
  return {
    toCall: rules.toCall(betting),
    minTo: raises ? rules.minRaiseTo(betting) : null,
    maxTo: raises ? rules.maxRaiseTo(betting) : null,
    highestBet: Math.max(...betting.bets),
    potAfterCall: rules.potAfterCall(betting),
  };
}

/** `holes` and `names` are by seat. An empty hole is drawn face down; a showdown needs both. */
export function buildScene({ stacks, board, actions }, hero, holes, names, id) {
  const moments = rules.replay(stacks, actions);
  const steps = actions.map((action, index) => ({ before: moments[index], action }));
  const betting = moments.at(-1);
  const [over, stake] = [rules.isOver(betting), rules.stake(betting)];
  const shares = over ? potShares(betting, board, holes) : [0, 0];
  const seats = holes.map((hole, seat) => ({
    name: names[seat],
    stack: over ? stacks[seat] - stake + 2 * stake * shares[seat] : betting.stacks[seat],
    bet: over ? 0 : betting.bets[seat],
    cards: hole.length ? hole.map(formatCard) : null,
    label: hole.length ? madeHand(hole, board) : "",
    said: said(steps, seat),
    folded: betting.folder === seat,
    won: 2 * stake * shares[seat],
  }));

  const log = buildLog(moments[0], steps, board, holes[hero], names);
  let result = null;
  if (over) {
    const winners = seats.filter((seat) => seat.won);
    const text = winners.length === 1 ? `${says(winners[0].name, "win")} the pot` : "Split pot";
    result = { text, net: rules.winnings(betting, hero, shares[hero]) };
    if (betting.folder === NOBODY) log.push(...seats.map(({ name, cards }) => ({ text: says(name, "show"), cards })));
    log.push({ text: `${text}: ${bigBlinds(2 * stake)}` });
  }
  return {
    id,
    hero,
    actor: over ? null : betting.actor,
    board: board.map(formatCard),
    pot: over ? 2 * stake : rules.pot(betting) - betting.bets[0] - betting.bets[1],
    seats,
    log,
    turn: betting.actor === hero ? buildTurn(betting) : null,
    result,
  };
}
