// A report as it grows: a chart and a table of its boards, or of their groups.

import { inlineCards } from "../js/cards.js";
import { element, readJson } from "../js/dom.js";
import { capitalise, fixed, percent } from "../js/format.js";
import { optionColours } from "../js/mix.js";
import { pause } from "../js/table/pace.js";
import { addressOf } from "./address.js";
import { cardsIn } from "./deck.js";
import { isActive } from "./job.js";
import { pointerReleased } from "./pointer.js";
import { get, post } from "./requests.js";
import { segments } from "./segments.js";
import { shape } from "./svg.js";
import { optionLabel, stackedBar } from "./trail.js";

const POLL = 700; // milliseconds
const [PLOT, LEFT, FOOT, TOP] = [170, 38, 44, 8]; // pixels
const [NARROWEST, WIDEST] = [17, 120]; // a column

const byId = (id) => document.getElementById(id);
const { id, options, address } = readJson("report-data");
const colours = optionColours(options);
const share = (number) => `${(100 * number).toFixed(1)}%`;
const COLUMNS = [
  ...options.map((option, action) => ({ name: optionLabel(option), of: (row) => row.frequencies[action], write: percent })),
  { name: "OOP equity", of: (row) => row.oop_equity, write: share },
  { name: "OOP EV", of: (row) => row.oop_ev, write: (value) => fixed(value, 2) },
  { name: "IP EV", of: (row) => row.ip_ev, write: (value) => fixed(value, 2) },
  { name: "Weight", of: (row) => row.weight, write: share },
];
const view = { report: null, grouping: "", column: null, direction: -1, metric: "strategy" };
const change = (changes) => draw(Object.assign(view, changes));
const pressMetric = segments(byId("metrics"), (metric) => change({ metric }));

function boardLink({ name }) {
  const fields = Object.fromEntries(new URLSearchParams(address));
  const cards = cardsIn(name);
  const board = [...cardsIn(fields.board ?? "").slice(0, -cards.length), ...cards].join(" ");
  return address ? element("a", { href: `/study/${addressOf({ ...fields, board })}` }, inlineCards(cards)) : inlineCards(cards);
}

function table(rows, { report, grouping, column, direction }) {
  const heading = (name, place) => {
    const onclick = () => change({ column: place, direction: place === column ? -direction : -1 });
    const sort = place === column && place !== null && (direction < 0 ? "descending" : "ascending");
    return element("th", { scope: "col", "aria-sort": sort }, element("button", { type: "button", text: name, onclick }));
  };
  const line = (row, name) =>
    element(
      "tr",
      {},
      element("th", { scope: "row" }, name),
      element("td", { class: "mixed" }, stackedBar(options, row.frequencies)),
      ...COLUMNS.map(({ of, write }) => element("td", { text: write(of(row)) })),
    );
  const head = element("tr", {}, heading(capitalise(grouping || "board"), null), element("td", { class: "mixed" }), ...COLUMNS.map(({ name }, place) => heading(name, place)));
  const body = rows.map((row) => line(row, grouping ? `${capitalise(row.name)} (${row.boards})` : boardLink(row)));
  return element("table", { class: "combos boards" }, element("thead", {}, head), element("tbody", {}, line(report.overall, "All"), ...body));
}

