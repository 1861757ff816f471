// The tabs beside the board: the log, the units and the GM's tools.
import { poseOf, reveal, select } from "./board.js";
import { piece, shown } from "./link.js";
import { $, $$, on } from "./page.js";
import { patch } from "./patch.js";

const table = $("#table");
const narrow = matchMedia("(max-width: 900px)");
const NEWS_MS = 6000;
let unit = "";
let followsLog = true;
let fading;

export async function showTab(tab) {
  table.dataset.tab = tab;
  const marked = tab === "turn" && !narrow.matches ? "log" : tab;
  for (const button of $$("#tabs button")) button.ariaCurrent = button.dataset.tab === marked;
  await fillTab();
}

/** On a phone the turn is a tab, and needs bringing forward. On a laptop it is always on show. */
export function showTurnPanel() {
  if (narrow.matches) showTab("turn");
}

export async function fillTab() {
  const [tab, name] = [table.dataset.tab, unit];
  if (followsLog) $("#log").scrollTop = $("#log").scrollHeight;
  if (tab !== "unit" && tab !== "tools") return;
  const markup = await piece(tab, tab === "unit" ? { name, step: shown.step } : {});
  if (name === unit) patch($(`#${tab}`), markup);
}

export function choose(name) {
  unit = name;
  select(name);
}

export function showUnit(name) {
  choose(name);
  $("#unit").scrollTop = 0;
  return showTab("unit");
}

export function announce(lines) {
  if (!lines.length) return;
  const news = $("#news");
  news.replaceChildren(...lines.map((line) => Object.assign(document.createElement("p"), { textContent: line })));
  news.classList.add("fresh");
  clearTimeout(fading);
  fading = setTimeout(() => news.classList.remove("fresh"), NEWS_MS);
}

$("#log").addEventListener("scroll", ({ target: log }) => {
  followsLog = log.scrollHeight - log.scrollTop - log.clientHeight < 40;
});
narrow.addEventListener("change", () => showTab(table.dataset.tab));
on("click", "#tabs button", (button) => showTab(button.dataset.tab));
on("click", "[data-unit]", ({ dataset }) => {
  showUnit(dataset.unit);
  if (poseOf(dataset.unit)) reveal([poseOf(dataset.unit)], 80);
});
on("click", 'a[href^="#rule-"]', (link, event) => {
  event.preventDefault();
  const rule = document.getElementById(link.getAttribute("href").slice(1));
  $("#rules .cited")?.classList.remove("cited");
  $("#rules").showModal();
  rule?.classList.add("cited");
  rule?.scrollIntoView({ block: "center" });
});
