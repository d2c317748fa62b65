// A solve as it comes in: walking it, locking it, dealing on from it, and keeping it.

import { element } from "../js/dom.js";
import { addressOf, amendAddress, readAddress } from "./address.js";
import { classTable } from "./classes.js";
import { costChart } from "./costs.js";
import { equityChart } from "./curves.js";
import { createDeck } from "./deck.js";
import { createExplorer } from "./explorer.js";
import { DECK } from "./holdings.js";
import { isActive, precisionText } from "./job.js";
import { createLocker, parseLocks } from "./locks.js";
import { toast } from "./messages.js";
import { copyRange, nameRange, nameSolve } from "./naming.js";
import { pointerReleased } from "./pointer.js";
import { createTickets, get, post } from "./requests.js";
import { segments } from "./segments.js";
import { earlierSteps, nextAddress } from "./streets.js";
import { takenOptions } from "./trail.js";

const STREETS = { 3: "flop", 4: "turn", 5: "river" }; // by the size of the board

/** `go` opens the fields of an address, and `say` shows a refusal. */
export function createSolution(root, { go, say }) {
  const byId = (id) => document.getElementById(id);
  const part = (name) => root.querySelector(`[data-part=${name}]`);
  const onFilter = (filter) => explorer.change({ filter, cell: null, pinned: false });
  const locker = createLocker(part("lock"), { onDraft: showDraft, onSolve: solveWith, onFilter });
  const explorer = createExplorer(root, (line) => move({ at: line.join(",") }), { onDraw: drawTab, onPaint: locker.paintCell });
  const pressStrategy = segments(byId("strategies"), chooseStrategy);
  const deck = createDeck("Next card", deal);
  // Only a person takes a move's ticket, so news from the solve never cancels what they asked for.
  const [nodeTicket, moveTicket] = [createTickets(), createTickets()];
  let [spot, job, node, news] = [null, null, null, ""];
  let [isDrafting, isDraftStale] = [false, false];

  const strategy = () => (readAddress().view === "simplified" && job.results.simplified && !locker.draft() ? "simplified" : "full");
  const refuse = (refusal) => say(refusal.cause);
  const described = () => [node.board.join(""), ...takenOptions(node).map(({ name }) => name)].join(", ");

  function move(changes) {
    moveTicket();
    amendAddress(changes);
    visit();
  }

  /** One request at a time, however fast the painting. */
  async function showDraft() {
    isDraftStale = true;
    if (isDrafting) return;
    for (isDrafting = true; isDraftStale; ) {
      isDraftStale = false;
      await visit();
    }
    isDrafting = false;
  }

  function solveWith(locks) {
    const { locks: _, view, ...address } = readAddress();
    go(locks.length ? { ...address, locks: JSON.stringify(locks) } : address);
  }

  function chooseStrategy(view) {
    if (view === "simplified" && spot.simplify === "none") go({ ...readAddress(), simplify: "both", view });
    else move({ view });
  }

  /** The address keeps the place that was asked for, even where this strategy has no such line. */
  async function visit(ready = () => {}) {
    const [isNewest, shown, draft, at] = [nodeTicket(), strategy(), locker.draft(), readAddress().at ?? ""];
    const path = `solves/${job.id}/${shown}/`;
    try {
      const found = await (draft ? post(`${path}?${new URLSearchParams({ at })}`, { locks: JSON.stringify(draft) }) : get(path, { at }));
      if (isNewest()) byId("accuracy").textContent = precisionText(job.results[shown], found.board.length, draft ? null : job.results.unlocked);
      await ready();
      if (!isNewest()) return;
      node = found;
    } catch (refusal) {
      if (isNewest()) refuse(refusal);
      return;
    }
    root.hidden = false;
    explorer.show(node, earlierSteps(readAddress(), go));
    pressStrategy(shown);
    byId("cut-short").hidden = shown !== "simplified" || node.line.join(",") === at;
    byId("unsolved").hidden = !draft;
    byId("drill").hidden = Boolean(node.ending || draft) || !node.frequency;
    byId("drill").href = `/train/drill/?${new URLSearchParams({ study: job.id, strategy: shown, at: node.line.join(",") })}`;
    drawOnward(draft);
    drawSizing();
  }

  function drawOnward(draft) {
    const isOver = node.ending === "street";
    deck.forbid(draft ? DECK : node.board);
    byId("next-card").hidden = !isOver;
    byId("strategies").hidden = Boolean(spot.locks);
    byId("exact").hidden = node.board.length === 5 || Boolean(spot.exact);
    byId("report").hidden = Boolean(node.ending) && !isOver;
    const street = STREETS[node.board.length + isOver];
    byId("report").textContent = street === "flop" ? "Report on flops" : `Report on every ${street}`;
    byId("report").disabled = Boolean(draft);
    byId("flops").hidden = street !== "flop" || byId("report").hidden;
  }

  function drawSizing() {
    const hasSizes = node.trail[node.line.length]?.options.some((option) => option.move > 0);
    byId("sizing").hidden = !hasSizes || spot.simplify === "none" || Boolean(spot.locks);
    const pending = isActive(job) ? "The sizes are still being compared." : "The sizes were not compared.";
    const text = job.results.simplified ? "No size was chosen here: this player or this line is not simplified." : pending;
    byId("costs").replaceChildren(...(node.sizing ? costChart(node.sizing) : [element("p", { class: "note", text })]));
  }

  function drawTab(view) {
    const hadFocus = part("classes").contains(document.activeElement) && document.activeElement.textContent;
    if (view.tab === "classes") part("classes").replaceChildren(...classTable(view.node, view.seat, view.filter, onFilter));
    if (view.tab === "curves") part("curves").replaceChildren(...equityChart(view.node, explorer.seatNames));
    if (view.tab === "lock") locker.draw(view);
    [...part("classes").querySelectorAll("button")].find((button) => button.textContent === hadFocus)?.focus({ preventScroll: true });
  }

  async function following(card) {
    const [address, from] = [readAddress(), node];
    const next = await get(`solves/${job.id}/${strategy()}/next/`, { at: from.line.join(","), card });
    return { next, address: nextAddress(address, from, explorer.seatNames, next) };
  }

  async function deal(card) {
    const isNewest = moveTicket();
    const found = await following(card).catch(refuse);
    if (found && isNewest()) go(found.address);
  }

  /** Where the street is over, it is about the next one's first decision. Any card that the ranges allow leads there. */
  async function startReport() {
    let [fields, address, at] = [spot, readAddress(), node.line.join(",")];
    if (node.ending) {
      const unseen = DECK.filter((card) => !node.board.includes(card));
      const found = await following(unseen[0]).catch(() => following(unseen.at(-1)));
      [fields, address, at] = [{ ...spot, ...found.next, locks: "" }, found.address, ""];
    }
    const asked = { ...fields, simplify: "none", flops: byId("flops").value, address: addressOf({ ...address, view: "full", at }).slice(1) };
    location.assign((await post(`reports/?${new URLSearchParams({ at })}`, asked)).url);
  }

  const shownRange = () => node.rangeTexts[explorer.view.seat];
  const actions = {
    exact: () => go({ ...readAddress(), exact: "1" }),
    report: () => startReport().catch(refuse),
    "solve-draft": () => solveWith(locker.draft()),
    "copy-range": () => copyRange(shownRange(), toast),
    "save-range": () => nameRange(shownRange(), `${explorer.seatNames[explorer.view.seat]} on ${described()}`, toast),
    "save-solve": () => nameSolve(job.id, described() + (spot.locks ? ", locked" : ""), toast),
  };
  for (const [id, onclick] of Object.entries(actions)) byId(id).addEventListener("click", onclick);
  byId("next-card").append(deck.node);

  return {
    hide() {
      nodeTicket();
      moveTicket();
      root.hidden = true;
    },
    begin(values) {
      [spot, news] = [values, ""];
      locker.reset(parseLocks(values.locks.trim()));
    },
    /** Redraws whenever a solve has come in or been refined. */
    update(latest) {
      job = latest;
      byId("strategies").querySelector("[value=simplified]").disabled = !job.results.simplified && spot.simplify !== "none";
      if (job.results.full && news !== (news = JSON.stringify([job.results, isActive(job)]))) visit(root.hidden ? undefined : pointerReleased);
    },
  };
}