function chart(rows, { metric, grouping }) {
  const step = Math.min(Math.max((byId("chart").clientWidth - LEFT) / rows.length, NARROWEST), WIDEST);
  const partsOf = { strategy: (row) => row.frequencies, equity: (row) => [row.oop_equity, row.ip_equity], ev: (row) => [row.oop_ev, row.ip_ev] }[metric];
  const fills = metric === "strategy" ? colours : ["var(--fold)", "var(--bet-1)"];
  const names = metric === "strategy" ? options.map(optionLabel) : ["OOP", "IP"];
  const most = metric === "ev" ? Math.max(...rows.map((row) => Math.max(row.oop_ev, 0) + Math.max(row.ip_ev, 0))) : 1;
  const write = (value) => (metric === "ev" ? fixed(value, 1) : percent(value));
  const y = (value) => TOP + PLOT * (1 - value / most);
  const isUpright = step > 7 * Math.max(...rows.map(({ name }) => name.length));
  const foot = isUpright ? FOOT / 2 : Math.max(FOOT, 6.5 * Math.max(...rows.map(({ name }) => name.length)) + 10);
  const columns = rows.map((row, place) => {
    const [left, parts] = [LEFT + step * place, partsOf(row)];
    let reached = 0;
    const bars = parts.map((part, index) => {
      const height = Math.max(part, 0);
      return shape("rect", { x: left + 1, width: step - 2, y: y((reached += height)), height: (PLOT * height) / most, fill: fills[index] });
    });
    const turned = { transform: `translate(${left + step / 2} ${TOP + PLOT + (isUpright ? 12 : 4)}) rotate(${isUpright ? 0 : -90})`, "text-anchor": isUpright ? "middle" : "end" };
    const title = shape("title", {}, `${row.name}: ${parts.map((part, index) => `${names[index]} ${write(part)}`).join(", ")}`);
    return shape("g", {}, title, ...bars, shape("text", turned, grouping ? capitalise(row.name) : row.name));
  });
  const marks = [0, 0.5, 1].flatMap((mark) => [
    shape("path", { class: "rule", d: `M${LEFT} ${y(mark * most)}h${step * rows.length}` }),
    shape("text", { x: LEFT - 4, y: y(mark * most), "text-anchor": "end" }, write(mark * most)),
  ]);
  byId("keys").replaceChildren(...names.map((text, index) => element("span", { class: "key", "--colour": fills[index], text })));
  const size = { width: LEFT + step * rows.length, height: TOP + PLOT + foot };
  return shape("svg", { class: "columns-chart", ...size, role: "img", "aria-label": "The table below, as a chart" }, ...columns, ...marks);
}

function draw({ report, grouping, column, direction, metric }) {
  byId("progress").hidden = !isActive(report);
  byId("progress-bar").value = report.solved / report.of;
  byId("progress-text").textContent = `${report.solved} of ${report.of} boards solved. You can leave: the report is kept under Saved.`;
  byId("message").textContent = report.error || (report.state === "cancelled" ? `Cancelled after ${report.solved} of ${report.of} boards.` : "");
  if (report.state === "done" && !report.overall) byId("message").textContent = "No hand comes to this decision on any of the boards.";
  byId("message").hidden = !byId("message").textContent;
  byId("results").hidden = !report.overall;
  if (!report.overall) return;
  const groupings = ["", ...Object.keys(report.groups)].map((name) =>
    element("button", { type: "button", "aria-pressed": String(name === grouping), text: capitalise(name || "each board"), onclick: () => change({ grouping: name }) }),
  );
  byId("groupings").replaceChildren(...groupings);
  pressMetric(metric);
  const rows = [...(grouping ? report.groups[grouping] : report.rows)];
  if (column !== null) rows.sort((one, other) => direction * (COLUMNS[column].of(one) - COLUMNS[column].of(other)));
  byId("chart").replaceChildren(chart(rows, view));
  byId("table").replaceChildren(table(rows, view));
  byId("accuracy").textContent = `Each board is solved to within ${report.exploitability.toFixed(2)}% of the pot in its own game, where any later streets are estimated. Weight is the share of all play that comes to this decision, and EV is in big blinds.`;
}

byId("cancel").addEventListener("click", () => post(`reports/${id}/cancel/`));
addEventListener("resize", () => view.report && draw(view));
while (!view.report || isActive(view.report)) {
  const report = await get(`reports/${id}/rows/`).catch((refusal) => refusal);
  if (report.status === 404) location.assign("/study/saved/");
  await pointerReleased();
  if (!(report instanceof Error) && (report.solved !== view.report?.solved || !isActive(report))) change({ report });
  if (!view.report || isActive(view.report)) await pause(POLL);
}
