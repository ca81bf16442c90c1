// Making and updating elements. Text goes in as text, never as HTML.

export const byId = (id) => document.getElementById(id);

export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.filter(Boolean));
  return element;
}

/** A line in a list to choose from. */
export function option({ label, detail }, onclick) {
  return make("button", { type: "button", className: "option", onclick }, make("span", {}, label), detail && make("small", {}, detail));
}

const keys = new WeakMap();

/** Give `parent` a child for each item. A child whose key is unchanged stays, so that a finger on it is not lost. */
export function reconcile(parent, items, keyOf, build) {
  const spare = [...parent.children];
  const children = items.map((item) => {
    const key = keyOf(item);
    const index = spare.findIndex((child) => keys.get(child) === key);
    const child = index < 0 ? build(item) : spare.splice(index, 1)[0];
    keys.set(child, key);
    return child;
  });
  for (const child of spare) child.remove();
  children.forEach((child, index) => {
    if (parent.children[index] !== child) parent.insertBefore(child, parent.children[index] ?? null);
  });
  return children;
}
