// A link to a folded working opens it, and any fold that it lies in.
function openTarget() {
  const target = document.getElementById(decodeURIComponent(location.hash.slice(1)));
  if (target instanceof HTMLDetailsElement) {
    for (let fold = target; fold; fold = fold.parentElement.closest("details")) fold.open = true;
    target.scrollIntoView();
  }
}
addEventListener("hashchange", openTarget);
openTarget();

// Markdown cannot say that a table's first column names its rows.
for (const cell of document.querySelectorAll(".data tbody td:first-child")) cell.setAttribute("role", "rowheader");

// Material leaves its search dialog without a name.
document.querySelector(".md-search")?.setAttribute("aria-label", "Search");

function actAsButton(element, act) {
  element.tabIndex = 0;
  element.setAttribute("role", "button");
  element.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    // Material would act on Enter too.
    event.preventDefault();
    event.stopPropagation();
    act();
  });
}

// Material opens its menu with a label, which a keyboard cannot reach.
const drawer = document.getElementById("__drawer");
const menuButton = document.querySelector('.md-header__button[for="__drawer"]');
if (drawer && menuButton) {
  const say = () => menuButton.setAttribute("aria-expanded", drawer.checked);
  actAsButton(menuButton, () => {
    drawer.click();
    const links = [...document.querySelectorAll(".md-sidebar--primary .md-nav__link")];
    const reachable = links.filter((link) => link.tabIndex >= 0 && link.checkVisibility({ visibilityProperty: true }));
    // The open section lies over the others.
    if (drawer.checked) (reachable.find((link) => link.matches(".md-nav__link--active")) ?? reachable[0])?.focus({ preventScroll: true });
  });
  menuButton.setAttribute("aria-label", "Menu");
  drawer.addEventListener("change", say);
  say();
  addEventListener("keydown", ({ key }) => {
    if (key !== "Escape" || !drawer.checked) return;
    drawer.click();
    menuButton.focus();
  });
  for (const label of document.querySelectorAll(".md-sidebar--primary label.md-nav__link, .md-sidebar--primary .md-nav .md-nav label.md-nav__title")) {
    if (matchMedia("(max-width: 76.234375em)").matches) label.tabIndex = 0;
  }
}

// A glossary term shows its meaning on a tap or a key, since a title needs a mouse.
const meaning = Object.assign(document.createElement("div"), { className: "term-meaning" });
meaning.setAttribute("role", "status");
document.querySelector("main")?.append(meaning);
let explained = null;
function explain(term) {
  explained?.setAttribute("aria-expanded", false);
  explained = term === explained ? null : term;
  meaning.textContent = explained?.title ?? "";
  if (!explained) return;
  explained.setAttribute("aria-expanded", true);
  const { left, bottom } = explained.getBoundingClientRect();
  meaning.style.left = `${Math.max(8, Math.min(left, document.documentElement.clientWidth - meaning.offsetWidth - 8))}px`;
  meaning.style.top = `${bottom + scrollY + 6}px`;
}
for (const term of document.querySelectorAll(".md-content abbr[title]")) {
  actAsButton(term, () => explain(term));
  term.setAttribute("aria-expanded", false);
  term.addEventListener("click", () => explain(term));
  term.addEventListener("blur", () => term === explained && explain(null));
}
addEventListener("click", ({ target }) => target.closest?.("abbr") || explain(null));
addEventListener("keydown", ({ key }) => key === "Escape" && explain(null));

// While a chart is scrolled sideways, a copy of it lies over its left edge, cut off after the rows' names.
function keepRowNames(box) {
  const chart = [...box.querySelectorAll("figure.chart .scroll > svg")].find((svg) => svg.getClientRects().length);
  const kept = box.previousElementSibling?.matches(".row-names") ? box.previousElementSibling : null;
  if (!chart || box.scrollLeft <= 1) return kept?.remove();
  const axes = [...chart.querySelectorAll(".role-axis-label")];
  const names = axes.find((axis) => [...axis.children].every((name) => name.getAttribute("text-anchor") === "end"));
  if (kept || !names) return;
  const whole = chart.getBoundingClientRect(), copy = chart.cloneNode(true);
  const cover = Object.assign(document.createElement("div"), { className: "row-names", inert: true });
  cover.style.width = `${names.getBoundingClientRect().right - whole.left + 4}px`;
  cover.style.height = `${whole.height}px`;
  copy.style.width = `${whole.width}px`;
  cover.append(copy);
  box.before(cover);
}

// A table that is too wide is set tightly if it then fits. What must still scroll sideways says so.
// What need not is no stop for the Tab key.
function showOverflow(box) {
  const hidden = box.scrollWidth - box.clientWidth, scrolls = hidden > 1;
  box.classList.toggle("more-before", box.scrollLeft > 1);
  box.classList.toggle("more-after", box.scrollLeft < hidden - 1);
  if (scrolls) box.tabIndex = 0;
  else box.removeAttribute("tabindex");
  keepRowNames(box);
  const hint = box.nextElementSibling?.matches(".scroll-hint") ? box.nextElementSibling : null;
  if (!scrolls) hint?.remove();
  else if (!hint && box.matches(".scroll")) {
    box.insertAdjacentHTML("afterend", '<div class="scroll-hint" aria-hidden="true">Scroll sideways for more →</div>');
  }
}
const widths = new WeakMap();
const resized = new ResizeObserver((changes) => {
  const boxes = changes.map(({ target }) => target).filter((box) => widths.get(box) !== box.clientWidth);
  requestAnimationFrame(() => {
    // Each pass only measures or only changes, so that the page is laid out a few times in all.
    const overflows = (box) => box.scrollWidth - box.clientWidth > 1;
    for (const box of boxes) box.classList.remove("scrolls", "tight");
    const tried = boxes.filter(overflows);
    for (const box of tried) box.classList.add("tight");
    const wide = tried.filter(overflows);
    for (const box of wide) box.classList.remove("tight");
    const names = wide.map((box) => box.querySelector("tbody tr > *")?.offsetWidth ?? 0);
    wide.forEach((box, n) => {
      box.style.setProperty("--names", `${names[n]}px`);
      box.classList.add("scrolls");
    });
    for (const box of boxes) widths.set(box, box.clientWidth);
    boxes.forEach(showOverflow);
  });
});
for (const box of document.querySelectorAll(".md-content :is(.scroll, .equation)")) {
  resized.observe(box);
  box.addEventListener("scroll", () => showOverflow(box), { passive: true });
}
