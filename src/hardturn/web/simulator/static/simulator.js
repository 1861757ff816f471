// Following a run, and showing what it found. The run is in the address, so Back and Reload keep it.
import { get, post } from "/static/http.js";
import { $, $$, on } from "/static/page.js";
import { complain, question } from "./form.js";

let run;

function showProgress({ done, total, doing }) {
  const count = `${done.toLocaleString()} of ${total.toLocaleString()} battles`;
  $("#doing").textContent = done || doing ? `${doing || "Playing"}: ${count}` : "Starting…";
  if (done) Object.assign($("progress"), { max: total, value: done });
  else $("progress").removeAttribute("value");
}

function setRunning(running) {
  $("#running").hidden = !running;
  $("#findings").inert = running;
  $("#findings").classList.toggle("stale", running);
}

async function follow(url) {
  run = url;
  history.replaceState(null, "", `#${url.split("/").pop()}`);
  $("#files").hidden = true;
  showProgress({ done: 0, total: 0 });
  setRunning(true);
  let news;
  do {
    news = await get(url).catch((refusal) => refusal);
    if (run !== url) return;
    if (news.progress) showProgress(news.progress);
  } while (news.progress);
  setRunning(false);
  complain(news.message ?? "");
  $("#findings").innerHTML = news.findings ?? "";
  $("#files").hidden = !news.findings;
  for (const link of $$("#files a")) link.href = `${url}/report.${link.dataset.suffix}`;
}

on("submit", "#question", async (_, event) => {
  event.preventDefault();
  complain("");
  follow((await post("/simulate/runs", question())).url);
  if (matchMedia("(max-width: 860px)").matches) $("#answer").scrollIntoView();
});
on("click", "#stop", () => post(`${run}/stop`));
on("click", "[data-seed]", async (button) => {
  const { seed, variant } = button.dataset;
  button.disabled = true;
  const opening = post(`${run}/tables`, { seed, variant: Number(variant) });
  location.href = (await opening.finally(() => (button.disabled = false))).url;
});

if (/^#[0-9a-f]+$/.test(location.hash)) follow(`/simulate/runs/${location.hash.slice(1)}`);
