// The script that one would write with Node.js and Observable Plot: node build.js NOTES OUTPUT

import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";

import * as Plot from "@observablehq/plot";
import * as d3 from "d3";
import { parseHTML } from "linkedom";
import MarkdownIt from "markdown-it";

const [notes, output] = process.argv.slice(2);
const { document } = parseHTML("<!doctype html><html><body></body></html>");

function readSales(path) {
  return d3.csvParse(readFileSync(path, "utf8"), (row) => ({
    day: row.day,
    customer: row.customer,
    region: row.region,
    category: row.category,
    price: +row.price,
    units: +row.units,
    discount: +row.discount,
  }));
}

const net = (row) => row.price * row.units * (1 - row.discount);

function bar(rows) {
  const groups = d3.flatRollup(
    rows.filter((row) => row.units > 0),
    (group) => ({
      net: d3.sum(group, net),
      units: d3.sum(group, (row) => row.units),
      price: d3.mean(group, (row) => row.price),
      customers: group.filter((row) => row.customer).length,
    }),
    (row) => row.region,
    (row) => row.category,
  );
  const bars = d3
    .sort(groups, ([, , totals]) => -totals.net)
    .map(([Region, Category, totals]) => ({ Region, Category, "Net sales": totals.net, price_avg: totals.price }))
    .slice(0, 24);
  return {
    x: { domain: new Set(bars.map((row) => row.Region)) },
    marks: [Plot.barY(bars, { x: "Region", y: "Net sales", fill: "Category" })],
  };
}

function line(rows) {
  const groups = d3.flatRollup(
    rows,
    (group) => d3.sum(group, net),
    (row) => row.day.slice(0, 7),
    (row) => row.region,
  );
  const points = d3
    .sort(groups, ([month]) => month)
    .map(([month, region, net_sum]) => ({ month: new Date(month), region, net_sum }));
  return { marks: [Plot.lineY(points, { x: "month", y: "net_sum", stroke: "region" })] };
}

const parser = new MarkdownIt();
parser.renderer.rules.fence = (tokens, index) => {
  const pairs = tokens[index].content.matchAll(/^ *(type|title|file): (.*)/gm);
  const keys = Object.fromEntries(Array.from(pairs, ([, key, value]) => [key, value]));
  const chart = { bar, line }[keys.type](readSales(join(notes, keys.file)));
  const frame = { document, title: keys.title, width: 640, height: 400, marginLeft: 80 };
  return Plot.plot({ ...frame, y: { grid: true }, color: { legend: true }, ...chart }).outerHTML;
};

mkdirSync(output, { recursive: true });
for (const note of readdirSync(notes).filter((name) => name.endsWith(".md"))) {
  const html = parser.render(readFileSync(join(notes, note), "utf8"));
  writeFileSync(join(output, `${basename(note, ".md")}.html`), `<meta charset="utf-8">\n${html}`);
}
