// The pieces that several views use. Preact sets every value as text or as an attribute, never as markup.
const html = htm.bind(preact.h);
const { useState, useRef, useMemo, useEffect, useLayoutEffect } = preactHooks;

const number = new Intl.NumberFormat("en").format;
const count = (amount, noun) => `${number(amount)} ${noun}${amount === 1 ? "" : "s"}`;
const percent = (sum) => (sum.compared ? `${Math.floor((1000 * sum.matching) / sum.compared) / 10}%` : "–");
const unfinished = (sum) => (sum.unfinished ? `, ${count(sum.unfinished, "file")} unfinished` : "");
const rateInWords = (sum) => `${percent(sum)} (${number(sum.matching)}/${number(sum.compared)}), ${number(sum.skipped)} skipped${unfinished(sum)}`;
const time = (us) => (us < 1e6 ? `${(us / 1e3).toFixed(us < 1e4 ? 1 : 0)} ms` : `${(us / 1e6).toFixed(1)} s`);
const size = (kib) => (kib < 1 << 20 ? `${(kib / 1024).toFixed(kib < 10240 ? 1 : 0)} MiB` : `${(kib / (1 << 20)).toFixed(1)} GiB`);

const Note = ({ children }) => html`<p class="quiet">${children}</p>`;
const Verdict = ({ result }) => (result ? html`<span class="verdict ${result.verdict}">${result.verdict}</span>` : html`<span class="quiet">missing</span>`);

// A path that breaks after a slash, where it can.
const Path = ({ text }) => text.split("/").map((name, at, all) => (at + 1 < all.length ? html`${name}/<wbr />` : name));

function Bar({ sum }) {
  const present = data.verdicts.filter((verdict) => sum.verdicts[verdict]);
  const label = present.map((verdict) => `${number(sum.verdicts[verdict])} ${verdict}`).join(", ");
  return html`<span class="bar" role="img" aria-label=${label} title=${label}>
    ${present.map((verdict) => html`<span class="fill ${verdict}" style=${{ flex: sum.verdicts[verdict] }}></span>`)}
  </span>`;
}

// A column's title, which sorts by it.
const Sorter = ({ order, sort, kind, children }) => html`
  <th scope="col" class=${kind} aria-sort=${order ?? "none"}><button onClick=${sort}>${children}</button></th>`;

// A table that shows its first items, and more on request. The focus then goes to the first new one.
// The address has the table's name once for each request.
function Paged({ kind, of, head, items, render, shown, atLeast = 0 }) {
  const { place, go } = preactHooks.useContext(Place);
  const name = [kind.split(" ").at(-1), of?.name].filter(Boolean).join(" ");
  const requests = Math.max(place.more.filter((table) => table === name).length, Math.ceil((atLeast - shown) / 100));
  const limit = shown + 100 * requests;
  const body = useRef();
  const firstNew = useRef(null);
  useLayoutEffect(() => {
    const row = body.current.rows[firstNew.current ?? -1];
    firstNew.current = null;
    if (row && !row.querySelector("a, button")) row.tabIndex = -1;
    (row?.querySelector("a, button") ?? row)?.focus();
  });
  function more() {
    firstNew.current = body.current.rows.length;
    go({ more: [...place.more.filter((table) => table !== name), ...Array(requests + 1).fill(name)] });
  }
  return html`
    <table class=${kind}><thead><tr>${head}</tr></thead><tbody ref=${body}>${items.slice(0, limit).map(render)}</tbody></table>
    ${items.length > limit && html`<button class="more" onClick=${more}>Show more (${number(items.length - limit)} left)</button>`}`;
}

const heads = (...titles) => titles.filter(Boolean).map((title) => html`<th scope="col">${title}</th>`);
