// The play page: states come from the socket, and are shown in order at the chosen pace.

import { element, redrawOnChange } from "../dom.js";
import { capitalise, signed, tone } from "../format.js";
import { paceDelay, pause, runOut } from "../table/pace.js";
import { createTable } from "../table/table.js";
import { connect } from "./connection.js";
import { drawMix } from "./mix-panel.js";
import { createPreferences } from "./preferences.js";
import { createReadPanel } from "./read-panel.js";
import { askForDeal, drawProof, forgetRequest, noticeHand } from "./proof.js";

const ERROR_SHOWN = 5000; // milliseconds
const SYNC_AFTER_ERROR = 500;
const RUN_OUT_PACE = 1.3; // pauses for each street of an all-in

const byId = (id) => document.getElementById(id);

let newest = null; // the latest state heard
let shown = null; // the state on the page, which may be a little behind
let shownAt = 0;
let showing = Promise.resolve();
let leaving = false;
let overrule = false;
let troubleTimer;

const { send } = connect({ onState, onError, onLost });
const showPreferences = createPreferences(send);
const showMix = redrawOnChange(byId("mix"), drawMix);
const showRead = createReadPanel(byId("read"), byId("reset-reads"), byId("read-link"));
const showProof = redrawOnChange(byId("proof"), drawProof);
const table = createTable(byId("table"), {
  log: byId("log"),
  // The action is for the decision on the page, whatever has been heard since.
  onAction: (action) => send({ type: "act", hand: shown.hand.id, number: shown.hand.number, ...action }),
  onNext: () => send(askForDeal(shown)),
});

byId("reset-reads").addEventListener("click", () => send({ type: "reset_reads" }));
byId("leave").addEventListener("click", () => {
  leaving = true;
  send({ type: "leave" });
});

function onState(state, afterConnecting) {
  if (afterConnecting) {
    showTrouble("");
    forgetRequest(state.hand);
  } else if (state.revision < newest.revision) {
    return;
  }
  newest = state;
  noticeHand(state.hand);
  showPreferences(state.preferences, afterConnecting || overrule);
  overrule = false;
  if (leaving && !state.totals.hands && state.hand?.scene.result) location.assign("/hands/");
  else if (state.hand) showing = showing.then(() => present(state)).catch(reportError);
  else send(askForDeal(state));
}

function onError(cause) {
  // Two tabs that deal together both get the hand, so the loser has nothing to be told.
  const dealtAnyway = cause.includes("already in progress");
  if (!dealtAnyway) showTrouble(cause, ERROR_SHOWN);
  forgetRequest(newest?.hand);
  [leaving, overrule] = [false, true];
  setTimeout(() => send({ type: "sync" }), SYNC_AFTER_ERROR);
}

function onLost(cause) {
  leaving = false;
  showTrouble(cause);
  showing = showing.then(() => shown && table.render({ ...shown.hand.scene, turn: null }));
}

function showTrouble(cause, milliseconds) {
  clearTimeout(troubleTimer);
  byId("trouble").hidden = !cause;
  byId("trouble").textContent = cause && `${capitalise(cause)}.`;
  if (milliseconds) troubleTimer = setTimeout(() => showTrouble(""), milliseconds);
}

async function present(state) {
  const [before, scene] = [shown?.hand.scene, state.hand.scene];
  const moved = before?.id !== scene.id || shown.hand.number !== state.hand.number;
  if (moved && before?.actor === 1 - scene.hero) await pause(shownAt + paceDelay() - performance.now());
  for (const step of moved && paceDelay() ? runOut(before, scene) : []) {
    table.render(step);
    await pause(RUN_OUT_PACE * paceDelay());
  }
  shown = state;
  if (moved) shownAt = performance.now();
  draw(state);
}

function draw({ hand, totals, read }) {
  const { scene } = hand;
  table.render(scene);
  const { name, cards } = scene.seats[1 - scene.hero];
  showMix({ name, cards }, hand.opponent === "bluffr", hand.decisions, hand.range);
  showRead(read, hand.opponent === "bluffr");
  showProof(hand);
  byId("proof").hidden = false;
  byId("assisted").hidden = !hand.assisted;
  byId("review").hidden = !scene.result;
  byId("review").href = `/hands/${hand.id}/`;
  byId("totals").replaceChildren(
    element("b", { class: tone(totals.net), text: `${signed(totals.net)} bb` }),
    ` in ${totals.hands} ${totals.hands === 1 ? "hand" : "hands"}`,
  );
}
