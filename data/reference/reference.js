const MAX_RESULTS = 50;
const input = document.getElementById("search");
const results = document.getElementById("results");

/** Matches in a field's own name come first, then those in its path, then those in its description. */
function search(query) {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  const rankOf = ([path, owner, , summary]) => {
    const texts = [path.replace(/.*\./, ""), `${path} ${path.replaceAll("[*]", "")} ${owner}`, summary];
    const places = words.map((word) => texts.findIndex((text) => text.toLowerCase().includes(word)));
    return places.includes(-1) ? -1 : places.reduce((sum, place) => sum + place, 0);
  };
  return window.referenceIndex
    .map((entry) => ({ entry, rank: rankOf(entry) }))
    .filter(({ rank }) => rank >= 0)
    .sort((a, b) => a.rank - b.rank || a.entry[0].length - b.entry[0].length)
    .map(({ entry }) => entry);
}

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function show() {
  const found = search(input.value);
  const items = found
    .slice(0, MAX_RESULTS)
    .map(([path, owner, href, summary]) =>
      element("li", {}, element("a", { href }, path), ` (${owner})`, element("small", {}, summary)),
    );
  if (found.length === 0) items.push(element("li", {}, "Nothing found."));
  if (found.length > MAX_RESULTS) items.push(element("li", {}, `And ${found.length - MAX_RESULTS} more.`));
  results.replaceChildren(...items);
  results.hidden = input.value.trim() === "";
}

input.addEventListener("input", show);
input.addEventListener("focus", show);
document.addEventListener("click", ({ target }) => {
  if (target !== input) results.hidden = true;
});
document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") results.hidden = true;
  if (event.key === "Enter" && event.target === input && !results.hidden) results.querySelector("a")?.click();
  if (event.key === "/" && event.target !== input) {
    event.preventDefault();
    input.select();
  }
});
