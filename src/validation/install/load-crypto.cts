// Loaded on demand, since only the update of a CRD with a conversion webhook needs it.
export = function loadCrypto(): typeof import("node:crypto") {
  return require("node:crypto");
};
