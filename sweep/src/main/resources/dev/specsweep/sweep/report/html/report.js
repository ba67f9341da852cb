"use strict";
// Everything from a spec reaches the page as a text node or an attribute's value, never as markup.
const data = JSON.parse(document.getElementById("data").textContent);
const byId = (id) => document.getElementById(id);
const number = new Intl.NumberFormat("en").format;

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    name.startsWith("on") ? (node[name] = value) : node.setAttribute(name, value);
  }
  node.append(...children.flat());
  return node;
}
const el = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
const button = (label, onclick) => el("button", { onclick }, label);
const cell = (kind, ...children) => el("td", { class: kind }, ...children);
const verdictCell = (verdict) => cell("verdict " + verdict, verdict);
const heads = (...titles) => el("tr", {}, titles.map((title) => el("th", { scope: "col" }, title)));
const note = (text) => el("p", { class: "quiet" }, text);

const time = (us) => (us < 1e6 ? (us / 1e3).toFixed(us < 1e4 ? 1 : 0) + " ms" : (us / 1e6).toFixed(1) + " s");
const size = (kib) => (kib < 1 << 20 ? (kib / 1024).toFixed(kib < 10240 ? 1 : 0) + " MiB" : (kib / (1 << 20)).toFixed(1) + " GiB");
const groupOf = (row) => row.spec.slice(0, Math.max(0, row.spec.split("::", 1)[0].lastIndexOf("/"))) || ".";

function tally(rows) {
  const counts = Object.fromEntries(data.verdicts.map((verdict) => [verdict, 0]));
  for (const row of rows) counts[row.verdict]++;
  return counts;
}

// Fills a table a page at a time, so that its length costs nothing until it is asked for.
function paged(table, head, items, page, render) {
  const body = el("tbody");
  const foot = el("tfoot");
  let shown = 0;
  function more(count) {
    const rows = items.slice(shown, shown + count).map(render);
    body.append(...rows);
    shown += rows.length;
    const next = button(`Show more (${number(items.length - shown)} left)`, () => more(200)[0].querySelector("button")?.focus());
    foot.replaceChildren(...(shown < items.length ? [el("tr", {}, el("td", { colspan: head.children.length }, next))] : []));
    return rows;
  }
  if (table.tHead?.firstChild !== head) table.replaceChildren(el("thead", {}, head));
  table.querySelectorAll(":scope > tbody, :scope > tfoot").forEach((old) => old.remove());
  table.append(body, foot);
  more(page);
}

// ---- The table of specs

const FAILING = "not MATCH";
const view = { only: null, column: 0, descending: false };
const columns = [
  ["Spec", (row) => row.order],
  ["Verdict", (row) => data.verdicts.indexOf(row.verdict)],
  ["Cause", (row) => row.cause ?? ""],
  ["Subject CPU", (row) => row.subject?.[0] ?? -1],
  ["Memory", (row) => row.subject?.[1] ?? -1],
];
const specHead = heads(...columns.map(([title], column) => button(title, () => {
  view.descending = view.column === column ? !view.descending : column > 2;
  view.column = column;
  showSpecs();
})));

function showSpecs() {
  const text = byId("search").value.toLowerCase();
  const verdict = byId("verdict").value;
  const rows = data.rows.filter((row) =>
    (verdict === "all" || verdict === row.verdict || (verdict === FAILING && row.verdict !== "MATCH")) &&
    (!view.only || view.only.test(row)) &&
    (!text || (row.spec + "\n" + (row.cause ?? "")).toLowerCase().includes(text)));
  const key = columns[view.column][1];
  const sign = view.descending ? -1 : 1;
  rows.sort((a, b) => sign * ((key(a) > key(b)) - (key(a) < key(b))));
  [...specHead.children].forEach((th, column) =>
    th.setAttribute("aria-sort", column !== view.column ? "none" : view.descending ? "descending" : "ascending"));
  byId("count").textContent = `${number(rows.length)} of ${number(data.rows.length)} specs`;
  byId("clear").hidden = !view.only;
  byId("clear").textContent = view.only ? `Only ${view.only.name}: show all` : "";
  paged(byId("specs"), specHead, rows, 50, specRow);
}

function narrow(verdict, only) {
  byId("search").value = "";
  byId("verdict").value = verdict;
  view.only = only;
  showSpecs();
  byId("search").focus();
  byId("search").scrollIntoView();
}

