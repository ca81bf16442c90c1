// The line to type in, and the suggestions above it. The server reads the line.

import { byId, option } from "./elements.js";
import { get, post } from "./requests.js";

const [line, file, popup, list] = ["line", "file", "popup", "suggestions"].map(byId);
/** The line travels in an address, whose length is limited. */
const LONGEST_ASKED = 500;
const NOTHING = { suggestions: [], hint: "" };

let offered = NOTHING;
let selected = -1;
let asked = 0;
/** The line that the name of a file is to be added to. */
let beforeFile = "";

function show(offer, problem = "") {
  offered = offer;
  list.replaceChildren(...offer.suggestions.map((each) => Object.assign(option(each, () => pick(each)), { role: "option", tabIndex: -1 })));
  list.scrollTop = 0;
  byId("hint").textContent = offer.hint === problem ? "" : offer.hint;
  byId("problem").textContent = problem;
  popup.hidden = !(offer.suggestions.length || offer.hint || problem);
  popup.ariaBusy = null;
  line.ariaExpanded = offer.suggestions.length > 0;
  select(offer.completes_name && offer.suggestions.length ? 0 : -1);
}

function select(index) {
  selected = index;
  [...list.children].forEach((each, at) => (each.ariaSelected = at === index));
  list.children[index]?.scrollIntoView({ block: "nearest" });
}

function close() {
  asked += 1;
  show(NOTHING);
}

async function suggest(problem) {
  const turn = (asked += 1);
  selected = -1; // It was for an earlier line.
  popup.ariaBusy = true;
  const isCommand = line.value.trimStart().startsWith("/") && line.value.length <= LONGEST_ASKED;
  const offer = isCommand ? await get("/suggestions", { line: line.value }).catch(() => NOTHING) : NOTHING;
  if (turn === asked) show(offer, problem);
}

function write(text, problem) {
  line.value = text;
  line.focus();
  line.scrollLeft = line.scrollWidth;
  return suggest(problem);
}

function pick(suggestion) {
  if (!suggestion.needs_file) return write(suggestion.line);
  beforeFile = suggestion.line;
  file.value = "";
  file.click();
}

function onKey(event) {
  const count = offered.suggestions.length;
  if (event.isComposing) return;
  if (event.key === "Escape") close();
  else if (count && event.key === "ArrowDown") select((selected + 1) % count);
  else if (count && event.key === "ArrowUp") select((Math.max(selected, 0) + count - 1) % count);
  else if (count && event.key === "Tab" && !event.shiftKey) pick(offered.suggestions[Math.max(selected, 0)]);
  else if (selected >= 0 && event.key === "Enter") pick(offered.suggestions[selected]);
  else return;
  event.preventDefault();
}

/** `acting` is given each request that sends a line. A line that is refused comes back, to be put right. */
export function startComposer(acting) {
  byId("composer").addEventListener("submit", async (event) => {
    event.preventDefault();
    const text = line.value;
    if (!text.trim()) return;
    line.value = "";
    close();
    try {
      await acting(post("/send", { line: text, file: text.includes(fileName()) ? file.files[0] : null }));
    } catch (problem) {
      await write(line.value || text, problem.message);
    }
  });
}

const fileName = () => `"${file.files[0]?.name.replaceAll(/["“”]/g, "")}"`;

line.addEventListener("input", () => suggest());
line.addEventListener("click", () => popup.hidden && suggest());
line.addEventListener("keydown", onKey);
file.addEventListener("change", () => file.files.length && write(`${beforeFile}${fileName()} `));
byId("commands").addEventListener("click", () => {
  if (popup.hidden) return write(line.value || "/");
  if (line.value === "/") line.value = "";
  close();
});
document.addEventListener("pointerdown", (event) => {
  if (!event.target.closest("#popup, #composer")) close();
});
// The line keeps the focus, and so a phone keeps its keyboard.
popup.addEventListener("mousedown", (event) => event.preventDefault());
