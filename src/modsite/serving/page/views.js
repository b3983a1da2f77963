// Turns results into elements. Text only ever goes in as text nodes, never as markup.

const SVG = new Set(["svg", "line", "circle", "text", "title"]);
const COLOURS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#b8860b", "#56b4e9", "#6a3d9a", "#8c564b", "#4d4d4d", "#7a9a01"];
const CALL_COLUMNS = { sequence_id: "Transcript", position: "Position", base: "Base", target: "Modification", score: "Score", p_value: "p-value", model: "Model", note: "Note" };

export function element(tag, attributes = {}, ...children) {
  const node = SVG.has(tag) ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

const count = (number, digits = 0) => number.toLocaleString("en", { minimumFractionDigits: digits, maximumFractionDigits: digits });
const pValue = (value) => (value === null ? "" : String(Number(value.toPrecision(2))));

function table(headings, rows) {
  const line = (tag, cells) => element("tr", {}, ...cells.map((cell) => (cell.tagName === "TH" ? cell : element(tag, {}, cell))));
  return [element("thead", {}, line("th", headings)), element("tbody", {}, ...rows.map((cells) => line("td", cells)))];
}

export function summary(tallies) {
  return table(["", "Candidates", "Calls", "By chance"], tallies.map((tally) => {
    const chance = element("span", {}, tally.by_chance === null ? "" : count(tally.by_chance, 1), " ", element("small", {}, tally.note));
    return [tally.target, count(tally.candidates), count(tally.calls), chance];
  }));
}

export function calls(rows, order, sortBy) {
  const headings = Object.entries(CALL_COLUMNS).map(([key, label]) => {
    const button = element("button", { type: "button" }, label);
    button.onclick = () => sortBy(key);
    return element("th", key === order.key ? { "aria-sort": order.sign > 0 ? "ascending" : "descending" } : {}, button);
  });
  const shown = (row) => ({ ...row, score: row.score.toFixed(3), p_value: pValue(row.p_value) });
  return table(headings, rows.map(shown).map((row) => Object.keys(CALL_COLUMNS).map((key) => String(row[key]))));
}

export function track(sequence, rows, targets) {
  const [left, width, lane] = [52, 580, 17];
  const x = (position) => left + (width * (position - 1)) / Math.max(sequence.length - 1, 1);
  const called = targets.filter((target) => rows.some((row) => row.target === target));
  const axis = called.length * lane + 14;
  const picture = element("svg", { viewBox: `0 0 650 ${axis + 6}`, role: "img", "aria-label": `${rows.length} calls` });
  called.forEach((target, index) => {
    const y = index * lane + 9;
    picture.append(element("text", { x: 0, y: y + 4 }, target), element("line", { x1: left, x2: left + width, y1: y, y2: y }));
    for (const row of rows.filter((each) => each.target === target)) {
      const radius = Math.min(1.5 - 1.2 * Math.log10(row.p_value ?? 0.05), 7);
      const label = element("title", {}, `${target} at ${row.base}${row.position}, p ${pValue(row.p_value)}`);
      picture.append(element("circle", { cx: x(row.position), cy: y, r: radius, fill: COLOURS[targets.indexOf(target) % COLOURS.length] }, label));
    }
  });
  for (const position of new Set([0, 0.25, 0.5, 0.75, 1].map((share) => Math.max(Math.round(share * sequence.length), 1)))) {
    if (called.length) picture.append(element("text", { x: x(position), y: axis, "text-anchor": "middle" }, count(position)));
  }
  const about = element("small", {}, ` ${count(sequence.length)} nt, ${count(rows.length)} call${rows.length === 1 ? "" : "s"}`);
  return element("figure", {}, element("figcaption", {}, element("b", {}, sequence.id), about), picture);
}

export function card(model) {
  const text = Object.entries(model.card).flatMap(([heading, words]) => [element("h3", {}, heading), element("p", {}, words)]);
  const figures = model.figures.length ? [element("table", {}, ...table(["", "Model", "k-mer baseline"], model.figures))] : [];
  return element("details", {}, element("summary", {}, `${model.target} `, element("small", {}, model.model)), ...text, ...figures);
}
