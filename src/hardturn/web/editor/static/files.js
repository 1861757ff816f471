// Opening, importing and saving.
import { encoded, get, post } from "/static/http.js";
import { $, on, toast } from "/static/page.js";
import * as draft from "./draft.js";
import { fit } from "./map.js";

const isScenario = (file) => file.name.toLowerCase().endsWith(".toml");
const pictureInUse = () => draft.shown.picture && draft.picture()?.blob;
export const pictureBytes = async () => (pictureInUse() ? encoded(pictureInUse()) : null);
let keeping;

export async function open(opening) {
  await draft.adopt(await post("/editor/open", opening));
  $("#start").close();
  fit();
}

export async function offerStart() {
  $("#start").showModal();
  const buttons = (await get("/editor/saved")).map((name) => {
    const button = Object.assign(document.createElement("button"), { textContent: name });
    button.dataset.opening = JSON.stringify({ saved: name });
    return button;
  });
  $("#saved").replaceChildren(...(buttons.length ? buttons : ["None saved yet."]));
}

/** A scenario goes first, so that its picture can be dropped along with it. */
async function take(files) {
  for (const file of files.toSorted((a, b) => isScenario(b) - isScenario(a))) {
    await draft.settled();
    const text = draft.now()?.text ?? "";
    const found = await post("/editor/import", { name: file.name, file: await encoded(file), text });
    $("#start").close();
    if (found.opened) await draft.adopt(found.opened);
    else if (found.mapped) await draft.adopt(found.mapped, ["map"]);
    else if (!text) await draft.adopt(found);
    if (found.opened || found.mapped || !text) fit();
    if (found.report) {
      $("#imported .dialog-body").innerHTML = found.report;
      $("#imported").showModal();
    }
  }
}

function ask(dialog, name) {
  $("[name=name]", dialog).value = name;
  $(".taken", dialog).hidden = true;
  dialog.showModal();
}

export const offerSave = () => draft.now() && ask($("#saving"), draft.now().file?.name ?? draft.shown.slug ?? "encounter");

/** The answer, or nothing if the name is taken and the GM has now been asked. */
async function sent(url, body, form, event) {
  try {
    const answer = await post(url, { ...body, name: form.elements.name.value, replace: event.submitter?.name === "replace" });
    form.closest("dialog").close();
    return answer;
  } catch (refusal) {
    if (refusal.kind !== "taken") throw refusal;
    $(".taken span", form).textContent = refusal.message;
    $(".taken", form).hidden = false;
  }
}

export function download() {
  const name = `${$("#saving [name=name]").value.replace(/\.toml$/i, "")}.toml`;
  const files = [[name, new Blob([draft.now().text], { type: "application/toml" })]];
  if (pictureInUse()) files.push([draft.shown.picture, pictureInUse()]);
  for (const [download, blob] of files) Object.assign(document.createElement("a"), { download, href: URL.createObjectURL(blob) }).click();
  $("#saving").close();
}

on("submit", "#saving form", async (form, event) => {
  event.preventDefault();
  await draft.settled();
  const { text, file } = draft.now();
  const was = file?.name === form.elements.name.value ? file.text : null;
  const saved = await sent("/editor/save", { text, was, picture: await pictureBytes() }, form, event);
  if (!saved) return;
  await draft.markSaved({ name: saved.name, text });
  toast(`Saved as ${saved.path}`);
});
on("click", "[data-keep-block]", (button) => {
  keeping = JSON.parse(button.dataset.keepBlock);
  ask($("#keeping"), keeping.name);
});
on("submit", "#keeping form", async (form, event) => {
  event.preventDefault();
  const kept = await sent("/editor/keep", { ...keeping, text: draft.now().text }, form, event);
  if (!kept) return;
  await draft.restock();
  toast(`It is in your library as "${kept.name}".`);
});
on("input", "dialog [name=name]", (input) => ($(".taken", input.form).hidden = true));
// Enter would press the form's first button, which is the one that replaces.
on("keydown", "dialog [name=name]", (input, event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  input.form.requestSubmit();
});
on("click", "[data-opening]", (button) => open(JSON.parse(button.dataset.opening)));
on("change", "#file", (input) => {
  const files = [...input.files];
  input.value = "";
  take(files);
});
addEventListener("dragover", (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
addEventListener("drop", (event) => {
  if (!event.dataTransfer.files.length) return;
  event.preventDefault();
  take([...event.dataTransfer.files]);
});
