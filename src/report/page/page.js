"use strict";
// Search and copy. The page is complete without them, and they never write markup.

const search = /** @type {HTMLInputElement} */ (document.getElementById("search"));
const matches = /** @type {HTMLElement} */ (document.getElementById("matches"));
const groups = [...document.querySelectorAll("details")].filter((it) => "group" in it.dataset);
const wasOpen = groups.map((it) => it.open);
const FEW = 3;

/** @type {[HTMLElement, string][] | undefined} */
let index;

/**
 * OpenSSL and browsers print a fingerprint with colons.
 * @param {string} word
 * @returns {string}
 */
function plain(word) {
  return /^([0-9a-f]{2}:){2,}[0-9a-f]{0,2}$/.test(word) ? word.replaceAll(":", "") : word;
}

/** @returns {void} */
function filter() {
  const items = /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-item]"));
  index ??= [...items].map((it) => [it, (it.textContent ?? "").toLowerCase()]);
  const words = search.value.toLowerCase().split(/\s+/).filter(Boolean).map(plain);
  for (const [item, text] of index) {
    item.hidden = !words.every((word) => text.includes(word));
  }
  groups.forEach((group, place) => {
    group.hidden = !group.querySelector("[data-item]:not([hidden])");
    group.open = words.length > 0 || wasOpen[place];
  });
  const shown = index.map(([item]) => item).filter((it) => !it.hidden);
  const certificates = shown.filter((it) => it instanceof HTMLDetailsElement);
  for (const it of certificates) {
    it.open = words.length > 0 && certificates.length <= FEW;
  }
  const findings = shown.filter((it) => it.classList.contains("finding"));
  matches.textContent = words.length ? `Matching findings: ${findings.length}. Matching certificates: ${certificates.length}.` : "";
}

/**
 * The clipboard is closed to pages on plain HTTP, so there the command is selected instead.
 * @param {HTMLElement} button
 * @param {Element} command
 * @returns {Promise<void>}
 */
async function copy(button, command) {
  try {
    await navigator.clipboard.writeText(command.textContent ?? "");
    button.dataset.copy = "done";
  } catch {
    getSelection()?.selectAllChildren(command);
    button.dataset.copy = "selected";
  }
  setTimeout(() => (button.dataset.copy = ""), 2000);
}

search.hidden = false;
search.addEventListener("input", filter);
document.addEventListener("click", ({ target }) => {
  if (target instanceof HTMLButtonElement && target.previousElementSibling) {
    void copy(target, target.previousElementSibling);
  }
});
document.addEventListener("keydown", (event) => {
  if (event.key === "/" && event.target !== search) {
    event.preventDefault();
    search.focus();
  }
});
