// What every page does: finding elements, handling events and saying things.
import { Refusal } from "./http.js";

export const $ = (selector, within = document) => within.querySelector(selector);
export const $$ = (selector, within = document) => [...within.querySelectorAll(selector)];

/** Handle an event on whatever matches `selector`, now or after a patch. */
export function on(type, selector, handle) {
  addEventListener(type, (event) => {
    const element = event.target.closest?.(selector);
    if (element) handle(element, event);
  });
}

let hiding;

export function toast(message, isBad = false) {
  const box = $("#toast");
  box.textContent = message.replaceAll("`", "");
  box.classList.toggle("bad", isBad);
  // Shown afresh, so that it lies over any dialog.
  box.hidePopover();
  box.showPopover();
  clearTimeout(hiding);
  hiding = setTimeout(() => box.hidePopover(), 2500 + 45 * message.length);
}

// A refusal that nothing catches is shown to the user.
addEventListener("unhandledrejection", (event) => {
  if (!(event.reason instanceof Refusal)) return;
  event.preventDefault();
  toast(event.reason.message, true);
});

on("click", "#toast", (box) => box.hidePopover());
on("click", "[data-open]", (button) => document.getElementById(button.dataset.open).showModal());
on("click", "[data-close]", (button) => button.closest("dialog").close());
on("click", ".menu :is(a, button)", (item) => item.closest(".menu").hidePopover());
on("pointerdown", "dialog", (dialog, event) => event.target === dialog && dialog.close());
