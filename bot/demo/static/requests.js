// Speaking to the demo's server, as one member in one place.

import { say } from "./words.js";

export const visit = { member: "", place: "" };

/** Its message is a sentence for the visitor. */
export class Problem extends Error {}

async function request(path, query, options) {
  let response;
  try {
    response = await fetch(`${path}?${new URLSearchParams({ ...visit, ...query })}`, options);
  } catch (error) {
    throw error.name === "AbortError" ? error : new Problem(say("stopped"));
  }
  if (response.ok) return response.json();
  const { refusal } = await response.json().catch(() => ({}));
  throw new Problem(refusal ?? say("failed"));
}

export const get = (path, query, signal) => request(path, query, { signal });

export function post(path, fields) {
  const body = new FormData();
  for (const [name, value] of Object.entries(fields)) if (value != null) body.append(name, value);
  return request(path, {}, { method: "POST", body });
}
