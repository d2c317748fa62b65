// The hand in play, kept for the next visit. One page holds it at a time, so no deal is ever played twice.

import { newSeed } from "../js/table/fairness.js";
import { HAND_VERSION } from "./hand.js";
import * as shelf from "./shelf.js";

const page = newSeed();

export function createKeeper({ owner, opponent }) {
  const prefix = `unfinished.${owner}.${opponent}`;
  const keyOf = (hand) => `${prefix}.${hand.seed}`;
  let held = null;

  /** False once another page has taken the hand over, as the copy of a tab does. */
  function holds() {
    const kept = held && shelf.get(keyOf(held));
    return Boolean(kept) && (kept.holder ?? page) === page && kept.actions.length === held.actions.length;
  }

  function keep(hand) {
    held = hand;
    shelf.put(keyOf(hand), { ...hand, holder: page });
    // A tab that a phone has put to sleep for good never lets go, and knows its hand again by this.
    if (history.state?.seed !== hand.seed) history.replaceState({ seed: hand.seed }, "");
  }

  addEventListener("pagehide", () => holds() && shelf.put(keyOf(held), held));
  addEventListener("pageshow", ({ persisted }) => persisted && holds() && keep(held));

  return {
    holds,
    keep,
    discard: (hand) => shelf.remove(keyOf(hand)),
    /** This tab's own hand, or else one that no page holds. */
    resume() {
      const kept = shelf.keysUnder(prefix).map((key) => ({ key, ...shelf.get(key) })).filter(({ version }) => version === HAND_VERSION);
      const found = kept.find(({ seed }) => seed === history.state?.seed) ?? kept.find(({ holder }) => !holder);
      if (!found) return null;
      const { key, holder, ...hand } = found;
      shelf.remove(key);
      return hand;
    },
  };
}
