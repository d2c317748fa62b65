// This browser's side of a fair deal: it keeps the hash that it was given and the value that it drew.

import { element } from "../dom.js";
import { recall, remember } from "../storage.js";
import { newSeed, verifyDeal } from "../table/fairness.js";

const STORE = "bluffr.deals.1";

let pending = null;

const keptDeals = () => recall(STORE) ?? [];
// A cash hand may wait through a whole match, and a match hand through many cash hands.
const keep = (deals) => remember(STORE, [false, true].flatMap((kind) => deals.filter((deal) => Boolean(deal.match) === kind).slice(-8)));

/** Draw a fresh value, now that the server has committed to its seed. */
export function askForDeal(state) {
  pending = { commitment: state.next_commitment, clientSeed: newSeed(), after: state.hand?.id, hand: null, match: state.match?.id };
  keep([...keptDeals(), pending]);
  return { type: "deal", commitment: pending.commitment, client_seed: pending.clientSeed };
}

/** The first new hand after a request must be the one asked for, whatever hash the server then shows. */
export function noticeHand(hand) {
  if (!pending || pending.hand || !hand || hand.id === pending.after) return;
  pending.hand = hand.id;
  keep([...keptDeals().filter((deal) => deal.clientSeed !== pending.clientSeed), pending]);
}

/** The server refused, or never heard: another tab or device may have dealt first. */
export function forgetRequest(hand) {
  if (pending && pending.clientSeed !== hand?.proof.client_seed) {
    keep(keptDeals().filter((deal) => deal.clientSeed !== pending.clientSeed));
  }
  pending = null;
}

function verdict({ id, proof, scene }) {
  if (!scene.result) return ["", "Deck sealed before the deal"];
  const deals = keptDeals();
  const kept = deals.find((deal) => deal.clientSeed === proof.client_seed) ?? deals.find((deal) => deal.hand === id);
  const problem = verifyDeal({
    commitment: kept?.commitment ?? proof.commitment,
    clientSeed: kept?.clientSeed ?? proof.client_seed,
    serverSeed: proof.server_seed,
    holes: scene.seats.map((seat) => seat.cards),
    board: scene.board,
  });
  if (problem) return ["bad", `Shuffle NOT verified: ${problem}`];
  return kept ? ["good", "Shuffle verified"] : ["", "Shuffle matches its seeds, but another browser kept the hash"];
}

export function drawProof(hand) {
  const [tone, text] = verdict(hand);
  const facts = {
    "Hash of the server's seed": hand.proof.commitment,
    "The browser's value": hand.proof.client_seed,
    "The server's seed": hand.scene.result ? hand.proof.server_seed : "Shown when the hand ends",
  };
  const rows = Object.entries(facts).flatMap(([name, value]) => [element("dt", { text: name }), element("dd", { text: value })]);
  return [element("summary", { class: tone, text }), element("dl", {}, ...rows)];
}
