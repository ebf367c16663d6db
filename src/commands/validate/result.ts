export type { LocatedWarning, ObjectResult } from "../results/index.js";
