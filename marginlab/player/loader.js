/**
 * Makes modules that are held as text importable. Relative imports have nothing to be relative to
 * in a notebook or a lone HTML file, so each is replaced by the address of a blob.
 * @param {Record<string, string>} files
 * @returns {(path: string) => Promise<any>}
 */
export function loaderOf(files) {
  const styles = Object.keys(files).filter((path) => path.endsWith(".css"));
  const sheet = document.getElementById("ml-styles") ?? document.createElement("style");
  sheet.id = "ml-styles";
  sheet.textContent = styles.map((path) => files[path]).join("\n");
  document.head.append(sheet);

  /** @type {Record<string, string>} */
  const addresses = {};
  /**
   * @param {string} path
   * @returns {string}
   */
  function addressOf(path) {
    if (addresses[path]) return addresses[path];
    const source = files[path].replace(/(?<= from ")\.[^"]+(?=";$)/gm, (relative) =>
      addressOf(new URL(relative, `file:///${path}`).pathname.slice(1)),
    );
    const blob = new Blob([source, `//# sourceURL=${path}`], { type: "text/javascript" });
    return (addresses[path] = URL.createObjectURL(blob));
  }
  return (path) => import(addressOf(path));
}
