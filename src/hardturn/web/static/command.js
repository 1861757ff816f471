// The box for typed orders, which draws an order's path and odds as it is typed, and the answers to questions.
import { change, shown } from "./link.js";
import { $, on } from "./page.js";
import { showTurnPanel } from "./sidebar.js";
import { cancel, consider } from "./turn.js";

const PREVIEW_AFTER_MS = 180;
const ODDS = /^odds\s+/i;
const history = [];
let recalled = 0;
let waiting;

on("input", "#command input", (box) => {
  clearTimeout(waiting);
  if (!shown.frame.acts) return;
  const order = box.value.trim().replace(ODDS, "");
  waiting = setTimeout(() => (order ? consider(order, (draft) => draft.legal) : cancel()), PREVIEW_AFTER_MS);
});

on("keydown", "#command input", (box, event) => {
  const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  if (!step) return;
  event.preventDefault();
  recalled = Math.max(0, Math.min(history.length, recalled + step));
  box.value = history[recalled] ?? "";
});

on("submit", "#command", async (form, event) => {
  event.preventDefault();
  clearTimeout(waiting);
  const box = form.elements.order;
  const text = box.value.trim();
  if (!text) return;
  recalled = history.at(-1) === text ? history.length : history.push(text);
  if (ODDS.test(text)) {
    await consider(text.replace(ODDS, ""));
    return showTurnPanel();
  }
  const given = /^(undo|redo)$/i.test(text) ? change(text.toLowerCase()) : change("order", { order: text });
  if ((await given) && box.value.trim() === text) box.value = "";
});

async function answer(text) {
  const box = $("#faces");
  if ((await change("answer", { answer: text })) && box?.value === text) box.value = "";
}

on("click", "[data-answer]", (button) => answer(button.dataset.answer));
on("submit", "#question", (form, event) => {
  event.preventDefault();
  answer(form.elements.answer.value);
});
