const INT64_LIMIT = 2n ** 63n;

/** An integer as the server reads it: exact while it fits an int64, and beyond that the nearest float. */
export function fromInteger(value: bigint): number | bigint {
  const nearest = Number(value);
  return Number.isSafeInteger(nearest) || value >= INT64_LIMIT || value < -INT64_LIMIT ? nearest : value;
}

/** A whole float travels as its shortest digits, which the server reads as an integer. */
export function fromFloat(value: number): number | bigint {
  return Number.isInteger(value) && Math.abs(value) < 1e21 ? fromInteger(BigInt(String(value))) : value;
}

/** A float as Go's `%v` writes it. */
export function formatFloat(value: number): string {
  if (Number.isNaN(value)) return "NaN";
  if (!Number.isFinite(value)) return value > 0 ? "+Inf" : "-Inf";
  if (value === 0) return Object.is(value, -0) ? "-0" : "0";
  const [digits, power] = value.toExponential().split("e");
  const exponent = Number(power);
  if (exponent >= -4 && exponent < 6) return String(value);
  return `${digits}e${exponent < 0 ? "-" : "+"}${String(Math.abs(exponent)).padStart(2, "0")}`;
}

/** A number's magnitude as Go's `%.Nf` writes it: exact, and with a tie rounded to the even digit. */
export function fixedDigits(value: number, precision: number): string {
  let mantissa = Math.abs(value);
  let halvings = 0n;
  for (; !Number.isInteger(mantissa); halvings++) mantissa *= 2;
  const scaled = BigInt(mantissa) * 10n ** BigInt(precision);
  const floor = scaled >> halvings;
  const excess = (scaled - (floor << halvings)) * 2n - (1n << halvings);
  const rounded = excess > 0n || (excess === 0n && floor % 2n === 1n) ? floor + 1n : floor;
  const digits = String(rounded).padStart(precision + 1, "0");
  return precision ? `${digits.slice(0, -precision)}.${digits.slice(-precision)}` : digits;
}
