// The table's page. It knows no rules: it shows the frames that the server makes, and sends back orders.
import "./command.js";
import { draw } from "./board.js";
import * as camera from "./camera.js";
import { toggleRuler, watchBoard } from "./gestures.js";
import { openSeats, placeNewcomer, showInvitations } from "./gm.js";
import { change, follow, refresh, shown, tell } from "./link.js";
import { $, on, toast } from "./page.js";
import { patch } from "./patch.js";
import * as replay from "./replay.js";
import * as sidebar from "./sidebar.js";
import * as turn from "./turn.js";

const ZOOM_STEP = 1.35;
const PAN_PX = 80;
const title = document.title;

function show(frame, before) {
  const asked = $("#question")?.dataset.key;
  const { actions, ...panels } = frame.panels;
  for (const [name, markup] of Object.entries(panels)) {
    if (markup !== before?.panels[name]) patch($(`#${name}`), markup);
  }
  draw(frame, before);
  turn.showTurn(frame, before);
  replay.showReplay(frame);
  sidebar.fillTab();
  if (frame.revision !== before?.revision || frame.step !== before.step) sidebar.announce(frame.news);
  if ($("#seats")?.open) showInvitations();
  if (frame.turn !== before?.turn) showWhoseTurn();
  if (frame.asked && $("#question").dataset.key !== asked) showQuestion();
  if (frame.acts && !before?.acts) sidebar.showTurnPanel();
  document.title = `${frame.yours ? "Your move · " : ""}${title}`;
  Object.assign($("#table").dataset, { revision: frame.revision, step: frame.step });
}

function showWhoseTurn() {
  $("#turn-panel .scroll").scrollTop = 0;
  const [order, now] = [$("#initiative"), $("#initiative [aria-current]")];
  if (now) order.scrollTo(now.offsetLeft - 40, now.offsetTop - now.offsetHeight - 3);
}

function showQuestion() {
  const box = $("#faces");
  if (box) box.value = "";
  if (!shown.frame.yours) return;
  sidebar.showTurnPanel();
  $("#question").scrollIntoView({ block: "nearest" });
  // Never from under someone's typing, and on a phone not at all, as its keyboard would cover the board.
  const isFree = !document.activeElement.matches("input, select") && matchMedia("(pointer: fine)").matches;
  if (isFree) (box ?? $("#question .primary"))?.focus();
}

async function tap(place, name) {
  if (placeNewcomer(place)) return;
  const { acts } = shown.frame;
  sidebar.choose(name ?? "");
  // Tapping a token again goes through its attacks, then a move to its place, then its sheet.
  const isAgain = name && turn.isHeadedFor(place);
  const isOrder = acts && !isAgain && ((name && turn.attack(name)) || (await turn.moveTo(place)));
  if (isOrder) {
    sidebar.showTurnPanel();
    sidebar.fillTab();
  } else if (name) sidebar.showUnit(name);
  else if (acts) {
    turn.cancel();
    if ($("#reach").firstChild) toast("No move ends there. Choose a shaded place.");
  }
}

const ACTS = {
  undo: () => change("undo"),
  redo: () => change("redo"),
  dice: (button) => tell("dice", { real: button.ariaPressed !== "true" }).then(refresh),
  seats: openSeats,
  "zoom-in": () => camera.zoom(ZOOM_STEP),
  "zoom-out": () => camera.zoom(1 / ZOOM_STEP),
  fit: () => camera.fit(shown.frame.bounds),
  ruler: () => toggleRuler(),
  replay: () => replay.goTo(shown.step === null ? shown.frame.steps : null),
  live: () => replay.goTo(null),
  "step-back": () => replay.goTo(shown.step - 1),
  "step-on": () => replay.goTo(shown.step + 1),
  "roll-on": replay.togglePlaying,
  "whole-log": () => Object.assign(shown, { wholeLog: true }) && refresh(),
  suggest: turn.suggest,
  "bot-turn": () => change("bot-turn"),
  end: turn.endTurn,
  back: turn.back,
  cancel: turn.cancel,
  confirm: () => turn.confirm(),
  "confirm-and-end": turn.confirmAndEnd,
  allow: () => turn.confirm("allow "),
};

const KEYS = {
  "Ctrl+z": ACTS.undo,
  "Ctrl+y": ACTS.redo,
  "Ctrl+Z": ACTS.redo,
  "+": ACTS["zoom-in"],
  "=": ACTS["zoom-in"],
  "-": ACTS["zoom-out"],
  0: ACTS.fit,
  "/": () => sidebar.showTab("log").then(() => $("#command input")?.focus()),
  "?": () => $("#help").showModal(),
  Enter: () => turn.inOrder(ACTS.confirm),
  "Shift+Enter": () => turn.inOrder(turn.endTurn),
  Backspace: () => turn.inOrder(turn.back),
  Escape: () => (toggleRuler(false), turn.cancel()),
  "Shift+ArrowLeft": () => camera.pan(PAN_PX, 0),
  "Shift+ArrowRight": () => camera.pan(-PAN_PX, 0),
  "Shift+ArrowUp": () => camera.pan(0, PAN_PX),
  "Shift+ArrowDown": () => camera.pan(0, -PAN_PX),
};

let tabbedTo = false;

function keyDown(event) {
  const { key, target } = event;
  if (key === "Tab") tabbedTo = true;
  if (!shown.frame || event.altKey || $("dialog[open], .menu:popover-open")) return;
  if (target.matches("input, select")) return key === "Escape" && target.blur();
  const held = event.ctrlKey || event.metaKey ? "Ctrl+" : event.shiftKey && key.length > 1 ? "Shift+" : "";
  // Enter presses a button that was reached by keyboard. After a click or a leg, it confirms the draft.
  if (held + key === "Enter" && target.matches("button, a, summary") && (tabbedTo || !$("#go"))) return;
  const isLeg = !held && shown.frame.acts && /^(Arrow\w+|[a-z])$/i.test(key) && target.id !== "log";
  const act = KEYS[held + key] ?? (isLeg && (() => turn.inOrder(() => turn.legFor(key))));
  if (!act) return;
  event.preventDefault();
  tabbedTo &&= !isLeg;
  if (!(event.repeat && key === "Enter")) act();
}

/** The second half of a double click would land on whatever has replaced the button, and end a turn. */
function dropStray(event) {
  if (event.detail === 2 && event.target.closest("#confirm, #foot, [data-answer]")) event.stopPropagation();
}

addEventListener("click", dropStray, { capture: true });
on("click", "[data-act]", (button) => shown.frame && ACTS[button.dataset.act](button));
addEventListener("keydown", keyDown);
addEventListener("pointerdown", () => (tabbedTo = false));
watchBoard(tap);
sidebar.showTab("turn");
follow(show);
