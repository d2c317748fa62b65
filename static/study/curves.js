// Both ranges' equity, from the weakest holding to the strongest.

import { element } from "../js/dom.js";
import { shape } from "./svg.js";

const [WIDTH, HEIGHT, LEFT, FOOT, EDGE] = [400, 220, 36, 20, 14]; // in the chart's own units
const MARKS = [0, 0.25, 0.5, 0.75, 1];
const x = (share) => (LEFT + share * (WIDTH - LEFT - EDGE)).toFixed(1);
const y = (share) => (HEIGHT - FOOT - share * (HEIGHT - FOOT - EDGE / 2)).toFixed(1);

/** Steps of {from, to, equity}, each as wide as its holding is likely. */
function curve(node, seat) {
  const [weights, equities] = [node.likelihoods[seat], node.equities[seat]];
  const held = [...weights.keys()].filter((holding) => weights[holding] > 0).sort((one, other) => equities[one] - equities[other]);
  const total = held.reduce((weight, holding) => weight + weights[holding], 0);
  let reached = 0;
  return held.map((holding) => ({ from: reached / total, to: (reached += weights[holding]) / total, equity: equities[holding] }));
}

export function equityChart(node, seatNames) {
  const lines = [node, node.unlocked].flatMap((one, isUnlocked) =>
    one ? seatNames.map((name, seat) => ({ name: name + (isUnlocked ? ", unlocked" : ""), style: `seat-${seat}${isUnlocked ? " unlocked" : ""}`, steps: curve(one, seat) })) : [],
  );
  const median = ({ name, steps }) => `${name} median ${Math.round(100 * (steps.find(({ to }) => to >= 0.5)?.equity ?? 0))}%`;
  const chart = shape(
    "svg",
    { class: "curves", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": `Equity curves: ${lines.map(median).join("; ")}` },
    ...MARKS.flatMap((mark) => [
      shape("path", { class: "rule", d: `M${x(0)} ${y(mark)}H${x(1)}M${x(mark)} ${y(0)}V${y(1)}` }),
      shape("text", { x: LEFT - 4, y: y(mark), "text-anchor": "end" }, `${100 * mark}%`),
      shape("text", { x: x(mark), y: HEIGHT - FOOT / 2, "text-anchor": "middle" }, `${100 * mark}`),
    ]),
    ...lines.map(({ style, steps }) =>
      shape("polyline", { class: style, points: steps.map(({ from, to, equity }) => `${x(from)},${y(equity)} ${x(to)},${y(equity)}`).join(" ") }),
    ),
  );
  const keys = lines.map(({ name, style }) => element("span", { class: `key ${style}`, text: name }));
  return [
    element("p", { class: "row small" }, ...keys),
    chart,
    element("p", { class: "note", text: "Equity against the other range, by percentile of one's own. The higher curve on the right has the nut advantage." }),
  ];
}
