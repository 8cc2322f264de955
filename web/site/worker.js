// The worker that runs Pyodide. It fetches nothing: `python.js` hands it every file.

import { unpack } from "../core/payload.js";
import { gunzipped } from "./gzip.js";

/** @typedef {Blob | ArrayBuffer} Zipped In the sandbox, Safari can neither read nor import a blob. */
/** @type {Record<string, {blob: Promise<Zipped>, give: (blob: Zipped) => void}>} */
const parts = {};

/** @param {string} role */
function part(role) {
  let give = (/** @type {Zipped} */ _) => {};
  /** @type {Promise<Zipped>} */
  const blob = new Promise((resolve) => (give = resolve));
  return (parts[role] ??= { blob, give });
}

/** @param {unknown} error */
const fail = (error) => postMessage({ failure: String(error) });

/** @param {Zipped} blob */
const bytesIn = async (blob) => new Uint8Array(await gunzipped(blob).arrayBuffer());

/**
 * @param {any} pyodide
 * @param {Zipped} blob A pack of `packs.py`.
 */
async function install(pyodide, blob) {
  const { pyimport, toPy } = pyodide;
  const [root] = pyimport("site").getsitepackages();
  const packed = pyimport("_lzma")
    .LZMADecompressor()
    .decompress(toPy(await bytesIn(blob)));
  const tree = unpack(packed.toJs());
  packed.destroy();
  for (const [name, content] of Object.entries(tree)) {
    pyodide.FS.mkdirTree(`${root}/${name}`.replace(/[^/]*$/, ""));
    pyodide.FS.writeFile(`${root}/${name}`, content, { canOwn: true });
  }
}

async function boot() {
  /** @param {string} role */
  async function module(role) {
    const source = await gunzipped(await part(role).blob).text();
    return import(`data:text/javascript,${encodeURIComponent(source)}`);
  }
  const [{ loadPyodide }, glue] = await Promise.all([module("loader"), module("glue")]);
  self.fetch = async (address) =>
    String(address).endsWith(".wasm")
      ? gunzipped(await part("engine").blob, "application/wasm")
      : gunzipped(await part("library").blob);
  // Where the engine does not compile, Pyodide only logs that, and waits for ever.
  const { instantiateStreaming } = WebAssembly;
  WebAssembly.instantiateStreaming = (...given) => {
    const made = instantiateStreaming(...given);
    made.catch(fail);
    return made;
  };
  const pyodide = await loadPyodide({
    indexURL: "https://unused.invalid/",
    createPyodideModule: glue.default,
    lockFileContents: await gunzipped(await part("lock").blob).json(),
  });
  for (const role of ["packages", "marginlab"]) await install(pyodide, await part(role).blob);
  const [browser, course] = [
    pyodide.pyimport("marginlab.static_site.browser"),
    await part("course").blob,
  ];
  // The sandbox for a user's code gets no course.
  if (course) {
    await install(pyodide, course);
    browser.start();
  }
  return { pyodide, browser };
}

const started = boot();
started.then(() => postMessage({}), fail);

/** @param {string} address */
function canRead(address) {
  const request = new XMLHttpRequest();
  try {
    request.open("GET", address, false);
    request.send();
  } catch {
    return false;
  }
  return request.status === 200;
}

/**
 * @param {object} request
 * @param {string} request.address
 * @param {ArrayBuffer} request.bytes
 * @param {string} request.wanted An address that can be read until the request is given up; or none.
 * @param {{name: string, blob: Blob, isPack: boolean}} [request.given] A file that it lacked.
 */
async function respond({ address, bytes, wanted, given }) {
  const { pyodide, browser } = await started;
  if (given?.isPack) await install(pyodide, given.blob);
  if (given) browser.give(given.name, await bytesIn(given.blob));
  const isWanted = (/** @type {string} */ wait) => (
    postMessage({ wait }),
    !wanted || canRead(wanted)
  );
  const reply = browser.respond(address, new Uint8Array(bytes), isWanted);
  const [status, body] = reply.toJs();
  reply.destroy();
  postMessage({ status, body }, { transfer: [body.buffer] });
}

onmessage = ({ data }) => (data.role ? part(data.role).give(data.blob) : respond(data).catch(fail));
