// Locking a node: paint hands with a mix, or make an action more or less frequent. The locks are a spot file's.

import { element } from "../js/dom.js";
import { capitalise, counted, percent } from "../js/format.js";
import { HAND_NAMES } from "../js/grid.js";
import { optionColours } from "../js/mix.js";
import { heldClasses } from "./classes.js";
import { CELLS, HOLDINGS } from "./holdings.js";
import { readingOf } from "./readings.js";
import { optionLabel, typedAction, typedLine } from "./trail.js";

const [LESS, MORE] = [0.8, 1.25];
const BRUSH_STEP = 5; // percent

const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

export function parseLocks(text) {
  return text ? JSON.parse(text) : [];
}

/** `onDraft` hears of each change, `onSolve` of the locks to solve with, and `onFilter` of a chosen class. */
export function createLocker(root, { onDraft, onSolve, onFilter }) {
  let [solved, drafts] = [[], []]; // the second is every state since then, for Undo
  let [view, brush, brushedLine] = [null, [], null];
  const current = () => drafts.at(-1) ?? solved;
  const options = () => view.node.trail.at(-1).options;
  const filtered = () => view.node.classes.find(({ name }) => name === view.filter)?.holdings ?? [...HOLDINGS.keys()];

  function propose(locks) {
    drafts.push(locks);
    onDraft();
  }

  const add = (edit) => propose([...current(), { line: typedLine(view.node), ...edit }]);

  function paint(names, extendsLast = false) {
    const total = brush.reduce((sum, share) => sum + share, 0);
    const entries = (share) => names.map((name) => (share === total ? name : `${name}:${+(share / total).toFixed(3)}`)).join(",");
    const strategy = Object.fromEntries(options().flatMap((option, action) => (brush[action] ? [[typedAction(option), entries(brush[action])]] : [])));
    if (!total) return;
    const last = extendsLast && drafts.at(-1)?.at(-1);
    if (!last?.strategy || last.line !== typedLine(view.node)) return add({ strategy });
    for (const word of Object.keys(strategy)) strategy[word] = [last.strategy[word], strategy[word]].filter(Boolean).join(",");
    propose([...drafts.pop().slice(0, -1), { ...last, strategy: { ...last.strategy, ...strategy } }]);
  }

  function setBrush(shares) {
    brush = shares;
    draw(view);
  }

  function undo() {
    drafts.pop();
    onDraft();
  }

  function actionRow(option, action, colour, share) {
    const label = optionLabel(option);
    const total = brush.reduce((sum, one) => sum + one, 0);
    const button = (text, name, onclick, more) => element("button", { type: "button", class: "small", "aria-label": name, text, onclick, ...more });
    const scale = (factor) => () => add({ scale: { [typedAction(option)]: factor }, hands: view.filter || "any" });
    const slider = element("input", {
      type: "range", min: 0, max: 100, step: BRUSH_STEP, value: Math.round((100 * brush[action]) / (total || 1)), "aria-label": `${label} in the brush`,
      onchange: ({ target }) => setBrush(withShare(brush, action, Number(target.value))),
    });
    const pure = () => setBrush(brush.map((_, other) => 100 * (other === action)));
    return element(
      "tr",
      { "--colour": colour },
      element("th", { scope: "row" }, button(label.split(" · ")[0], `Brush: ${label}`, pure, { class: "small brush", "aria-pressed": String(brush[action] === total) })),
      element("td", {}, element("div", { class: "row" }, slider, element("span", { text: percent(brush[action] / (total || 1)) }))),
      element("td", {}, element("div", { class: "row" }, button("−", `Less ${label}`, scale(LESS)), element("b", { text: percent(share ?? 0) }), button("+", `More ${label}`, scale(MORE)))),
    );
  }

  function controls({ node, filter }) {
    const [colours, { shares }] = [optionColours(options()), readingOf(node, node.actor, filtered())];
    const classes = [{ name: "" }, ...heldClasses(node, node.actor)];
    const hands = element(
      "select",
      { id: "lock-hands", onchange: ({ target }) => onFilter(target.value) },
      ...classes.map(({ name }) => element("option", { value: name, selected: name === filter, text: capitalise(name || "the whole range") })),
    );
    const button = (text, onclick) => element("button", { type: "button", class: "small", text, onclick });
    const head = element("tr", {}, ...["Brush", "Its mix", "Played"].map((text) => element("th", { scope: "col", text })));
    return [
      element("div", { class: "row" }, element("label", { for: "lock-hands", text: "Hands" }), hands,
        button("Paint them all", () => paint([filter || "any"])),
        button("Hold as they are", () => add({ scale: {}, hands: filter || "any" }))),
      element("table", { class: "combos locker" }, element("thead", {}, head),
        element("tbody", {}, ...options().map((option, action) => actionRow(option, action, colours[action], shares[action])))),
      element("p", { class: "note", text: "Paint on the grid with the brush. − and + scale how often these hands take an action, closest decisions first. Hands without a mark stay free." }),
    ];
  }

  function draw(shown) {
    const { node, seat } = (view = shown);
    const canLock = node.actor === seat;
    if (canLock && brushedLine !== (brushedLine = `${node.board} ${node.line}`)) brush = options().map((_, action) => 100 * !action);
    const nodes = new Set(current().map(({ line }) => String(line ?? ""))).size;
    const button = (text, onclick, disabled, style = "small") => element("button", { type: "button", class: style, text, onclick, disabled });
    const isSolved = same(current(), solved);
    const focused = root.contains(document.activeElement) && [...root.querySelectorAll("button, input, select")].indexOf(document.activeElement);
    root.replaceChildren(
      element("div", { class: "row" },
        button("Solve again", () => onSolve(current()), isSolved, "small primary"),
        button("Undo", undo, !drafts.length),
        button("Unlock this node", () => propose(current().filter(({ line }) => String(line ?? "") !== typedLine(node))), !node.locked.length),
        button("Unlock all", () => onSolve([]), !solved.length),
        element("span", { class: "muted small", text: nodes ? `${counted(nodes, "node")} locked${isSolved ? "" : ", not solved yet"}` : "" })),
      ...(canLock ? controls(view) : [element("p", { class: "note", text: "Only the player to act can be locked. Choose a decision in the trail." })]),
    );
    if (focused !== false) root.querySelectorAll("button, input, select")[focused]?.focus({ preventScroll: true });
  }

  return {
    draw,
    /** The locks to show over the unlocked strategy, or null while they are the ones that were solved. */
    draft: () => (same(current(), solved) ? null : current()),
    reset: (locks) => ([solved, drafts] = [locks, []]),
    /** With a class chosen, only its combinations in the cell. */
    paintCell(cell, startsStroke) {
      const inClass = CELLS[cell].filter((holding) => filtered().includes(holding));
      if (inClass.length) paint(inClass.length === CELLS[cell].length ? [HAND_NAMES[cell]] : inClass.map((holding) => HOLDINGS[holding].join("")), !startsStroke);
    },
  };
}

/** One action gets a percentage. The others share the rest as they did, or else the first of them takes it. */
function withShare(brush, action, share) {
  const others = brush.map((old, place) => (place === action ? 0 : old));
  if (!others.some(Boolean)) others[action ? 0 : 1] = 1;
  const total = others.reduce((sum, old) => sum + old, 0);
  return brush.map((_, place) => (place === action ? share : ((100 - share) * others[place]) / total));
}