function specRow(row) {
  const toggle = el("button", { "aria-expanded": false, onclick() {
    const open = toggle.getAttribute("aria-expanded") === "true";
    toggle.setAttribute("aria-expanded", !open);
    open ? tr.nextSibling.remove() : tr.after(detail(row));
  } }, row.spec);
  const tr = el("tr", {},
    cell("text", row.command ? toggle : row.spec), verdictCell(row.verdict), cell("text", row.cause ?? ""),
    cell("number", row.subject ? time(row.subject[0]) : ""), cell("number", row.subject ? size(row.subject[1]) : ""));
  return tr;
}

function detail(row) {
  const streams = Object.entries(row.streams ?? {}).flatMap(([name, lines]) => [el("h3", {}, name), sideBySide(lines)]);
  const none = row.streams ? "The two sides' output does not differ." : "This page has no output for this row.";
  return el("tr", { class: "detail" }, el("td", { colspan: columns.length },
    streams.length ? streams : note(none), el("h3", {}, "To repeat it"), el("code", {}, row.command)));
}

// Sets each run of a unified diff's removed lines beside the added lines that follow it.
function sideBySide(lines) {
  const table = el("table", { class: "diff" }, heads("wanted", "subject"));
  let removed = [], added = [];
  function flush() {
    for (let i = 0; i < Math.max(removed.length, added.length); i++) {
      table.append(el("tr", {}, cell(removed[i] ? "removed" : "", removed[i] ?? ""), cell(added[i] ? "added" : "", added[i] ?? "")));
    }
    removed = [], added = [];
  }
  for (const line of lines) {
    if (line[0] === "-") removed.push("- " + line.slice(1));
    else if (line[0] === "+") added.push("+ " + line.slice(1));
    else if (line[0] === "\\" && removed.length + added.length) (added.length ? added : removed).push(line);
    else {
      flush();
      table.append(el("tr", {}, line[0] === " " ? [cell("", " " + line), cell("", " " + line)] : el("td", { class: "quiet", colspan: 2 }, line)));
    }
  }
  flush();
  return table;
}

// ---- The overview

function showTotals() {
  const counts = tally(data.rows);
  const compared = data.rows.filter((row) => row.verdict !== "SKIP" && !(row.verdict === "STOPPED" && row.cause.startsWith("reference"))).length;
  const share = Math.floor((1000 * counts.MATCH) / Math.max(1, compared)) / 10;
  byId("headline").append(el("b", {}, share + "%"), ` match: ${number(counts.MATCH)} of ${number(compared)} specs that were compared`);
  byId("header").textContent = data.header.filter(([key]) => key !== "rules").map((entry) => entry.join(": ")).join("  ·  ");
  for (const verdict of data.verdicts) {
    byId("totals").append(button([el("span", { class: "fill " + verdict }), el("b", {}, number(counts[verdict])), " " + verdict], () => narrow(verdict, null)));
  }
  byId("verdict").append(...["all", FAILING, ...data.verdicts].map((name) => el("option", {}, name)));
}

function showCauses() {
  data.causes.forEach((cause, rank) => (cause.rank = rank));
  paged(byId("causes"), heads("Files", "Verdict", "Shape"), data.causes, 7, (cause) => el("tr", {},
    cell("number", number(cause.files)), verdictCell(cause.verdict),
    cell("text", button(cause.shape, () => narrow("all", { name: "this cause", test: (row) => row.shape === cause.rank })), el("div", { class: "quiet" }, cause.groups))));
}

function showGroups() {
  const rowsOf = new Map();
  for (const row of data.rows) (rowsOf.get(groupOf(row)) ?? rowsOf.set(groupOf(row), []).get(groupOf(row))).push(row);
  const groups = [...rowsOf].map(([name, rows]) => ({ name, total: rows.length, counts: tally(rows) }));
  const failures = (group) => group.total - group.counts.MATCH - group.counts.SKIP;
  paged(byId("groups"), heads("Group", "Verdicts", "Match"), groups.sort((a, b) => failures(b) - failures(a)), 12, ({ name, total, counts }) => {
    const present = data.verdicts.filter((verdict) => counts[verdict]);
    const label = present.map((verdict) => counts[verdict] + " " + verdict).join(", ");
    return el("tr", {},
      cell("text", button(name, () => narrow("all", { name, test: (row) => groupOf(row) === name }))),
      cell("", el("div", { class: "bar", role: "img", "aria-label": label, title: label },
        present.map((verdict) => el("span", { class: "fill " + verdict, style: "flex: " + counts[verdict] })))),
      cell("number", `${number(counts.MATCH)} / ${number(total)}`));
  });
}

// ---- From the log and from git

