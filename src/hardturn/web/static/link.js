// This seat's line to its table: the frame on show, the changes that it sends, and staying connected.
import { Refusal, get, post, token } from "./http.js";
import { $, toast } from "./page.js";

const id = $("#table").dataset.table;
const SILENCE_MS = 10_000;
const RETRY_MS = [400, 1000, 2000];
const LINK_ENDED = 4401;

/** The latest frame, and which step and how much of the log to ask for. A `step` of null is now. */
export const shown = { frame: null, step: null, wholeLog: false };

export const piece = (name, query) => get(`/table/${id}/${name}`, query);
export const ask = (name, query) => get(`/api/tables/${id}/${name}`, query);
export const tell = (name, body) => post(`/api/tables/${id}/${name}`, body);
export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

let show;
let loading = Promise.resolve();
let queued = null;

/** Fetch and show a frame. Calls made while one is loading share a single further fetch. */
export function refresh() {
  const load = async () => {
    queued = null;
    const before = shown.frame;
    shown.frame = await piece("frame", { since: before?.step, step: shown.step, whole_log: shown.wholeLog });
    show(shown.frame, before);
  };
  queued ??= loading = loading.then(load, load);
  return queued;
}

let changingFrom = null;

/** Send a change against the frame on show. Its id lets it be sent again if the answer is lost. */
export async function change(name, body = {}) {
  if (shown.step !== null) throw new Refusal("This is a replay. Go back to now to play on.");
  const { revision } = shown.frame;
  // One is on its way already, so another could only be stale.
  if (changingFrom === revision) return false;
  changingFrom = revision;
  const ticket = { id: crypto.getRandomValues(new Uint32Array(4)).join("-"), revision };
  try {
    const receipt = await persistently(() => tell(name, { ...body, ...ticket }));
    if (receipt.note) toast(receipt.note);
    await refresh();
    return true;
  } finally {
    if (changingFrom === revision) changingFrom = null;
  }
}

async function persistently(send) {
  for (const wait of RETRY_MS) {
    try {
      return await send();
    } catch (refusal) {
      if (refusal.kind !== "offline") throw refusal;
      await pause(wait);
    }
  }
  return send();
}

/** Call `showFrame(frame, frameBefore)` now and whenever the table changes. */
export function follow(showFrame) {
  show = showFrame;
  refresh();
  connect(0);
}

function connect(failures) {
  const socket = new WebSocket(`ws://${location.host}/api/tables/${id}/socket${token ? `?token=${token}` : ""}`);
  const listening = new AbortController();
  const { signal } = listening;
  let silence = setTimeout(lost, SILENCE_MS);
  let isNew = true;

  async function heard({ data }) {
    clearTimeout(silence);
    silence = setTimeout(lost, SILENCE_MS);
    const { edition } = JSON.parse(data);
    await loading.catch(() => {});
    const isBehind = isNew || !shown.frame || edition > shown.frame.edition;
    isNew = false;
    try {
      if (isBehind) await refresh();
    } catch (refusal) {
      if (refusal.kind === "offline") return lost();
      // The step on show may have been undone.
      if (shown.step === null) throw refusal;
      shown.step = null;
      await refresh();
    }
    failures = 0;
    if (!signal.aborted) showTrouble("");
  }

  async function lost(event) {
    if (signal.aborted) return;
    listening.abort();
    clearTimeout(silence);
    socket.close();
    showTrouble("Offline. Reconnecting…");
    const kind = event?.code === LINK_ENDED ? "unseated" : await ask("legs").catch((refusal) => refusal.kind);
    if (kind === "unseated") return showTrouble("This link no longer opens a seat. Ask the GM for a new one.");
    await pause(RETRY_MS[failures] ?? RETRY_MS.at(-1));
    connect(failures + 1);
  }

  socket.addEventListener("message", heard, { signal });
  socket.addEventListener("close", lost, { signal });
  addEventListener("offline", lost, { signal });
}

function showTrouble(message) {
  $("#table").classList.toggle("offline", Boolean(message));
  Object.assign($("#offline"), { textContent: message, hidden: !message });
}
