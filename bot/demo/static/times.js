// Times as Discord words them: in the browser's zone and the page's language, by the demo's clock.

const FORMATS = {
  t: { timeStyle: "short" },
  T: { timeStyle: "medium" },
  d: { dateStyle: "short" },
  D: { dateStyle: "long" },
  f: { dateStyle: "long", timeStyle: "short" },
  F: { dateStyle: "full", timeStyle: "short" },
  dated: { dateStyle: "medium", timeStyle: "short" },
};
/** Each unit, its seconds, and how many of it give way to the next. */
const UNITS = [["second", 1, 60], ["minute", 60, 60], ["hour", 3600, 24], ["day", 86400, 30], ["month", 2629800, 12], ["year", 31557600, Infinity]];

let aheadSeconds = 0;
let formats, relative;

export function setLocale(locale) {
  formats = Object.fromEntries(Object.entries(FORMATS).map(([style, each]) => [style, new Intl.DateTimeFormat(locale, each)]));
  relative = new Intl.RelativeTimeFormat(locale);
}

export const now = () => Date.now() / 1000 + aheadSeconds;

export function setNow(seconds) {
  aheadSeconds = seconds - Date.now() / 1000;
}

/** `style` is one of Discord's letters, or "sent" for the time beside a message's author. */
export function worded(at, style) {
  if (style === "R") {
    const ahead = at - now();
    const [unit, seconds] = UNITS.find(([, seconds, most]) => Math.round(Math.abs(ahead) / seconds) < most);
    return relative.format(Math.round(ahead / seconds), unit);
  }
  if (style === "sent") return worded(at, worded(at, "d") === worded(now(), "d") ? "t" : "dated");
  return formats[style].format(at * 1000);
}

export function wordTimes() {
  for (const time of document.querySelectorAll("time[data-at]")) {
    const text = worded(Number(time.dataset.at), time.dataset.style);
    if (time.textContent !== text) time.textContent = text;
  }
}

setInterval(wordTimes, 1000);
