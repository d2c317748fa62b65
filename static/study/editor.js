// The form in which any spot can be set up.

import { createDeck, cardsIn } from "./deck.js";
import { fill, setMessage, setMessages, valuesOf } from "./fields.js";
import { nameRange } from "./naming.js";
import { createPainter } from "./painter.js";
import { get } from "./requests.js";

const FULL_BOARD = 5;
const DRAFT = "bluffr.study.draft";
const LINE_FIELDS = ["line", "depth", "ante"];
const RAKE_FIELDS = ["rake", "rake_cap"];
const TAKEN_FIELDS = ["pot", "stack", "aggressor", "oop_range", "ip_range"]; // what a line decides

const only = (values, isKept) => Object.fromEntries(Object.entries(values).filter(([name]) => isKept(name)));

export function createEditor(form, say) {
  const boardField = form.elements.board;
  const board = () => cardsIn(boardField.value);
  const slider = form.querySelector("#brush");
  const painters = [...form.querySelectorAll(".painter")].map((root) => {
    const painter = createPainter(root, { board, brush: () => slider.value / 100, onPaint: noteEdit });
    offerNamedRanges(root.querySelector("textarea"), root.nextElementSibling);
    return painter;
  });
  // Whichever was changed last counts: the line, or a field that it decides.
  const fresh = () => ({ isEdited: false, isLineNew: false, takenFor: 0, byHand: [] });
  let edits = fresh();

  const deck = createDeck("Cards for the board", (card) => {
    const cards = board().includes(card) ? board().filter((other) => other !== card) : [...board(), card];
    if (cards.length <= FULL_BOARD) boardField.value = cards.join(" ");
    noteEdit(boardField);
  });

  function noteEdit({ name }) {
    edits.isEdited = true;
    if (name === "board") onBoardChange();
    if (name === "bets") showBlanks();
    if (TAKEN_FIELDS.includes(name) && !edits.byHand.includes(name)) edits.byHand.push(name);
    if (LINE_FIELDS.includes(name)) Object.assign(edits, { isLineNew: true, byHand: [] });
    if (RAKE_FIELDS.includes(name) && edits.takenFor === board().length) edits.isLineNew = true;
  }

  function onBoardChange() {
    setMessage(boardField, "");
    deck.choose(board());
    for (const painter of painters) painter.draw();
  }

  function set(values) {
    fill(form, values);
    setMessages(form, {});
    onBoardChange();
    showBlanks();
    readRanges();
  }

  /** What a blank field means depends on whether the bets are blank too. */
  function showBlanks() {
    const { bets, raises, donk_bets: donks } = form.elements;
    donks.placeholder = bets.value.trim() ? "The same" : bets.placeholder;
    raises.placeholder = bets.value.trim() ? "None" : bets.placeholder;
  }

  function readRanges() {
    if (!form.closest("details:not([open])")) for (const painter of painters) painter.read();
  }

  function offerNamedRanges(field, controls) {
    const list = controls.querySelector("select");
    list.addEventListener("change", async () => {
      const named = list.value && (await get(`saved/ranges/${list.value}/`).catch((refusal) => setMessage(field, refusal.cause)));
      if (!named) return;
      field.value = named.text;
      field.dispatchEvent(new Event("input", { bubbles: true }));
    });
    controls.querySelector("button").addEventListener("click", () => nameRange(field.value, "", say));
  }

  /** Take the pot, the stack and both ranges from Bluffr's play of the line. False if it cannot be played. */
  async function fillFromLine(isWanted = () => true) {
    const asked = only(valuesOf(form), (name) => ["board", ...LINE_FIELDS, ...RAKE_FIELDS].includes(name));
    try {
      const values = await get("line/", asked);
      if (!isWanted()) return false;
      set(only(values, (name) => TAKEN_FIELDS.includes(name) && !edits.byHand.includes(name)));
      Object.assign(edits, { isLineNew: form.elements.line.value !== asked.line, takenFor: cardsIn(asked.board).length });
      return true;
    } catch (refusal) {
      if (isWanted()) form.closest("details").open = true;
      if (isWanted()) setMessages(form, { line: refusal.message, ...refusal.fields });
      return false;
    }
  }

  function takeRanges() {
    edits.byHand = [];
    fillFromLine();
  }

  const showBrush = () => (form.querySelector("#brush-weight").textContent = `${slider.value}%`);
  form.querySelector("#deck").replaceChildren(deck.node);
  form.addEventListener("input", ({ target }) => noteEdit(target));
  document.addEventListener("toggle", readRanges, true);
  slider.addEventListener("input", showBrush);
  form.querySelector("#from-line").addEventListener("click", takeRanges);
  form.querySelector("#line-fields").addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !event.target.matches("input")) return;
    event.preventDefault();
    takeRanges();
  });
  addEventListener("pagehide", () => {
    if (edits.isEdited) sessionStorage.setItem(DRAFT, JSON.stringify({ address: location.hash, values: valuesOf(form), edits }));
  });

  return {
    /** Fields that the address leaves out go back to their defaults, and missing ranges come from its line. */
    async load(address, isWanted) {
      const hasRanges = Boolean(address.oop_range || address.ip_range);
      edits = fresh();
      form.reset();
      showBrush();
      set(hasRanges ? { line: "", ...address } : address);
      return hasRanges || fillFromLine(isWanted);
    },

    /** What was typed at this address before another page was visited. True if there was anything. */
    restoreDraft() {
      const draft = JSON.parse(sessionStorage.getItem(DRAFT));
      if (draft?.address !== location.hash) return false;
      sessionStorage.removeItem(DRAFT);
      edits = draft.edits;
      form.closest("details").open = true;
      set(draft.values);
      return true;
    },

    hasDraft: () => JSON.parse(sessionStorage.getItem(DRAFT))?.address === location.hash,

    /** The spot as it is typed, and the shortest address that gives it. Null if its line cannot be played. */
    async submit(isWanted) {
      const hasLine = Boolean(form.elements.line.value.trim());
      if (edits.isLineNew && hasLine && !(await fillFromLine(isWanted))) return null;
      const values = valuesOf(form);
      const isFromLine = hasLine && edits.takenFor === board().length && !edits.byHand.length;
      const said = only(values, (name) => values[name] && !(isFromLine ? TAKEN_FIELDS : LINE_FIELDS).includes(name));
      return { values, address: said, settle: () => (edits.isEdited = false) };
    },
  };
}
