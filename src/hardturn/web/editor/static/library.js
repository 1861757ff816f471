// The library: searching it, and bringing its entries onto the map or aboard a vessel.
import * as camera from "/static/camera.js";
import { $, $$, on, toast } from "/static/page.js";
import { change, onShow, shown } from "./draft.js";
import { headingTo, keepInView, middle, placeUnder, tokenUnder } from "./map.js";

let sides = [];
let picked = 0;
let dragged = null;

function showSides() {
  sides = [...shown.sides, ...(picked < shown.sides.length ? [] : [`Side ${shown.sides.length + 1}`])];
  picked = Math.min(picked, sides.length - 1);
  const buttons = [...sides, "+"].map((side, index) => {
    const button = Object.assign(document.createElement("button"), { textContent: side, value: index });
    button.setAttribute("aria-pressed", index === picked);
    if (index === sides.length) button.setAttribute("aria-label", "Another side");
    return button;
  });
  const hadFocus = $("#sides").contains(document.activeElement);
  $("#sides").replaceChildren(...buttons);
  if (hadFocus) buttons[picked].focus();
}

const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

function search() {
  const words = plain($("#search").value).split(/[\s-]+/);
  for (const entry of $$("#stock [data-stock]")) {
    const text = plain(`${entry.textContent} ${entry.dataset.words}`);
    entry.hidden = !words.every((word) => text.includes(word));
  }
  $("#no-stock").hidden = !($("#stock").hidden = !$("#stock [data-stock]:not([hidden])"));
}

/** In a row beside its friends, or else across the middle of the view from the enemy. */
function clearPlace(length, side) {
  const { tokens, spacing, unit } = shown.board;
  const [x, y] = middle();
  const apart = Math.max(length, ($("#board").clientHeight * camera.view.ink) / unit / 5);
  const friend = tokens.find((token) => token.side === side);
  const [fromX, row] = friend?.at ?? [x, side ? y + (tokens[0]?.at[1] < y + 1 ? apart : -apart) : y];
  const isClear = (at) => tokens.every((token) => Math.hypot(token.at[0] - at[0], token.at[1] - at[1]) > (token.length + length + spacing) / 2);
  for (let step = 0; ; step = step > 0 ? -step : 1 - step) if (isClear([fromX + step, row])) return [fromX + step, row];
}

function placing(entry, at, side) {
  const stock = JSON.parse(entry.dataset.stock);
  at ??= clearPlace(Number(entry.dataset.length), stock.kind ? null : side);
  const enemy = shown.board.tokens.find((token) => token.side !== side);
  return { type: "add", ...stock, side, at, heading: enemy ? headingTo(at, enemy.at) : 0 };
}

async function bring(entry, at, token) {
  if (!shown.board || shown.unreadable) return toast("Mend the mistake in the text first.", true);
  if ("aboard" in entry.dataset) {
    const { path, like } = JSON.parse(entry.dataset.stock);
    const here = $$("[data-list]").map((list) => JSON.parse(list.dataset.list)).find((list) => list.at(-1) === path[0]);
    const owner = token?.path ?? (shown.chosen.length > 1 && shown.chosen.slice(0, 2));
    if (!owner) return toast("Drop this on a vessel, or choose one first.");
    return change([{ type: "add", path: (!token && here) || [...owner, ...path], like }]);
  }
  const side = sides[picked];
  await change(() => [placing(entry, at, side)]);
  if (!at) keepInView();
  if (entry.closest("dialog")) return toast(`Placed for ${side}.`);
  $("#board").focus();
}

onShow(() => {
  if (shown.library) {
    $("#stock").innerHTML = shown.library;
    search();
  }
  if (shown.sides) showSides();
});
on("click", "#sides button", (button) => {
  picked = Number(button.value);
  showSides();
});
on("input", "#search", search);
on("keydown", "#search", (input, event) => {
  const found = $$("#stock [data-stock]:not([hidden])");
  const named = found.find((entry) => plain(($("b", entry) ?? entry).textContent).includes(plain(input.value.trim())));
  if (event.key === "Enter") (named ?? found[0])?.click();
});
on("click", "[data-stock]", (entry) => bring(entry));
on("dragstart", "[data-stock]", (entry, event) => {
  dragged = entry;
  event.dataTransfer.setData("text/plain", entry.dataset.words);
});
on("dragend", "[data-stock]", () => (dragged = null));
on("dragover", "#board", (_, event) => dragged && event.preventDefault());
on("drop", "#board", (_, event) => {
  if (!dragged) return;
  event.preventDefault();
  bring(dragged, placeUnder(event), tokenUnder(event.target));
});
