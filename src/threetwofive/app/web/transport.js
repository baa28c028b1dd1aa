// The one way by which a page reaches whatever answers its questions.

/**
 * Gives the answer's JSON, in which a refusal has an `error`. It rejects if no answer comes.
 * @param {string} name @param {object} content @returns {Promise<any>}
 */
export async function send(name, content) {
  const response = await fetch(`api/${name}`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(content),
  });
  const text = await response.text();
  return text.startsWith("{") ? JSON.parse(text) : { error: text, mayPass: true };
}

/** What the user can do when no answer comes. */
export const REMEDY = "If it has stopped, run “threetwofive serve” again.";
