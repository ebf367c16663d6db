import { type CelError, CelMap, NO_SUCH_OVERLOAD, type Outcome, ownEquals, type Value } from "../../cel/index.js";
import { type CrdSchema, getOwn, jsonEqual } from "../../core/index.js";
import { DataMap, type DataObject, type Reader } from "./data.js";
import { escapeName, unescapeName } from "./names.js";

/** The value of an object with `additionalProperties`. */
export class SchemaMap extends DataMap {
  override find(key: Value): Outcome | undefined {
    return typeof key === "string" ? super.find(key) : NO_SUCH_OVERLOAD;
  }

  override equals(other: Value): boolean | CelError {
    if (!(other instanceof CelMap)) return NO_SUCH_OVERLOAD;
    const keys = Object.keys(this.data);
    if (keys.length !== other.size) return false;
    for (const key of keys) {
      const same = this.memberEquals(key, other);
      if (same !== true) return same;
    }
    return true;
  }

  protected memberEquals(key: string, other: CelMap): boolean | CelError {
    const theirs = other.find(key);
    return theirs !== undefined && ownEquals(this.read(this.data[key]), theirs);
  }
}

interface Field {
  readonly property: string;
  readonly read: Reader;
  /** Whether plain objects inherit a member of this name, such as `constructor`. */
  readonly isInherited: boolean;
}

/** The properties of one schema, by the names that rules have used so far. */
export class ObjectFields {
  private readonly byName = new Map<string, Field>();

  constructor(
    private readonly properties: Readonly<Record<string, CrdSchema>>,
    private readonly readerFor: (schema: CrdSchema) => Reader,
    /** Whether a property that both objects hold as null lets them be equal. */
    readonly nullsEqual: boolean,
  ) {}

  named(name: string): Field | undefined {
    return this.byName.get(name) ?? this.resolve(name);
  }

  readerOf(property: string): Reader | undefined {
    const schema = getOwn(this.properties, property);
    return schema && this.readerFor(schema);
  }

  private resolve(name: string): Field | undefined {
    const property = unescapeName(name);
    const read = property === undefined ? undefined : this.readerOf(property);
    if (property === undefined || !read) return undefined;
    const field = { property, read, isInherited: property in Object.prototype };
    this.byName.set(name, field);
    return field;
  }
}

const readNothing: Reader = () => NO_SUCH_OVERLOAD;

/** The value of an object with `properties`. A null property counts as absent. */
export class SchemaObject extends SchemaMap {
  constructor(
    data: DataObject,
    private readonly fields: ObjectFields,
  ) {
    super(data, readNothing);
  }

  override find(key: Value): Outcome | undefined {
    if (typeof key !== "string") return NO_SUCH_OVERLOAD;
    const field = this.fields.named(key);
    if (!field) return undefined;
    const member = field.isInherited ? getOwn(this.data, field.property) : this.data[field.property];
    return member === undefined || member === null ? undefined : field.read(member);
  }

  override keys(): Value[] {
    return Object.keys(this.data)
      .filter((property) => this.fields.readerOf(property))
      .map((property) => escapeName(property) ?? property);
  }

  protected override memberEquals(key: string, other: CelMap): boolean | CelError {
    const read = this.fields.readerOf(key);
    if (!read) {
      // An unknown field is compared as JSON, and only if both sides have it.
      if (!(other instanceof SchemaMap)) return NO_SUCH_OVERLOAD;
      return !Object.hasOwn(other.data, key) || jsonEqual(this.data[key], other.data[key]);
    }
    const ours = this.fields.nullsEqual ? this.find(key) : read(this.data[key]);
    const theirs = other.find(key);
    return ours === undefined || theirs === undefined ? ours === theirs : ownEquals(ours, theirs);
  }
}
