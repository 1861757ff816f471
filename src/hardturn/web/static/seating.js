// The form that says who plays whom, in the lobby and at the table.
import { $, $$, on } from "./page.js";

on("change", ".seat-picker select", (select) => {
  const name = $("input", select.parentElement);
  name.required = select.value === "player";
  name.hidden = !name.required;
  if (name.required) name.focus();
});

/** Sides first, then vessels, then characters, as each hands over everything within it. */
export function controlIn(form) {
  const pickers = $$(".seat-picker", form).sort((one, other) => one.dataset.rank - other.dataset.rank);
  const seats = pickers.map((picker) => {
    const kind = $("select", picker).value;
    return [picker.dataset.name, kind === "player" ? `player ${$("input", picker).value}` : kind];
  });
  return Object.fromEntries(seats.filter(([, seat]) => seat));
}
