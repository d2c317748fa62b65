// The practice table. Once the page has loaded, play needs nothing from the server.

import { readJson, redrawOnChange } from "../js/dom.js";
import { BIG_BLIND, counted, signed, tone } from "../js/format.js";
import { paceDelay, pause, runOut } from "../js/table/pace.js";
import { createTable } from "../js/table/table.js";
import { applySettings, onSharedSettings } from "../js/tabs.js";
import { sample } from "./clone.js";
import { momentsOf, newHand, opponentMix, sceneOf } from "./hand.js";
import { createOutbox } from "./outbox.js";
import { drawProbabilities, drawUploads, hideProbabilities } from "./panels.js";
import { BUTTON, CALL, FOLD, isLegal, isOver } from "./rules.js";
import { createKeeper } from "./unfinished.js";

const setup = readJson("practice-setup");
const part = (name) => document.getElementById(`practice-${name}`);
const showUploads = redrawOnChange(part("uploads"), (state) => drawUploads(state, () => outbox.discardRefused()));
const outbox = createOutbox(setup, onQueueChange);
const keeper = createKeeper(setup);
const table = createTable(part("table"), { onAction, onNext, log: part("log") });
const session = { hands: 0, net: 0 };

let hand = keeper.resume() ?? newHand(setup, BUTTON);
let scene = null;

const present = () => momentsOf(hand).at(-1);

/** On a phone the panel is out of sight, so what needs the player's help also stands above the table. */
function onQueueChange(state) {
  showUploads(state);
  part("unsaved").hidden = !(state.needsSignIn || state.stranded || state.refusals.length);
}

/** The hand is saved before it is shown, so leaving the page neither loses it nor dodges it. */
function record(action) {
  part("moved").hidden = keeper.holds();
  hand = keeper.holds() ? { ...hand, actions: [...hand.actions, action] } : newHand(setup, hand.seat);
  if (isOver(present())) {
    outbox.add({ ...hand, finished: new Date().toISOString() });
    keeper.discard(hand);
  } else {
    keeper.keep(hand);
  }
}

async function show() {
  const next = sceneOf(hand, setup.name);
  for (const step of runOut(scene, next)) {
    table.render(step);
    await pause(paceDelay());
  }
  scene = next;
  table.render(scene);
}

async function advance() {
  await show();
  while (scene.actor === 1 - hand.seat) {
    await pause(paceDelay());
    record(sample(opponentMix(setup.model, hand, present()), Math.random()));
    await show();
  }
  if (scene.result) finish();
}

function finish() {
  session.hands += 1;
  session.net += scene.result.net;
  part("hands").textContent = counted(session.hands, "hand");
  part("net").textContent = `${signed(session.net)} bb`;
  part("net").className = tone(session.net);
  drawProbabilities(part("mix"), setup.model, hand, scene.seats[1 - hand.seat].cards);
}

function onAction({ action: word, to }) {
  const action = { fold: FOLD, check: CALL, call: CALL }[word] ?? to;
  if (present().actor === hand.seat && isLegal(present(), action)) record(action);
  advance();
}

function onNext() {
  hand = newHand(setup, 1 - hand.seat);
  begin();
}

function begin() {
  hideProbabilities(part("mix"));
  keeper.keep(hand);
  advance();
}

onSharedSettings((settings) => {
  applySettings(settings);
  setup.stack = settings.depth * BIG_BLIND;
});
begin();
