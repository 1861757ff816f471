// What a mouse or fingers do on the board: tap, pan, pinch, drag a token and measure.
import { dropped, measured, pin, placeUnder, poseOf, put, toSvg } from "./board.js";
import * as camera from "./camera.js";
import { change, shown } from "./link.js";
import { $ } from "./page.js";

const [board, map] = [$("#board"), $("#map")];
const SLOP_PX = 7;
const pointers = new Map();
let press = null;

export function toggleRuler(isOn = !map.classList.contains("measuring")) {
  map.classList.toggle("measuring", isOn);
  $('[data-act="ruler"]').setAttribute("aria-pressed", isOn);
  $("#ruler").removeAttribute("d");
  $("#measure").textContent = "";
}

/** `tap(place, name)` is called for a click or tap, with the name of any token under it. */
export function watchBoard(tap) {
  board.addEventListener("pointerdown", down);
  board.addEventListener("pointermove", move);
  board.addEventListener("pointerup", (event) => up(event, tap));
  board.addEventListener("pointercancel", (event) => up(event, null));
  board.addEventListener("pointerleave", () => $("#hover")?.removeAttribute("width"));
  map.addEventListener("wheel", wheel, { passive: false });
}

function wheel(event) {
  event.preventDefault();
  // A pinch on a trackpad arrives as small turns of the wheel with Ctrl held.
  const pixels = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 5 : 1);
  camera.zoom(Math.exp(-Math.max(-200, Math.min(200, pixels)) / 500), camera.under(event));
}

function down(event) {
  if (!shown.frame || event.button > 1) return;
  const token = event.button ? null : event.target.closest(".token");
  board.setPointerCapture(event.pointerId);
  pointers.set(event.pointerId, event);
  putBack();
  const mayDrag = document.body.classList.contains("gm") && shown.step === null;
  press = pointers.size > 1 ? { moved: true } : { start: event, place: placeUnder(event), token, drags: token && mayDrag };
}

function move(event) {
  const last = pointers.get(event.pointerId);
  if (!last) return shown.frame && hover(event);
  const other = [...pointers.values()].find((each) => each !== last);
  press.moved ||= apart(event, press.start) > SLOP_PX;
  if (!press.moved) return;
  pointers.set(event.pointerId, event);
  map.classList.add("dragging");
  const [across, downwards] = [event.clientX - last.clientX, event.clientY - last.clientY];
  if (other) {
    camera.pan(across / 2, downwards / 2);
    const between = { clientX: (event.clientX + other.clientX) / 2, clientY: (event.clientY + other.clientY) / 2 };
    camera.zoom((apart(event, other) || 1) / (apart(last, other) || 1), camera.under(between));
  } else if (press.start && map.classList.contains("measuring")) measure(press.place, placeUnder(event));
  else if (press.drags) drag(event);
  else camera.pan(across, downwards);
}

async function up(event, tap) {
  if (!pointers.delete(event.pointerId) || pointers.size) return;
  map.classList.remove("dragging");
  const { moved, place, token, to } = press;
  if (tap && !moved && !event.button && !map.classList.contains("measuring")) tap(place, token?.dataset.name);
  if (!to) return;
  const name = (dropped.name = token.dataset.name);
  try {
    if (tap && String(to) !== String(poseOf(name))) await change("order", { order: `set "${name}".at [${to[0]}, ${to[1]}]` });
  } finally {
    dropped.name = "";
    if (poseOf(name)) put(token, poseOf(name));
  }
}

const apart = (one, other) => Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);

function drag(event) {
  const [pose, now] = [poseOf(press.token.dataset.name), placeUnder(event)];
  if (!pose) return;
  const moved = (axis) => Number((pose[axis] + now[axis] - press.place[axis]).toFixed(2));
  press.to = [moved(0), moved(1), pose[2]];
  put(press.token, press.to);
}

/** A second finger turns a drag into a pinch. */
function putBack() {
  const pose = press?.to && pointers.size > 1 && poseOf(press.token.dataset.name);
  if (pose) put(press.token, pose);
}

function hover(event) {
  const { grid, pixels } = shown.frame.map;
  const [x, y] = toSvg(placeUnder(event));
  const square = { x: x - pixels / 2, y: y - pixels / 2, height: pixels, width: grid && shown.frame.acts ? pixels : 0 };
  for (const [name, value] of Object.entries(square)) $("#hover").setAttribute(name, value);
}

function measure(from, to) {
  const [across, along] = [Math.abs(to[0] - from[0]), Math.abs(to[1] - from[1])];
  const squares = shown.frame.map.grid ? ` · ${across} × ${along} squares` : "";
  $("#ruler").setAttribute("d", `M${toSvg(from)}L${toSvg(to)}`);
  $("#measure").textContent = `${measured(Math.hypot(across, along))} straight${squares}`;
  pin($("#measure"), to, [0, -28]);
}
