// The panels beside the practice table.

import { inlineCards } from "../js/cards.js";
import { element } from "../js/dom.js";
import { counted } from "../js/format.js";
import { STREET_NAMES, mixBars } from "../js/mix.js";
import { momentsOf, opponentMix } from "./hand.js";
import { streetTotal } from "./scene.js";
import { actionWord } from "./terms.js";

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
    mixBars(options, { choice: mix.findIndex(({ action }) => action === taken), street: before.street }),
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

const handsAre = (count) => `${counted(count, "hand")} ${count === 1 ? "is" : "are"}`;

/** Accounts for every finished hand that the server does not have. */
export function drawUploads({ waiting, problem, needsSignIn, fragile, stranded, refusals }, onDiscard) {
  const line = (text, ...rest) => element("p", { text }, ...rest);
  const signIn = () => element("a", { href: "/accounts/sign-in/?next=/practice/", text: "Sign in to save them" });
  const warning = fragile ? "Keep this page open: the browser cannot store them. " : "";
  const lines = [
    waiting && line(`${handsAre(waiting)} waiting to upload. ${warning}${problem} `, needsSignIn && signIn()),
    stranded && line(`${handsAre(stranded)} not saved: the account that played is signed out. `, signIn()),
    refusals.length &&
      line(`${handsAre(refusals.length)} not saved: ${refusals[0]}. `, element("button", { class: "small", text: "Discard", onclick: onDiscard })),
  ].filter(Boolean);
  return lines.length ? lines : line("Every finished hand is saved.");
}
