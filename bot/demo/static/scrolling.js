// Messages stand at the foot of the screen, as on Discord. A reader who has scrolled away keeps their place.

import { byId } from "./elements.js";

const timeline = byId("timeline");
const latest = byId("latest");
const SLACK_PX = 4;

let wasAtFoot = true;

export const isAtFoot = () => timeline.scrollHeight - timeline.scrollTop - timeline.clientHeight <= SLACK_PX;

function note() {
  wasAtFoot = isAtFoot();
  latest.hidden = wasAtFoot;
}

export function toFoot() {
  timeline.scrollTop = timeline.scrollHeight;
  note();
}

/** All of it if it fits, and else its end, where its buttons are. */
export function toMessage(element) {
  timeline.scrollTop += element.getBoundingClientRect().bottom - timeline.getBoundingClientRect().bottom;
  note();
  element.classList.add("sought");
  element.onanimationend = () => element.classList.remove("sought");
}

function isInView(element) {
  const [box, view] = [element.getBoundingClientRect(), timeline.getBoundingClientRect()];
  return box.bottom > view.top && box.top < view.bottom;
}

/** Call `redraw`, and hold still the end of the `tapped` message, or else the top of the first one in view. */
export function keepingPlace(tapped, redraw) {
  const [stood, isHeld] = [isAtFoot(), tapped && isInView(tapped)];
  const anchor = isHeld ? tapped : [...byId("messages").children].find(isInView);
  const edge = () => anchor.getBoundingClientRect()[isHeld ? "bottom" : "top"];
  const before = anchor && edge();
  redraw();
  if (stood) return toFoot();
  if (anchor?.isConnected) timeline.scrollTop += edge() - before;
  note();
}

timeline.addEventListener("scroll", note, { passive: true });
latest.addEventListener("click", toFoot);
// A keyboard takes room, and a time that ticks can take another line.
const sizes = new ResizeObserver(() => (wasAtFoot ? toFoot() : note()));
sizes.observe(timeline);
sizes.observe(byId("history"));
