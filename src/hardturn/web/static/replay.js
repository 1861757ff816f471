// Scrubbing back through the battle. It changes nothing, and the other seats play on.
import { pause, refresh, shown } from "./link.js";
import { $ } from "./page.js";

const [bar, slider, playButton] = [$("#replay"), $("#replay input"), $('[data-act="roll-on"]')];
const STEP_MS = { eventful: 900, quiet: 120 };
let playing = null;

export function showReplay(frame) {
  bar.hidden = shown.step === null;
  slider.max = frame.steps;
  slider.value = shown.step ?? frame.steps;
  $("output", bar).textContent = `${frame.step} of ${frame.steps}`;
}

/** Show a step, or with null the battle as it stands. */
export function goTo(step) {
  setPlaying(null);
  return look(step);
}

function look(step) {
  const { steps } = shown.frame;
  shown.step = step === null || !steps ? null : Math.max(1, Math.min(steps, step));
  return refresh();
}

function setPlaying(run) {
  playing = run;
  playButton.ariaPressed = Boolean(run);
}

export async function togglePlaying() {
  const run = playing ? null : Symbol();
  setPlaying(run);
  if (run && shown.step === shown.frame.steps) await look(1);
  while (run && playing === run && shown.step !== null && shown.step < shown.frame.steps) {
    await look(shown.step + 1);
    await pause(shown.frame.news.length ? STEP_MS.eventful : STEP_MS.quiet);
  }
  if (playing === run) setPlaying(null);
}

slider.addEventListener("input", () => goTo(slider.valueAsNumber));
