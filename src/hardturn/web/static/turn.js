// Taking a turn: showing what is in reach, drafting an order, and confirming it.
import { pin, poseOf, put, reveal, toSvg, tokenNamed } from "./board.js";
import * as camera from "./camera.js";
import { ask, change, piece, shown } from "./link.js";
import { $, $$, on, toast } from "./page.js";
import { patch } from "./patch.js";

const FACING_RING_PX = 46;
const FINGER_PX = 24;
const NO_DRAFT = { order: "", panels: { draft: "", confirm: "", legs: "" }, svg: "", course: [], routes: [] };

let draft = NO_DRAFT;
/** The drafts that a move was built through, for Backspace. */
let earlier = [];
let latest = 0;
let following = "";
let arriving = Promise.resolve();

/** Follow a new frame. A draft outlives changes that leave the turn where it was. */
export function showTurn(frame, before) {
  if (!frame.acts && before && frame.step !== before.step && !camera.isInHand()) followTheAction(frame, before);
  if (following === `${frame.revision} ${frame.acts}`) return;
  following = `${frame.revision} ${frame.acts}`;
  const stands = frame.acts && frame.turn === before?.turn && frame.step === before.step;
  patch($("#actions"), frame.panels.actions);
  $("#map").classList.toggle("choosing", frame.acts);
  $("#badges").replaceChildren();
  showReach({ svg: "", risks: [] });
  if (stands && draft.order) drafting({ order: draft.order, move: draft.move });
  else cancel();
  if (frame.acts) survey(frame, !stands).catch(surveyFailed);
}

function surveyFailed(refusal) {
  if (refusal.kind !== "offline") throw refusal;
  // The frame that comes with reconnecting starts it again.
  following = "";
}

/** A shared screen keeps everyone in view. A seat follows whoever is acting. */
function followTheAction(frame, before) {
  if (!document.body.classList.contains("spectator")) reveal([poseOf(frame.acting)].filter(Boolean));
  else if (String(frame.bounds) !== String(before.bounds)) camera.fit(frame.bounds);
}

/** Free reach comes first, as it is ready soonest. */
async function survey(frame, isNew) {
  const holds = () => shown.frame.revision === frame.revision && shown.frame.acts;
  const free = await piece("reach");
  if (!holds()) return;
  showReach(free);
  const targets = piece("targets").then((found) => holds() && showTargets(found), () => {});
  const whole = await piece("reach", { stunts: true });
  if (holds()) showReach(whole);
  if (holds() && isNew && !draft.order) frameTheMove(frame);
  await targets;
  $("#table").dataset.surveyed = frame.revision;
}

function showReach({ svg, risks }) {
  $("#reach").innerHTML = svg;
  for (const entry of $$("#legend [data-risk]")) entry.hidden = !risks.includes(entry.dataset.risk);
}

function frameTheMove(frame) {
  const pose = poseOf(frame.acting);
  if (!pose) return;
  const [x, y] = toSvg(pose);
  const box = $("#reach").firstChild ? $("#reach").getBBox() : { x, y, width: 0, height: 0 };
  const [left, top] = [Math.min(x, box.x), Math.min(y, box.y)];
  const [right, bottom] = [Math.max(x, box.x + box.width), Math.max(y, box.y + box.height)];
  const forFingers = frame.map.grid && box.width && matchMedia("(pointer: coarse)").matches;
  // After a fast vessel's wide reach, come back in to the battle.
  const usual = camera.isInHand() ? Infinity : camera.inkToFit(frame.bounds);
  const ink = Math.min(camera.view.ink, usual, forFingers ? frame.map.pixels / FINGER_PX : Infinity);
  camera.reveal([left, top, right - left, bottom - top], 40, ink);
}

function showTargets({ actions, badges }) {
  patch($("#actions"), actions);
  markChosen();
  for (const [name, chance] of badges.filter(([each]) => poseOf(each))) {
    const badge = $("#badges").appendChild(Object.assign(document.createElement("span"), { textContent: chance }));
    pin(badge, poseOf(name), [0, 11]);
  }
}

/** Ask about an order or a place. Only the latest answer is shown, and only if `wanted` likes it. */
function drafting(query, wanted = () => true) {
  const mine = ++latest;
  const answer = piece("draft", query).then((found) => {
    if (mine !== latest || !wanted(found)) return null;
    showDraft(found, query.x === undefined ? null : [query.x, query.y]);
    return found;
  }, (refusal) => (mine === latest ? Promise.reject(refusal) : null));
  arriving = answer.catch(() => {});
  return answer;
}

