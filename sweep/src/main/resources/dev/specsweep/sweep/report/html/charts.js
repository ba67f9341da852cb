// The views that come from the logs and from git.
const timedRows = (subject) => everyRow.filter((row) => subject.costs.cpu[row] > 0 && subject.costs.reference_cpu[row] > 0 && resultOf(subject, row).compared);

function Scatter({ subject, rows }) {
  const { cpu, reference_cpu: reference } = subject.costs;
  const exponents = rows.flatMap((row) => [Math.log10(cpu[row]), Math.log10(reference[row])]);
  const low = Math.floor(exponents.reduce((a, b) => Math.min(a, b)));
  const high = Math.floor(exponents.reduce((a, b) => Math.max(a, b))) + 1;
  const along = (us) => (Math.log10(us) - low) / (high - low);
  const ticks = Array.from({ length: high - low + 1 }, (_, step) => 10 ** (low + step))
    .flatMap((us) => (high - low > 2 || us === 10 ** high ? [us] : [us, 2 * us, 5 * us]));
  const x = (us) => Math.round(66 + 330 * along(us));
  const y = (us) => Math.round(280 - 270 * along(us));
  const marks = (matching, shape) => [...new Set(rows.filter((row) => (resultOf(subject, row).verdict === "MATCH") === matching)
    .map((row) => `M${x(reference[row])} ${y(cpu[row])}${shape}`))].join("");
  return html`<svg viewBox="0 0 420 320" role="img" aria-label="Each spec's CPU time on both sides. The worst ratios are listed beside it.">
    ${ticks.map((us) => html`
      <line x1=${x(us)} x2=${x(us)} y1="10" y2="280" /><line x1="66" x2="396" y1=${y(us)} y2=${y(us)} />
      <text x=${x(us)} y="296" text-anchor="middle">${time(us)}</text><text x="60" y=${y(us) + 4} text-anchor="end">${time(us)}</text>`)}
    <line class="guide" x1="66" y1="280" x2="396" y2="10" />
    <path class="MATCH" d=${marks(true, "m-2 0a2 2 0 1 0 4 0a2 2 0 1 0-4 0")} />
    <path class="DIFF" d=${marks(false, "m-3-3l6 6m0-6l-6 6")} />
    <text x="231" y="314" text-anchor="middle">CPU time of ${data.reference || "the reference"}</text>
    <text transform="translate(10 145) rotate(-90)" text-anchor="middle">CPU time of ${titleOf(subject)}</text>
  </svg>`;
}

// The specs on which the subject uses more than the reference. One that was stopped would have used more still.
function Ratios({ subject, rows, figure, title, unit }) {
  const [own, theirs] = [subject.costs[figure], subject.costs[`reference_${figure}`]];
  const ratio = (row) => own[row] / theirs[row];
  const worse = useMemo(() => rows.filter((row) => theirs[row] > 0 && ratio(row) >= 1.1).sort((a, b) => ratio(b) - ratio(a)), []);
  const atLeast = (row) => (subject.costs.stopped.includes(row) ? "≥ " : "");
  const render = (row) => html`<tr>
    <td class="number ratio">${atLeast(row)}${(Math.floor(10 * ratio(row)) / 10).toFixed(1)} ×</td>
    <td class="number" data-label="subject">${atLeast(row)}${unit(own[row])}</td>
    <td class="number" data-label="reference">${unit(theirs[row])}</td>
    <td><${Verdict} result=${resultOf(subject, row)} /></td>
    <td class="text wide"><a href=${rowAt(row)}><${Path} text=${ids[row]} /></a></td>
  </tr>`;
  return html`<h3>Worst ratios of ${title}</h3>
    ${worse.length ? html`<${Paged} kind="list ratios ${figure}" of=${subject} head=${heads("Ratio", "Subject", "Reference", "Verdict", "Spec")} items=${worse} render=${render} shown=${5} />`
      : html`<${Note}>No spec takes a tenth more than under the reference.<//>`}`;
}

// The specs on which the subject uses the most.
function Costliest({ subject, figure, title, unit }) {
  const own = subject.costs[figure];
  const rows = useMemo(() => everyRow.filter((row) => own[row] >= 0).sort((a, b) => own[b] - own[a]), []);
  const render = (row) => html`<tr>
    <td class="number">${subject.costs.stopped.includes(row) && "≥ "}${unit(own[row])}</td>
    <td><${Verdict} result=${resultOf(subject, row)} /></td>
    <td class="text wide"><a href=${rowAt(row)}><${Path} text=${ids[row]} /></a></td>
  </tr>`;
  return html`<div><h3>The most ${title}</h3><${Paged} kind="list most-${figure}" of=${subject} head=${heads("Used", "Verdict", "Spec")} items=${rows} render=${render} shown=${15} /></div>`;
}

const OwnSpeed = ({ subject }) => (!subject.costs.cpu.some((us) => us >= 0) ? html`<${Note}>There is no log of the subject's runs.<//>` : html`<div class="columns">
  <${Costliest} subject=${subject} figure="cpu" title="CPU time" unit=${time} />
  <${Costliest} subject=${subject} figure="memory" title="memory" unit=${size} />
</div>`);

const Speed = () => html`<${BySubject} part=${(subject) => {
  const rows = timedRows(subject);
  return !rows.length ? html`<${OwnSpeed} subject=${subject} />` : html`<div class="columns">
    <div>
      <h3>CPU time, from one run of each spec</h3>
      <${Scatter} subject=${subject} rows=${rows} />
      <${Note}>Rings match and crosses do not. Above the dashed line, the subject is slower.<//>
    </div>
    <div>
      <${Ratios} subject=${subject} rows=${rows} figure="cpu" title="CPU time" unit=${time} />
      <${Ratios} subject=${subject} rows=${rows} figure="memory" title="memory" unit=${size} />
    </div>
  </div>`;
}} />`;

function RateChart({ points }) {
  const share = (point) => (100 * point.matching) / Math.max(1, point.compared);
  const low = Math.min(90, 10 * Math.floor(Math.min(...points.map(share)) / 10));
  const x = (at) => 46 + (360 * at) / (points.length - 1);
  const y = (rate) => 150 - (140 * (rate - low)) / (100 - low);
  return html`<svg viewBox="0 0 420 172" role="img" aria-label="The rate at each commit. The table has the figures.">
    ${[low, 100].map((rate) => html`<line x1="46" x2="406" y1=${y(rate)} y2=${y(rate)} /><text x="40" y=${y(rate) + 4} text-anchor="end">${rate}%</text>`)}
    <path class="MATCH" d=${"M" + points.map((point, at) => `${x(at)} ${y(share(point))}`).join("L")} />
    ${points.map((point, at) => html`<circle cx=${x(at)} cy=${y(share(point))} r="3"><title>${point.commit}: ${rateInWords(point)}</title></circle>`)}
    <text x="46" y="168">${points[0].date}</text><text x="406" y="168" text-anchor="end">this page</text>
  </svg>`;
}

const HistoryView = () => html`<${BySubject} part=${(subject, index) => {
  const points = [...subject.history, { ...totals[index], commit: "this page", date: "" }];
  const render = (point) => html`<tr><td class="text">${point.commit}</td><td>${point.date}</td><td class="wide">${rateInWords(point)}</td></tr>`;
  return points.length < 2 ? html`<${Note}>Git has no history of this record.<//>` : html`<div class="columns">
    <div><${RateChart} points=${points} /></div>
    <div><${Paged} kind="list history" of=${subject} head=${heads("Commit", "Date", "Match")} items=${points.slice().reverse()} render=${render} shown=${6} /></div>
  </div>`;
}} />`;
