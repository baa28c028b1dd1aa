// Inside a web worker: one Python, with a copy of the data folder. It does one thing at a time.

/** @typedef {import("./storage.js").Change} Change */

const DATA = "/data";
/** @type {any} */
let python;
/** @type {any} */
let answering;
/** How each file stood when it was last given or reported. @type {Map<string, string>} */
let known = new Map();

/** Packs are compressed here and not by the host, since not every host would do it.
 * @param {ArrayBuffer} bytes */
function inflated(bytes) {
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).arrayBuffer();
}

/** @param {string} name */
const addressOf = (name) => new URL(`../../python/${name}`, import.meta.url).href;

/** @param {Record<string, ArrayBuffer>} packs */
async function start({ loader, runtime, library, ...rest }) {
  const parts = await Promise.all([loader, runtime, library].map(inflated));
  await WebAssembly.compile(parts[1]); // Pyodide would wait for ever if the browser could not.
  const addresses = ["text/javascript", "application/wasm", "application/zip"].map((type, at) =>
    URL.createObjectURL(new Blob([parts[at]], { type })),
  );
  const { loadPyodide } = await import(addressOf("pyodide.js"));
  python = await loadPyodide({
    createPyodideModule: (await import(addresses[0])).default,
    indexURL: `${addresses[1]}#`, // It adds a file's name, which a fragment leaves with no effect.
    stdLibURL: addresses[2],
    lockFileContents: await (await fetch(addressOf("lock.json"))).text(),
    packageBaseUrl: addressOf(""),
    env: { PYTHONDONTWRITEBYTECODE: "1" },
  });
  addresses.forEach((address) => URL.revokeObjectURL(address));
  for (const bytes of Object.values(rest)) await unpack(bytes);
  const tell = (/** @type {string} */ state) => postMessage({ progress: JSON.parse(state) });
  answering = python.pyimport("threetwofive.site.answers").Answering(DATA, tell);
}

/** @param {ArrayBuffer} bytes */
async function unpack(bytes) {
  python.unpackArchive(await inflated(bytes), "zip", { extractDir: "/" });
  python.pyimport("importlib").invalidate_caches();
}

/** Each file of each shelf, with what tells it from an earlier file of that name. */
function listing() {
  const inside = (/** @type {string} */ folder) =>
    /** @type {string[]} */ (python.FS.readdir(folder)).filter((name) => !name.startsWith("."));
  const paths = inside(DATA).flatMap((shelf) =>
    inside(`${DATA}/${shelf}`).map((name) => `${shelf}/${name}`),
  );
  return new Map(
    paths.map((path) => {
      const { ino, size, mtime } = python.FS.stat(`${DATA}/${path}`);
      return [path, `${ino} ${size} ${Number(mtime)}`];
    }),
  );
}

/** @param {Change[]} changes */
function take(changes) {
  for (const [path, file] of changes) {
    const place = `${DATA}/${path}`;
    if (known.has(path)) python.FS.unlink(place);
    if (!file) continue;
    python.FS.mkdirTree(place.slice(0, place.lastIndexOf("/")));
    python.FS.writeFile(place, file.bytes);
    python.FS.utime(place, parseInt(file.stamp), parseInt(file.stamp));
  }
  if (changes.length) known = listing();
}

/** @returns {Change[]} */
function written() {
  const [before, stamp] = [known, `${Date.now()} ${Math.random()}`];
  known = listing();
  return [...new Set([...before.keys(), ...known.keys()])]
    .filter((path) => before.get(path) !== known.get(path))
    .map((path) => [
      path,
      known.has(path) ? { stamp, bytes: python.FS.readFile(`${DATA}/${path}`) } : null,
    ]);
}

addEventListener("message", async ({ data: { packs, changes, call } }) => {
  try {
    if (python) for (const bytes of Object.values(packs)) await unpack(bytes);
    else await start(packs);
    take(changes);
    const reply = call ? JSON.parse(answering[call[0]](...call.slice(1))) : {};
    postMessage({ reply, written: written() });
  } catch (error) {
    postMessage({ fault: String(error), isTooOld: error instanceof WebAssembly.CompileError });
  }
});
