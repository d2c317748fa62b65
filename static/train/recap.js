// The recap fills in as the last hands are graded.

import { poll } from "../review/requests.js";

const recap = document.getElementById("recap");

if ("pending" in recap.dataset) {
  poll(location.href, async (response) => {
    const latest = new DOMParser().parseFromString(await response.text(), "text/html").getElementById("recap");
    if (!latest.isEqualNode(recap)) recap.replaceChildren(...latest.childNodes);
    return "pending" in latest.dataset;
  });
}
