import { tests as conformance } from "@bufbuild/cel-spec/testdata/conformance.js";
import { comparable, fromSpec, runSpecTest } from "./conformance.fixture.js";

const USES_MESSAGES = /TestAllTypes|\bmsg\.|google\.protobuf\.\w+\{|"@type":"[^"]*(?<!Duration)"/;

/** Whole areas of the specification that a CRD's rules cannot reach. */
const NOT_ENABLED = {
  "protobuf messages and enums": /^(proto2|proto3|proto2_ext|enums|dynamic|wrappers)\//,
  "extensions that Kubernetes leaves out": /^(bindings|block|encoders|math)_ext\//,
};

/** Tests that the server itself fails, or cannot be given. Each must still fail here, so that the list stays short. */
const SERVER_DIFFERS = {
  "the checker refuses undeclared names": /unbound_is_runtime_error$|^parse\/receiver_function_names\//,
  "rules have no container and no functions of their own": /container_lookup|function_result_type|\/type_parameters\//,
  "field names in backticks are off": /^fields\/quoted_map_fields\//,
  "a map may have a double for a key, or a key twice": /\/map_key_float$|\/map_value_repeat_key/,
  "a constant key of the wrong type is refused before the rule runs": /\/map_bad_key_type_(or_true|and_false)$/,
  "an optional field of a scalar is just absent": /\/map_null_entry_no_such_key$|\/map_present_key_invalid_field$/,
  "a duration's getMilliseconds gives the total": /duration_converters\/get_milliseconds$/,
  "Kubernetes pins version 2 of the strings extension":
    /^string_ext\/(.*indexof_out_of_range|format\/.*(scientific|(NaN|infinity) support for decimal|infinity support|(list|map) support|for (lists|maps)))/,
};

const matchesAny = (patterns, id) => Object.values<RegExp>(patterns).some((pattern) => pattern.test(id));

function passes(test) {
  const { value, error, type } = runSpecTest(test);
  if (test.evalError) return error !== undefined;
  if (test.checkOnly) return type !== undefined;
  const wanted = test.value ?? test.typedResult?.result ?? { boolValue: true };
  return error === undefined && isEqual(comparable(value), comparable(fromSpec(wanted)));
}

function isEqual(a, b) {
  try {
    expect(a).toEqual(b);
    return true;
  } catch {
    return false;
  }
}

const cases = conformance.suites
  .flatMap((file) => (file.suites ?? []).map((section) => ({ file: file.name, section })))
  .flatMap(({ file, section }) =>
    (section.tests ?? []).map(({ original }) => ({ file, id: `${file}/${section.name}/${original.name}`, original })),
  )
  .filter(({ id, original }) => !matchesAny(NOT_ENABLED, id) && !USES_MESSAGES.test(JSON.stringify(original)));

test.each([...new Set(cases.map(({ file }) => file))])("the specification's %s tests pass", (name) => {
  const surprises = cases.filter(
    ({ file, id, original }) => file === name && passes(original) === matchesAny(SERVER_DIFFERS, id),
  );
  expect(surprises.map(({ id, original }) => `${id}: ${original.expr}`)).toEqual([]);
});

test("few of the tests within reach are set aside", () => {
  const differing = cases.filter(({ id }) => matchesAny(SERVER_DIFFERS, id));
  expect({ run: cases.length, differing: differing.length }).toEqual({ run: 1418, differing: 60 });
});
