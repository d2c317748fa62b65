// The panels beside the practice table.

import { inlineCards } from "../js/cards.js";
import { element } from "../js/dom.js";
import { STREET_NAMES, mixBars } from "../js/mix.js";
import { momentsOf, opponentMix } from "./hand.js";
import { actionWord, streetTotal } from "./scene.js";

const SIZE_WORDS = ["", "", "small ", "big "]; // by choice

function decisionCard(model, hand, before, taken) {
  const mix = opponentMix(model, hand, before);
  const options = mix.map(({ choice, action, probability }) => {
    const word = actionWord(before, action);
    return { name: SIZE_WORDS[choice] + word, action: word, to: streetTotal(before, action), probability };
  });
  return element(
    "div",
    { class: "decision" },
    element("div", { class: "decision-head" }, element("h3", { text: STREET_NAMES[before.street] })),
    mixBars(options, { choice: mix.findIndex(({ action }) => action === taken) }),
  );
}

/** The opponent's probabilities at each of its turns in a finished hand. */
export function drawProbabilities(root, model, hand, cards) {
  const moments = momentsOf(hand);
  const decisions = hand.actions.flatMap((action, index) =>
    moments[index].actor === hand.seat ? [] : decisionCard(model, hand, moments[index], action),
  );
  const text = decisions.length ? "Holding " : "No decision to make, holding ";
  root.replaceChildren(element("p", { class: "muted", text }, inlineCards(cards)), ...decisions);
}

export function hideProbabilities(root) {
  root.replaceChildren(element("p", { class: "muted", text: "Shown when the hand is over." }));
}

export function drawUploads(root, { waiting, problem }) {
  const queue = waiting === 1 ? "1 hand is waiting to upload." : `${waiting} hands are waiting to upload.`;
  root.textContent = waiting ? `${queue} ${problem}`.trim() : problem || "Every finished hand is saved.";
}
