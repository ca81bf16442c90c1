// The ways into a thread and back: a bar above the messages, and the threads' names within them.

const header = document.querySelector(".channel-header");
const list = document.getElementById("channel-message-list");
const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

const back = make("button", { type: "button", textContent: "‹ Back" });
const menu = make("select", { ariaLabel: "Channel or thread" });
const waiting = make("button", { type: "button", id: "demo-waiting", textContent: "Your turn ›" });
const bar = make("nav", { id: "demo-places", ariaLabel: "Threads" });
bar.append(back, menu, waiting);
header.append(bar);

let places = [];
let open = null;

const turnElsewhere = () => places.find((place) => !place.isHere && place.awaited?.isByHand && place.awaited.isTurn);

/** simcord draws a link with the name alone. Of two threads with one name, the newer is the likelier. */
function placeNamedBy(link) {
  return places.findLast((place) => `#${place.name}` === link.textContent);
}

function label(place) {
  if (place === places[0]) return `# ${place.name}`;
  return place.awaited ? `▶ ${place.name}` : place.name;
}

/** `latest` is the channel and then its threads, and `opener` shows one of them. */
export function offerPlaces(latest, opener) {
  const wasHere = places.find((place) => place.isHere)?.id;
  [places, open] = [latest, opener];
  const here = places.find((place) => place.isHere);
  header.classList.toggle("has-threads", places.length > 1);
  back.hidden = here === places[0];
  waiting.hidden = !turnElsewhere();
  // Options are changed in place, because replacing them would close the menu under a finger.
  menu.length = places.length;
  for (const [index, place] of places.entries()) {
    const option = menu.options[index];
    option.value = place.id;
    if (option.text !== label(place)) option.text = label(place);
  }
  if (here.id !== wasHere) menu.value = here.id;
  for (const link of list.querySelectorAll(".mention")) link.classList.toggle("opens-place", Boolean(placeNamedBy(link)));
}

back.addEventListener("click", () => open(places[0]));
waiting.addEventListener("click", () => open(turnElsewhere()));
menu.addEventListener("change", () => open(places[menu.selectedIndex]));
list.addEventListener("click", (event) => {
  const link = event.target.closest(".mention");
  const place = link && placeNamedBy(link);
  if (place) open(place);
});
