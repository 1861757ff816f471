// The GM's forms. Each is turned into an order, so whatever it does is logged and can be undone.
import { change, piece, refresh, tell } from "./link.js";
import { $, on, toast } from "./page.js";
import { patch } from "./patch.js";
import { controlIn } from "./seating.js";

export async function openSeats() {
  [$("#seating").innerHTML] = await Promise.all([piece("seats"), showInvitations()]);
  $("#seats").showModal();
}

export async function showInvitations() {
  patch($("#invitations"), await piece("invitations"));
}

/** Fill in the place for a new combatant, if that form is on show. Returns whether it is. */
export function placeNewcomer(place) {
  const field = $('#table[data-tab="tools"] #tool-add[open] [name="at"]');
  if (field) field.value = place.join(",");
  return Boolean(field);
}

/** `{name}` is a field's value. A part in brackets is left out if a field in it is empty. */
function orderFrom(form) {
  const data = new FormData(form);
  const value = (name) => data.getAll(name).join(", ").trim();
  const isFilled = (part) => [...part.matchAll(/\{(\w+)\}/g)].every(([, name]) => value(name));
  return form.dataset.order
    .replace(/\[(.*?)\]/g, (_, part) => (isFilled(part) ? part : ""))
    .replace(/\{(\w+)\}/g, (_, name) => value(name));
}

on("submit", "form[data-order]", async (form, event) => {
  event.preventDefault();
  if ($(".whom", form) && !$(".whom :checked", form)) return toast("Tick at least one name under Who.", true);
  if (await change("order", { order: orderFrom(form) })) form.reset();
});

on("change", "[data-set]", async (field) => {
  if (field.value === field.dataset.value) return;
  try {
    await change("order", { order: `set ${field.dataset.set} ${field.value.trim() || '""'}` });
  } finally {
    field.value = field.dataset.value;
  }
});

on("click", "[data-give]", (button) => change("order", { order: button.dataset.give }));
on("click", "[data-pace]", (button) => tell("pace", { pace: button.dataset.pace }).then(refresh));

on("submit", "#seating", async (form, event) => {
  event.preventDefault();
  await tell("control", { control: controlIn(form) });
  await showInvitations();
  toast("Everyone is seated.");
});

on("click", "[data-renew]", async (button) => {
  await tell("links", { seat: button.dataset.renew });
  await showInvitations();
  toast("Here is a new link. The old one no longer works.");
});

on("click", "[data-copy]", async (button) => {
  const link = $("input", button.closest(".invitation"));
  link.select();
  // Browsers keep the clipboard from a page that was reached over the network.
  await navigator.clipboard?.writeText(link.value);
  toast(navigator.clipboard ? "The link is copied." : "The link is selected, ready to copy.");
});
