import { type FunctionDeclaration, type Library, method } from "../declarations.js";
import { BOOL, STRING, Type } from "../types.js";
import { planned } from "./common.js";

const [AUTHORIZER, PATH, GROUP, RESOURCE, DECISION] = [
  "Authorizer",
  "PathCheck",
  "GroupCheck",
  "ResourceCheck",
  "Decision",
].map((name) => new Type("object", `kubernetes.authorization.${name}`)) as [Type, Type, Type, Type, Type];

function declare(name: string, parameters: Type[], result: Type): FunctionDeclaration {
  return { name, overloads: [method(parameters, result, planned)] };
}

/** A CRD's rules have no `authorizer` to call these on, yet they are declared, which shows in the checker's errors. */
export const authorizerLibrary: Library = {
  functions: [
    declare("path", [AUTHORIZER, STRING], PATH),
    declare("group", [AUTHORIZER, STRING], GROUP),
    declare("serviceAccount", [AUTHORIZER, STRING, STRING], AUTHORIZER),
    declare("resource", [GROUP, STRING], RESOURCE),
    ...["subresource", "namespace", "name", "fieldSelector", "labelSelector"].map((name) =>
      declare(name, [RESOURCE, STRING], RESOURCE),
    ),
    ...[PATH, RESOURCE].map((type) => ({
      ...declare("check", [type, STRING], DECISION),
      cost: () => 350_000,
      estimate: () => ({ cost: 350_000n }),
    })),
    ...["allowed", "errored"].map((name) => declare(name, [DECISION], BOOL)),
    ...["reason", "error"].map((name) => declare(name, [DECISION], STRING)),
  ],
};
