// The practice table. Once the page has loaded, play needs nothing from the server.

import { readJson } from "../js/dom.js";
import { signed, tone } from "../js/format.js";
import { paceDelay, pause, runOut } from "../js/table/pace.js";
import { createTable } from "../js/table/table.js";
import { sample } from "./clone.js";
import { HAND_VERSION, momentsOf, newHand, opponentMix, sceneOf } from "./hand.js";
import { createOutbox } from "./outbox.js";
import { drawProbabilities, drawUploads, hideProbabilities } from "./panels.js";
import { BUTTON, CALL, FOLD, isLegal, isOver } from "./rules.js";
import * as shelf from "./shelf.js";

const setup = readJson("practice-setup");
const part = (name) => document.getElementById(`practice-${name}`);
const unfinishedKey = `unfinished.${setup.owner}.${setup.opponent}`;
const outbox = createOutbox(setup, (state) => drawUploads(part("uploads"), state));
const table = createTable(part("table"), { onAction, onNext, log: part("log") });
const session = { hands: 0, net: 0 };

const unfinished = shelf.get(unfinishedKey);
let hand = unfinished?.version === HAND_VERSION ? unfinished : newHand(setup, BUTTON);
let scene = null;

const present = () => momentsOf(hand).at(-1);

/** The hand is saved before it is shown, so leaving the page neither loses it nor dodges it. */
function record(action) {
  hand = { ...hand, actions: [...hand.actions, action] };
  if (isOver(present())) {
    outbox.add({ ...hand, finished: new Date().toISOString() });
    shelf.remove(unfinishedKey);
  } else {
    shelf.put(unfinishedKey, hand);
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
  part("hands").textContent = session.hands === 1 ? "1 hand" : `${session.hands} hands`;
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
  shelf.put(unfinishedKey, hand);
  advance();
}

begin();
