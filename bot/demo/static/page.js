// Keeps the page up to date with the server, and decides what to bring into view.

import { drawBars, notify } from "./bars.js";
import { startComposer } from "./composer.js";
import { byId } from "./elements.js";
import { drawMessages, loadPictures } from "./messages.js";
import { Problem, get, post, visit } from "./requests.js";
import { isAtFoot, keepingPlace, toFoot, toMessage } from "./scrolling.js";
import { now, setNow, worded } from "./times.js";
import { adopt, say, speech } from "./words.js";

const FOOT = "foot";
const RETRY_MS = 2000;
/** For this long after the bot has dealt with an action, a new message from it is taken for its answer. */
const ANSWER_MS = 1500;

const list = byId("messages");
const dismissed = new Set();
/** The questions for which the member has been chosen. Until the next one, a choice by hand stands. */
const followed = new Set();

let shown = null;
let watching = new AbortController();
let isFollowing = true;
let pending = 0;
let answerDueBy = 0;
let tappedId = null;
/** Where to scroll once it is drawn: a message's id, or FOOT. */
let sought = null;
/** The first message to ask for, if the latest page of them is not enough. */
let oldest = "";

const elementOf = (id) => byId(`message-${id}`);

function draw(screen) {
  const newest = (each) => BigInt(each?.messages.findLast(({ isBot }) => isBot)?.id ?? 0);
  const isAnswered = (pending > 0 || performance.now() < answerDueBy) && newest(screen) > newest(shown);
  shown = screen;
  Object.assign(visit, { member: screen.member, place: screen.place });
  drawBars(screen, actions);
  byId("line").placeholder = say(screen.hasCommands ? "typeSlash" : "message");
  keepingPlace(elementOf(tappedId), () => {
    byId("earlier").hidden = !screen.earlier;
    Object.assign(byId("introduction"), { textContent: screen.introduction, hidden: !screen.introduction || screen.earlier });
    drawMessages(list, screen.messages.filter(({ id }) => !dismissed.has(id)), actions);
  });
  if (elementOf(sought)) toMessage(elementOf(sought));
  else if (sought || isAnswered) toFoot();
  if (sought && sought !== FOOT && !elementOf(sought)) notify(say("messageGone"));
  sought = null;
  document.body.dataset.revision = screen.revision;
}

/** Whom to view as instead, if it has just become the turn of another member who is played by hand. */
function nextToAct(screen) {
  const { awaited } = screen.places.find((place) => place.id === screen.place);
  if (!awaited || followed.has(awaited.question)) return null;
  followed.add(awaited.question);
  const isOther = awaited.member !== screen.member && screen.members.some(({ id }) => id === awaited.member);
  return isFollowing && isOther ? awaited.member : null;
}

/** Ask for the screen, and again after each change, until something else is to be shown. */
async function watch() {
  watching.abort();
  const { signal } = (watching = new AbortController());
  let [revision, hasFailed] = ["", false];
  delete document.body.dataset.revision;
  while (!signal.aborted) {
    try {
      const screen = await get("/screen", { revision, oldest }, signal);
      setNow(screen.now);
      if (screen.language !== speech.code) adopt(await get("/words", {}, signal));
      const member = nextToAct(screen);
      if (member) return show({ member, message: sought });
      if (revision) await loadPictures(screen.messages);
      if (signal.aborted) return;
      if (hasFailed) notify(null);
      draw(screen);
      [revision, hasFailed] = [screen.revision, false];
      // While the visitor reads further up, new messages must not push the old ones off the page.
      oldest = isAtFoot() ? "" : (screen.messages[0]?.id ?? "");
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof Problem)) throw error;
      notify(error.message, { stays: true });
      [revision, hasFailed] = ["", true];
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}

function show({ member = visit.member, place = visit.place, message = null }) {
  Object.assign(visit, { member, place });
  [sought, oldest, tappedId] = [message ?? FOOT, message ?? "", null];
  watch();
}

function showAddress() {
  const [place, message] = location.hash.slice(1).split("/");
  show({ place, message });
}

async function acting(request) {
  isFollowing = true;
  pending += 1;
  document.body.ariaBusy = true;
  try {
    return await request;
  } finally {
    pending -= 1;
    document.body.ariaBusy = pending > 0 || null;
    answerDueBy = performance.now() + ANSWER_MS;
  }
}

const actions = {
  /** A move to another place goes into the browser's history, so that its Back button works. */
  go(target) {
    if (target.place !== visit.place) history.pushState(null, "", `#${target.place}`);
    answerDueBy = 0;
    show(target);
  },

  viewAs(member) {
    isFollowing = false;
    show({ member });
  },

  async press(message, control, value) {
    tappedId = message.id;
    await acting(post("/press", { message: message.id, control: control.id, value })).catch(({ message }) => notify(message));
  },

  async speak(code) {
    await acting(post("/language", { code })).catch(({ message }) => notify(message));
  },

  dismiss(message) {
    dismissed.add(message.id);
    draw(shown);
  },

  async skip(by) {
    notify(say("skipping"), { stays: true });
    byId("skip").disabled = true;
    try {
      const { isWhole, now: reached } = await acting(post("/skip", { by }));
      setNow(reached);
      notify(isWhole ? say("skipped", { time: worded(now(), "f") }) : say("skipStopped"));
    } catch (problem) {
      notify(problem.message);
    }
    byId("skip").disabled = false;
  },
};

list.addEventListener("click", (event) => {
  const address = event.target.closest("a[href^='#']")?.hash;
  if (!address) return;
  event.preventDefault();
  const [place, message] = address.slice(1).split("/");
  actions.go({ place, message });
});
byId("earlier").addEventListener("click", () => {
  oldest = shown.earlier;
  watch();
});
addEventListener("popstate", showAddress);
startComposer((request) => {
  toFoot();
  return acting(request);
});
showAddress();
