// What every page does: it sends a form once, and tells of practice hands that are not saved yet.

import { keysUnder } from "../practice/shelf.js";
import { element } from "./dom.js";
import { counted } from "./format.js";

const RESEND_AFTER = 15_000; // milliseconds; by then the first sending may be lost

// A second sending makes the browser drop the answer to the first, and with it any new cookie.
for (const form of document.querySelectorAll("form[data-once]")) {
  const release = () => form.removeAttribute("aria-busy");
  form.addEventListener("submit", (event) => {
    if (form.hasAttribute("aria-busy")) return event.preventDefault();
    form.setAttribute("aria-busy", true);
    setTimeout(release, RESEND_AFTER);
  });
  addEventListener("pageshow", release);
}

const { player, named } = document.body.dataset;
// A guest may be anyone whose sign-in has lapsed.
const unsaved = (named ? [`outbox.${player}.`, "outbox.guest."] : ["outbox."]).flatMap(keysUnder).length;
if (unsaved && !document.getElementById("practice-uploads") && !location.pathname.startsWith("/accounts/")) {
  const link = element("a", { href: "/practice/", text: "Open Practice" });
  const text = `This browser has ${counted(unsaved, "practice hand")} still to save. `;
  document.getElementById("notices").append(element("p", { class: "notice warning", role: "status", text }, link));
}
