// CommonJS in both builds: only `require` can load a module on first use without making the caller asynchronous.
export = function loadRe2js(): typeof import("re2js") {
  return require("re2js");
};
