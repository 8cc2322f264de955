// Where the app's pages are. On a static site each is a folder, and `<base>` names the one above.

export const isSite = () => document.documentElement.hasAttribute("data-site");

/** The path that all the pages are under. */
export const rootPath = () => document.baseURI.replace(/^[^/]*\/\/[^/]*|[^/?#]*([?#].*)?$/g, "");

/** @param {URL | Location} url */
export const pageIn = ({ pathname }) =>
  pathname.slice(rootPath().length).replace(/\/?(index\.html)?$/, "") || "playground";

/** @type {(page: string, query?: string | URLSearchParams) => string} */
export function hrefFor(page, query = "") {
  const path = page === "playground" ? "" : isSite() ? `${page}/` : page;
  return `./${path}${String(query) && `?${query}`}`;
}

/** @type {(page: string, query?: string | URLSearchParams) => string} */
export const addressFor = (page, query) => new URL(hrefFor(page, query), document.baseURI).href;

/** @type {(address: string, height: string) => string} */
export const frameCode = (address, height) =>
  `<iframe src="${address.replaceAll("&", "&amp;")}" title="Margin Lab" data-autoplay allow="fullscreen; clipboard-write" style="width: 100%; ${height}; border: 0"></iframe>`;
