// Compiles models with MiniZinc's WebAssembly build, which is made for a browser's worker.
//
// node newest.js PACKAGE FOLDER, where FOLDER holds the installed solver. Each NAME.mzn there becomes NAME.own.fzn,
// by the solver's library, and NAME.std.fzn, by the standard one alone.
const exit = process.exit.bind(process);
const fs = require("fs");
const path = require("path");
const [packageDir, folder] = process.argv.slice(2);

let receive, reply;
Object.assign(globalThis, {
  self: globalThis,
  WorkerGlobalScope: class {},
  importScripts() {},
  location: { href: "file:///x/", pathname: "/x/" },
  addEventListener: (_, listener) => (receive = listener),
  postMessage: (message) => reply(message),
  fetch: async (file) => new Response(fs.readFileSync(file), { headers: { "content-type": "application/wasm" } }),
  XMLHttpRequest: class {
    open(_, file) {
      this.file = file;
    }
    send() {
      this.response = new Uint8Array(fs.readFileSync(this.file)).buffer;
      this.status = 200;
      setTimeout(() => this.onload({}));
    }
  },
});
// The worker must not notice that it is in Node.
Object.defineProperty(globalThis, "process", { value: undefined });
const dist = (name) => path.join(packageDir, "dist", name);
new Function(fs.readFileSync(dist("minizinc-worker.js"), "utf8"))();

const call = (data) =>
  new Promise((resolve) => {
    reply = (message) => (message.type === "exit" || data.wasmURL) && resolve(message);
    receive({ data });
  });

async function compileAll() {
  await call({ wasmURL: dist("minizinc.wasm"), dataURL: dist("minizinc.data") });
  const read = (name) => fs.readFileSync(path.join(folder, name), "utf8");
  // MiniZinc only checks that the executable exists.
  const solver = { ...JSON.parse(read("dwindle.msc")), executable: "/minizinc/own.msc" };
  const files = { "own.msc": JSON.stringify(solver), "std.msc": JSON.stringify({ ...solver, mznlib: "" }) };
  for (const name of fs.readdirSync(path.join(folder, solver.mznlib))) {
    files[`${solver.mznlib}/${name}`] = read(`${solver.mznlib}/${name}`);
  }
  for (const model of fs.readdirSync(folder).filter((name) => name.endsWith(".mzn"))) {
    for (const library of ["own", "std"]) {
      const done = await call({
        files: { ...files, [model]: read(model) },
        args: ["--solver", `/minizinc/${library}.msc`, "-c", "--fzn", "out.fzn", "--ozn", "out.ozn", model],
        outputFiles: ["out.fzn"],
      });
      if (done.code) throw new Error(`${read(model)}\n${done.stderr ?? done.message}`);
      fs.writeFileSync(path.join(folder, `${path.basename(model, ".mzn")}.${library}.fzn`), done.outputFiles["out.fzn"]);
    }
  }
}

compileAll().catch((error) => {
  console.error(error.message);
  exit(1);
});
