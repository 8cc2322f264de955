// Runs Pyodide in a bare V8, for `compiler.py`. Pyodide takes this for the shell d8.

/** @type {any} */
const shell = globalThis;

/** @type {Record<string, ArrayBuffer>} What `compiler.py` has put here, by name. */
shell.given = {};
shell.read = shell.load = () => "";
shell.readbuffer = (/** @type {string} */ path) => shell.given[path.replace(/.*\//, "")];
shell.performance = { now: () => Date.now() };
shell.console = { log() {}, warn() {}, error() {} };
// Pyodide asks the shell for random bytes. Compiling needs none, and has to give the same each time.
shell.os = { system: () => "" };
// Only ASCII passes between Python and JavaScript as text.
shell.TextDecoder = class {
  decode = (/** @type {Uint8Array} */ bytes) =>
    Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
};
shell.TextEncoder = class {
  encode = (/** @type {string} */ text) => Uint8Array.from(text, (each) => each.charCodeAt(0));
};

/**
 * @param {string} program Python, which reads the file `/in` and writes `/out`.
 * @param {string} lock
 */
shell.run = async (program, lock) => {
  const pyodide = await shell.loadPyodide({
    indexURL: "/",
    lockFileContents: lock,
    createPyodideModule: shell._createPyodideModule,
    env: { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" },
  });
  pyodide.FS.writeFile("/in", new Uint8Array(shell.given.in));
  pyodide.runPython(program);
  return pyodide.FS.readFile("/out").buffer;
};
