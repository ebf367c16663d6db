import type { TObject, TOptional, TUnsafe } from "@sinclair/typebox";

/** A value whose static types are given, so that the compiler has nothing to work out. */
export interface TKubernetesValue<Read, Write> extends TUnsafe<Read> {
  readonly "~views": { read: Read; write: Write };
}

type FieldOf<Read, Write, Key extends keyof Read> = TKubernetesValue<
  NonNullable<Read[Key]>,
  NonNullable<Write[Key & keyof Write]>
>;

type FieldsOf<Read, Write> = {
  [Key in keyof Read]-?: undefined extends Read[Key] ? TOptional<FieldOf<Read, Write, Key>> : FieldOf<Read, Write, Key>;
};

/** The schema of one of Kubernetes' types. Its own fields are typed, so that `Pick`, `Omit` and `Partial` work on it. */
export interface TKubernetes<Read, Write = Read> extends TObject<FieldsOf<Read, Write>> {
  readonly "~views": { read: Read; write: Write };
}
