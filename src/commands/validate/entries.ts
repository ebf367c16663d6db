export { Entry, entriesOf } from "../results/index.js";
