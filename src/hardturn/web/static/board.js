// The board: drawing each frame, flying tokens along their paths, and pinning things to places.
import * as camera from "./camera.js";
import { shown } from "./link.js";
import { $, $$ } from "./page.js";
import { patch } from "./patch.js";

const board = $("#board");
const LAYERS = '<g id="reach"/><g id="ghost"/><g id="course"/><rect id="hover"/><path id="ruler"/>';
const FLIGHT_MS = { least: 350, most: 900, aSquare: 90 };
const flights = new Map();
const pins = new Map();
let selected = "";

export const tokenNamed = (name) => $$(".token", board).find((token) => token.dataset.name === name);
export const poseOf = (name, frame = shown.frame) => frame.poses.find(([each]) => each === name)?.slice(1);
export const toSvg = ([x, y]) => [x * shown.frame.map.pixels, -y * shown.frame.map.pixels];

/** The place on the map under a pointer: a square, or off the grid the nearest tenth. */
export function placeUnder(event) {
  const { grid, pixels } = shown.frame.map;
  const [x, y] = camera.under(event);
  const snap = (value) => (grid ? Math.round(value) : Math.round(value * 10) / 10) + 0;
  return [snap(x / pixels), snap(-y / pixels)];
}

export function draw(frame, before) {
  if (frame.board !== before?.board) patch(board, frame.board);
  if (!before) {
    $("#overlay").innerHTML = LAYERS;
    camera.fit(frame.bounds, true);
  }
  if (frame.map.ink !== before?.map.ink) camera.setLabelInk(frame.map.ink);
  select(selected);
  for (const [name, ...pose] of frame.poses) {
    const from = before && poseOf(name, before);
    if (from && String(from) !== String(pose)) fly(name, pathOf(name, from, pose, frame.moves));
  }
  for (const flight of flights.values()) flight();
}

export function select(name) {
  selected = name;
  for (const token of $$(".token", board)) token.classList.toggle("selected", token.dataset.name === name);
}

export function put(token, [x, y, heading]) {
  token.setAttribute("transform", `translate(${toSvg([x, y])})`);
  $(".hull", token).setAttribute("transform", `rotate(${heading})`);
}

/** Bring places into view. */
export function reveal(places, marginPx) {
  if (!places.length) return;
  const [xs, ys] = [0, 1].map((axis) => places.map((place) => toSvg(place)[axis]));
  const [x, y] = [Math.min(...xs), Math.min(...ys)];
  camera.reveal([x, y, Math.max(...xs) - x, Math.max(...ys) - y], marginPx);
}

function pathOf(name, from, to, moves) {
  const flown = moves.filter((move) => move.unit === name).flatMap((move) => move.path);
  // A move that paused for a roll is sent whole, and its first part has been shown already.
  const start = flown.findIndex((pose) => String(pose) === String(from));
  return [from, ...flown.slice(start + 1), to];
}

const turn = (from, to) => ((((to - from) % 360) + 540) % 360) - 180;

function fly(name, path) {
  if (camera.isCalm() || name === dropped.name) return;
  const legs = path.slice(1).map((to, i) => {
    const from = path[i];
    return { from, to, length: Math.hypot(to[0] - from[0], to[1] - from[1]) + Math.abs(turn(from[2], to[2])) / 90 };
  });
  const length = legs.reduce((sum, leg) => sum + leg.length, 0);
  const duration = Math.min(FLIGHT_MS.most, FLIGHT_MS.least + length * FLIGHT_MS.aSquare);
  const start = performance.now();
  flights.set(name, () => {
    const share = Math.min(1, (performance.now() - start) / duration);
    const token = tokenNamed(name);
    if (token) put(token, share < 1 ? along(legs, (length * (1 - Math.cos(share * Math.PI))) / 2) : path.at(-1));
    if (!token || share === 1) flights.delete(name);
  });
  if (flights.size === 1) requestAnimationFrame(animate);
}

function along(legs, distance) {
  for (const { from, to, length } of legs) {
    if (distance < length) {
      const share = distance / length;
      return [from[0] + (to[0] - from[0]) * share, from[1] + (to[1] - from[1]) * share, from[2] + turn(from[2], to[2]) * share];
    }
    distance -= length;
  }
  return legs.at(-1).to;
}

function animate() {
  for (const flight of flights.values()) flight();
  if (flights.size) requestAnimationFrame(animate);
}

/** The token that the GM has just let go of, which is where it should be already. */
export const dropped = { name: "" };

/** Keep an element over a place on the map, moved by some pixels. */
export function pin(element, place, offsetPx = [0, 0]) {
  element.classList.add("pin");
  pins.set(element, { place, offsetPx });
  placePins();
}

function placePins() {
  for (const [element, { place, offsetPx }] of pins) {
    const [x, y] = camera.toScreen(toSvg(place));
    if (element.isConnected) element.style.translate = `${x + offsetPx[0]}px ${y + offsetPx[1]}px`;
    else pins.delete(element);
  }
}

export function measured(steps) {
  const { scale, unit } = shown.frame.map;
  return `${(steps * scale).toLocaleString("en", { maximumFractionDigits: steps * scale < 20 ? 1 : 0 })} ${unit}`;
}

function showScale() {
  const stepPx = shown.frame.map.pixels / camera.view.ink;
  const most = Math.max(80 / stepPx, 1);
  const power = 10 ** Math.floor(Math.log10(most));
  const steps = [5, 2, 1].map((step) => step * power).find((each) => each <= most);
  $("#scale i").style.width = `${steps * stepPx}px`;
  $("#scale span").textContent = measured(steps);
}

camera.onMove(() => {
  if (!shown.frame) return;
  placePins();
  showScale();
});
