// Drawing messages.

import { make, reconcile } from "./elements.js";
import { offer } from "./sheet.js";
import { wordTimes } from "./times.js";
import { say, speech } from "./words.js";

const PICTURE_WAIT_MS = 400;

/** `actions` has `press(message, control, value)` and `dismiss(message)`. */
export function drawMessages(list, messages, actions) {
  const elements = reconcile(list, messages, (message) => `${message.id} ${speech.code}`, (message) => frame(message, actions));
  messages.forEach((message, index) => {
    const parts = elements[index].querySelector(".parts");
    const focused = [...parts.querySelectorAll("button")].indexOf(document.activeElement);
    elements[index].classList.toggle("mentions", message.mentionsReader);
    reconcile(parts, message.parts, JSON.stringify, (each) => part(each, message, actions));
    if (focused >= 0 && document.activeElement === document.body) {
      parts.querySelectorAll("button")[focused]?.focus({ preventScroll: true });
    }
  });
  wordTimes();
}

/** Before an edit is drawn, so that its board does not blink. */
export function loadPictures(messages) {
  const pictures = messages.flatMap((message) => message.parts).filter((each) => each.kind === "picture");
  const fresh = pictures.filter(({ url }) => !document.querySelector(`img[src="${url}"]`));
  const loaded = Promise.allSettled(fresh.map(({ url }) => make("img", { src: url }).decode()));
  return Promise.race([loaded, new Promise((resolve) => setTimeout(resolve, PICTURE_WAIT_MS))]);
}

function frame(message, actions) {
  const element = make("article", { id: `message-${message.id}`, className: "message" });
  element.classList.toggle("private", message.isPrivate);
  if (!message.isNotice) {
    const sent = make("time");
    Object.assign(sent.dataset, { at: message.at, style: "sent" });
    const initials = message.author.split(" ").map(([letter]) => letter).join("");
    element.append(
      make("div", { className: message.isBot ? "avatar bot" : "avatar", ariaHidden: true }, initials),
      make("div", { className: "byline" }, make("b", {}, message.author), message.isBot && make("span", { className: "badge" }, "APP"), sent),
    );
  }
  element.append(make("div", { className: "parts" }));
  if (message.isPrivate) {
    const dismiss = make("button", { onclick: () => actions.dismiss(message) }, say("dismiss"));
    element.append(make("div", { className: "privacy" }, `${say("private")} · `, dismiss));
  }
  return element;
}

function part(each, message, actions) {
  switch (each.kind) {
    case "text": // The server has escaped whatever is not Markdown.
      return make("div", { className: "text", innerHTML: each.html });
    case "picture":
      return make("img", { loading: "lazy", src: each.url, alt: each.alt, width: each.width, height: each.height });
    case "file":
      return make("a", { className: "file", href: each.url, download: each.name }, each.name, make("small", {}, say("kilobytes", { size: Math.ceil(each.bytes / 1024) })));
    case "row":
      return make("div", { className: "row" }, ...each.controls.map((one) => control(one, message, actions)));
  }
}

function control(each, message, actions) {
  const label = make("span", {}, [each.emoji, each.label].filter(Boolean).join(" "));
  const button = make("button", { className: each.options ? "opens" : each.style, disabled: each.isDisabled }, label);
  button.dataset.control = each.id;
  const press = async (value) => {
    button.ariaBusy = true;
    await actions.press(message, each, value);
    button.ariaBusy = null;
  };
  button.onclick = () => (each.options ? offer(each.label, each.options, ({ value }) => press(value)) : press());
  return button;
}
