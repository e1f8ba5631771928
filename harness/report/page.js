/* global Chart */
'use strict';

const report = JSON.parse(document.getElementById('data').textContent);
const labels = report.platforms.map((platform) => platform.label);
const timedLabels = report.timedPlatforms.map((index) => labels[index]);
const BLUE = '#2b6cb8';
const ORANGE = '#d9772b';
Chart.defaults.animation = false;
Chart.defaults.maintainAspectRatio = false;

// Every name and log reaches the page through here, as text.
function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

const isShown = (name) => name.toLowerCase().includes(document.getElementById('filter').value.toLowerCase());
const percent = (fraction) => `${fraction < 0.1 ? Number((100 * fraction).toPrecision(2)) : Math.round(100 * fraction)}%`;
const outcomeClass = (outcome) => (outcome === 'pass' || outcome === 'unsupported' ? outcome : 'failed');

function cell(content, order, properties) {
  return element('td', {...properties, order}, ...[].concat(content));
}

// A click on a heading sorts by the cells' `order`.
function table(headings, rows) {
  const body = element('tbody', {}, ...rows.map((cells) =>
    element('tr', {}, ...cells.map((each) => (typeof each === 'string' ? cell(each, each) : each)))));
  const heads = headings.map((heading, column) => element('th', {scope: 'col'}, element('button', {
    onclick() {
      const sign = heads[column].getAttribute('aria-sort') === 'ascending' ? -1 : 1;
      heads.forEach((head) => head.removeAttribute('aria-sort'));
      heads[column].setAttribute('aria-sort', sign > 0 ? 'ascending' : 'descending');
      const key = (row) => row.cells[column].order;
      body.append(...[...body.rows].sort((a, b) => sign * ((key(a) > key(b)) - (key(a) < key(b)))));
    },
  }, heading)));
  const whole = element('table', {}, element('thead', {}, element('tr', {}, ...heads)), body);
  return rows.length ? [element('div', {className: 'scroller'}, whole)] : [];
}

function chart(height, description, configuration) {
  const canvas = element('canvas', {role: 'img', ariaLabel: description});
  const holder = element('div', {className: 'chart', draw: () => new Chart(canvas, configuration)}, canvas);
  holder.style.height = `${height}px`;
  return holder;
}

// A section with nothing to show is hidden.
function fill(id, children) {
  const section = document.getElementById(id);
  section.querySelectorAll('canvas').forEach((canvas) => Chart.getChart(canvas).destroy());
  section.querySelector('.content').replaceChildren(...children);
  section.hidden = children.length === 0;
  section.querySelectorAll('.chart').forEach((holder) => holder.draw());
}

function showSummary() {
  const results = report.correctness.flatMap((row) => row.results).filter((result) => result);
  const count = (kind) => results.filter((result) => outcomeClass(result.outcome) === kind).length;
  const lines = report.warnings.map((warning) => element('li', {className: 'warning'}, warning));
  if (results.length) {
    lines.push(element('li', {}, `${report.correctness.length} cases on ${labels.length} platforms: ` +
      `${count('pass')} pass, ${count('failed')} fail and ${count('unsupported')} are unsupported.`));
  }
  for (const {hardware, summary, cases} of report.speedups) {
    lines.push(element('li', {}, `On ${hardware}, ${summary} (geometric mean of ${cases.length} cases).`));
  }
  document.getElementById('summary').append(...lines);
}

function platformsTable() {
  const giga = (rate) => cell(rate ? (rate / 1e9).toFixed(0) : '-', rate);
  const headings = ['Platform', 'Passed', 'Machine', 'Device', 'Driver', 'GB/s', 'GFLOP/s', 'Commit', 'Date'];
  return table(headings, report.platforms.map((platform, index) => {
    const results = report.correctness.map((row) => row.results[index]).filter((result) => result);
    const passed = results.filter((result) => result.outcome === 'pass').length;
    const settings = Object.entries(platform.settings).map(([name, value]) => `, ${name}=${value}`).join('');
    return [platform.label, cell(`${passed} of ${results.length}`, passed), platform.machine, platform.device,
      platform.driver + settings, giga(platform.bandwidth), giga(platform.arithmetic), platform.commit,
      platform.date.slice(0, 10)];
  }));
}

const failureId = (row, column) => `failure-${report.correctness.indexOf(row)}-${column}`;

function failureList(rows) {
  return rows.flatMap((row) => row.results.flatMap((result, column) => {
    if (!result || result.outcome === 'pass') return [];
    const summary = element('summary', {}, element('span', {className: outcomeClass(result.outcome)}, result.outcome),
        element('b', {}, row.name), `${result.size ? ` (${result.size})` : ''} on ${labels[column]}: ${result.message}`);
    return element('details', {id: failureId(row, column)}, summary, element('pre', {}, result.log || 'There is no log.'));
  }));
}

function correctnessTable(rows) {
  return table(['Case', ...labels], rows.map((row) => [row.name, ...row.results.map((result, column) => {
    if (!result) return '-';
    const {outcome, message} = result;
    const content = outcome === 'pass' ? outcome : element('a', {href: `#${failureId(row, column)}`, title: message}, outcome);
    return cell(content, outcome === 'pass' ? 'zzz' : outcome, {className: outcomeClass(outcome)});
  })]));
}

function untimedCell(result, order) {
  if (!result || result.outcome === 'pass') return cell('-', Infinity);
  return cell(result.outcome, order, {className: outcomeClass(result.outcome), title: result.message});
}

