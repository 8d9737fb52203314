// Making elements. A name only ever becomes a text node or an attribute's value, never markup.

const $ = (id) => document.getElementById(id);
const number = (n) => n.toLocaleString("en");
const counted = (n, plural) => `${number(n)} ${n === 1 ? plural.replace(/s$/, "") : plural}`;
const percent = (share) => `${100 * share}%`;
const alphabetical = new Intl.Collator(undefined, { numeric: true }).compare;

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

// By its `value`, a button is found again once its part of the page has been drawn anew.
function button(value, onclick, properties, ...children) {
  return element("button", { type: "button", value, onclick, ...properties }, ...children);
}

// Scrolls an element clear of the filter bar and of the sheet.
function reveal(target) {
  if (target.closest("#filters, #sheet")) return;
  const bar = $(getComputedStyle($("filters")).position === "sticky" ? "filters" : "status");
  target.style.scrollMarginBlock = `${bar.offsetHeight + 8}px ${$("sheet").offsetHeight + 24}px`;
  target.scrollIntoView({ block: "nearest", inline: "nearest" });
}

// Redraws, and leaves the reader's place as it was: the focus, and the card that holds it.
function inPlace(redraw) {
  const focused = document.activeElement;
  const card = focused.closest(".card");
  const twins = () => [...card.querySelectorAll("button")].filter(({ value }) => value === focused.value);
  const [top, nth] = card ? [card.getBoundingClientRect().top, twins().indexOf(focused)] : [];
  redraw();
  if (!card) return;
  scrollBy(0, card.getBoundingClientRect().top - top);
  if (focused.checkVisibility()) return;
  const heir = twins()[nth] ?? twins()[0];
  (heir?.checkVisibility() ? heir : card).focus({ preventScroll: true });
}
