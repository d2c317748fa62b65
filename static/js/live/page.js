// The play page: states come from the socket, and are shown in order at the chosen pace.

import { createMatchPanel, drawLevel, inMatch } from "../../matches/table.js";
import { createCoach } from "../../train/coach.js";
import { confirmed } from "../confirm.js";
import { element, redrawOnChange } from "../dom.js";
import { counted, signed, tone } from "../format.js";
import { paceDelay, pause, runOut } from "../table/pace.js";
import { createTable } from "../table/table.js";
import { connect } from "./connection.js";
import { drawMix, drawMixTitle } from "./mix-panel.js";
import { createPreferences } from "./preferences.js";
import { askForDeal, drawProof, forgetRequest, noticeHand } from "./proof.js";
import { createReadPanel } from "./read-panel.js";
import { createTroubleLine } from "./trouble.js";

const SYNC_AFTER_ERROR = 500; // milliseconds
const RUN_OUT_PACE = 1.3; // pauses for each street of an all-in

const byId = (id) => document.getElementById(id);
const momentOf = ({ hand }) => `${hand?.id} ${hand?.number}`;

let newest = null; // the latest state heard
let shown = null; // the state on the page, which may be a little behind
let shownAt = 0;
let showing = Promise.resolve();
let move = null; // the player's action or deal, until the table moves on; a new socket sends it again
let connected = false;
let leaving = false; // or the address of the recap, once the player has asked to leave

const { send } = connect({ onState, onError, onLost, onDisplaced });
const preferences = createPreferences(send);
const trouble = createTroubleLine(byId("trouble"));
const showMix = redrawOnChange(byId("mix"), drawMix);
const showMixTitle = redrawOnChange(byId("mix-title"), drawMixTitle);
const showRead = createReadPanel(byId("read"), byId("reset-reads"), byId("read-link"));
const showProof = redrawOnChange(byId("proof"), drawProof);
const showCoach = createCoach(byId("coach"), () => send({ type: "sync" }));
const showMatch = createMatchPanel();
const table = createTable(byId("table"), {
  log: byId("log"),
  // The action is for the decision on the page, whatever has been heard since.
  onAction: (action) => makeMove({ type: "act", hand: shown.hand.id, number: shown.hand.number, ...action }),
  onNext: () => (shown.match?.outcome ? location.assign(`/matches/${shown.match.id}/`) : makeMove(askForDeal(shown))),
});

byId("reset-reads").addEventListener("click", async () => {
  const consequence = "Bluffr forgets all that it has learned about you. This cannot be undone.";
  if (await confirmed("Reset the read?", consequence, "Forget my habits")) send({ type: "reset_reads" });
});
byId("leave").addEventListener("click", () => (newest.match ? resign() : leave()));

async function resign() {
  const { id } = newest.match;
  const agreed = await confirmed("Resign the match?", "It counts as a loss. To break off instead, go to the cash table.", "Resign");
  if (agreed && newest.match?.id === id) send({ type: "leave" });
}

async function leave() {
  const consequence = "You fold this hand, and lose what you have put in the pot.";
  if (!newest.hand?.scene.result && !(await confirmed("Leave the table?", consequence, "Give up the hand"))) return;
  if (newest.match) return; // another tab has sat down at one meanwhile
  const hands = newest.totals.hands + !newest.hand?.scene.result;
  leaving = connected && `/train/recap/?${new URLSearchParams({ last: newest.hand?.id, hands })}`;
  send({ type: "leave" });
}

function makeMove(message) {
  move = { message, moment: momentOf(shown) };
  send(message);
}

function onState(state, afterConnecting) {
  if (!afterConnecting && state.revision < newest.revision) return;
  newest = state;
  if (move?.moment !== momentOf(state)) move = null;
  if (afterConnecting) {
    trouble.show("");
    setConnected(true);
    if (move) send(move.message);
    else forgetRequest(state.hand);
  }
  noticeHand(state.hand);
  preferences.show(state.preferences, afterConnecting);
  if (leaving && !state.totals.hands && state.hand?.scene.result) location.assign(leaving);
  else if (state.hand) showing = showing.then(() => present(state)).catch(reportError);
  else send(askForDeal(state));
}

function onError(code, cause) {
  // The first sending of a repeated move, or another tab's, got there first. The table shows as much.
  if (code !== "overtaken") trouble.flash(cause);
  forgetRequest(newest?.hand);
  preferences.forget();
  [leaving, move] = [false, null];
  setTimeout(() => send({ type: "sync" }), SYNC_AFTER_ERROR);
}

function onLost(cause, links) {
  leaving = false;
  trouble.show(cause, links);
  setConnected(false);
  table.suspend();
}

function onDisplaced(player) {
  move = null;
  if (player === null) onLost("you are signed out", { "Sign in": "/accounts/sign-in/", "Play as a guest": "/" });
  else onLost("someone else is signed in now, so this table is closed", { "Go to their table": "/" });
}

function setConnected(now) {
  connected = now;
  byId("leave").disabled = byId("reset-reads").disabled = !connected;
}

async function present(state) {
  const [before, scene] = [shown?.hand.scene, inMatch(state)];
  const moved = before?.id !== scene.id || shown.hand.number !== state.hand.number;
  // A blind can put a player all-in, and then the hand is over as soon as it is dealt.
  const from = before && !state.hand.number ? { id: scene.id, board: [] } : before;
  if (moved && before?.actor === 1 - scene.hero) await pause(shownAt + paceDelay() - performance.now());
  for (const step of moved && paceDelay() ? runOut(from, scene) : []) {
    table.render(step);
    if (state.match) byId("totals").replaceChildren(...drawLevel({ ...state.match, outcome: null }));
    await pause(RUN_OUT_PACE * paceDelay());
  }
  shown = state;
  if (moved) shownAt = performance.now();
  draw(state);
}

function draw({ hand, match, totals, read, preferences: { coach } }) {
  const scene = inMatch({ hand, match });
  table.render(scene);
  if (move || !connected) table.suspend();
  const { name, cards } = scene.seats[1 - scene.hero];
  showMix({ name, cards }, hand.opponent, hand.decisions, hand.range);
  showMixTitle(name, hand.opponent === "bluffr");
  showRead(read, hand.opponent === "bluffr", hand.outdated_adjustments, hand.suits_reads);
  showMatch(match, name);
  showCoach(hand, coach);
  showProof(hand);
  byId("proof").hidden = false;
  byId("assisted").hidden = !hand.assisted;
  byId("review").hidden = !scene.result;
  byId("review").href = `/hands/${hand.id}/`;
  byId("totals").replaceChildren(...(match ? drawLevel(match) : drawTotals(totals)));
}

function drawTotals({ net, hands }) {
  return [element("b", { class: tone(net), text: `${signed(net)} bb` }), ` in ${counted(hands, "hand")}`];
}
