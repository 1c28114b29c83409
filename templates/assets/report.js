// A link to a folded working opens it.
function openTarget() {
  const target = document.getElementById(decodeURIComponent(location.hash.slice(1)));
  if (target instanceof HTMLDetailsElement) {
    target.open = true;
    target.scrollIntoView();
  }
}
addEventListener("hashchange", openTarget);
openTarget();

// Markdown cannot say that a table's first column names its rows.
for (const cell of document.querySelectorAll(".data tbody td:first-child")) cell.setAttribute("role", "rowheader");

// Material leaves its search dialog without a name.
document.querySelector(".md-search")?.setAttribute("aria-label", "Search");
