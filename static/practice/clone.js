// A cloned player, as in engine/opponents: its four choices, its network, and a sample of its mix.

import { readFeatures } from "./features.js";
import { CALL, FOLD, canRaise, potFraction, raiseByPot, toCall } from "./rules.js";

const [SMALL_SIZE, LARGEST_SMALL_SIZE, BIG_SIZE] = [0.6, 0.8, 1.2];

function layer(inputs, weights, biases) {
  return biases.map((bias, unit) => inputs.reduce((total, input, row) => total + input * weights[row][unit], bias));
}

/** The legal choices, each as {choice, action, probability}. `model` is a parsed model file. */
export function cloneMix(model, hole, board, betting) {
  const actions = [FOLD, CALL, raiseByPot(betting, SMALL_SIZE), raiseByPot(betting, BIG_SIZE)];
  const raises = canRaise(betting);
  const legal = [toCall(betting) > 0, true, raises, raises && potFraction(betting, actions[3]) > LARGEST_SMALL_SIZE];
  const choices = [...actions.keys()].filter((choice) => legal[choice]);

  const hidden = layer(readFeatures(hole, board, betting), model.hidden_weights, model.hidden_biases).map(Math.tanh);
  const scores = layer(hidden, model.output_weights, model.output_biases);
  const best = Math.max(...choices.map((choice) => scores[choice]));
  const odds = (choice) => Math.exp(scores[choice] - best);
  const total = choices.reduce((sum, choice) => sum + odds(choice), 0);
  return choices.map((choice) => ({ choice, action: actions[choice], probability: odds(choice) / total }));
}

/** The action that a roll from 0 up to 1 selects. */
export function sample(mix, uniform) {
  let left = uniform;
  return (mix.find(({ probability }) => (left -= probability) < 0) ?? mix.at(-1)).action;
}
