export * from "./kubernetes/types/index.js";
