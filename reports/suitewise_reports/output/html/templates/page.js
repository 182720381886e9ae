"use strict";
(() => {
  const PAGE_SIZE = 100;
  const byId = (id) => document.getElementById(id);
  const filters = byId("filters");
  if (!filters) return;
  const [kind, text, more, expand] = ["kind", "text", "more", "expand"].map(byId);
  const boxes = [...filters.querySelectorAll("[type=checkbox]")];
  const entries = [...byId("entries").children];
  const texts = entries.map((entry) => entry.textContent.toLowerCase());
  const isExpanded = () => expand.getAttribute("aria-pressed") === "true";
  const format = (number) => number.toLocaleString("en");
  let matches = entries;
  let limit = PAGE_SIZE;

  function show() {
    const shown = new Set(matches.slice(0, limit));
    for (const entry of entries) {
      if (shown.has(entry) && isExpanded()) entry.open = true;
      if (entry.hidden === shown.has(entry)) entry.hidden = !shown.has(entry);
    }
    more.hidden = matches.length <= limit;
    byId("count").textContent =
      `${format(matches.length)} of ${format(entries.length)} match` +
      (more.hidden ? "" : `; showing the first ${format(limit)}`);
  }

  function filter() {
    const severities = new Set(boxes.filter((box) => box.checked).map((box) => box.value));
    const words = text.value.toLowerCase().split(/\s+/);
    matches = entries.filter(
      (entry, index) =>
        severities.has(entry.dataset.severity) &&
        (!kind.value || entry.dataset.kind === kind.value) &&
        words.every((word) => texts[index].includes(word)),
    );
    limit = PAGE_SIZE;
    show();
  }

  function reveal(hash) {
    const entry = byId(hash.slice(1));
    if (!entries.includes(entry)) return false;
    if (!matches.includes(entry)) {
      kind.value = text.value = "";
      for (const box of boxes) box.checked = true;
      filter();
    }
    limit = Math.max(limit, matches.indexOf(entry) + 1);
    show();
    entry.open = true;
    entry.scrollIntoView();
    entry.firstElementChild.focus();
    return true;
  }

  function start() {
    filter();
    reveal(location.hash);
  }

  filters.addEventListener("input", filter);
  more.addEventListener("click", () => {
    const next = matches[limit];
    limit += PAGE_SIZE * 5;
    show();
    next.firstElementChild.focus();
  });
  expand.addEventListener("click", () => {
    expand.setAttribute("aria-pressed", String(!isExpanded()));
    if (!isExpanded()) for (const entry of entries) entry.open = false;
    show();
  });
  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[href]");
    if (link && reveal(link.getAttribute("href"))) event.preventDefault();
  });
  document.addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target === text || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    text.focus();
  });
  // Going back, the browser restores the controls after this script has run, and fires no input.
  addEventListener("pageshow", (event) => event.persisted || setTimeout(start));
  addEventListener("beforeprint", () => {
    const [before, closed] = [limit, matches.filter((entry) => !entry.open)];
    const set = (most, open) => {
      limit = most;
      for (const entry of closed) entry.open = open;
      show();
    };
    set(Infinity, true);
    addEventListener("afterprint", () => set(before, false), { once: true });
  });
  filters.hidden = false;
  start();
  byId("entries").classList.add("filtered");
})();
