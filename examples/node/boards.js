// Prints every board. After `make TARGET=wasm32-unknown-unknown`: node boards.js [N]
"use strict";
const fs = require("fs");

const read = (path) => fs.readFileSync(`${__dirname}/../../${path}`);
const header = read("include/nqueens.h").toString();
const searchBytes = 8 * header.match(/struct nq_search {\s*uint64_t opaque\[(\d+)\]/)[1];
const NQ_OK = Number(header.match(/#define NQ_OK (\d+)/)[1]);

const code = new WebAssembly.Module(read("build/wasm32-unknown-unknown/nqueens.wasm"));
const nq = new WebAssembly.Instance(code).exports;

// The library has no allocator, so a new page of its memory holds the search and then a board.
const PAGE_BYTES = 65536;
const search = nq.memory.grow(1) * PAGE_BYTES;
const columns = search + searchBytes;
const memory = Buffer.from(nq.memory.buffer);

const n = Number(process.argv[2] || 8);
const status = nq.nq_search_init(search, n);
if (status !== NQ_OK) {
  const message = nq.nq_status_message(status);
  throw new RangeError(memory.toString("utf8", message, memory.indexOf(0, message)));
}
let total = 0;
for (; nq.nq_search_next(search, columns, n) === NQ_OK; total++) {
  console.log(memory.subarray(columns, columns + n).join(" "));
}
console.log(`${total} boards`);
