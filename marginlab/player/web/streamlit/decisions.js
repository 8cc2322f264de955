// A teacher's decisions about marks outlive the tab. None ever changes, so the browser and the
// session only give each other those that the other lacks.

const STORE = "marginlab:decision:";

let lastSent = "";

/**
 * @param {string} prefix Of the names of one assignment's decisions.
 * @param {Record<string, string>} known Those that the session has, by name.
 * @param {string} session
 * @param {(texts: string[]) => void} send
 */
export function exchangeDecisions(prefix, known, session, send) {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(STORE + prefix));
    const lacking = keys.filter((key) => !(key.slice(STORE.length) in known));
    // The session never takes a damaged one, which must not be sent without end.
    const sending = String([session, ...lacking]);
    if (lacking.length && sending !== lastSent) send(lacking.map((key) => localStorage[key]));
    lastSent = sending;
    for (const [name, text] of Object.entries(known)) localStorage.setItem(STORE + name, text);
  } catch {
    // Where a browser refuses storage, the page says that only the download keeps the decisions.
  }
}
