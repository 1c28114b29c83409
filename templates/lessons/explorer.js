// The 2×2 explorer. tests/browser/test_explorer.py holds its numbers to the Python ones.
(() => {
  const MOST = 1000000;
  const PLACES = 3;
  const MOST_PLACES = 12;
  const form = document.getElementById("explorer");
  const inputs = [...form.querySelectorAll("input")];
  const bands = JSON.parse(form.dataset.bands);

  // Half away from zero, as on paper; the nudge keeps a float just below a half from going down.
  const rounded = (value, places) =>
    (Math.sign(value) * Math.round(Math.abs(value) * 10 ** places + 1e-9)) / 10 ** places;
  const decimal = (value, places = PLACES) =>
    rounded(value, places).toFixed(places).replace(/(\.\d{3}\d*?)0+$/, "$1").replace("-", "−");
  const whole = (count) => count.toLocaleString("en");
  const band = (value) =>
    bands.findLast(([lowest]) => rounded(value, 2) >= lowest)?.[1] ?? form.dataset.lowest;
  const isCount = (input) => /^\d+$/.test(input.value) && Number(input.value) <= MOST;

  // `agreed` and `chance` are whole numbers out of `all`, so the value has no rounding in it.
  function corrected(agreed, chance, all, fewest = PLACES) {
    if (chance === all) return { value: null, working: "(1 − 1) / (1 − 1) is 0/0", places: PLACES };
    const value = (agreed - chance) / (all - chance);
    // Show as many decimals as it takes for a pencil to arrive at the same three.
    for (let places = fewest; places <= MOST_PLACES; places++) {
      const [o, e] = [agreed, chance].map((count) => rounded(count / all, places));
      const byPencil = (o - e) / (1 - e);
      const isClear = [-1e-7, 0, 1e-7].every((slip) => decimal(byPencil + slip) === decimal(value));
      if (e < 1 && isClear) {
        const [observed, expected] = [o, e].map((share) => decimal(share, places));
        return { value, places, working: `(${observed} − ${expected}) / (1 − ${expected})` };
      }
    }
    const [o, e] = [agreed, chance].map((count) => `${whole(count)}/${whole(all)}`);
    return { value, places: PLACES, working: `(${o} − ${e}) / (1 − ${e})` };
  }

  function measure(a, b, c, d) {
    const n = a + b + c + d;
    const byHabit = (a + b) * (a + c) + (c + d) * (b + d);
    const [yes, no] = [2 * a + b + c, 2 * d + b + c];
    const kappa = corrected((a + d) * n, byHabit, n ** 2);
    const ac1 = corrected((a + d) * 2 * n, yes * no, 2 * n ** 2, kappa.places);
    const products = [[a + b, a + c], [c + d, b + d]].map((pair) => pair.map(whole).join(" × "));
    const shares = [yes, no].map((count) => `${whole(count)}/${whole(2 * n)}`);
    return {
      observed: {
        value: (a + d) / n,
        places: Math.max(kappa.places, ac1.places),
        working: `(${whole(a)} + ${whole(d)}) / ${whole(n)}`,
      },
      expected: {
        value: byHabit / n ** 2,
        places: kappa.places,
        working: `(${products.join(" + ")}) / ${whole(n)}²`,
      },
      guessed: { value: (yes * no) / (2 * n ** 2), places: ac1.places, working: `2 × ${shares.join(" × ")}` },
      kappa: { ...kappa, places: PLACES },
      ac1: { ...ac1, places: PLACES },
    };
  }

  function verdict({ kappa, ac1 }) {
    if (kappa.value === null) {
      return "κ is undefined: only one answer was used, so chance alone explains all agreement.";
    }
    return (
      `κ is ${decimal(kappa.value)}. Rounded to ${decimal(kappa.value, 2)}, it is what Landis and Koch ` +
      `would call ${band(kappa.value)}. AC1 is ${decimal(ac1.value)}.`
    );
  }

  function show(totals, measures, sentence) {
    form.querySelectorAll("[data-total]").forEach((cell, place) => {
      cell.textContent = place in totals ? whole(totals[place]) : "";
    });
    for (const box of form.querySelectorAll(".measures > div")) {
      const { value = null, places, working = "" } = measures[box.id] ?? {};
      box.querySelector(".value").textContent = value === null ? "undefined" : decimal(value, places);
      box.querySelector(".working").textContent = working;
    }
    form.querySelector("[role=status]").textContent = sentence;
  }

  function update() {
    inputs.forEach((input) => input.setAttribute("aria-invalid", !isCount(input)));
    if (!inputs.every(isCount)) {
      return show([], {}, `Each cell needs a whole number from 0 to ${whole(MOST)}.`);
    }
    const [a, b, c, d] = inputs.map((input) => Number(input.value));
    const totals = [a + b, c + d, a + c, b + d, a + b + c + d];
    if (!totals.at(-1)) return show(totals, {}, "The table has no items, so there is nothing to measure.");
    const measures = measure(a, b, c, d);
    show(totals, measures, verdict(measures));
  }

  for (const button of form.querySelectorAll("button")) {
    button.addEventListener("click", () => {
      button.dataset.counts.split(" ").forEach((count, place) => (inputs[place].value = count));
      update();
    });
  }
  form.addEventListener("input", update);
  // After Back, a browser puts the typed counts back once this script has run, with no event.
  addEventListener("pageshow", () => setTimeout(update));
  update();
})();
