// Which part of the endless map is on screen. Its places are SVG units, with y growing downwards.
import { $ } from "./page.js";

const board = $("#board");
const INK = { least: 0.2, most: 3000 };
const GLIDE_MS = 380;
const HANDS_OFF_MS = 10_000;
const SMALLEST_LABEL = matchMedia("(max-width: 900px)").matches ? 0.76 : 0.88;
const watchers = [];

/** The middle of the view, and SVG units to a pixel. */
export const view = { x: 0, y: 0, ink: 1 };
export const isCalm = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
export const onMove = (watcher) => watchers.push(watcher);

let size = board.getBoundingClientRect();
let gliding;
let labelInk = 1;
let handledAt = -Infinity;

/** Whether someone has just moved the view themselves, and would not thank us for moving it again. */
export const isInHand = () => performance.now() - handledAt < HANDS_OFF_MS;

/** Labels are laid out for one scale. On a wider view they shrink a little, so that fewer collide. */
export function setLabelInk(ink) {
  labelInk = ink;
  look({});
}

function look(to) {
  Object.assign(view, to);
  const [width, height] = [size.width * view.ink, size.height * view.ink];
  board.setAttribute("viewBox", `${view.x - width / 2} ${view.y - height / 2} ${width} ${height}`);
  board.style.setProperty("--ink", Math.max(view.ink * SMALLEST_LABEL, Math.min(view.ink, labelInk)));
  watchers.forEach((watcher) => watcher());
}

new ResizeObserver(() => {
  size = board.getBoundingClientRect();
  look({});
}).observe($("#map"));

const within = (ink) => Math.min(INK.most, Math.max(INK.least, ink));

/** From the board's top left corner, in pixels. */
export const toScreen = ([x, y]) => [(x - view.x) / view.ink + size.width / 2, (y - view.y) / view.ink + size.height / 2];

export function under({ clientX, clientY }) {
  const [across, down] = [clientX - size.left - size.width / 2, clientY - size.top - size.height / 2];
  return [view.x + across * view.ink, view.y + down * view.ink];
}

function takeInHand() {
  cancelAnimationFrame(gliding);
  handledAt = performance.now();
}

export function pan(acrossPx, downPx) {
  takeInHand();
  look({ x: view.x - acrossPx * view.ink, y: view.y - downPx * view.ink });
}

export function zoom(factor, [x, y] = [view.x, view.y]) {
  takeInHand();
  const ink = within(view.ink / factor);
  look({ x: x + ((view.x - x) * ink) / view.ink, y: y + ((view.y - y) * ink) / view.ink, ink });
}

function glide(to) {
  cancelAnimationFrame(gliding);
  if (isCalm()) return look(to);
  const [from, start] = [{ ...view }, performance.now()];
  const tick = () => {
    const share = Math.min(1, (performance.now() - start) / GLIDE_MS);
    const eased = 1 - (1 - share) ** 3;
    look(Object.fromEntries(Object.keys(to).map((key) => [key, from[key] + (to[key] - from[key]) * eased])));
    if (share < 1) gliding = requestAnimationFrame(tick);
  };
  tick();
}

export const inkToFit = ([, , width, height]) => within(Math.max(width / size.width, height / size.height));

export function fit([x, y, width, height], atOnce = false) {
  const ink = inkToFit([x, y, width, height]);
  (atOnce ? look : glide)({ x: x + width / 2, y: y + height / 2, ink });
}

/** Move as little as will bring a box into view, zooming out from `wantedInk` only if it must. */
export function reveal([x, y, width, height], marginPx = 48, wantedInk = view.ink) {
  const room = (pixels) => Math.max(pixels - 2 * marginPx, pixels / 2);
  const ink = within(Math.max(wantedInk, width / room(size.width), height / room(size.height)));
  const nearest = (now, start, length, pixels) => {
    const half = (room(pixels) * ink) / 2;
    return Math.min(start + half, Math.max(start + length - half, now));
  };
  glide({ x: nearest(view.x, x, width, size.width), y: nearest(view.y, y, height, size.height), ink });
}
