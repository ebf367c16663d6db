import { quote } from "../../formats/index.js";
import { type FunctionDeclaration, type Library, method } from "../declarations.js";
import { DURATION, INT, STRING, TIMESTAMP } from "../types.js";
import { CelError, type Duration, type Outcome, type Timestamp, toInt } from "../values.js";
import { NANOS_PER_SECOND, splitSeconds } from "./numbers.js";

const MILLIS_PER_DAY = 86_400_000;
/** Names that JavaScript accepts but that are not in the time zone database, such as `PST`. */
const ONLY_IN_INTL = /^(?:(?!CET|EET|EST|GMT|HST|MET|MST|PRC|ROC|ROK|UCT|WET)[A-Za-z]{3}$|SystemV)/;
const zoneFormats = new Map<string, Intl.DateTimeFormat>();

function zoneFormat(zone: string): Intl.DateTimeFormat | undefined {
  let format = zoneFormats.get(zone);
  if (format || ONLY_IN_INTL.test(zone)) return format;
  try {
    format = new Intl.DateTimeFormat("en-US", { timeZone: zone, timeZoneName: "longOffset" });
  } catch {
    return undefined;
  }
  // The server looks the name up among files, so case matters.
  const canonical = format.resolvedOptions().timeZone;
  if (!/^[A-Z]/.test(zone) || (canonical !== zone && canonical.toLowerCase() === zone.toLowerCase())) return undefined;
  zoneFormats.set(zone, format);
  return format;
}

function namedOffset(zone: string, epochSeconds: number): number | CelError {
  if (zone === "" || zone === "UTC" || zone === "Local") return 0;
  if (zone.includes("..") || /^[/\\]/.test(zone)) return new CelError("time: invalid location name");
  const written = zoneFormat(zone)?.format(epochSeconds * 1000);
  if (written === undefined) return new CelError(`unknown time zone ${zone}`);
  const [, sign, hours = 0, minutes = 0, seconds = 0] = /GMT([+\u2212-])(\d+):(\d+)(?::(\d+))?/.exec(written) ?? [];
  return (sign === "+" ? 1 : -1) * (Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds));
}

/** Seconds east of UTC in a zone given by its name or as `-05:30`. */
function zoneOffset(zone: string, epochSeconds: number): number | CelError {
  const colon = zone.indexOf(":");
  if (colon < 0) return namedOffset(zone, epochSeconds);
  const [hours, minutes] = [zone.slice(0, colon), zone.slice(colon + 1)];
  const faulty = [hours, minutes].find((part) => !/^[+-]?\d+$/.test(part));
  if (faulty !== undefined) return new CelError(`strconv.Atoi: parsing ${quote(faulty)}: invalid syntax`);
  return (Number(hours) * 60 + (zone.startsWith("-") ? -1 : 1) * Number(minutes)) * 60;
}

function dayOfYear(date: Date): number {
  const newYear = new Date(date);
  newYear.setUTCMonth(0, 1);
  return (date.getTime() - newYear.getTime()) / MILLIS_PER_DAY;
}

/** `read` takes a date whose UTC fields show the time in the zone. A duration has the method if there is a `unit`. */
function accessor(name: string, read: (date: Date) => number, unit?: bigint): FunctionDeclaration {
  const inZone = (time: Timestamp, zone = "UTC"): Outcome => {
    const [seconds, nanos] = splitSeconds(time);
    const offset = zoneOffset(zone, seconds);
    return offset instanceof CelError ? offset : read(new Date((seconds + offset) * 1000 + Math.trunc(nanos / 1e6)));
  };
  const overloads = [method([TIMESTAMP], INT, inZone), method([TIMESTAMP, STRING], INT, inZone)];
  if (unit) overloads.push(method([DURATION], INT, ({ nanos }: Duration) => toInt(nanos / unit)));
  return { name, overloads };
}

export const timeLibrary: Library = {
  functions: [
    accessor("getFullYear", (date) => date.getUTCFullYear()),
    accessor("getMonth", (date) => date.getUTCMonth()),
    accessor("getDayOfYear", dayOfYear),
    accessor("getDayOfMonth", (date) => date.getUTCDate() - 1),
    accessor("getDate", (date) => date.getUTCDate()),
    accessor("getDayOfWeek", (date) => date.getUTCDay()),
    accessor("getHours", (date) => date.getUTCHours(), 3600n * NANOS_PER_SECOND),
    accessor("getMinutes", (date) => date.getUTCMinutes(), 60n * NANOS_PER_SECOND),
    accessor("getSeconds", (date) => date.getUTCSeconds(), NANOS_PER_SECOND),
    accessor("getMilliseconds", (date) => date.getUTCMilliseconds(), 1_000_000n),
  ],
};
