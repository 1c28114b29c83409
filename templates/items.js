// The item browser. Its whole state is in the address, so that any page can link to a selection.
(() => {
  const PAGE = 50;
  const MOST_NAMED = 8;
  const variables = window.reportItems.flatMap((items) => items.variables);
  const root = document.getElementById("browser");
  const form = root.querySelector("form");
  const list = root.querySelector(".found");
  const button = (name) => root.querySelector(`button[name=${name}]`);
  const SELECTIONS = ["cell", "confused", "item", "route", "wrong", "invalid", "coders", "paired"];
  let query = new URLSearchParams(location.search);
  let found = [];
  let data;

  const variable = () => variables.find((v) => v.name === query.get("variable")) ?? variables[0];
  const roundOf = (rater) => data.rounds.indexOf(rater.round);

  // An item's ratings: the coders' are those of the chosen round, or else of its latest.
  function ratingsOf(v, item) {
    const flat = v.ratings[item];
    const all = [];
    for (let i = 0; i < flat.length; i += 2) {
      all.push({ ...v.raters[flat[i]], rater: flat[i], label: flat[i + 1], place: v.places[flat[i + 1]] });
    }
    const people = all.filter((r) => r.role === "coder");
    const round = query.has("round")
      ? data.rounds.indexOf(query.get("round"))
      : people.reduce((latest, r) => Math.max(latest, roundOf(r)), -1);
    return {
      coders: people.filter((r) => roundOf(r) === round),
      gold: all.find((r) => r.role === "gold"),
      models: all.filter((r) => r.role === "model"),
    };
  }

  const everyone = ({ coders, gold, models }) => [...coders, ...(gold ? [gold] : []), ...models];
  const disagree = (coders) => coders.some((r) => r.label !== coders[0].label);
  const routeOf = (v, item) => data.routes[v.routes[item]][0];
  const inPart = (key) => (_, item) => data[key]?.names[data[key].codes[item]] === query.get(key)
    || (key === "split" && query.get(key) === "unassigned" && data.split?.codes[item] < 0);

  // How many pairs of an item's ratings fall in a cell of a matrix.
  function inCell(ratings, cell) {
    const [first, row, second, column] = cell.split(".");
    const giving = (rater, place) =>
      (rater === "any" ? ratings.coders : everyone(ratings).filter((r) => r.rater === +rater))
        .filter((r) => r.place === +place);
    const others = giving(second, column);
    return giving(first, row).flatMap((one) => others.filter((other) => other.rater !== one.rater)).length;
  }

  // Among several coders, a cell counts the pairs of each item divided by its other coders.
  function coincidences(v, cell) {
    const each = found.map((item) => ratingsOf(v, item)).map((r) => inCell(r, cell) / (r.coders.length - 1));
    return each.reduce((sum, share) => sum + share, 0).toLocaleString("en", { maximumFractionDigits: 1 });
  }

  function isWrong({ gold, models }, rater) {
    return Boolean(gold) && models.some((r) => r.rater === +rater && r.label !== gold.label);
  }

  function searchText(item) {
    return [data.ids[item], data.texts?.[item], ...(data.notes[item] ?? [])].join("\n").toLowerCase();
  }

  function filters(v) {
    const value = (key) => query.get(key);
    return {
      item: (_, item) => data.numbers[item] === +value("item"),
      text: (_, item) => searchText(item).includes(value("text").toLowerCase()),
      split: inPart("split"),
      subset: inPart("subset"),
      round: (ratings) => ratings.coders.length > 0,
      route: (_, item) => routeOf(v, item) === value("route"),
      cell: (ratings) => inCell(ratings, value("cell")),
      confused: ({ coders }) =>
        value("confused").split(".").every((code) => coders.some((r) => v.codes[r.label] === +code)),
      label: (ratings) => everyone(ratings).some((r) => v.holds[r.label].includes(+value("label"))),
      wrong: (ratings) => isWrong(ratings, value("wrong")),
      paired: ({ coders }) => coders.length > 1,
      invalid: ({ gold, models }) => gold && models.some((r) => r.rater === +value("invalid") && r.place === v.axis.length - 1),
      coders: ({ coders }, item) =>
        value("coders") === (routeOf(v, item) === "agreed" ? "agreed" : coders.length > 1 ? "disagreed" : "unknown"),
      show: (ratings, item) =>
        value("show") === "disagree" ? disagree(ratings.coders)
        : value("show") === "open" ? routeOf(v, item) === "open"
        : isWrong(ratings, value("show")),
    };
  }

  // Each selection in words. That of an address which names nothing in this report is undefined.
  function selections(v) {
    const rater = (code, anyone) => (code === "any" ? anyone : v.raters[code]?.name);
    const model = (code) => v.raters[code]?.role === "model" && rater(code);
    const label = (code) => v.labels[v.codes.indexOf(+code)];
    const among = (names, name) => (names ?? []).includes(name) && "";
    const sentence = (words, ...names) =>
      names.every((name) => typeof name === "string") && String.raw({ raw: words }, ...names);
    return {
      cell: (cell) => {
        const [first, row, second, column] = cell.split(".");
        return sentence`${rater(first, "one coder")} gave “${v.axis[row]}” and ${rater(second, "another")} “${v.axis[column]}”`;
      },
      confused: (pair) => {
        const [first, second] = pair.split(".").map(label);
        return sentence`one coder gave “${first}” and another “${second}”`;
      },
      route: (route) => Object.values(data.routes).find(([key]) => key === route)?.[1]?.toLowerCase(),
      wrong: (code) => sentence`${model(code)} is wrong`,
      paired: () => "with two or more ratings",
      invalid: (code) => sentence`${model(code)} gave an invalid reply`,
      coders: (how) =>
        ({ agreed: "the coders agreed", disagreed: "the coders disagreed or were overruled", unknown: "" })[how],
      variable: (name) => among(variables.map((each) => each.name), name),
      round: (name) => among(data.rounds, name),
      split: (name) => among([...(data.split?.names ?? []), "unassigned"], name),
      subset: (name) => among(data.subset?.names, name),
      label: (choice) => typeof v.choices[choice] === "string" && "",
    };
  }

  function describeSelection(v) {
    const words = Object.entries(selections(v)).filter(([key]) => query.has(key)).map(([key, say]) => say(query.get(key)));
    if (words.some((said) => typeof said !== "string")) return "(this address names something that the report does not have)";
    const said = words.some(Boolean) ? `(${words.filter(Boolean).join("; ")})` : "";
    if (!query.get("cell")?.startsWith("any.") || !found.length) return said;
    return `${said}. Their cell says ${coincidences(v, query.get("cell"))}, as it counts pairs of ratings and not `
      + `${root.dataset.units}: each pair in both orders, and worth 1/(m − 1) where there are m ratings.`;
  }

  function element(tag, className, ...content) {
    const made = Object.assign(document.createElement(tag), { className });
    made.append(...content);
    return made;
  }

  function chips(v, item) {
    const { coders, gold, models } = ratingsOf(v, item);
    const chip = (who, { label, rater }, kind = "") => {
      const reply = v.replies[`${item}.${rater}`];
      const differs = v.showGold && gold ? label !== gold.label : kind === "" && disagree(coders);
      const text = v.labels[label] + (reply ? ` “${reply}”` : "");
      return element("span", `chip ${kind} ${differs ? "differs" : ""}`, element("span", "who", who), " ", text);
    };
    const counts = new Map();
    for (const r of coders) counts.set(r.label, (counts.get(r.label) ?? 0) + 1);
    const people = coders.length <= MOST_NAMED
      ? coders.map((r) => chip(r.name, r))
      : [...counts].sort((a, b) => b[1] - a[1]).map(([label, n]) => chip(`${n} for`, { label }));
    return [
      ...people,
      ...(gold && v.showGold ? [chip("Gold", gold, "gold")] : []),
      ...models.map((r) => chip(r.name, r, "model")),
    ];
  }

  function inContext(item) {
    const text = data.texts?.[item] ?? "";
    const [before, after] = data.contexts?.[item].map((words) => element("span", "context", words)) ?? [];
    return before ? [before, " ", element("strong", "", text), " ", after] : [text];
  }

  function card(v, item) {
    const parts = ["split", "subset"].map((key) => data[key]?.names[data[key].codes[item]]);
    const route = v.showGold && !["given", "agreed"].includes(routeOf(v, item)) && data.routes[v.routes[item]][1];
    return element(
      "li", "",
      element("div", "about", [data.ids[item], ...parts, route].filter(Boolean).join(" · ")),
      element("div", "text", ...inContext(item)),
      element("div", "chips", ...chips(v, item)),
      ...(data.notes[item] ?? []).map((note) => element("div", "remark", note)),
    );
  }

  function showMore() {
    const shown = list.children.length;
    list.append(...found.slice(shown, shown + PAGE).map((item) => card(variable(), item)));
    button("more").hidden = list.children.length >= found.length;
  }

  function offer(name, first, options) {
    const select = form.elements[name];
    const all = first ? [["", first], ...options] : options;
    select.replaceChildren(...all.map(([value, text]) => new Option(text, value)));
    select.parentElement.hidden = all.length < 2;
    select.value = query.get(name) ?? all[0][0];
  }

  function fillForm(v) {
    data = window.reportItems.find((items) => items.variables.includes(v));
    const named = (names) => (names ?? []).map((name) => [name, name]);
    const several = v.raters.filter((r) => r.role === "coder").length > 1;
    const held = new Set(v.holds.flat());
    offer("variable", "", named(variables.map((each) => each.name)));
    offer("show", "All", [
      ...(several ? [["disagree", "Coders disagree"]] : []),
      ...(several && v.showGold ? [["open", "No gold"]] : []),
      ...v.raters.flatMap((r, rater) => (r.role === "model" ? [[rater, `Errors of ${r.name}`]] : [])),
    ]);
    offer("label", "Any", [...v.choices.entries()].filter(([choice]) => held.has(choice)));
    offer("round", "Latest", named(data.rounds));
    offer("split", "All", named(data.split?.names));
    offer("subset", "All", named(data.subset?.names));
    form.elements.text.value = query.get("text") ?? "";
  }

  function update() {
    const v = variable();
    const tests = Object.entries(filters(v)).filter(([key]) => query.has(key)).map(([, test]) => test);
    found = [...data.ids.keys()].filter((item) => {
      const ratings = tests.length ? ratingsOf(v, item) : null;
      return tests.every((test) => test(ratings, item));
    });
    const noun = found.length === 1 ? root.dataset.unit : root.dataset.units;
    root.querySelector("[role=status]").textContent = `${found.length.toLocaleString("en")} ${noun}`;
    root.querySelector(".narrowed").textContent = describeSelection(v);
    button("clear").hidden = !tests.length;
    list.replaceChildren();
    showMore();
  }

  function go(refill) {
    history.replaceState(null, "", `?${query}`);
    if (refill) fillForm(variable());
    update();
  }

  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("input", ({ target: { name, value } }) => {
    if (value) query.set(name, value);
    else query.delete(name);
    // Raters and labels are numbered within one variable.
    if (name === "variable") [...SELECTIONS, "show", "label"].forEach((key) => query.delete(key));
    go(name === "variable");
  });
  button("clear").addEventListener("click", () => {
    query = new URLSearchParams(variables.length > 1 ? { variable: variable().name } : {});
    go(true);
  });
  button("more").addEventListener("click", showMore);
  fillForm(variable());
  update();
})();
