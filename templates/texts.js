// The view of sentences or passages. Its whole state is in the address, so that tables can link to it.
(() => {
  const PAGE = 20;
  const cards = window.reportCards;
  const root = document.getElementById("browser");
  const form = root.querySelector("form");
  const list = root.querySelector(".found");
  const { clear, more } = Object.fromEntries([...root.querySelectorAll("button")].map((b) => [b.name, b]));
  const sides = new Map(window.reportPairs);
  const SELECTIONS = ["first", "second", "other", "marks"];
  let query = new URLSearchParams(location.search);
  let found = [];

  const listed = (key) => query.get(key)?.split("_");

  // A fact is what two raters made of one span or word. The report's tables count the same facts.
  function factTest() {
    const { show, label, other, first, second } = Object.fromEntries(query);
    const pairs = listed("pairs");
    const marks = listed("marks")?.map(Number);
    const kinds = { alone: ["first", "second"] }[show] ?? [show];
    return ([pair, kind, one, another, numbers]) =>
      (!pairs || pairs.includes(pair))
      && (!show || (show === "differs" ? kind !== "exact" : kinds.includes(kind)))
      && [label, other].every((name) => !name || name === one || name === another)
      && (!first || one === first)
      && (!second || another === second)
      && (!marks || marks.includes(numbers[0]));
  }

  const seeksFacts = () => ["show", "label", ...SELECTIONS].some((key) => query.has(key));

  function entry({ card, facts }) {
    const made = document.createElement("li");
    const about = [card.id, card.split].filter(Boolean).join(" · ");
    made.append(Object.assign(document.createElement("div"), { className: "about", textContent: about }));
    // The drawing was made with the report, and the users' text in it is escaped.
    made.insertAdjacentHTML("beforeend", card.html);
    const pairs = listed("pairs");
    const raters = pairs?.flatMap((pair) => pair.split("-"));
    for (const part of pairs ? made.querySelectorAll("[data-rater], [data-pairs]") : []) {
      const { rater, pairs: its } = part.dataset;
      if (!(rater ? raters.includes(rater) : its.split("_").some((pair) => pairs.includes(pair)))) part.remove();
    }
    for (const number of seeksFacts() ? facts.flatMap((fact) => fact[4]) : []) {
      made.querySelector(`[data-mark="${number}"]`)?.classList.add("sought");
    }
    return made;
  }

  // Most trees are wider than the column.
  function reveal(made) {
    const frame = made.querySelector(".scroll");
    const word = frame?.querySelector(".sought") ?? frame?.querySelector("[data-mark][class]");
    if (!word) return;
    const [outer, inner] = [frame, word].map((part) => part.getBoundingClientRect());
    frame.scrollLeft += inner.left + inner.width / 2 - (outer.left + outer.width / 2);
  }

  function showMore() {
    const made = found.slice(list.children.length, list.children.length + PAGE).map(entry);
    list.append(...made);
    made.forEach(reveal);
    more.hidden = list.children.length >= found.length;
  }

  const counted = (n, one, many) => `${n.toLocaleString("en")} ${n === 1 ? one : many}`;

  function describeSelection() {
    const [, first = "the first", second = "the second"] = sides.get(query.get("pairs")) ?? [];
    const words = { first: `${first} gave`, second: `${second} gave`, other: "confused with" };
    const parts = Object.keys(words).filter((key) => query.has(key)).map((key) => `${words[key]} “${query.get(key)}”`);
    return parts.length ? `(${parts.join("; ")})` : "";
  }

  function update() {
    const { text, split } = Object.fromEntries(query);
    const isMeant = factTest();
    found = cards
      .filter((card) => !split || card.split === split)
      .filter((card) => !text || `${card.id}\n${card.text}`.toLowerCase().includes(text.toLowerCase()))
      .map((card) => ({ card, facts: card.facts.filter(isMeant) }))
      .filter(({ facts }) => facts.length || !(seeksFacts() || query.has("pairs")));
    const { unit, units, thing, things } = root.dataset;
    const total = found.reduce((sum, { facts }) => sum + facts.length, 0);
    const pairs = new Set(found.flatMap(({ facts }) => facts.map(([pair]) => pair))).size;
    const sought = seeksFacts() ? `${counted(total, thing, things)} in ` : "";
    root.querySelector("[role=status]").textContent = sought + counted(found.length, unit, units);
    root.querySelector(".narrowed").textContent =
      `${sought && pairs > 1 ? `over ${pairs} pairs of raters ` : ""}${describeSelection()}`;
    clear.hidden = !query.toString();
    list.replaceChildren();
    showMore();
  }

  function go() {
    history.replaceState(null, "", `?${query}`);
    update();
  }

  const distinct = (names) => [...new Set(names)].filter(Boolean).map((name) => [name, name]);
  const labels = distinct(cards.flatMap((card) => card.facts.flatMap((fact) => fact.slice(2, 4)))).sort();
  const choices = { pairs: [...sides].map(([key, [title]]) => [key, title]), label: labels, split: distinct(cards.map((card) => card.split)) };
  for (const [name, options] of Object.entries(choices)) {
    form.elements[name].append(...options.map(([value, text]) => new Option(text, value)));
    form.elements[name].parentElement.hidden = options.length < 2;
  }
  for (const field of form.elements) field.value = query.get(field.name) ?? "";
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("input", ({ target: { name, value } }) => {
    if (name === "show" || name === "label") SELECTIONS.forEach((key) => query.delete(key));
    if (value) query.set(name, value);
    else query.delete(name);
    go();
  });
  clear.addEventListener("click", () => {
    query = new URLSearchParams();
    form.reset();
    go();
  });
  more.addEventListener("click", showMore);
  update();
})();
