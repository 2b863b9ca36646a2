// Reads the lights from a code, given Python's word on where they lie for its rules.
//
// The page never reads rules: it only matches their bits. docs/formats.md gives a code's layout.

const BASE_32 = "abcdefghijklmnopqrstuvwxyz234567";
const VERSION_LENGTH = "u1-".length;
const CHECK_BITS = 16;
const POLYNOMIAL = 0x1021;

/**
 * @param {number} number
 * @param {number} width
 */
const binary = (number, width) => number.toString(2).padStart(width, "0");

/** As a text of 0 and 1. @param {string} code */
const bitsOf = (code) =>
  [...code.slice(VERSION_LENGTH)].map((digit) => binary(BASE_32.indexOf(digit), 5)).join("");

/**
 * @param {string} code
 * @param {RulesEntry} rules
 */
export function hasRules(code, rules) {
  if (code.length !== rules.code.length || !/^u\d-[a-z2-7]+$/.test(code)) return false;
  if (!code.startsWith(rules.code.slice(0, VERSION_LENGTH))) return false;
  return bitsOf(code).startsWith(bitsOf(rules.code).slice(0, rules.bits));
}

/**
 * The lights, or null unless the code is exactly what Python writes for them.
 * @param {string} code which has these rules
 * @param {CommonRules} rules
 */
export function lightsIn(code, { opening: { puzzle }, lightBits }) {
  const bits = bitsOf(code);
  const width = puzzle.states === 2 ? 1 : 8;
  const lights = lightBits.map((at) => Number.parseInt(bits.slice(at, at + width), 2));
  if (lights.some((state) => state >= puzzle.states)) return null;

  const dataBits = bits.length - (bits.length % 8) - CHECK_BITS;
  const data = [...bitsOf(puzzle.code).slice(0, dataBits)];
  for (const [light, at] of lightBits.entries()) {
    data.splice(at, width, ...binary(lights[light], width));
  }
  const written = data.join("") + binary(checksum(data), CHECK_BITS);
  return bits === written.padEnd(bits.length, "0") ? lights : null;
}

/** CRC-16, starting from 1. @param {string[]} bits */
function checksum(bits) {
  let sum = 1;
  for (const bit of bits) {
    const carry = (sum >> (CHECK_BITS - 1)) ^ Number(bit);
    sum = ((sum << 1) & 0xffff) ^ (carry ? POLYNOMIAL : 0);
  }
  return sum;
}
