// CommonJS in both builds, so that a run on named files does not load the library.
export = function loadTinyglobby(): typeof import("tinyglobby") {
  return require("tinyglobby");
};
