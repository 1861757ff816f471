// The editor's map: picking, moving and turning what is on it, plotting points, and lining up a picture.
import * as camera from "/static/camera.js";
import { $, $$, on } from "/static/page.js";
import { patch } from "/static/patch.js";
import { change, choose, onShow, picture, same, shown } from "./draft.js";

const [board, grips] = [$("#board"), $("#grips")];
const SLOP_PX = 4;
const TIPS = {
  plot: "Click the map to add points. Press Esc when you are done.",
  align: "Drag a box on the picture, from one corner of its grid to another.",
  slide: "Drag the picture into place. Press Esc when you are done.",
};
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
let tool = null;
let press = null;

const toSvg = ([x, y]) => [x * shown.board.unit, -y * shown.board.unit];
const fromSvg = ([x, y]) => [x / shown.board.unit, -y / shown.board.unit];
export const placeUnder = (event) => fromSvg(camera.under(event));
export const middle = () => fromSvg([camera.view.x, camera.view.y]);
export const headingTo = ([x, y], [toX, toY]) => (Math.atan2(toX - x, toY - y) * 180) / Math.PI;
const block = () => shown.chosen.slice(0, 2);
const tokensOf = (path) => shown.board.tokens.filter((token) => same(token.path, path));
export const tokenUnder = (target) => shown.board?.tokens.find(({ id }) => id === target.closest(".token")?.id);

