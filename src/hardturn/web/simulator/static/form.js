// The question: which battle, what to find out about it, and with what changes.
import { encoded, post } from "/static/http.js";
import { $, $$, on } from "/static/page.js";

const form = $("#question");
let brought, subject, hints;
let kind = "simulate";

const copyOf = (id) => $(id).content.firstElementChild.cloneNode(true);
const usualPath = () => Object.keys(hints).find((path) => path.endsWith(".hp")) ?? "rules.max_rounds";

export function complain(message) {
  $("#trouble").textContent = message.replaceAll("`", "");
  $("#trouble").hidden = !message;
}

/** Fit the form to a battle. One that is not built in gets a line of its own in the list. */
async function choose(chosen) {
  subject = chosen;
  $("#run").disabled = true;
  if (!chosen.scenario) {
    brought = chosen;
    $("#subject option[value='']")?.remove();
    $("#subject").prepend(new Option(chosen.name ?? "Your battle", ""));
  }
  $("#subject").value = chosen.scenario ?? "";
  const about = await post("/simulate/subject", chosen).catch((refusal) => refusal);
  if (subject !== chosen) return;
  complain(about.message ?? "");
  if (about.message) return;
  if (!chosen.scenario) $("#subject option").text = about.title + (about.round ? `, from round ${about.round}` : "");
  hints = about.hints;
  $("#paths").replaceChildren(...Object.entries(hints).map(([path, now]) => new Option(`now ${now}`, path)));
  $("#bots").replaceChildren(...about.sides.map((side) => botPicker(side, about.bot)));
  $("#changes").replaceChildren();
  form.elements.side.replaceChildren(...about.sides.map((side) => new Option(side, side)));
  form.elements.path.value = usualPath();
  suggestRange();
  $("#run").disabled = false;
}

function botPicker(side, bot) {
  const picker = copyOf("#bot");
  $("span", picker).textContent = `Bot for ${side}`;
  Object.assign($("select", picker), { value: bot }).dataset.side = side;
  return picker;
}

function suggestRange() {
  const now = hints[form.elements.path.value];
  if (typeof now === "number") {
    form.elements.values.value = now > 9 ? `${Math.ceil(now / 4)}..${now * 3}` : `${Math.min(now, 0)}..${now + 6}`;
  } else if (now === "true" || now === "false") form.elements.values.value = "true,false";
}

function addChange() {
  const row = copyOf("#change");
  $(".path", row).placeholder = hints ? usualPath() : "";
  $("#changes").append(row);
  $(".path", row).focus();
}

export function question() {
  const { battles, seed, ...varied } = Object.fromEntries(new FormData(form));
  const changes = $$(".change").map((row) => $$("input", row).map((input) => input.value.trim()));
  return {
    ...varied,
    subject,
    kind,
    battles: Number(battles),
    seed: seed ? Number(seed) : null,
    bots: Object.fromEntries($$("#bots select").map((select) => [select.dataset.side, select.value])),
    changes: Object.fromEntries(changes.filter(([path, value]) => path || value)),
  };
}

on("click", "[data-kind]", (pressed) => {
  kind = pressed.dataset.kind;
  for (const button of $$("[data-kind]")) button.setAttribute("aria-pressed", button === pressed);
  for (const part of $$("[data-for]")) part.hidden = part.disabled = !part.dataset.for.includes(kind);
  if (kind === "compare" && !$(".change")) addChange();
});
on("click", "#add-change", addChange);
on("click", "[data-drop]", (button) => button.closest(".change").remove());
on("input", "[name=path]", () => hints && suggestRange());
on("input", ".change .path", (input) => (input.nextElementSibling.placeholder = hints?.[input.value] ?? "Value"));
on("change", "#subject", (select) => choose(select.value ? { scenario: select.value } : brought));
on("click", "#choose-file", () => $("#file").click());
on("change", "#file", async (input) => {
  const [file] = input.files;
  input.value = "";
  if (file) choose({ file: await encoded(file), name: file.name });
});

const asked = new URLSearchParams(location.search);
const handedOver = asked.get("scenario") === "editor-text" && sessionStorage.getItem("hardturn.simulate");
if (asked.has("table")) choose({ table: asked.get("table") });
else if (handedOver) choose({ text: handedOver });
else choose({ scenario: asked.get("scenario") ?? $("#subject").value });