function showDraft(found, place) {
  const isAnotherFacing = draft.routes.some((route) => route.order === found.order) && !place;
  draft = isAnotherFacing ? { ...found, routes: draft.routes, place: draft.place } : { ...found, place };
  for (const [name, markup] of Object.entries(draft.panels)) patch($(`#${name}`), markup);
  $("#reason")?.replaceChildren();
  $("#course").innerHTML = draft.svg;
  showGhost(draft.course.at(-1));
  if (!isAnotherFacing) showFacings(draft.course.at(-1) ?? place);
  markChosen();
  if (draft.course.length && !isAnotherFacing) reveal([draft.course.at(-1)], FACING_RING_PX + 30);
  if (draft.move) $("#legs .helm")?.scrollIntoView({ block: "nearest" });
}

function showGhost(pose) {
  const token = pose && tokenNamed(shown.frame.acting);
  $("#ghost").replaceChildren();
  if (!token) return;
  const ghost = $("#ghost").appendChild(token.cloneNode(false));
  ghost.append($(".hull", token).cloneNode(true));
  ghost.classList.remove("token");
  ghost.removeAttribute("id");
  put(ghost, pose);
}

function showFacings(place) {
  $("#facings").replaceChildren();
  for (const route of draft.routes.length > 1 ? draft.routes : []) {
    const button = $("#facings").appendChild(document.createElement("button"));
    Object.assign(button.dataset, { draft: route.order, risk: route.risk });
    button.title = button.ariaLabel = route.label;
    button.appendChild(document.createElement("span")).style.rotate = `${route.heading}deg`;
    const angle = (route.heading * Math.PI) / 180;
    pin(button, place, [Math.sin(angle) * FACING_RING_PX, -Math.cos(angle) * FACING_RING_PX]);
  }
}

function markChosen() {
  for (const button of $$("[data-draft]")) button.ariaPressed = button.dataset.draft === draft.order;
}

export function cancel() {
  earlier = [];
  latest += 1;
  showDraft({ ...NO_DRAFT, panels: { ...NO_DRAFT.panels, legs: draft.order || !shown.frame.acts ? "" : $("#legs").innerHTML } });
  if (shown.frame.acts) drafting({});
}

export function consider(order, wanted) {
  earlier = [];
  return drafting({ order }, wanted);
}

/** Draft the safest move to a place. Returns whether there is one. */
export async function moveTo([x, y]) {
  earlier = [];
  return Boolean(await drafting({ x, y }, (found) => found.routes.length));
}

export const isHeadedFor = (place) => String(place) === String(draft.place);

/** Draft the next attack on a token, if there is another. */
export function attack(name) {
  const orders = $$("#actions [data-target]").filter((offer) => offer.dataset.target === name).map((offer) => offer.dataset.draft);
  const next = orders[orders.indexOf(draft.order) + 1];
  if (next) consider(next);
  return Boolean(next);
}

function addLeg(button) {
  if (draft.move) earlier.push(draft.order);
  drafting({ order: button.dataset.leg, move: true });
}

/** Keys can come faster than answers, so each waits for the last to be drawn. */
let typing = Promise.resolve();
export function inOrder(act) {
  const next = () => arriving.then(act);
  typing = typing.then(next, next);
}

export function legFor(key) {
  const button = $$("[data-leg]").find((leg) => leg.dataset.key === key);
  if (button) addLeg(button);
}

export function back() {
  if (earlier.length) drafting({ order: earlier.pop(), move: true });
  else cancel();
}

export async function confirm(prefix = "") {
  await arriving;
  if (!draft.order || !(draft.legal || prefix)) return false;
  const given = await change("order", { order: prefix + draft.order });
  if (given && draft.order) cancel();
  return given;
}

export async function confirmAndEnd() {
  const { turn } = shown.frame;
  if (!(await confirm()) || shown.frame.turn !== turn || !shown.frame.acts) return;
  if (shown.frame.warned) toast("The turn is not over, as ending it now would go badly.");
  else await endTurn();
}

/** An ending that would go badly is shown with its odds first. */
export async function endTurn() {
  if (!shown.frame.acts) return;
  await (shown.frame.warned ? consider("end") : change("order", { order: "end" }));
}

export async function suggest() {
  const { order, reason } = await ask("suggestion");
  if (await consider(order)) $("#reason").textContent = reason;
}

on("click", "[data-leg]", addLeg);
on("click", "[data-draft]", (button) => consider(button.dataset.draft));
