// The header and the banner: where the visitor is, as whom, and who is to act.

import { byId } from "./elements.js";
import { offer } from "./sheet.js";
import { now, worded } from "./times.js";
import { say, speech } from "./words.js";

const NOTICE_MS = 5000;
const banner = byId("banner");

let standing = { text: "", tone: "quiet" };
let notice = null;
let noticeTimer = 0;
/** By member, the newest message that has been seen in their DM with the bot. */
const readDirect = new Map();

const nameOf = (place) => (place.kind === "channel" ? `# ${place.name}` : place.name);

function drawBanner() {
  const { text, tone, go } = notice ?? standing;
  if (banner.textContent !== text) banner.textContent = text;
  Object.assign(banner, { onclick: go, disabled: !go }).dataset.tone = tone;
}

/** In the banner's place, for a while or until the next one. Null takes it away. */
export function notify(text, { stays = false } = {}) {
  notice = text && { text, tone: "notice" };
  clearTimeout(noticeTimer);
  if (text && !stays) noticeTimer = setTimeout(notify, NOTICE_MS, null);
  drawBanner();
}

function whoIsToAct(screen, here, go) {
  const isByHand = ({ awaited }) => screen.members.some((member) => member.id === awaited?.member);
  const isOwn = ({ awaited }) => awaited?.member === screen.member;
  const place = [here].find(isOwn) ?? screen.places.find(isOwn) ?? (here.awaited ? here : screen.places.find(isByHand));
  if (!place) return { text: say(screen.hasCommands ? "typeSlash" : "buttonsOnly"), tone: "quiet" };
  const { name, member, message, isTurn } = place.awaited;
  let text = say("waiting", { name });
  if (place !== here) text = `${say(isOwn(place) ? "turnElsewhere" : "waitingElsewhere", { name, place: nameOf(place) })} ›`;
  else if (isOwn(place)) text = say(isTurn ? "turn" : "challenged", { name });
  return { text, tone: isOwn(place) ? "yours" : "quiet", go: isByHand(place) ? () => go({ member, place: place.id, message }) : null };
}

/** `go` takes any of a member, a place and a message. `skip` takes "hour" or "day", and `speak` a language's code. */
export function drawBars(screen, { go, viewAs, skip, speak }) {
  const here = screen.places.find((place) => place.id === screen.place);
  const ofKind = (...kinds) => screen.places.filter(({ kind }) => kinds.includes(kind));
  const [[channel], [direct]] = [ofKind("channel"), ofKind("direct")];
  if (here === direct) readDirect.set(screen.member, screen.newestDirect);
  const isUnread = Boolean(screen.newestDirect) && readDirect.get(screen.member) !== screen.newestDirect;
  const detailOf = (place) => {
    if (place === direct && isUnread) return say("unread");
    if (place.awaited) return say("waiting", place.awaited);
    return ["channel", "group"].includes(place.kind) ? say(place.kind) : "";
  };
  const places = [...ofKind("channel", "direct", "group"), ...ofKind("thread").reverse()].map((place) => ({
    id: place.id,
    label: nameOf(place),
    detail: detailOf(place),
    isCurrent: place === here,
  }));
  const members = screen.members.map(({ id, name, isOrganiser }) => ({
    id,
    label: name,
    detail: say(isOrganiser ? "organiser" : "ordinary"),
    isCurrent: id === screen.member,
  }));
  const skips = [{ label: say("skipHour"), by: "hour" }, { label: say("skipDay"), by: "day" }];
  const languages = speech.languages.map(({ code, name }) => ({ code, label: name, isCurrent: code === speech.code }));

  Object.assign(byId("back"), { hidden: here === channel, onclick: () => go({ place: channel.id }) });
  byId("place").firstChild.textContent = nameOf(here);
  byId("place").classList.toggle("unread", isUnread);
  byId("place").onclick = () => offer(say("goTo"), places, ({ id }) => go({ place: id }));
  byId("member").firstChild.textContent = members.find((member) => member.isCurrent).label;
  byId("member").onclick = () => offer(say("viewAs"), members, ({ id }) => viewAs(id));
  byId("skip").onclick = () => offer(say("beforeSkip", { time: worded(now(), "F") }), skips, ({ by }) => skip(by));
  byId("language").firstChild.textContent = speech.code.slice(0, 2).toUpperCase();
  byId("language").onclick = () => offer(say("language"), languages, ({ code }) => speak(code));
  standing = whoIsToAct(screen, here, go);
  drawBanner();
}
