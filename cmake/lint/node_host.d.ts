// What node_host.js uses of the Emscripten runtime that it is linked into.
declare const ENV: Record<string, string>;
declare const FS: { streams: { tty: boolean }[] };
declare const Module: { preRun: (() => void)[]; onRuntimeInitialized: () => void };
