// Runs a Gauge program as WebAssembly: node run.mjs program.wasm
import { readFileSync } from "node:fs";

const env = {
  "print.int": (/** @type {bigint} */ n) => console.log(n.toString()),
  "print.float": (/** @type {number} */ x) => console.log(x.toFixed(3)),
};
const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]), { env });
instance.exports.main();