function showCosts() {
  const rows = data.rows.filter((row) => row.subject?.[0] > 0 && row.reference?.[0] > 0);
  if (!rows.length) {
    for (const id of ["plot", "worst"]) byId(id).append(note("There is no log in which both sides ran."));
    return;
  }
  const exponents = rows.flatMap((row) => [Math.log10(row.subject[0]), Math.log10(row.reference[0])]);
  const low = Math.floor(exponents.reduce((a, b) => Math.min(a, b)));
  const high = Math.floor(exponents.reduce((a, b) => Math.max(a, b))) + 1;
  const x = (us) => Math.round(70 + (500 * (Math.log10(us) - low)) / (high - low));
  const y = (us) => Math.round(320 - (310 * (Math.log10(us) - low)) / (high - low));
  const plot = svg("svg", { viewBox: "0 0 600 360", role: "img", "aria-label": "Each spec's CPU time on both sides; the worst ratios are listed beside it" });
  for (let exponent = low; exponent <= high; exponent++) {
    const us = 10 ** exponent;
    plot.append(svg("line", { x1: x(us), x2: x(us), y1: 10, y2: 320 }), svg("line", { x1: 70, x2: 570, y1: y(us), y2: y(us) }),
      svg("text", { x: x(us), y: 336, "text-anchor": "middle" }, time(us)), svg("text", { x: 64, y: y(us) + 4, "text-anchor": "end" }, time(us)));
  }
  const marks = (matching, shape) => [...new Set(rows.filter((row) => (row.verdict === "MATCH") === matching)
    .map((row) => `M${x(row.reference[0])} ${y(row.subject[0])}${shape}`))].join("");
  plot.append(svg("line", { class: "guide", x1: 70, y1: 320, x2: 570, y2: 10 }),
    svg("path", { class: "MATCH", d: marks(true, "m-2 0a2 2 0 1 0 4 0a2 2 0 1 0-4 0") }), svg("path", { class: "DIFF", d: marks(false, "m-3-3l6 6m0-6l-6 6") }),
    svg("text", { x: 320, y: 354, "text-anchor": "middle" }, "reference"), svg("text", { transform: "translate(12 165) rotate(-90)", "text-anchor": "middle" }, "subject"));
  byId("plot").append(plot, note("Rings match and crosses do not. Above the dashed line, the subject is slower."));

  for (const [title, index, unit] of [["CPU time", 0, time], ["Memory", 1, size]]) {
    const ratio = (row) => row.subject[index] / Math.max(1, row.reference[index]);
    byId("worst").append(el("h3", {}, title), el("table", {}, heads("Ratio", "Subject", "Reference", "Verdict", "Spec"),
      rows.slice().sort((a, b) => ratio(b) - ratio(a)).slice(0, 5).map((row) => el("tr", {},
        cell("number", ratio(row).toFixed(1) + " ×"), cell("number", unit(row.subject[index])), cell("number", unit(row.reference[index])),
        verdictCell(row.verdict), cell("text", row.spec)))));
  }
}

function showHistory() {
  const commits = data.history;
  if (!commits.length) return byId("history").append(note("Git has no history of this record."));
  const most = Math.max(1, ...commits.map((commit) => commit.total));
  const x = (i) => 70 + (500 * i) / Math.max(1, commits.length - 1);
  const y = (count) => 130 - (120 * count) / most;
  const label = (commit) => `${commit.commit}, ${commit.date}: ${number(commit.match)} of ${number(commit.total)} match`;
  const last = commits[commits.length - 1];
  byId("history").append(svg("svg", { viewBox: "0 0 600 150", role: "img", "aria-label": `From ${label(commits[0])} to ${label(last)}` },
    [0, most].flatMap((count) => [svg("line", { x1: 70, x2: 570, y1: y(count), y2: y(count) }), svg("text", { x: 64, y: y(count) + 4, "text-anchor": "end" }, number(count))]),
    svg("path", { class: "MATCH", d: "M" + commits.map((commit, i) => `${x(i)} ${y(commit.match)}`).join("L") }),
    commits.map((commit, i) => svg("circle", { cx: x(i), cy: y(commit.match), r: 3, fill: "var(--MATCH)" }, svg("title", {}, label(commit)))),
    svg("text", { x: 70, y: 146 }, commits[0].date), svg("text", { x: 570, y: 146, "text-anchor": "end" }, last.date)),
    note(`MATCH rows at each commit of the record. The last: ${label(last)}.`));
}

data.rows.forEach((row, order) => (row.order = order));
byId("search").oninput = byId("verdict").onchange = showSpecs;
byId("clear").onclick = () => narrow("all", null);
showTotals();
showCauses();
showGroups();
showSpecs();
showCosts();
showHistory();
performance.mark("usable");
