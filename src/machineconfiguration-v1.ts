export * from "./controller/index.js";
export * from "./types/index.js";
