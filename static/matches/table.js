// What a match adds to the table's page. Its amounts are match chips; the felt's stay big blinds.

import { element, redrawOnChange } from "../js/dom.js";
import { counted } from "../js/format.js";

const byId = (id) => document.getElementById(id);
const chips = (amount) => amount.toLocaleString("en");
const rise = ({ hands_left: hands }) => (hands === 1 ? "after this hand" : `in ${hands} hands`);

/** The hand's scene, with a new level in its log, where a screen reader hears it too. */
export function inMatch({ hand: { scene }, match }) {
  if (!match) return scene;
  const level = match.is_new_level ? [{ text: `Level ${match.level}: blinds ${match.blinds}`, street: true }] : [];
  return { ...scene, log: [...level, ...scene.log], onward: match.outcome ? "Review the match" : undefined };
}

export function drawLevel(match) {
  const lines = [match.blinds, !match.outcome && match.next_blinds && `Up ${rise(match)}`].filter(Boolean);
  return [element("b", { text: `Level ${match.level}` }), ...lines.map((text) => element("span", { text }))];
}

function drawStanding(match, opponent) {
  const [own, other] = match.chips;
  const side = (name, amount) => element("span", { text: `${name} ` }, element("b", { text: chips(amount) }));
  const next = match.next_blinds ? `Blinds go to ${match.next_blinds} ${rise(match)}.` : "This is the last level.";
  return [
    element("p", { class: "weight" }, side("You", own), element("i", { "--share": own / (own + other) }), side(opponent, other)),
    element("p", { class: "note", text: `Hand ${match.hand}. ${match.outcome ? "The match is over." : next}` }),
  ];
}

function drawEnd(match, opponent) {
  if (!match?.outcome) return [];
  const words = { won: "You win the match in", lost: `${opponent} wins the match in`, resigned: "You resigned after" }[match.outcome];
  return [
    element("b", { text: `${words} ${counted(match.hand, "hand")}.` }),
    element("a", { href: "/matches/", text: "Play another" }),
  ];
}

/** The result takes each state's match, or null at the cash table, and the opponent's name. */
export function createMatchPanel() {
  const showStanding = redrawOnChange(byId("standing"), drawStanding);
  const showEnd = redrawOnChange(byId("match-end"), drawEnd);
  return (match, opponent) => {
    for (const node of document.querySelectorAll("[data-cash]")) node.hidden = Boolean(match);
    byId("match").hidden = !match;
    byId("leave").textContent = match ? "Resign the match" : "Leave the table";
    byId("match-end").hidden = !(byId("leave").hidden = Boolean(match?.outcome));
    showEnd(match, opponent);
    if (!match) return;
    byId("match-title").textContent = match.name;
    showStanding(match, opponent);
  };
}
