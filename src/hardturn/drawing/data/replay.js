const MOVE_MS = 700;
const READING_MS = 260; // for each line of the log
const LARGEST_LABELS = 1.7; // on a small screen, beyond which they would bury the board

const $ = (id) => document.getElementById(id);
const packed = Uint8Array.from(atob($("film").textContent), (letter) => letter.charCodeAt(0));
const unpacked = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"));
const { pieces, layers, frames } = await new Response(unpacked).json();
const last = frames.length - 1;
const calm = matchMedia("(prefers-reduced-motion: reduce)");
const drawn = new Map();
let now = 0, view = frames[0].view, timer = null, animation = null;

function draw(frame) {
  for (const name of ["defs", "ground", "features", "trails", "links", "tokens", "instruments"]) {
    const number = frame.layers[name];
    // Tokens are always redrawn, as an animation may have left one part of the way.
    if (name !== "tokens" && drawn.get(name) === number) continue;
    drawn.set(name, number);
    $(name).innerHTML = (layers[number] ?? []).map((piece) => pieces[piece]).join("");
  }
  $("ground").querySelector("image")?.setAttribute("href", document.querySelector("main").dataset.picture);
  $("corners").setAttribute("viewBox", frame.view.join(" "));
}

function look(at) {
  view = at;
  const { width, height } = $("board").getBoundingClientRect();
  const ink = Math.max(at[2] / width, at[3] / height);
  $("board").setAttribute("viewBox", at.join(" "));
  $("board").style.setProperty("--ink", Math.min(ink, frames[now].ink * LARGEST_LABELS));
}

const mix = (from, to, share) => from + (to - from) * share;

function poseAlong(path, share) {
  const legs = path.slice(1).map(([x, y], leg) => Math.hypot(x - path[leg][0], y - path[leg][1]) || 12);
  let left = share * legs.reduce((sum, length) => sum + length, 0), leg = 0;
  while (leg < legs.length - 1 && left > legs[leg]) left -= legs[leg++];
  const [from, to, part] = [path[leg], path[leg + 1], left / legs[leg]];
  const turn = ((to[2] - from[2] + 540) % 360) - 180;
  return [mix(from[0], to[0], part), mix(from[1], to[1], part), from[2] + turn * Math.min(1, part * 3)];
}

function animate(frame) {
  const [began, from] = [performance.now(), view];
  const moves = Object.entries(frame.moves).filter(([id, path]) => $(id) && path.length > 1);
  const tick = () => {
    const time = ((performance.now() - began) * $("pace").value) / MOVE_MS;
    if (time >= 1) return draw(frame), look(frame.view);
    const share = time * time * (3 - 2 * time);
    look(from.map((measure, index) => mix(measure, frame.view[index], share)));
    for (const [id, path] of moves) {
      const [x, y, heading] = poseAlong(path, share);
      $(id).setAttribute("transform", `translate(${x} ${y})`);
      $(id).querySelector(".hull").setAttribute("transform", `rotate(${heading})`);
    }
    animation = requestAnimationFrame(tick);
  };
  tick();
}

function show(wanted) {
  const next = Math.max(0, Math.min(last, wanted));
  const [frame, onward] = [frames[next], next === now + 1];
  cancelAnimationFrame(animation);
  $("log").children[now].classList.remove("now");
  $("log").children[next].classList.add("now");
  $("log").scrollTop = $("log").scrollHeight;
  $("scrub").value = now = next;
  $("where").value = frame.round ? `Round ${frame.round} of ${frames[last].round}` : "The start";
  draw(frame);
  if (onward && !calm.matches) animate(frame);
  else look(frame.view);
}

function pause() {
  clearTimeout(timer);
  timer = null;
  $("play").textContent = "Play";
}

function play() {
  show(now === last ? 0 : now + 1);
  if (now === last) return pause();
  $("play").textContent = "Pause";
  timer = setTimeout(play, (MOVE_MS + READING_MS * Math.min(frames[now].log.length, 8)) / $("pace").value);
}

function jump(to) {
  pause();
  show(to);
}

frames.forEach((frame, index) => {
  const turn = $("log").appendChild(document.createElement("section"));
  turn.onclick = () => getSelection().isCollapsed && jump(index);
  for (const [className, textContent] of frame.log) {
    turn.append(Object.assign(document.createElement("p"), { className, textContent }));
  }
});
$("log").querySelector("noscript").remove();
$("scrub").max = last;
$("scrub").oninput = () => jump($("scrub").valueAsNumber);
$("play").onclick = () => (timer ? pause() : play());
$("back").onclick = () => jump(now - 1);
$("on").onclick = () => jump(now + 1);
addEventListener("resize", () => look(view));
addEventListener("keydown", (event) => {
  const button = { " ": "play", ArrowLeft: "back", ArrowRight: "on" }[event.key];
  const taken = event.target.matches(event.key === " " ? "button, select" : "input, select");
  if (!button || taken || event.altKey || event.metaKey) return;
  event.preventDefault();
  $(button).click();
});
show(0);
