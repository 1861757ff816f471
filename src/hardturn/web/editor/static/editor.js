// The editor's page: its toolbar, its forms and its text.
import * as camera from "/static/camera.js";
import { post } from "/static/http.js";
import { $, on, toast } from "/static/page.js";
import { patch } from "/static/patch.js";
import * as draft from "./draft.js";
import * as files from "./files.js";
import "./library.js";
import { fit, showTool } from "./map.js";

const { shown } = draft;
const textBox = $("#text");
let rewritesWaiting = 0;

function showText(isShown) {
  textBox.hidden = !isShown;
  $("#library").hidden = isShown;
  $('[data-act="text"]').setAttribute("aria-pressed", isShown);
}

draft.onShow(() => {
  if (!rewritesWaiting && textBox.value !== shown.text) textBox.value = shown.text;
  $('[data-act="undo"]').disabled = !draft.can("past");
  $('[data-act="redo"]').disabled = !draft.can("future");
  $("#panel").inert = Boolean(shown.unreadable);
  if (shown.unreadable) {
    $("#problems").replaceChildren(Object.assign(document.createElement("p"), { className: "notice bad", textContent: shown.unreadable }));
    return showText(true);
  }
  $("#title").textContent = shown.title || "Untitled battle";
  Object.assign($("#rules"), { textContent: shown.rules, hidden: false });
  $("#scale").textContent = shown.board?.scale ?? "";
  patch($("#panel"), shown.form);
  patch($("#problems"), shown.problems);
  if ($("#rest .notice")) $("#rest").open = true;
  showTool();
});

/** What needs a playable scenario says why it cannot go ahead. */
const whenPlayable = (act) => async () => {
  await draft.settled();
  if (shown.playable) return act(draft.now().text);
  toast($("#problems .bad")?.textContent ?? "Put something on the map first.", true);
};

const ACTS = {
  undo: () => travel("past"),
  redo: () => travel("future"),
  start: files.offerStart,
  import: () => $("#file").click(),
  text: () => showText(textBox.hidden),
  save: files.offerSave,
  download: files.download,
  copy: () => draft.change([{ type: "copy", path: shown.chosen }]),
  "zoom-in": () => camera.zoom(1.4),
  "zoom-out": () => camera.zoom(1 / 1.4),
  fit,
  cards: whenPlayable((text) => {
    $("#paper").elements.text.value = text;
    $("#paper").submit();
  }),
  simulate: whenPlayable((text) => {
    sessionStorage.setItem("hardturn.simulate", text);
    location.href = "/simulate?scenario=editor-text";
  }),
  play: whenPlayable(async (text) => {
    location.href = (await post("/api/tables", { text, picture: await files.pictureBytes() })).url;
  }),
};

/** A box that has the focus keeps what was typed in it, so it lets go first. */
function travel(to) {
  if (document.activeElement.matches("input, select, textarea")) document.activeElement.blur();
  return draft.travel(to);
}

on("click", "[data-act]", (button) => ACTS[button.dataset.act]());
on("click", "[data-choose]", async (button) => {
  const path = JSON.parse(button.dataset.choose);
  await draft.choose(path);
  const box = document.getElementById(`at-${path.slice(0, shown.chosen.length + 1).join("-")}`);
  (box ?? $("#heading button") ?? $("#tabs [aria-current=true]"))?.focus();
});
on("click", "[data-remove]", (button) => {
  const path = JSON.parse(button.dataset.remove);
  draft.change([{ type: "remove", path }], draft.same(path, shown.chosen) && path.length > 1 ? path.slice(0, -2) : shown.chosen);
});
on("input", "#panel [data-path]", (box) => draft.type(JSON.parse(box.dataset.path), box.value));
on("change", "#panel [data-path]", draft.endTyping);
on("change", "[data-side]", (box) => box.value.trim() && draft.change([{ type: "rename side", old: box.dataset.side, new: box.value.trim() }]));
on("change", "[data-add]", (menu) => {
  draft.change([{ type: "add", path: JSON.parse(menu.dataset.add), ...JSON.parse(menu.value) }]);
  menu.value = "";
});
on("change", "[data-seat]", (menu) => {
  draft.change([{ type: "type", path: ["control", menu.value], typed: "gm" }]);
  menu.value = "";
});
on("focusin", "#panel", (_, event) => ($("#about").textContent = event.target.closest(".field")?.title ?? ""));
on("input", "#text", () => {
  rewritesWaiting++;
  draft.rewrite(textBox.value).finally(() => rewritesWaiting--);
});
on("focusout", "#text", draft.endTyping);

addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase();
  if ($("dialog[open]")) return;
  if (key === "/" && !event.target.matches("input, textarea")) $("#search").select();
  else if (!(event.ctrlKey || event.metaKey)) return;
  else if (key === "s") files.offerSave();
  else if ((key === "z" || key === "y") && !event.target.matches("#text, #search")) travel(key === "y" || event.shiftKey ? "future" : "past");
  else return;
  event.preventDefault();
});

async function begin() {
  const asked = new URLSearchParams(location.search);
  const key = ["scenario", "table", "system"].find((name) => asked.has(name));
  // A reload must come back to the work, and not to a fresh copy.
  history.replaceState(null, "", "/editor");
  await draft.resume();
  await draft.dropUnusedPictures();
  fit();
  try {
    if (key) await files.open({ [key]: asked.get(key) });
  } finally {
    if (!draft.now()) await files.offerStart();
  }
}

begin();
