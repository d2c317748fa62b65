// The study page. The address holds the spot and, once it is solved, the place in its tree.

import { inlineCards } from "../js/cards.js";
import { element } from "../js/dom.js";
import { addressOf, amendAddress, readAddress } from "./address.js";
import { costChart } from "./costs.js";
import { cardsIn, createDeck } from "./deck.js";
import { createEditor } from "./editor.js";
import { createExplorer, segments } from "./explorer.js";
import { setMessages, valuesOf } from "./fields.js";
import { follow, isActive, progressText } from "./job.js";
import { inBigBlinds } from "./readings.js";
import { createTickets, get, post } from "./requests.js";

const byId = (id) => document.getElementById(id);
const form = byId("spot");
const editor = createEditor(form);
const explorer = createExplorer(byId("solution"), (line) => move({ at: line.join(",") }));
const pressStrategy = segments(byId("strategies"), (view) => move({ view }));
const deck = createDeck("Next card", deal);
// Only a person takes a move's ticket, so news from the solve never cancels what they asked for.
const [spotTicket, nodeTicket, moveTicket] = [createTickets(), createTickets(), createTickets()];

let [job, node, drawn] = [null, null, null];

const strategy = () => (readAddress().view === "simplified" && job.results.simplified ? "simplified" : "full");
const earlierStreets = () => history.state?.earlier ?? [];

function say(text) {
  byId("message").textContent = text;
  byId("message").hidden = !text;
}

function go(address, earlier) {
  history.pushState({ earlier }, "", address);
  open();
}

function clearSolution() {
  nodeTicket();
  moveTicket();
  say("");
  byId("solution").hidden = true;
  drawn = null;
}

/** Show what the address says. One with a place in the tree is solved at once. */
async function open() {
  const [address, isWanted] = [readAddress(), spotTicket()];
  clearSolution();
  byId("progress").hidden = true;
  byId("setup").open = !("at" in address);
  byId("spot-summary").replaceChildren();
  editor.load(address);
  if (!address.oop_range && !address.ip_range) await editor.fillFromLine(isWanted);
  if ("at" in address && isWanted()) solve(isWanted);
}

async function solve(isWanted, onAccepted = () => {}) {
  const values = valuesOf(form);
  try {
    const first = await post("solves/", values);
    if (!isWanted()) return;
    onAccepted(values);
    begin(values);
    let readable = 0;
    for await (job of follow(first, isWanted)) {
      drawProgress();
      if (readable < (readable = Object.keys(job.results).length)) visit({});
    }
  } catch (refusal) {
    if (!isWanted()) return;
    byId("progress").hidden = true;
    byId("setup").open = true;
    say(refusal.message);
    setMessages(form, refusal.fields ?? {});
  }
}

function begin({ board, pot, stack }) {
  clearSolution();
  setMessages(form, {});
  byId("setup").open = false;
  byId("spot-summary").replaceChildren(inlineCards(cardsIn(board)), ` Pot ${pot} · ${stack} behind`);
  scrollTo(0, 0);
}

function drawProgress() {
  byId("progress").hidden = !isActive(job);
  byId("progress-text").textContent = progressText(job);
  byId("progress-bar").value = job.status.share ?? 0;
  byId("strategies").querySelector("[value=simplified]").disabled = !job.results.simplified;
  if (isActive(job) || job.state === "done") return;
  say(job.error || (job.results.full ? "Cancelled. The full strategy is ready, but not the simplified one." : "Cancelled."));
  byId("setup").open ||= !job.results.full;
  if (job.results.full && node) drawSizing();
}

function move(changes) {
  moveTicket();
  visit(changes);
}

async function visit(changes) {
  amendAddress(changes);
  const [isNewest, shown] = [nodeTicket(), strategy()];
  try {
    const found = await get(`solves/${job.id}/${shown}/`, { at: readAddress().at });
    if (!isNewest()) return;
    node = found;
  } catch (refusal) {
    if (isNewest()) say(refusal.message);
    return;
  }
  // Until the simplified strategy is ready, a place in it must not be cut back to fit the full one.
  if (shown === (readAddress().view ?? "full")) amendAddress({ at: node.line.join(",") });
  byId("solution").hidden = false;
  pressStrategy(shown);
  // A button that is replaced while it is being pressed never hears the click.
  if (drawn !== (drawn = `${shown} ${node.line}`)) explorer.show(node, earlierStreets().map(earlierStep));
  deck.forbid(node.board);
  byId("next-card").hidden = node.ending !== "street";
  const { iterations, exploitability, oop_value: value } = job.results[shown];
  byId("accuracy").textContent =
    `${exploitability.toFixed(2)}% of the pot from equilibrium after ${iterations} iterations · OOP starts with an EV of ${inBigBlinds(value)}`;
  drawSizing();
}

function drawSizing() {
  byId("sizing").hidden = !node.trail[node.line.length]?.options.some((option) => option.move > 0);
  const pending = isActive(job) ? "The sizes are still being compared." : "The sizes were not compared.";
  const text = job.results.simplified ? "No size was chosen here: this player or this line is not simplified." : pending;
  byId("costs").replaceChildren(...(node.sizing ? costChart(node.sizing) : [element("p", { class: "note", text })]));
}

function earlierStep({ address, cards, actions }, place) {
  const onclick = () => go(address, earlierStreets().slice(0, place));
  const head = element("button", { type: "button", class: "who", onclick }, element("span", { class: "unseen", text: "Back to " }), inlineCards(cards));
  return element("li", { class: "step" }, head, ...actions.map((text) => element("span", { class: "past", text })));
}

/** The next street is a spot of its own, with the ranges that reach it. */
async function deal(card) {
  const [isNewest, address] = [moveTicket(), readAddress()];
  const actions = node.trail.map(({ seat, options }, place) =>
    `${explorer.seatNames[seat]} ${options.find((option) => option.move === node.line[place]).name}`,
  );
  const street = { address: addressOf(address), cards: node.board.length > 3 ? node.board.slice(-1) : node.board, actions };
  try {
    const next = await get(`solves/${job.id}/${strategy()}/next/`, { at: node.line.join(","), card });
    if (isNewest()) go(addressOf({ ...address, ...next, line: "", at: "" }), [...earlierStreets(), street]);
  } catch (refusal) {
    say(refusal.message);
  }
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  solve(spotTicket(), (values) => history.pushState(null, "", addressOf({ ...values, at: "" })));
});
byId("cancel").addEventListener("click", () => post(`solves/${job.id}/cancel/`).catch((refusal) => say(refusal.message)));
byId("next-card").append(deck.node);
addEventListener("hashchange", open);
open();
