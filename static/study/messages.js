// A line that floats at the foot of the page for a few seconds.

const SHOWN_FOR = 4000; // milliseconds
let timer = null;

export function toast(text) {
  const node = document.getElementById("toast");
  node.textContent = text;
  clearTimeout(timer);
  timer = setTimeout(() => (node.textContent = ""), SHOWN_FOR);
}