function timesTable(rows) {
  return table(['Case', ...timedLabels], rows.map((row) => [row.name, ...row.results.map((result, column) => {
    if (!result || !result.time) return untimedCell(result, Infinity);
    const spread = element('small', {}, result.spread === null ? ' once' : ` ±${(100 * result.spread).toFixed(0)}%`);
    const className = row.application.efficiencies[column] === 1 ? 'strong' : '';
    return cell([result.time, spread], result.seconds, {title: `built in ${result.build}`, className});
  })]));
}

function efficiencyTable(rows, kind) {
  const shaded = (value, className) => {
    if (value === null) return cell('-', Infinity);
    const node = cell(percent(value), value, {className});
    node.style.background = `rgba(43, 108, 184, ${0.45 * value})`;
    return node;
  };
  return table(['Case', ...timedLabels, 'Portability'], rows.filter((row) => row[kind].efficiencies.some(Boolean)).map((row) => [
    row.name,
    ...row[kind].efficiencies.map((value, column) => (value ? shaded(value, '') : untimedCell(row.results[column], 0))),
    shaded(row[kind].portability, 'strong'),
  ]));
}

function speedupCharts() {
  return report.speedups.flatMap(({hardware, summary, cases}) => {
    const shown = cases.filter(([name]) => isShown(name)).sort((a, b) => b[1] - a[1]);
    if (!shown.length) return [];
    const powers = shown.map(([, ratio]) => Math.log2(ratio));
    const axis = {
      min: Math.floor(Math.min(-1, ...powers)),
      max: Math.ceil(Math.max(1, ...powers)),
      position: 'top',
      ticks: {stepSize: 1, callback: (power) => (power < 0 ? `1/${2 ** -power}x` : `${2 ** power}x`)},
    };
    const bars = chart(50 + 16 * shown.length, summary, {
      type: 'bar',
      data: {
        labels: shown.map(([name, ratio]) => `${name}   ${Number(ratio.toPrecision(3))}x`),
        datasets: [{data: powers, backgroundColor: powers.map((power) => (power < 0 ? ORANGE : BLUE))}],
      },
      options: {
        indexAxis: 'y',
        scales: {x: axis, y: {ticks: {autoSkip: false}, grid: {display: false}}},
        plugins: {legend: {display: false}, tooltip: {enabled: false}},
      },
    });
    return [element('h3', {}, `${hardware}: ${summary}`), bars];
  });
}

// The platforms that a case was measured on, best first.
function ranking(row, kind) {
  return row[kind].efficiencies.map((value, column) => ({value, label: timedLabels[column]}))
      .filter(({value}) => value !== null).sort((a, b) => b.value - a.value);
}

function cascadeChart(rows) {
  const chosen = rows.find((row) => row.name === document.getElementById('cascade-case').value);
  if (!chosen) return [];
  const kind = document.getElementById('cascade-kind').value;
  const ranked = ranking(chosen, kind);
  if (!ranked.length) return [element('p', {}, 'This case states neither bytes nor operations, or no peaks were measured.')];
  const values = ranked.map(({value}) => value);
  const portability = values.map((_, last) => (last + 1) / values.slice(0, last + 1).reduce((sum, x) => sum + 1 / x, 0));
  const others = rows.filter((row) => row !== chosen).map((row) => ({
    label: '', data: ranking(row, kind).map(({value}) => value), borderColor: '#1c233018', borderWidth: 1, pointRadius: 0,
  }));
  return [chart(400, `Cascade plot of ${chosen.name}`, {
    type: 'line',
    data: {
      labels: timedLabels.map((_, index) => [`${index + 1}`, ranked[index] ? ranked[index].label : '']),
      datasets: [
        {label: 'Efficiency', data: values, borderColor: BLUE, backgroundColor: BLUE, pointRadius: 5, clip: false},
        {label: 'Portability', data: portability, borderColor: ORANGE, backgroundColor: ORANGE, borderDash: [6, 4], clip: false},
        ...others,
      ],
    },
    options: {
      scales: {x: {title: {display: true, text: 'Platforms'}}, y: {min: 0, max: 1, ticks: {callback: percent}}},
      plugins: {
        legend: {labels: {filter: (item) => item.text}},
        tooltip: {filter: (item) => item.dataset.label, callbacks: {label: (item) => `${item.dataset.label}: ${percent(item.raw)}`}},
      },
    },
  })];
}

const shownRows = (rows) => rows.filter((row) => isShown(row.name));
const showCascade = () => fill('cascade', cascadeChart(shownRows(report.timings)));

function showCases() {
  const checked = shownRows(report.correctness);
  const timed = shownRows(report.timings);
  fill('failures', failureList(checked));
  fill('speedups', speedupCharts());
  document.getElementById('cascade-case').replaceChildren(...timed.map((row) => new Option(row.name, row.name)));
  showCascade();
  fill('application', efficiencyTable(timed, 'application'));
  fill('architectural', efficiencyTable(timed, 'architectural'));
  fill('times', timesTable(timed));
  fill('correctness', correctnessTable(checked));
  fill('tuning', shownRows(report.tuning).flatMap(({name, platforms, rows}) =>
    [element('h3', {}, name), ...table(['Best for', 'Setting', ...platforms], rows)]));
  document.querySelector('nav').replaceChildren(...[...document.querySelectorAll('section:not([hidden])')].map((section) =>
    element('a', {href: `#${section.id}`}, section.querySelector('h2').textContent)));
}

showSummary();
fill('platforms', platformsTable());
showCases();
document.getElementById('filter').oninput = showCases;
document.querySelectorAll('#cascade select').forEach((select) => select.addEventListener('change', showCascade));
