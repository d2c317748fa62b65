// Checking a deal. play/fairness.py does the same sums on the server.

import { RANKS, SUITS } from "../cards.js";
import { hmac, sha256 } from "./sha256.js";

const WORD_VALUES = 2 ** 32;

const toHex = (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
const fromHex = (text) => Uint8Array.from(text.match(/../g) ?? [], (pair) => parseInt(pair, 16));

export function newSeed() {
  return toHex(crypto.getRandomValues(new Uint8Array(32)));
}

function* words(serverSeed, clientSeed) {
  for (let block = 0; ; block++) {
    const digest = new DataView(hmac(fromHex(serverSeed), new TextEncoder().encode(`${clientSeed}:${block}`)).buffer);
    for (let offset = 0; offset < digest.byteLength; offset += 4) yield digest.getUint32(offset);
  }
}

export function shuffle(serverSeed, clientSeed) {
  const deck = [...RANKS].flatMap((rank) => [...SUITS].map((suit) => rank + suit));
  const source = words(serverSeed, clientSeed);
  for (let place = 0; place < deck.length - 1; place++) {
    const choices = deck.length - place;
    let word;
    do word = source.next().value;
    while (word >= WORD_VALUES - (WORD_VALUES % choices));
    const other = place + (word % choices);
    [deck[place], deck[other]] = [deck[other], deck[place]];
  }
  return deck;
}

/** What is wrong with a finished deal, or null. `holes` are by seat: the big blind's, then the button's. */
export function verifyDeal({ commitment, serverSeed, clientSeed, holes, board }) {
  if (toHex(sha256(fromHex(serverSeed))) !== commitment) return "the seed does not match the hash given before the hand";
  const deck = shuffle(serverSeed, clientSeed);
  const dealt = [...holes[0], ...holes[1], ...board];
  return dealt.every((card, place) => card === deck[place]) ? null : "the cards do not follow from the seeds";
}
