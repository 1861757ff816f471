// Choosing a battle, and who plays whom in it.
import { Refusal, encoded, post } from "./http.js";
import { $, on } from "./page.js";
import { controlIn } from "./seating.js";

const dialog = $("#set-up");
let opening;

async function setUp(chosen) {
  dialog.innerHTML = await post("/lobby/set-up", chosen);
  opening = chosen;
  dialog.showModal();
}

async function start(chosen) {
  location.assign((await post("/api/tables", chosen)).url);
}

async function openFiles(files) {
  const trouble = $("#file-trouble");
  const pictures = files.filter((file) => file.type.startsWith("image/"));
  const [battle, ...others] = files.filter((file) => !pictures.includes(file));
  trouble.hidden = true;
  try {
    if (!battle || others.length || pictures.length > 1) {
      throw new Refusal("Choose one scenario (.toml), with its map picture if it has one, or one save (.hardturn).");
    }
    const chosen = { name: battle.name, file: await encoded(battle) };
    if (pictures.length) chosen.picture = await encoded(pictures[0]);
    await (/\.hardturn$/i.test(battle.name) ? start(chosen) : setUp(chosen));
  } catch (refusal) {
    // It names a line of the file, so it stays on show while that is mended.
    trouble.textContent = refusal.message;
    trouble.hidden = false;
  }
}

on("click", "[data-scenario]", (button) => setUp({ scenario: button.dataset.scenario }));
on("click", "#open-file", () => $("#file").click());
on("change", "#file", (input) => {
  openFiles([...input.files]);
  input.value = "";
});
on("submit", "#set-up form", async (form, event) => {
  event.preventDefault();
  const button = $(".primary", form);
  const { mine, theirs } = form.elements;
  const control = controlIn(form);
  const players = new Set(Object.values(control).filter((seat) => seat.startsWith("player ")));
  button.disabled = true;
  try {
    await start({ ...opening, control, real_dice: [...(mine.checked ? ["gm"] : []), ...(theirs.checked ? players : [])] });
    dialog.close();
  } finally {
    button.disabled = false;
  }
});

for (const type of ["dragover", "dragleave", "drop"]) {
  addEventListener(type, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dropping", type === "dragover");
    if (type === "drop") openFiles([...event.dataTransfer.files]);
  });
}
