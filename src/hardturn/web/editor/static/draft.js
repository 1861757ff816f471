// The scenario being written, with its history. Changes go to the server one at a time, in order.
import { post } from "/static/http.js";
import { $, $$ } from "/static/page.js";
import * as storage from "./storage.js";

const STEPS_KEPT = 100;
const otherTabs = new BroadcastChannel("hardturn.editor");
const pictures = new Map();
const watchers = [];

/** A version is `{text, picture, file}`: the TOML, its picture's key, and where it was last saved. */
let history = { past: [], now: null, future: [] };
let queue = Promise.resolve();
let waiting = 0;
let typingIn = null;
let latest = null;

/** The server's last answer about the text. */
export const shown = { chosen: [] };
export const now = () => history.now;
export const can = (direction) => history[direction].length > 0;
export const onShow = (watcher) => watchers.push(watcher);
export const settled = () => queue;
export const picture = () => pictures.get(history.now?.picture);
export const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);

function inTurn(job) {
  $("#editor").setAttribute("aria-busy", ++waiting > 0);
  const done = queue.then(job).finally(() => $("#editor").setAttribute("aria-busy", --waiting > 0));
  queue = done.catch(() => {});
  return done;
}

async function revised(version, { changes = [], chosen = shown.chosen } = {}) {
  if (version.picture && !pictures.has(version.picture)) {
    const kept = await storage.read(version.picture);
    if (kept) pictures.set(version.picture, { ...kept, href: URL.createObjectURL(kept.blob) });
  }
  const { href, width, height } = pictures.get(version.picture) ?? {};
  const stays = same(chosen, shown.chosen) && $("#first") && !version.isNew;
  return post("/editor/revise", {
    text: version.text,
    changes,
    chosen,
    first: stays ? $$(".first [data-key]").map((field) => field.dataset.key) : null,
    picture: href ? { href, width, height } : null,
    stocked: shown.stocked ?? "",
  });
}

function show(answer) {
  Object.assign(shown, { unreadable: "", library: null, playable: false }, answer, { board: answer.board ?? shown.board });
  if (answer.library) shown.stocked = answer.system;
  watchers.forEach((watcher) => watcher());
}

async function keep() {
  await storage.write("history", history);
  otherTabs.postMessage("changed");
}

/** A run of typing in one box is one step, and is applied to the text as it was before the run. */
async function advance(make, { box = null, ...asked } = {}) {
  const continues = box !== null && box === typingIn;
  const { isNew, ...version } = make(continues ? history.past.at(-1) : history.now);
  const answer = await revised({ ...version, isNew }, asked);
  const next = { ...version, text: answer.text };
  if (continues || !same(next, history.now)) {
    const past = continues || !history.now ? history.past : [...history.past, history.now].slice(-STEPS_KEPT);
    history = { past, now: next, future: [] };
    typingIn = box;
    await keep();
  }
  show(answer);
}

/** Only the last of the keystrokes that wait their turn needs to be sent. */
function typed(box, make, asked) {
  const mine = (latest = { box });
  return inTurn(() => (latest === mine || latest.box !== box) && advance(make, { box, ...asked }));
}

/** `changes` may be a function, for those that depend on what the earlier ones did. */
export const change = (changes, chosen) =>
  inTurn(() => advance((version) => version, { changes: changes.call ? changes() : changes, chosen }));
export const type = (path, text) =>
  typed(JSON.stringify(path), (version) => version, { changes: [{ type: "type", path, typed: text }] });
export const rewrite = (text) => typed("text", (version) => ({ ...version, text }));
export const endTyping = () => inTurn(() => (typingIn = null));
export const choose = (chosen) => inTurn(async () => history.now && show(await revised(history.now, { chosen })));

export function restock() {
  shown.stocked = "";
  return choose(shown.chosen);
}

/** Take text from the server, with any picture. It is a new scenario unless `chosen` says what to show of this one. */
export function adopt({ text, picture: found, saved }, chosen) {
  return inTurn(async () => {
    const version = chosen ? { ...history.now, text } : { text, isNew: true, file: saved ? { name: saved, text } : null };
    if (found) {
      const bytes = Uint8Array.from(atob(found.data), (letter) => letter.charCodeAt(0));
      version.picture = `picture ${Date.now()}`;
      await storage.write(version.picture, { blob: new Blob([bytes], { type: found.media_type }), width: found.width, height: found.height });
    }
    await advance(() => version, { chosen: chosen ?? [] });
  });
}

export function markSaved(file) {
  history.now = { ...history.now, file };
  return keep();
}

/** "past" undoes, and "future" redoes. */
export function travel(to) {
  return inTurn(async () => {
    if (!can(to)) return;
    const from = to === "past" ? "future" : "past";
    const answer = await revised(history[to].at(-1));
    history = { [to]: history[to].slice(0, -1), now: history[to].at(-1), [from]: [...history[from], history.now] };
    typingIn = null;
    await keep();
    show(answer);
  });
}

export function resume() {
  return inTurn(async () => {
    history = (await storage.read("history")) ?? history;
    typingIn = null;
    if (history.now) show(await revised(history.now));
  });
}

export const dropUnusedPictures = () =>
  inTurn(() => storage.keepOnly(["history", ...[...history.past, history.now, ...history.future].map((version) => version?.picture)]));

// Every tab shows the one draft, so that none can save an old one over it.
otherTabs.onmessage = resume;
