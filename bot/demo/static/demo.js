// Follows whoever must act, and keeps in view what they need. It works simcord's page from outside, as a user would.

import { offerPlaces } from "/places.js";

const picker = document.getElementById("viewer-picker");
const timeline = document.getElementById("channel-timeline");
const list = document.getElementById("channel-message-list");
const banner = Object.assign(document.createElement("span"), { id: "demo-turn", role: "status" });
document.getElementById("toolbar").append(banner);

/** The page as it was last dealt with. */
let seen = { revision: 0, render: 0, viewer: null, place: null, question: null, action: null, newest: 0n };
/** The question for which the viewer has been chosen. Until the next one, a choice by hand stands. */
let followed = null;
let awaited = null;
/** When the server was last asked about the channel and its threads. */
let askedAt = 0;
/** The id of the message to keep in view, or null while the user looks around. */
let subject = null;

const ASK_EVERY_MS = 1000;

const element = (id) => list.querySelector(`[data-message-id="${id}"]`);
const isIdle = (page) => page?.ready && page.authorized && !page.pendingQuery && !page.awaitingRevision;

function say(text, tone) {
  if (banner.textContent !== text) banner.textContent = text;
  banner.dataset.tone = tone;
}

function sayWhoseTurn(page) {
  if (!awaited) say("Type / for commands", "quiet");
  else if (awaited.member === page.viewerId) say(`Your turn, ${awaited.name}`, "yours");
  else say(`Waiting for ${awaited.name}`, awaited.isByHand ? "theirs" : "quiet");
}

/** simcord sends the picker's value as it stands, and the demo's server reads a channel after the slash. */
function open(place) {
  const member = place.awaited?.isByHand ? place.awaited.member : window.simcordPreview.viewerId;
  picker.add(new Option(picker.selectedOptions[0]?.text, `${member}/${place.id}`, false, true));
  picker.dispatchEvent(new Event("change"));
}

async function askForPlaces() {
  askedAt = performance.now();
  const headers = { "X-Simcord-Capability": location.hash.slice(1), "X-Simcord-Context": window.simcordPreview.contextId };
  const places = await (await fetch("/places", { headers })).json();
  offerPlaces(places, open);
  return places.find((place) => place.isHere);
}

/** Scroll as far down as leaves the subject's top in view. A board that cannot fit shows its buttons. */
function place() {
  const box = element(subject)?.getBoundingClientRect();
  if (!box) return;
  const view = timeline.getBoundingClientRect();
  const showsEnd = subject === awaited?.message && box.height > view.height;
  timeline.scrollTop += showsEnd ? box.bottom - view.bottom : box.top - view.top;
}

function nextSubject(page, now) {
  const newest = String(now.newest);
  const hasActed = now.action !== seen.action;
  const hasMoved = now.viewer !== seen.viewer || now.place !== seen.place;
  if (hasMoved || now.question !== seen.question) return awaited?.message ?? newest;
  // A reminder that comes by itself must not push aside the board that it is about.
  if (now.newest > seen.newest) return hasActed || (subject && !awaited) ? newest : subject;
  const tapped = hasActed && page.lastAction?.target?.messageId;
  if (tapped) return element(tapped) ? tapped : (awaited?.message ?? newest);
  return subject;
}

async function catchUp(revision) {
  const here = await askForPlaces();
  awaited = here.awaited;
  const page = window.simcordPreview;
  if (!isIdle(page) || page.publishedRevision !== revision) return;
  const question = awaited?.question ?? null;
  if (awaited?.isByHand && question !== followed && awaited.member !== page.viewerId) {
    picker.value = awaited.member;
    picker.dispatchEvent(new Event("change"));
    return;
  }
  followed = question;
  // After a look at earlier messages, the newest ones are not on the page at all.
  const isBehind = !document.getElementById("history-newer").hidden;
  if (isBehind && question !== seen.question) {
    document.getElementById("new-messages").click();
    return;
  }
  const newest = BigInt(page.projectedMessageIds.at(-1) ?? 0);
  const now = { revision, viewer: page.viewerId, place: here.id, question, action: page.lastAction?.requestId, newest };
  subject = nextSubject(page, now);
  seen = { ...now, render: page.renderGeneration };
  place();
  sayWhoseTurn(page);
  document.body.dataset.followedRevision = revision;
}

async function watch() {
  const page = window.simcordPreview;
  try {
    if (page?.transport.state === "error") {
      say("The demo has stopped", "theirs");
    } else if (isIdle(page) && page.publishedRevision !== seen.revision) {
      await catchUp(page.publishedRevision);
    } else if (isIdle(page)) {
      if (page.renderGeneration !== seen.render) place();
      seen.render = page.renderGeneration;
      sayWhoseTurn(page);
      if (performance.now() > askedAt + ASK_EVERY_MS) await askForPlaces();
    }
  } finally {
    setTimeout(watch, 50);
  }
}

for (const type of ["wheel", "touchmove", "pointerdown", "keydown"]) {
  timeline.addEventListener(type, () => { subject = null; }, { passive: true });
}
// Pictures arrive after their messages, and the command picker changes the room that there is.
const sizes = new ResizeObserver(place);
sizes.observe(list);
sizes.observe(timeline);
watch();
