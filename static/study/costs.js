// A bar chart of what each choice of sizes gives up at one node.

import { element } from "../js/dom.js";
import { shape } from "./svg.js";

const [WIDTH, ROW, BAR, FIGURES] = [440, 22, 15, 120]; // in the chart's own units
const LETTER = 9.5; // the most that a letter takes

const sizesName = (sizes) => sizes.map((size) => (typeof size === "string" ? size : `${+(100 * size).toFixed(1)}%`)).join(" + ");

export function costChart({ subsets, accuracy }) {
  if (subsets.length === 1) return [element("p", { class: "note", text: `There is nothing to compare: the only choice here is ${sizesName(subsets[0].sizes)}.` })];
  const rows = subsets.map(({ sizes, loss, tied }, place) => {
    const verdict = place === 0 ? "kept" : tied ? "tie" : "";
    return { name: sizesName(sizes), loss, verdict, figure: `${loss.toFixed(2)}% ${verdict}`.trim() };
  });
  const left = 10 + LETTER * Math.max(...rows.map(({ name }) => name.length));
  const scale = (WIDTH - left - FIGURES) / Math.max(...rows.map(({ loss }) => loss), accuracy, 1e-9);
  const label = rows.map(({ name, figure }) => `${name} loses ${figure}`).join("; ");
  const chart = shape("svg", { class: "costs", viewBox: `0 0 ${WIDTH} ${ROW * rows.length}`, role: "img", "aria-label": label });
  rows.forEach(({ name, loss, verdict, figure }, place) => {
    const [middle, width] = [ROW * (place + 0.5), Math.max(loss * scale, 2)];
    chart.append(
      shape("text", { x: left - 8, y: middle, "text-anchor": "end" }, name),
      shape("rect", { class: verdict, x: left, y: middle - BAR / 2, width, height: BAR, rx: 3 }),
      shape("text", { x: left + width + 6, y: middle }, figure),
    );
  });
  const text = `Percent of the starting pot lost by using only that here. The solves are good to ${accuracy.toFixed(2)}%.`;
  return [element("div", { class: "costs-box", tabindex: 0 }, chart), element("p", { class: "note", text })];
}
