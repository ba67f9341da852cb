// The views of rates: each subject's total, and the matrix by group, tag and edition.
const Cards = () => html`<div class="cards">
  ${subjects.map((subject, index) => {
    const sum = totals[index];
    const link = (verdict, children) => html`<a href=${specsAt({ verdict, subject: subject.name })}>${children}</a>`;
    return html`<section class="card">
      <h2>${titleOf(subject)}</h2>
      <p class="headline"><b>${percent(sum)}</b> match (${number(sum.matching)}/${number(sum.compared)}), ${link("skipped", `${number(sum.skipped)} skipped`)}${unfinished(sum)}</p>
      <${Bar} sum=${sum} />
      <p class="counts">
        ${data.verdicts.filter((verdict) => sum.verdicts[verdict]).map((verdict) =>
          link(verdict, html`<span class="fill ${verdict}"></span>${number(sum.verdicts[verdict])} ${verdict}`))}
        ${sum.known > 0 && link("known", `${number(sum.known)} known`)}
        ${sum.missing > 0 && html`<span class="quiet" title="Only other subjects have rows for these">${number(sum.missing)} missing</span>`}
      </p>
    </section>`;
  })}
</div>`;

const RateCell = ({ subject, sum, filters }) => html`<td class="rate" data-label=${several ? titleOf(subject) : null}>
  <span class="figure"><b>${percent(sum)}</b><${Bar} sum=${sum} /></span>
  <span class="quiet parts">
    <span>${number(sum.matching)}/${number(sum.compared)},</span>${" "}
    ${failing(sum) > 0 && html`<span><a href=${specsAt({ ...filters, subject: subject.name, verdict: "failing" })}>${number(failing(sum))} failing</a>,</span>${" "}`}
    <span>${number(sum.skipped)} skipped</span>${unfinished(sum)}${sum.missing > 0 && `, ${number(sum.missing)} missing`}
  </span>
</td>`;

const byName = (a, b) => a.name.localeCompare(b.name, "en", { numeric: true });

// By how many points the best subject's rate is above the worst one's.
function gapOf(one) {
  const rates = one.sums.filter((sum) => sum.compared).map((sum) => (100 * sum.matching) / sum.compared);
  return rates.length ? Math.max(...rates) - Math.min(...rates) : 0;
}

// A line for each group or tag, and a column for each subject. Lines are by name, by one subject's failures, or by their gaps.
function RateTable({ title, filter, lines, place, go, shown, withGaps }) {
  const column = subjects.findIndex((subject) => place.order === `failing ${subject.name}`.trim());
  const byGap = withGaps && !place.order;
  const weight = (one) => (byGap ? Math.round(gapOf(one)) : column < 0 ? 0 : failing(one.sums[column]));
  const specsOf = (one) => Math.max(...one.sums.map((sum) => sum.compared));
  const ordered = (some) => some.slice().sort((a, b) => weight(b) - weight(a) || (byGap && specsOf(b) - specsOf(a)) || byName(a, b));
  // A folder without siblings starts open.
  const unfolded = (some, depth) => ordered(some).flatMap((one) => {
    const open = Boolean(one.below) && (some.length === 1) !== place.fold.includes(one.key);
    return [{ ...one, depth, open }, ...(open ? unfolded(one.below(), depth + 1) : [])];
  });
  const head = html`
    <${Sorter} order=${column < 0 && !byGap ? "ascending" : null} sort=${() => go({ order: "name" })}>${title}<//>
    ${subjects.map((subject, index) => html`
      <${Sorter} order=${column === index ? "descending" : null} sort=${() => go({ order: `failing ${subject.name}`.trim() })}>
        ${titleOf(subject)}${column === index && ", most failing first"}
      <//>`)}
    ${withGaps && html`<${Sorter} kind="number gap" order=${byGap ? "descending" : null} sort=${() => go({ order: "" })}>Disagreement<//>`}`;
  const isTree = lines.some((one) => one.below);
  const render = (one) => html`<tr key=${one.key}>
    <th scope="row" class="text" style=${{ "--depth": one.depth }}>
      ${one.below ? html`<button class="fold" aria-expanded=${one.open} aria-label="Folders in ${one.key}" onClick=${() => go({ fold: toggled(place.fold, one.key) })}></button>`
        : isTree && html`<span class="fold"></span>`}
      <a href=${specsAt({ [filter]: one.key })}>${one.name}</a>
    </th>
    ${subjects.map((subject, index) => html`<${RateCell} subject=${subject} sum=${one.sums[index]} filters=${{ [filter]: one.key }} />`)}
    ${withGaps && html`<td class="number gap">${count(Math.round(gapOf(one)), "point")}</td>`}
  </tr>`;
  return html`<${Paged} kind="matrix" head=${head} items=${unfolded(lines, 0)} render=${render} shown=${shown} />`;
}

const Groups = (props) => html`<${RateTable} title="Group" filter="group" lines=${groupTree()} shown=${150} ...${props} />`;

const TagView = (props) => html`
  <${RateTable} title="Tag" filter="tag" lines=${tagLines().filter((one) => !one.key.startsWith(EDITION))} shown=${300} withGaps=${several} ...${props} />
  <${Note}>A spec counts under each of its tags.<//>`;

const Editions = (props) => html`
  <${RateTable} title="Edition" filter="tag" lines=${tagLines().filter((one) => one.key.startsWith(EDITION))} shown=${100} ...${props} />
  <${Note}>A spec counts under the oldest edition that has all that it says it needs.<//>`;
