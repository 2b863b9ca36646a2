// A place in the lesson, as the fragment of an address.
//
//   CODE               the matrix is built
//   CODE/12            after step 12
//   CODE/answer.1.0    the answer, with the first free button pressed once
//   CODE/1/a3.0.1      after a step of one's own: a kind, a row, another row and a multiple

/** @type {Record<string, RowStep["kind"]>} */
const KINDS = { a: "add", s: "swap", m: "scale" };
const OWN_STEP = String.raw`[asm]\d+\.\d+\.\d+`;
const FRAGMENT = new RegExp(
  String.raw`^([^/]+)(?:/(matrix|\d+|answer(?:\.\d+)*)(?:/(${OWN_STEP}(?:-${OWN_STEP})*))?)?$`,
);

/**
 * @param {string} fragment
 * @returns {LessonPlace | null} null if it names no place
 */
export function placeOf(fragment) {
  const match = FRAGMENT.exec(fragment);
  if (!match) return null;
  const [, code, where = "matrix", steps] = match;
  const [stage, ...free] = where.split(".");
  const own = steps?.split("-").map(stepOf) ?? [];
  if (stage !== "matrix" && stage !== "answer") {
    return { code, stage: "steps", step: Number(stage), own, free: [] };
  }
  return { code, stage, step: own.length, own, free: free.map(Number) };
}

/** @param {LessonPlace} place */
export function fragmentOf({ code, stage, step, own, free }) {
  if (stage === "matrix" && !own.length) return code;
  const answer = ["answer", ...(free.some(Boolean) ? free : [])].join(".");
  const where = { matrix: "matrix", steps: String(step), answer }[stage];
  return [code, where, textOf(own)].filter(Boolean).join("/");
}

/** Two lists of steps are the same if their texts are. @param {RowStep[]} steps */
export function textOf(steps) {
  const letterOf = (/** @type {string} */ kind) =>
    Object.keys(KINDS).find((key) => KINDS[key] === kind);
  return steps
    .map(({ kind, row, other, times }) => `${letterOf(kind)}${row}.${other}.${times}`)
    .join("-");
}

/**
 * @param {string} text
 * @returns {RowStep}
 */
function stepOf(text) {
  const [row, other, times] = text.slice(1).split(".").map(Number);
  return { kind: KINDS[text[0]], row, other, times };
}
