// Reads {columns, expressions} and writes each expression's value for each row.
// Where no missing value turns up, the answer is that of the very text that glass is given.
const { columns, expressions } = JSON.parse(require("fs").readFileSync(0, "utf8"));
const names = Object.keys(columns);
let metMissing;

function missing(instead = null) {
  metMissing = true;
  return instead;
}

function strict(operation, ...operands) {
  if (operands.includes(null)) return missing();
  const result = operation(...operands);
  const isNumeric = typeof result === "number" || result instanceof Date;
  return result === undefined || (isNumeric && !isFinite(result)) ? missing() : result;
}

const order = (compare, x, y) => (x === null || y === null ? missing(false) : compare(x, y));

const answers = expressions.map(([text, oracle]) => {
  const [plain, careful] = [text, oracle].map((source) => eval(`(${names}) => (${source})`));
  return columns[names[0]].map((_, row) => {
    const cells = names.map((name) => columns[name][row]);
    metMissing = false;
    const allowing = careful(...cells);
    const value = metMissing ? allowing : plain(...cells);
    return value === null ? null : [typeof value, Number(value), Buffer.from(String(value)).toString()];
  });
});
process.stdout.write(JSON.stringify(answers));
