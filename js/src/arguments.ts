// Checks of what callers pass. WebAssembly would quietly round a fraction, and read NaN as 0.

/** A value as an error message shows it. */
function shown(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.length > 40 ? `${value.slice(0, 40)}…` : value);
  if (typeof value === "function") return "a function";
  if (Array.isArray(value)) return `an array of length ${value.length}`;
  if (value instanceof Uint8Array) return "bytes";
  if (value instanceof Promise) return "a promise, which needs an await";
  return typeof value === "object" && value !== null ? "an object" : String(value);
}

export function wrongType(name: string, expected: string, value: unknown): TypeError {
  return new TypeError(`${name} must be ${expected}, not ${shown(value)}`);
}

function requireWhole(name: string, value: unknown, least: number, most: number | bigint): number | bigint {
  if (typeof value !== "number" && typeof value !== "bigint") throw wrongType(name, "a number", value);
  if ((typeof value === "number" && !Number.isInteger(value)) || value < least || value > most) {
    const range = `from ${least} to ${most}`;
    throw new RangeError(`${name} must be a whole number ${range}, not ${shown(value)}`);
  }
  return value;
}

export function integer(name: string, value: unknown, least: number, most: number): number {
  // Adding 0 turns -0 into 0.
  return Number(requireWhole(name, value, least, most)) + 0;
}

/** A number from 0 that fits in so many bits. */
export function unsigned(name: string, value: unknown, bits: bigint): bigint {
  const whole = requireWhole(name, value, 0, (1n << bits) - 1n);
  if (typeof whole === "number" && !Number.isSafeInteger(whole)) {
    throw new RangeError(`${name} is too large to be exact as a number: give it as a bigint`);
  }
  return BigInt(whole);
}

export function flag(name: string, value: unknown): boolean {
  if (value !== undefined && typeof value !== "boolean") throw wrongType(name, "true or false", value);
  return value ?? false;
}

function isList(value: unknown): value is Iterable<unknown> {
  return typeof value === "object" && value !== null && Symbol.iterator in value;
}

/** The items of an array or other iterable, which may be endless. */
export function list(name: string, value: unknown, most: number): unknown[] {
  if (!isList(value)) throw wrongType(name, "an array or other iterable", value);
  const items = [];
  for (const item of value) {
    if (items.push(item) > most) throw new RangeError(`${name} has more than ${most} items`);
  }
  return items;
}

/** Refuses a misspelt option, which would otherwise give the answer to another question. */
export function requireOptions(options: unknown, known: readonly string[]): void {
  if (Object.prototype.toString.call(options) !== "[object Object]") {
    throw wrongType("the options", "a plain object", options);
  }
  const unknown = Object.keys(options as object).find((key) => !known.includes(key));
  if (unknown !== undefined) {
    throw new TypeError(`there is no option ${shown(unknown)} here, only ${known.join(", ")}`);
  }
}

export function checkedSignal(signal: unknown): AbortSignal | undefined {
  if (signal === undefined || signal instanceof AbortSignal) return signal;
  throw wrongType("signal", "an AbortSignal", signal);
}
