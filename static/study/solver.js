// The study page. The address holds the spot and, once it is solved, the place in its tree.

import { inlineCards } from "../js/cards.js";
import { addressOf, readAddress } from "./address.js";
import { cardsIn } from "./deck.js";
import { createEditor } from "./editor.js";
import { setMessages, valuesOf } from "./fields.js";
import { follow, isActive, progressText } from "./job.js";
import { toast } from "./messages.js";
import { createTickets, get, post } from "./requests.js";
import { createSolution } from "./solution.js";
import { createStart } from "./start.js";

const byId = (id) => document.getElementById(id);
const [form, setup, advanced] = [byId("spot"), byId("setup"), byId("advanced")];
const editor = createEditor(form, toast);
const solution = createSolution(byId("solution"), { go, say });
const start = createStart(byId("start"), { onChange: onStartChange, onFlop: go });
const spotTicket = createTickets();

let [job, isStartShown, isEditorLoaded] = [null, false, false];

function say(text, canRetry = false) {
  byId("message-text").textContent = text;
  byId("message").hidden = !text;
  byId("retry").hidden = !canRetry;
}

function go(fields) {
  history.pushState(null, "", addressOf(fields));
  open();
}

function onStartChange(fields) {
  spotTicket();
  history["at" in readAddress() ? "pushState" : "replaceState"](null, "", addressOf(fields));
  clear();
  isEditorLoaded = false;
  fillSetup();
}

function clear() {
  say("");
  solution.hide();
  byId("progress").hidden = true;
  byId("spot-summary").replaceChildren();
}

/** Each way to set a spot up asks the server for something, so it is filled in only once it shows. */
function fillSetup() {
  if (setup.open && !isStartShown) start.show(readAddress());
  if (setup.open && advanced.open && !isEditorLoaded) editor.load(readAddress(), spotTicket());
  isStartShown ||= setup.open;
  isEditorLoaded ||= setup.open && advanced.open;
}

/** Show what the address says. One with a place in the tree is solved at once. */
async function open() {
  const [address, isWanted] = [readAddress(), spotTicket()];
  if (address.saved) return openSaved(address.saved, isWanted);
  const [isSolved, hasDraft] = ["at" in address, editor.hasDraft()];
  clear();
  setup.open = !isSolved || hasDraft;
  advanced.open = isSolved ? "oop_range" in address : advanced.open || "oop_range" in address || "board" in address;
  [isStartShown, isEditorLoaded] = [false, isSolved || hasDraft];
  fillSetup();
  if (isSolved) showProgress("Solving…");
  const values = isSolved && (await editor.load(address, isWanted)) && valuesOf(form);
  if (!isWanted()) return;
  editor.restoreDraft();
  if (values) solve(values, isWanted);
  else if (isSolved) [setup.open, byId("progress").hidden] = [true, true];
}

async function openSaved(number, isWanted) {
  const found = await get(`saved/solves/${Number(number)}/`).catch((refusal) => refusal);
  if (!isWanted()) return;
  const { saved, ...fields } = Object.fromEntries(new URLSearchParams(found.address));
  history.replaceState(null, "", addressOf(fields));
  open();
  if (found instanceof Error) say(found.cause);
}

async function solve(values, isWanted, onAccepted = () => {}) {
  showProgress("Solving…");
  try {
    const first = await post("solves/", { ...values, replaces: job?.id ?? "" });
    if (!isWanted()) return;
    onAccepted();
    summarise(values);
    solution.begin(values);
    for await (job of follow(first, isWanted)) {
      drawProgress(values);
      solution.update(job);
    }
  } catch (refusal) {
    if (!isWanted()) return;
    byId("progress").hidden = true;
    if (!refusal.message) setup.open = advanced.open = true;
    say(refusal.message, true);
    setMessages(form, refusal.fields ?? {});
  }
}

function summarise({ board, pot, stack, rake, rake_cap: cap }) {
  const raked = Number(rake) && cap !== "0" ? ` · rake ${rake}%${cap ? `, cap ${cap}` : ""}` : "";
  byId("spot-summary").replaceChildren(inlineCards(cardsIn(board)), ` Pot ${pot} · ${stack} behind${raked}`);
}

function showProgress(text, share = null) {
  byId("progress").hidden = false;
  byId("progress-text").textContent = text;
  byId("cancel").hidden = share === null;
  if (share === null) byId("progress-bar").removeAttribute("value");
  else byId("progress-bar").value = share;
}

function drawProgress({ exact }) {
  showProgress(progressText(job, Boolean(exact)), job.status.share ?? 0);
  byId("progress").hidden = !isActive(job);
  if (isActive(job) || job.state === "done") return;
  const left = job.results.full ? (job.results.full.quick ? " What you see is the quick answer." : " The full strategy is ready, but not the simplified one.") : "";
  say((job.error || "Cancelled.") + left, true);
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const isWanted = spotTicket();
  const typed = await editor.submit(isWanted);
  if (!typed) return;
  solve(typed.values, isWanted, () => {
    // The streets before still lead here if only sizes, rake or locks have changed.
    const { earlier, board, pot } = readAddress();
    const isSameStreet = earlier && board === typed.values.board && pot === typed.values.pot;
    history.pushState(null, "", addressOf({ ...typed.address, ...(isSameStreet && { earlier }), at: "" }));
    typed.settle();
    clear();
    setMessages(form, {});
    [setup.open, isStartShown] = [false, false];
    scrollTo(0, 0);
  });
});
byId("cancel").addEventListener("click", () => post(`solves/${job.id}/cancel/`).catch((refusal) => say(refusal.message)));
byId("retry").addEventListener("click", open);
for (const details of [setup, advanced]) details.addEventListener("toggle", fillSetup);
addEventListener("hashchange", open);
open();
