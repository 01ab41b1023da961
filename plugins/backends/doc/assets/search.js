// Shows only the articles that have every word of the search, and their entries in the contents.
"use strict";

const search = document.getElementById("search");

// Unlike `textContent`, this keeps neighbouring cells from running into one word.
function wordsIn(article) {
  const walker = document.createTreeWalker(article, NodeFilter.SHOW_TEXT);
  const pieces = [];
  while (walker.nextNode()) pieces.push(walker.currentNode.data);
  return pieces.join(" ").toLowerCase();
}

const entries = [...document.querySelectorAll("nav li")];
const articles = [...document.querySelectorAll("article")].map((article, i) => ({
  shown: [article, entries[i]],
  text: wordsIn(article),
}));

function filter() {
  const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
  let found = 0;
  for (const { shown, text } of articles) {
    const matches = words.every((word) => text.includes(word));
    for (const element of shown) element.hidden = !matches;
    if (matches) found += 1;
  }
  for (const section of document.querySelectorAll("section")) {
    section.hidden = !section.querySelector(":is(article, li):not([hidden])");
  }
  document.getElementById("found").textContent = words.length > 0 ? `${found} of ${articles.length} sections` : "";
}

search.addEventListener("input", filter);

// A link may lead to an article that the search has hidden.
document.addEventListener("click", (event) => {
  const target = event.target.closest("a")?.getAttribute("href").slice(1);
  if (!target || !document.getElementById(target).closest("[hidden]")) return;
  search.value = "";
  filter();
});

document.addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.target === search) return;
  event.preventDefault();
  search.focus();
});
