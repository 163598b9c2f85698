// Plays the pinned run in a WebAssembly build: node wasm.mjs FILE LABEL
import { readFileSync } from "node:fs";

const [file, label] = process.argv.slice(2);
const { instance } = await WebAssembly.instantiate(readFileSync(file));
const hex = (word) => BigInt.asUintN(64, word).toString(16).padStart(16, "0");
const [played, pinned] = [hex(instance.exports.played()), hex(instance.exports.pinned())];

console.log(`${played} ${label}`);
if (played !== pinned) {
  console.error(`expected ${pinned}`);
  process.exit(1);
}
