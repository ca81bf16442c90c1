// The page's own words, which the server takes from the bot's catalogues.

import { setLocale } from "./times.js";

/** The present language's `code` and `labels`, and all the `languages`. */
export const speech = {};

/** `facts` fill in what the label has in braces. */
export const say = (key, facts = {}) => speech.labels[key].replace(/\{(\w+)\}/g, (_, name) => facts[name]);

export function adopt(fresh) {
  Object.assign(speech, fresh);
  const tag = speech.code.replace("_", "-");
  document.documentElement.lang = tag;
  // The browser's own variety, if it has one: en-US and en-GB write dates differently.
  setLocale(navigator.languages.find((each) => `${each}-`.startsWith(`${tag}-`)) ?? tag);
  for (const [mark, property] of [["text", "textContent"], ["title", "title"], ["label", "ariaLabel"]]) {
    for (const element of document.querySelectorAll(`[data-${mark}]`)) element[property] = say(element.dataset[mark]);
  }
}

adopt(await (await fetch("/words")).json());
