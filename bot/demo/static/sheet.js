// A list that rises over the page, for the bot's menus and the page's own.

import { byId, option } from "./elements.js";

const sheet = byId("sheet");

/** Each option has a `label`, and may have a `detail` and `isCurrent`. */
export function offer(title, options, choose) {
  byId("sheet-title").textContent = title;
  const lines = options.map((each) => {
    const line = option(each, () => {
      sheet.close();
      choose(each);
    });
    return Object.assign(line, { ariaSelected: Boolean(each.isCurrent), autofocus: Boolean(each.isCurrent) });
  });
  byId("sheet-options").replaceChildren(...lines);
  sheet.showModal();
}

sheet.addEventListener("click", (event) => {
  if (event.target === sheet) sheet.close();
});
