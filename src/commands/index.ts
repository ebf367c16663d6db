// The work of each command, as functions that return results. This entry holds only what is quick to load: the types
// that reports read, and the choices that flags list. Each command's module is a second entry, imported when it runs.
export type { LocatedError, LocatedWarning, Notice, ObjectResult, Summary } from "./results/index.js";