function drawn(tag, attributes, parent = grips) {
  const element = document.createElementNS(board.namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return parent.appendChild(element);
}

function draw() {
  if (!shown.board) return;
  patch($("#layers"), shown.board.layers);
  grips.replaceChildren();
  $("#overlay").replaceChildren();
  for (const { path, area, line } of shown.board.terrain) {
    const outline = drawn("g", { class: same(path, block()) ? "plot chosen" : "plot", "data-path": JSON.stringify(path) }, $("#overlay"));
    if (area) drawn("path", { d: area }, outline);
    if (line) drawn("path", { d: line, class: "along" }, outline);
  }
  for (const [path, point] of shown.board.handles) {
    const [cx, cy] = toSvg(point);
    drawn("circle", { class: "grip", cx, cy, "data-path": JSON.stringify(path) });
  }
  for (const { id } of tokensOf(block())) document.getElementById(id).classList.add("selected");
  drawTiller();
  if (tool && !same(tool.on, shown.chosen)) takeUp(null);
}

/** The handle ahead of the chosen vessel that turns it. */
function drawTiller() {
  $("#tiller")?.remove();
  const [token] = shown.board ? tokensOf(block()) : [];
  if (!token?.turn) return;
  const reach = Math.max((token.length * shown.board.unit) / 2, 18 * camera.view.ink) + 26 * camera.view.ink;
  const tiller = drawn("g", { id: "tiller", transform: `translate(${toSvg(token.at)}) rotate(${token.heading})` });
  drawn("path", { d: `M0 ${22 * camera.view.ink - reach}V${-reach}` }, tiller);
  drawn("title", {}, drawn("circle", { class: "grip", cy: -reach }, tiller)).textContent = "Drag to turn";
}

export function fit() {
  if (!shown.board) return;
  const { underlay, tokens, unit, spacing } = shown.board;
  const boxes = tokens.length || !underlay ? [shown.board.bounds] : [];
  if (underlay) boxes.push([...toSvg(underlay.top_left), underlay.width * unit, underlay.height * unit]);
  const room = Math.max(20, 6 * spacing) * unit;
  if (!tokens.length && !underlay) boxes.push([-room / 2, -room / 2, room, room]);
  const [left, top] = [0, 1].map((axis) => Math.min(...boxes.map((box) => box[axis])));
  const [right, bottom] = [0, 1].map((axis) => Math.max(...boxes.map((box) => box[axis] + box[axis + 2])));
  camera.fit([left, top, right - left, bottom - top], true);
}

export function keepInView() {
  const [view, models] = [board.getBoundingClientRect(), $$(".token.selected .halo").map((model) => model.getBoundingClientRect())];
  if (models.some(({ left, right, top, bottom }) => left < view.left || right > view.right || top < view.top || bottom > view.bottom)) fit();
}

function takeUp(button) {
  const name = button?.dataset.tool;
  tool = button && !isHeld(button) ? { name, aim: button.dataset.aim, on: shown.chosen } : null;
  showTool();
}

const isHeld = (button) => button.dataset.tool === tool?.name && button.dataset.aim === tool?.aim;

export function showTool() {
  for (const button of $$("[data-tool]")) button.setAttribute("aria-pressed", isHeld(button));
  $("#map").dataset.using = tool?.name ?? "";
  $("#tip").hidden = !tool;
  $("#tip").textContent = TIPS[tool?.name] ?? "";
}

// A gesture has `drag(place, event)`, `drop(place)` and `tap(place)`, each optional.

function moving(path, from, elements, chosen, snap = Math.round) {
  const step = (to) => to.map((n, axis) => snap(n - from[axis]));
  const shift = (by) => elements.forEach((element) => (element.style.translate = by ? toSvg(by).map((n) => `${n}px`).join(" ") : ""));
  return {
    drag: (to) => shift(step(to)),
    drop: (to) => change([{ type: "move", path, by: step(to) }], chosen).finally(() => shift(null)),
    tap: () => choose(chosen),
  };
}

function turning(token) {
  return {
    drag(to) {
      const turned = `rotate(${headingTo(token.at, to)})`;
      $("#tiller").setAttribute("transform", `translate(${toSvg(token.at)}) ${turned}`);
      $(`#${token.id} .hull`).setAttribute("transform", turned);
    },
    drop: (to) => change([{ type: "turn", path: token.path, heading: headingTo(token.at, to) }]),
  };
}

/** Scale the picture so that the box is as wide as the GM said, and put its corner on one of ours. */
function aligning(from) {
  const mark = (box) => Object.entries(box).forEach(([name, value]) => $("#marquee").setAttribute(name, value));
  return {
    drag(to) {
      const [[x, y], [toX, toY]] = [toSvg(from), toSvg(to)];
      mark({ x: Math.min(x, toX), y: Math.min(y, toY), width: Math.abs(x - toX), height: Math.abs(y - toY) });
    },
    async drop(to) {
      mark({ width: 0, height: 0 });
      const { underlay } = shown.board;
      const scale = Math.abs(to[0] - from[0]) / (Number($("#span").value) || 1);
      if (!scale || !underlay) return;
      const corner = underlay.top_left.map((n, axis) => Math.floor(from[axis]) + 0.5 - (from[axis] - n) / scale);
      const typed = (key, ...figures) => ({ type: "type", path: ["map", key], typed: figures.map((n) => +n.toFixed(3)).join(", ") });
      takeUp(null);
      await change([typed("pixels_per_square", (picture().width / underlay.width) * scale), typed("top_left", ...corner)]);
      fit();
    },
  };
}

function sliding(from) {
  const slid = (to) => shown.board.underlay.top_left.map((n, axis) => +(n + to[axis] - from[axis]).toFixed(3));
  return {
    drag: (to) => toSvg(slid(to)).forEach((n, axis) => $("#ground image").setAttribute("xy"[axis], n)),
    drop: (to) => change([{ type: "type", path: ["map", "top_left"], typed: slid(to).join(", ") }]),
  };
}

function panning(start, tap) {
  let last = start;
  return {
    drag(_, event) {
      camera.pan(event.clientX - last.clientX, event.clientY - last.clientY);
      last = event;
    },
    tap,
  };
}

function gesture(event) {
  const [from, token, part] = [placeUnder(event), tokenUnder(event.target), event.target.closest("[data-path]")];
  if (event.button) return panning(event);
  if (tool?.name === "align") return aligning(from);
  if (tool?.name === "slide" && shown.board.underlay) return sliding(from);
  if (tool) return panning(event, (at) => change([{ type: "plot", path: JSON.parse(tool.aim), at }]));
  if (event.target.closest("#tiller")) return turning(tokensOf(block())[0]);
  if (token) {
    const models = tokensOf(token.path).map(({ id }) => document.getElementById(id));
    return moving(token.path, from, same(token.path, block()) ? [...models, ...$$("#tiller")] : models, token.path);
  }
  const path = part && JSON.parse(part.dataset.path);
  if (part?.matches(".grip")) return moving(path, from, [part], shown.chosen);
  // A lake may fill the screen, so terrain moves only once it is chosen.
  if (part?.matches(".chosen")) return moving(path, from, [part, grips], path);
  return panning(event, () => choose(path ?? []));
}

board.addEventListener("pointerdown", (event) => {
  if (!shown.board || press) return;
  press = { start: event, ...gesture(event) };
  board.setPointerCapture(event.pointerId);
});
board.addEventListener("pointermove", (event) => {
  if (press?.start.pointerId !== event.pointerId) return;
  press.hasMoved ||= Math.hypot(event.clientX - press.start.clientX, event.clientY - press.start.clientY) > SLOP_PX;
  if (press.hasMoved) press.drag(placeUnder(event), event);
});
board.addEventListener("pointerup", (event) => {
  if (press?.start.pointerId !== event.pointerId) return;
  const finish = press.hasMoved ? press.drop : press.tap;
  press = null;
  finish?.(placeUnder(event));
});
board.addEventListener("pointercancel", () => {
  press = null;
  draw();
});
board.addEventListener("wheel", (event) => {
  event.preventDefault();
  camera.zoom(Math.exp(-event.deltaY / 500), camera.under(event));
}, { passive: false });

board.addEventListener("keydown", (event) => {
  const path = block();
  if (path.length < 2 || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key in ARROWS) change([{ type: "move", path, by: ARROWS[event.key].map((n) => n * (event.shiftKey ? 5 : 1)) }]);
  else if (event.key === "Delete" || event.key === "Backspace") change([{ type: "remove", path }], []);
  else if (event.key.toLowerCase() === "r") {
    const turned = ({ heading, turn }) => ({ type: "turn", path, heading: heading + (event.shiftKey ? -turn : turn) });
    change(() => tokensOf(path).filter((token) => token.turn).slice(0, 1).map(turned));
  } else return;
  event.preventDefault();
});
addEventListener("keydown", (event) => event.key === "Escape" && takeUp(null));
on("click", "[data-tool]", takeUp);
camera.setLabelInk(Infinity);
camera.onMove(drawTiller);
onShow(draw);
